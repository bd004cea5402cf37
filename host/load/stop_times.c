// Most feeds list a trip's rows together, so a trip is stored as soon as the next begins and no row is held.
// If a trip turns up a second time, the file is read again and all of its rows are held.
#include "base/units.h"
#include "gtfs/patterns.h"
#include "gtfs/values.h"
#include "load/calls.h"
#include "load/table.h"

enum { TRIP, SEQUENCE, STOP, ARRIVAL, DEPARTURE, PICKUP, DROP_OFF, DISTANCE, AREA, GROUP, WINDOW };
enum { BARRED = 1, LAST_PICKUP_TYPE = 3 };

// The id that came after another last time. Trips repeat their stops, so this saves most searches.
typedef struct {
    const char *id;
    uint32_t number, stop;
} Successor;

typedef struct {
    bool holds_all_rows, met_trip_again;
    GArray *rows;
    uint32_t trip; // of the previous row; may be NONE
    Successor *successors, *expected;
    GArray *positions;
    PatternIndex index;
} Reader;

// Sets the trip's pattern, timing and start from its repaired rows.
static void store_calls(PatternIndex *index, Draft *draft, const TripRows *calls, FeedTrip *trip) {
    uint32_t first_call = draft->calls->len, first_timing = draft->timings->len;
    FeedCall *stops =
        (FeedCall *)g_array_set_size(draft->calls, first_call + calls->count)->data + first_call;
    FeedTiming *timings =
        (FeedTiming *)g_array_set_size(draft->timings, first_timing + calls->count)->data + first_timing;
    int32_t start = trip->start_seconds = calls->rows[0].departure;
    for (size_t i = 0; i < calls->count; i++) {
        const CallRow *row = &calls->rows[i];
        stops[i] = (FeedCall){row->stop, row->bans};
        timings[i] = (FeedTiming){row->arrival - start, row->departure - start};
    }
    trip->pattern = patterns_keep_calls(index, draft, first_call);
    trip->first_timing = patterns_keep_timings(index, draft, first_timing);
}

static void store_trip(Loader *loader, Reader *reader, CallRow *rows, size_t count) {
    for (guint stop = reader->positions->len; stop < loader->draft.stops->len; stop++) {
        Position position = geo_position(g_array_index(loader->draft.stops, FeedStop, stop).at);
        g_array_append_val(reader->positions, position);
    }
    FeedTrip *trip = &g_array_index(loader->draft.trips, FeedTrip, rows->trip);
    TripName *name = &g_array_index(loader->trip_names, TripName, rows->trip);
    TripRows calls = {.rows = rows,
                      .count = count,
                      .trip_id = ids_text(&loader->trip_ids, rows->trip),
                      .mode = g_array_index(loader->draft.routes, FeedRoute, trip->route).mode,
                      .is_flex = name->is_flex,
                      .positions = (const Position *)reader->positions->data,
                      .problems = &draft_summary(&loader->draft)->problems};
    name->has_calls = true;
    if (calls_repair(&calls))
        store_calls(&reader->index, &loader->draft, &calls, trip);
}

static void store_latest_trip(Loader *loader, Reader *reader) {
    if (reader->rows->len)
        store_trip(loader, reader, (CallRow *)reader->rows->data, reader->rows->len);
    g_array_set_size(reader->rows, 0);
}

// Gathers each trip's rows in place, by counting, since a second copy of them may not fit.
static void store_all_trips(Loader *loader, Reader *reader) {
    CallRow *rows = (CallRow *)reader->rows->data;
    uint32_t trip_count = loader->draft.trips->len;
    g_autofree uint32_t *first = g_new0(uint32_t, trip_count + 1);
    for (guint i = 0; i < reader->rows->len; i++)
        first[rows[i].trip + 1]++;
    for (uint32_t trip = 0; trip < trip_count; trip++)
        first[trip + 1] += first[trip];
    g_autofree uint32_t *next = g_memdup2(first, (trip_count + 1) * sizeof *first);
    for (uint32_t trip = 0; trip < trip_count; trip++) {
        // A swap places one row for good; going on to the next row, not the one swapped in, overlaps the
        // misses.
        while (next[trip] < first[trip + 1]) {
            for (uint32_t i = next[trip]; i < first[trip + 1]; i++) {
                CallRow row = rows[i], *home = &rows[next[row.trip]++];
                rows[i] = *home;
                *home = row;
            }
        }
        if (first[trip] < first[trip + 1])
            store_trip(loader, reader, rows + first[trip], first[trip + 1] - first[trip]);
    }
}

// False if the rows of the trip are not all together, and must be.
static bool follow_trip(Loader *loader, Reader *reader, const char *id) {
    if (reader->trip != NONE && strcmp(id, ids_text(&loader->trip_ids, reader->trip)) == 0)
        return true;
    reader->trip = ids_find(&loader->trip_ids, id);
    if (reader->holds_all_rows)
        return true;
    store_latest_trip(loader, reader);
    reader->met_trip_again =
        reader->trip != NONE && g_array_index(loader->trip_names, TripName, reader->trip).has_calls;
    return !reader->met_trip_again;
}

