// Each side is answered as a table with a row for each point and measure, with the columns that tell them
// apart.
#include "sums/compare.h"

#include "base/relay.h"
#include "base/report.h"
#include "io/points.h"
#include "solve/matrix.h"
#include "sums/opportunities.h"
#include "sums/summary.h"
#include "table/phrases.h"

// ---- The question

static bool check_subject(const BynineOptions *options, BynineReport *report) {
    if (!compare_has_place(options))
        return options->cutoffs.count ||
               report_usage(report, "missing-option",
                            "compare needs a place, as --from or --to, or --cutoffs to compare access");
    if (options->cutoffs.count || options->opportunities || bynine_options_get(options, "decay"))
        return report_usage(
            report, "bad-option",
            "--cutoffs, --opportunities and --decay compare access, and take no --from or --to");
    bool mismatched = (options->from->len && options->arrive_by_seconds != UNSET) ||
                      (options->to->len && options->depart_seconds != UNSET);
    return !mismatched ||
           report_usage(report, "missing-option", "--from goes with --depart, and --to with --arrive-by");
}

bool compare_check(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                   BynineReport *report) {
    BynineOptions other = options_for_other_side(options);
    if (before == after && other.day == options->day && other.depart_seconds == options->depart_seconds &&
        other.arrive_by_seconds == options->arrive_by_seconds)
        return report_usage(report, "nothing-to-compare",
                            "both sides are the same: give --scenario, --other-feed, or a different "
                            "--other-date or --other-time");
    return check_subject(options, report);
}

Place *compare_place(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                     BynineReport *report) {
    const GPtrArray *names = options->to->len ? options->to : options->from;
    Place *place = place_find(before, names, report);
    if (!place && g_str_equal(report->error_name, "unknown-place") &&
        (place = place_find(after, names, &(BynineReport){0})))
        report_forget_error(report);
    return place;
}

// ---- One side

typedef struct {
    const ByninePoints *points, *destinations;
    const Place *place; // NULL for access
} Subject;

typedef struct {
    Measure *measures;
    bool arriving;
} Collector;

static bool collect_row(void *user, const BynineRow *row) {
    const Collector *collector = user;
    for (size_t p = 0; p < row->percentile_count; p++)
        for (size_t i = 0; i < row->count; i++)
            if (row->minutes[p * row->count + i] != BYNINE_UNREACHED)
                collector->measures[p].values[collector->arriving ? row->origin : row->destinations[i]] =
                    row->minutes[p * row->count + i];
    return true;
}

static BynineTable *ask_place(const BynineNetwork *network, const BynineOptions *options,
                              const Subject *subject, BynineReport *report) {
    if (!matrix_check_options(options, report))
        return NULL;
    const Place *place = subject->place;
    bool arriving = options->to->len;
    Ends one = {{place->at, 1, place->count}, .names = (const char *const *)&place->name},
         many = matrix_ends(subject->points);
    g_autoptr(Router) router =
        matrix_router_between(network, options, arriving ? many : one, arriving ? one : many, report);
    if (!router)
        return NULL;
    size_t count = options->percentiles.count;
    g_autoptr(BynineTable) table = table_new(many.spots.count * count);
    uint32_t *ids = table_add_texts(table, "id", many.names, table->point_count = many.spots.count);
    double *percentiles = table_add_numbers(table, "percentile", BYNINE_INTEGERS);
    phrase_table(table, router->question);
    for (size_t p = 0; p < count; p++) {
        int percentile = options->percentiles.values[p];
        g_autofree char *name = g_strdup_printf("travel_time_p%02d", percentile);
        g_autofree char *title =
            phrase_title(options, percentile, "travel time %s %s", arriving ? "to" : "from", place->name);
        table_add_measure(table, name, title, "minutes", MEASURE_MINUTES);
        for (uint32_t point = 0; point < table->point_count; point++) {
            ids[point * count + p] = point;
            percentiles[point * count + p] = percentile;
        }
    }
    return matrix_run(router, collect_row, &(Collector){table_measures(table), arriving}, report)
               ? g_steal_pointer(&table)
               : NULL;
}

static BynineTable *ask_side(const BynineNetwork *network, const BynineOptions *options,
                             const Subject *subject, BynineReport *report) {
    return subject->place ? ask_place(network, options, subject, report)
                          : bynine_access(network, options, subject->points, subject->destinations, report);
}

// ---- Both sides

// Takes the values out of the two sides.
static void add_change(BynineTable *table, Measure *before, Measure *after) {
    g_autofree char *title = g_strconcat("change in ", before->title, NULL);
    Measure *change = table_add_measure(table, before->name, title, before->unit, before->kind);
    change->before = g_steal_pointer(&before->values);
    change->after = g_steal_pointer(&after->values);
    for (uint32_t i = 0; i < table->point_count; i++)
        change->values[i] =
            amount_round(change->after[i] - change->before[i], fmax(change->after[i], change->before[i]));
}

