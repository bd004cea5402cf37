// The table of `times`.
#include "backend/scan.h"
#include "base/report.h"
#include "solve/breakdown.h"
#include "solve/errand.h"
#include "solve/matrix.h"
#include "travel/travel_columns.h"

// The stops that are reached. Without the search, their journeys have a time and no cost.
typedef struct {
    const Question *question;
    GArray *stops;   // uint32_t, ascending
    GArray *travels; // Outcome, for each of those and each percentile
} Rows;

static bool has_percentiles(const BynineOptions *options) {
    return options->window_minutes != UNSET || options->draw_count != UNSET || options->show == SHOW_SPREAD;
}

static void add_row(const Rows *rows, uint32_t stop, const Outcome *travels) {
    if (!travel_columns_are_reached(travels, rows->question->percentile_count))
        return;
    g_array_append_val(rows->stops, stop);
    g_array_append_vals(rows->travels, travels, rows->question->percentile_count);
}

// In these two, the place is one end of the matrix and the stops are the other.
static bool take_minutes(void *user, const BynineRow *row) {
    const Rows *rows = user;
    Outcome travels[MAX_PERCENTILES];
    for (size_t i = 0; i < row->count; i++) {
        for (size_t p = 0; p < row->percentile_count; p++) {
            uint16_t minutes = row->minutes[p * row->count + i];
            travels[p] = minutes == BYNINE_UNREACHED ? NO_OUTCOME : (Outcome){minutes * MINUTE, 0};
        }
        add_row(rows, rows->question->arriving ? (uint32_t)row->origin : row->destinations[i], travels);
    }
    return true;
}

static bool take_journeys(void *user, uint32_t origin, const Outcome *travels) {
    const Rows *rows = user;
    const Question *question = rows->question;
    uint32_t end = question->arriving ? origin + 1 : question->network->stop_count;
    for (uint32_t stop = origin; stop < end; stop++, travels += question->percentile_count)
        add_row(rows, stop, travels);
    return true;
}

static bool find_rows(Rows *rows, Errand *errand, BynineReport *report) {
    const Question *question = rows->question;
    if (options_need_search(question->options))
        return breakdown_run(errand->router, take_journeys, rows, report);
    if (has_percentiles(question->options))
        return matrix_run(errand->router, take_minutes, rows, report);
    g_autofree int32_t *seconds = errand_seconds(errand, question->walking->end_limit, report);
    for (uint32_t stop = 0; seconds && stop < question->network->stop_count; stop++)
        if (seconds[stop] != NEVER)
            add_row(rows, stop, &(Outcome){seconds[stop], 0});
    return seconds != NULL;
}

static void add_stop_texts(BynineTable *table, const Rows *rows, const char *name, size_t offset) {
    const BynineNetwork *network = rows->question->network;
    g_autofree const char **texts = g_new(const char *, table->row_count + 1);
    for (size_t row = 0; row < table->row_count; row++) {
        uint32_t stop = g_array_index(rows->stops, uint32_t, row);
        texts[row] = feed_text(network_feed_of(network, stop),
                               G_STRUCT_MEMBER(Text, network_stop(network, stop), offset));
    }
    uint32_t *codes = table_add_texts(table, name, texts, table->row_count);
    for (size_t row = 0; row < table->row_count; row++)
        codes[row] = (uint32_t)row;
}

static void add_stops(BynineTable *table, const Rows *rows) {
    const BynineNetwork *network = rows->question->network;
    g_autofree const char **feed_names = g_new(const char *, network->feed_count);
    for (uint32_t feed = 0; feed < network->feed_count; feed++)
        feed_names[feed] = network->feeds[feed]->name;
    uint32_t *feeds = table_add_texts(table, "feed", feed_names, network->feed_count);
    add_stop_texts(table, rows, "stop_id", offsetof(FeedStop, id));
    add_stop_texts(table, rows, "stop_name", offsetof(FeedStop, name));
    double *lats = table_add_numbers(table, "stop_lat", BYNINE_NUMBERS);
    double *lons = table_add_numbers(table, "stop_lon", BYNINE_NUMBERS);
    for (size_t row = 0; row < table->row_count; row++) {
        uint32_t stop = g_array_index(rows->stops, uint32_t, row);
        feeds[row] = network->stop_feed[stop];
        lats[row] = network->stop_at[stop].lat;
        lons[row] = network->stop_at[stop].lon;
    }
}

static void add_clock_times(BynineTable *table, const Rows *rows) {
    const Question *question = rows->question;
    table->zone = g_time_zone_ref(question_zone(question));
    double *departures = table_add_numbers(table, "departure_time", BYNINE_INSTANTS);
    double *arrivals = table_add_numbers(table, "arrival_time", BYNINE_INSTANTS);
    for (size_t row = 0; row < table->row_count; row++) {
        int32_t seconds = g_array_index(rows->travels, Outcome, row).seconds;
        departures[row] = (double)(question->instant - (question->arriving ? seconds : 0));
        arrivals[row] = departures[row] + seconds;
    }
}

BynineTable *bynine_times(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    g_autoptr(Errand) errand = errand_new(network, options, report);
    if (!errand)
        return NULL;
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) travels = g_array_new(FALSE, FALSE, sizeof(Outcome));
    Rows rows = {errand->router->question, stops, travels};
    if (!find_rows(&rows, errand, report))
        return NULL;
    Stopwatch watch = stopwatch_start();
    BynineTable *table = table_new(stops->len);
    add_stops(table, &rows);
    if (!has_percentiles(options) && options->show != SHOW_FELT)
        add_clock_times(table, &rows);
    g_autoptr(GArray) columns = travel_columns_list(options, has_percentiles(options));
    travel_columns_add(columns, (Outcome *)travels->data, rows.question->percentile_count, table);
    stopwatch_lap(&watch, report, BYNINE_STAGE_WRITE);
    return table;
}