static uint32_t find_stop(Loader *loader, Reader *reader, const char *id) {
    Successor *expected = reader->expected;
    if (!expected->id || strcmp(id, expected->id) != 0) {
        uint32_t number = ids_find(&loader->stop_ids, id);
        if (number == NONE)
            return NONE;
        *expected =
            (Successor){ids_text(&loader->stop_ids, number), number, loader_called_stop(loader, number)};
    }
    reader->expected = &reader->successors[expected->number];
    return expected->stop;
}

static bool skip_stopless_row(Loader *loader, const Reader *reader, const char *const *field) {
    if (!*field[AREA] && !*field[GROUP] && !*field[WINDOW])
        return loader_note(loader, PROBLEM_UNKNOWN_STOP, field[STOP]);
    g_array_index(loader->trip_names, TripName, reader->trip).is_flex = true;
    return loader_note(loader, PROBLEM_FLEX_ROW, field[TRIP]);
}

static uint32_t read_ban(Loader *loader, const char *text, uint32_t ban) {
    return *text && loader_choice(loader, text, LAST_PICKUP_TYPE) == BARRED ? ban : 0;
}

static bool read_call(Loader *loader, const char *const *field, void *context) {
    Reader *reader = context;
    if (!follow_trip(loader, reader, field[TRIP]))
        return false;
    if (reader->trip == NONE)
        return loader_note(loader, PROBLEM_UNKNOWN_TRIP, field[TRIP]);
    uint32_t stop = find_stop(loader, reader, field[STOP]);
    if (stop == NONE)
        return skip_stopless_row(loader, reader, field);

    CallRow row = {.line = loader->line, .arrival = UNTIMED, .departure = UNTIMED, .trip = reader->trip};
    if (!read_whole(field[SEQUENCE], &row.sequence))
        return loader_note(loader, PROBLEM_BAD_SEQUENCE, field[SEQUENCE]);
    if (*field[ARRIVAL] && !read_time(field[ARRIVAL], &row.arrival))
        return loader_note(loader, PROBLEM_BAD_TIME, field[ARRIVAL]);
    if (*field[DEPARTURE] && !read_time(field[DEPARTURE], &row.departure))
        return loader_note(loader, PROBLEM_BAD_TIME, field[DEPARTURE]);
    if (row.arrival == UNTIMED || row.departure == UNTIMED)
        row.arrival = row.departure = MAX(row.arrival, row.departure);
    if (!*field[DISTANCE] || !parse_number(field[DISTANCE], "", &row.distance) || row.distance < 0)
        row.distance = NAN;
    row.stop = stop;
    row.bans = read_ban(loader, field[PICKUP], CALL_NO_PICKUP);
    row.bans |= read_ban(loader, field[DROP_OFF], CALL_NO_DROP_OFF);
    g_array_append_val(reader->rows, row);
    return true;
}

static bool read_calls(Loader *loader, Reader *reader) {
    static const Table table = {"stop_times.txt",
                                {"trip_id", "stop_sequence", "stop_id", "arrival_time", "departure_time",
                                 "pickup_type", "drop_off_type", "shape_dist_traveled", "location_id",
                                 "location_group_id", "start_pickup_drop_off_window"},
                                .required_columns = 2,
                                .max_rows = MAX_STOP_TIME_ROWS,
                                .on_row = read_call};
    reader->rows = g_array_new(FALSE, FALSE, sizeof(CallRow));
    reader->positions = g_array_new(FALSE, FALSE, sizeof(Position));
    reader->successors = reader->expected = g_new0(Successor, ids_count(&loader->stop_ids) + 1);
    reader->trip = NONE;
    reader->index = pattern_index_new(&loader->draft);
    bool read = table_read(loader, &table, reader);
    if (read)
        (reader->holds_all_rows ? store_all_trips : store_latest_trip)(loader, reader);
    pattern_index_clear(&reader->index);
    g_free(reader->successors);
    g_array_unref(reader->positions);
    g_array_unref(reader->rows);
    return read;
}

static void forget_calls(Loader *loader) {
    g_array_set_size(loader->draft.calls, 0);
    g_array_set_size(loader->draft.patterns, 0);
    g_array_set_size(loader->draft.timings, 0);
    for (guint i = 0; i < loader->draft.trips->len; i++)
        g_array_index(loader->draft.trips, FeedTrip, i).pattern = NONE;
}

bool load_stop_times(Loader *loader) {
    Problems earlier_problems = draft_summary(&loader->draft)->problems;
    Reader reader = {.holds_all_rows = false};
    bool read = read_calls(loader, &reader);
    if (!reader.met_trip_again)
        return read;
    draft_summary(&loader->draft)->problems = earlier_problems;
    forget_calls(loader);
    return read_calls(loader, &(Reader){.holds_all_rows = true});
}
