#include "travel/travel_columns.h"

#include "base/report.h"

typedef struct {
    const BynineOptions *options;
    bool by_percentile;
    GArray *columns;
} List;

static void add(const List *list, TravelField field, int percentile) {
    static const char *const names[] = {"travel_time",  "travel_seconds", NULL,           "travel_seconds",
                                        "walk_seconds", "wait_seconds",   "ride_seconds", "rides"};
    static const char *const felt_names[] = {"felt_time", "felt_seconds"};
    const char *name =
        (list->options->show == SHOW_FELT && field <= FIELD_SECONDS ? felt_names : names)[field];
    TravelColumn column = {
        .field = field, .percentile = percentile, .weight = weight_of_waiting(list->options)};
    g_snprintf(column.name, sizeof column.name, list->by_percentile ? "%s_p%02d" : "%s", name,
               list->options->percentiles.values[percentile]);
    g_array_append_val(list->columns, column);
}

static void add_seconds(const List *list, int percentile, bool with_parts) {
    add(list, FIELD_SECONDS, percentile);
    TravelField first = list->options->show == SHOW_FELT ? FIELD_TRAVEL : FIELD_WALK;
    for (TravelField field = first; with_parts && field <= FIELD_RIDES; field++)
        add(list, field, percentile);
}

static void add_spread(const List *list) {
    const Percentiles *percentiles = &list->options->percentiles;
    TravelColumn column = {"travel_time_spread", FIELD_SPREAD, .weight = WEIGHT_ONE};
    for (int p = 0; p < percentiles->count; p++) {
        if (percentiles->values[p] > percentiles->values[column.percentile])
            column.percentile = p;
        if (percentiles->values[p] < percentiles->values[column.lowest])
            column.lowest = p;
    }
    g_array_append_val(list->columns, column);
}

GArray *travel_columns_list(const BynineOptions *options, bool by_percentile) {
    List list = {options, by_percentile, g_array_new(FALSE, FALSE, sizeof(TravelColumn))};
    bool with_parts = options->breakdown || (options_need_search(options) && options->show != SHOW_FELT);
    for (int p = 0; p < options->percentiles.count && by_percentile; p++)
        add(&list, FIELD_MINUTES, p);
    for (int p = 0; p < options->percentiles.count && (with_parts || !by_percentile); p++)
        add_seconds(&list, p, with_parts);
    if (options->show == SHOW_SPREAD)
        add_spread(&list);
    return list.columns;
}

GArray *travel_columns_of_matrix(const BynineOptions *options, BynineReport *report) {
    if (options->show == SHOW_TIME || options->show == SHOW_SPREAD)
        return travel_columns_list(options, true);
    report_usage(report, "bad-option", "a matrix shows time or spread, not %s: %s", show_name(options->show),
                 options->show == SHOW_FELT ? "ask times, map or route" : "--breakdown has a column for it");
    return NULL;
}

bool travel_columns_are_reached(const Outcome *travels, int percentile_count) {
    bool reached = false;
    for (int p = 0; p < percentile_count; p++)
        reached |= travels[p].cost != NO_COST;
    return reached;
}

int32_t travel_column_value(const TravelColumn *column, const Outcome *travels) {
    Outcome travel = travels[column->percentile];
    if (travel.cost == NO_COST)
        return UNSET;
    switch (column->field) {
    case FIELD_MINUTES:
        return felt_seconds(column->weight, travel) / MINUTE;
    case FIELD_SECONDS:
        return felt_seconds(column->weight, travel);
    case FIELD_SPREAD:
        return travel.seconds / MINUTE - travels[column->lowest].seconds / MINUTE;
    case FIELD_TRAVEL:
        return travel.seconds;
    case FIELD_WALK:
        return cost_walk_seconds(travel.cost);
    case FIELD_WAIT:
        return cost_wait_seconds(travel.cost, travel.seconds);
    case FIELD_RIDE:
        return cost_ride_seconds(travel.cost);
    default:
        return cost_rides(travel.cost);
    }
}

void travel_columns_add(const GArray *columns, const Outcome *travels, int percentile_count,
                        BynineTable *table) {
    for (guint i = 0; i < columns->len; i++) {
        const TravelColumn *column = &g_array_index(columns, TravelColumn, i);
        double *cells = table_add_numbers(table, column->name, BYNINE_INTEGERS);
        for (size_t row = 0; row < table->row_count; row++) {
            int32_t value = travel_column_value(column, travels + row * percentile_count);
            if (value != UNSET)
                cells[row] = value;
        }
    }
}
