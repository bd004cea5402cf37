#include "gtfs/values.h"
#include "load/table.h"

enum { TRIP, START, END, HEADWAY, EXACT };

typedef struct {
    uint32_t trip;
    FeedFrequency frequency;
} Row;

static bool read_frequency(Loader *loader, const char *const *field, void *rows) {
    Row row = {.trip = ids_find(&loader->trip_ids, field[TRIP])};
    if (row.trip == NONE)
        return loader_note(loader, PROBLEM_UNKNOWN_TRIP, field[TRIP]);
    g_array_index(loader->trip_names, TripName, row.trip).is_in_frequencies = true;
    FeedFrequency *frequency = &row.frequency;
    uint32_t headway_seconds;
    if (!read_time(field[START], &frequency->start_seconds))
        return loader_note(loader, PROBLEM_BAD_FREQUENCY, field[START]);
    if (!read_time(field[END], &frequency->end_seconds) || frequency->end_seconds <= frequency->start_seconds)
        return loader_note(loader, PROBLEM_BAD_FREQUENCY, field[END]);
    if (!read_whole(field[HEADWAY], &headway_seconds) || headway_seconds == 0)
        return loader_note(loader, PROBLEM_BAD_FREQUENCY, field[HEADWAY]);
    frequency->headway_seconds = MIN(headway_seconds, MAX_FEED_SECONDS);
    frequency->exact = loader_choice(loader, field[EXACT], 1);
    g_array_append_vals(rows, &row, 1);
    return true;
}

static int compare_trips(const void *a, const void *b) {
    return COMPARE(((const Row *)a)->trip, ((const Row *)b)->trip);
}

bool load_frequencies(Loader *loader) {
    static const Table table = {"frequencies.txt",
                                {"trip_id", "start_time", "end_time", "headway_secs", "exact_times"},
                                .required_columns = 4,
                                .on_row = read_frequency};
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    if (!table_read(loader, &table, rows))
        return false;
    g_array_sort(rows, compare_trips);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        FeedTrip *trip = &g_array_index(loader->draft.trips, FeedTrip, row->trip);
        if (trip->frequency_count++ == 0)
            trip->first_frequency = i;
        g_array_append_vals(loader->draft.frequencies, &row->frequency, 1);
    }
    return true;
}