static void copy_column(BynineTable *table, const BynineColumn *column, const size_t *rows) {
    if (column->type == BYNINE_TEXTS) {
        uint32_t *codes = table_add_texts(table, column->name, column->texts, column->text_count);
        for (size_t row = 0; row < table->row_count; row++)
            codes[row] = column->codes[rows[row]];
    } else {
        double *numbers = table_add_numbers(table, column->name, column->type);
        for (size_t row = 0; row < table->row_count; row++)
            numbers[row] = column->numbers[rows[row]];
    }
}

// Leaves out what neither side reaches. The id is key enough for one measure.
static void add_columns(BynineTable *table, const BynineTable *side) {
    const Measure *measures = table_measures(table);
    size_t count = table->measures->len;
    g_autofree size_t *rows = g_new(size_t, side->row_count);
    for (size_t row = 0; row < side->row_count; row++)
        if (!isnan(measures[row % count].before[row / count]) ||
            !isnan(measures[row % count].after[row / count]))
            rows[table->row_count++] = row;
    for (guint i = 0; i < (count == 1 ? 1 : side->columns->len); i++)
        if (!g_str_equal(bynine_table_column(side, i)->name, "accessibility"))
            copy_column(table, bynine_table_column(side, i), rows);
    BynineColumnType type = measures->kind == MEASURE_MINUTES ? BYNINE_INTEGERS : BYNINE_NUMBERS;
    double *before = table_add_numbers(table, "before", type),
           *after = table_add_numbers(table, "after", type),
           *change = table_add_numbers(table, "change", type);
    for (size_t row = 0; row < table->row_count; row++) {
        const Measure *measure = &measures[rows[row] % count];
        size_t point = rows[row] / count;
        before[row] = measure->before[point];
        after[row] = measure->after[point];
        change[row] = measure->values[point];
    }
}

static BynineTable *join_sides(BynineTable *before, BynineTable *after) {
    BynineTable *table = table_new(0);
    table->point_count = before->point_count;
    for (guint i = 0; i < before->measures->len; i++)
        add_change(table, &table_measures(before)[i], &table_measures(after)[i]);
    add_columns(table, before);
    return table;
}

static void describe_sides(BynineTable *table, const BynineTable *after, const Question *first,
                           const Question *second) {
    g_autofree char *when = phrase_when(first), *credit = phrase_credit(first->network, first->options),
                    *other_credit = phrase_credit(second->network, second->options);
    table->subtitle = first->instant == second->instant
                          ? g_strdup(after->subtitle)
                          : g_strdup_printf("%s, against %s", after->subtitle, when);
    table->caption = g_str_equal(credit, other_credit)
                         ? g_strdup(after->caption)
                         : g_strdup_printf("Compared with %s. %s", credit, after->caption);
}

static BynineTable *compare_sides(const BynineNetwork *before, const BynineNetwork *after,
                                  const BynineOptions *options, const Subject *subject,
                                  BynineReport *report) {
    BynineOptions these = *options;
    if (these.window_minutes == UNSET)
        these.window_minutes = COMPARE_WINDOW_MINUTES;
    these.weight = these.group_by = NULL; // the sides need no summaries of their own
    BynineOptions those = options_for_other_side(&these);
    g_auto(Relay) relay;
    relay_init(&relay, 2, report);
    // A fault in either question shows before any routing.
    g_autoptr(Question) first = question_new(before, &these, COMPARE_WINDOW_MINUTES, report);
    g_autoptr(Question) second = first ? question_new(after, &those, COMPARE_WINDOW_MINUTES, report) : NULL;
    g_autoptr(BynineTable) first_table = second ? ask_side(before, &these, subject, report) : NULL;
    relay.part++;
    g_autoptr(BynineTable) second_table = first_table ? ask_side(after, &those, subject, report) : NULL;
    if (!second_table)
        return NULL;
    BynineTable *table = join_sides(first_table, second_table);
    describe_sides(table, second_table, first, second);
    return table;
}

BynineTable *bynine_compare(const BynineNetwork *before, const BynineNetwork *after,
                            const BynineOptions *options, const ByninePoints *points,
                            const ByninePoints *destinations, BynineReport *report) {
    if (!compare_check(before, after, options, report) || !summary_check(points, options, report))
        return NULL;
    g_autoptr(Place) place = NULL;
    if (compare_has_place(options) && !(place = compare_place(before, after, options, report)))
        return NULL;
    g_autoptr(BynineTable) table =
        compare_sides(before, after, options, &(Subject){points, destinations ?: points, place}, report);
    return table && summary_add(table, points, options, report) ? g_steal_pointer(&table) : NULL;
}
