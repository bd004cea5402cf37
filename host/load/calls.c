#include "load/calls.h"

#include "gtfs/feed_limits.h"

enum { MAX_INSTANT_TRIP_M = 2000 };

static void note(const TripRows *trip, ProblemKind kind, const CallRow *row) {
    problems_add(trip->problems, kind, "stop_times.txt", row->line, trip->trip_id);
}

static int compare_rows(const void *left, const void *right) {
    const CallRow *a = left, *b = right;
    return a->sequence != b->sequence ? COMPARE(a->sequence, b->sequence) : COMPARE(a->line, b->line);
}

static void put_in_order(TripRows *trip) {
    CallRow *rows = trip->rows;
    size_t ordered = 1;
    while (ordered < trip->count && rows[ordered - 1].sequence < rows[ordered].sequence)
        ordered++;
    if (ordered == trip->count)
        return;
    qsort(rows, trip->count, sizeof *rows, compare_rows);
    size_t kept = 1;
    for (size_t i = 1; i < trip->count; i++) {
        if (rows[i].sequence == rows[kept - 1].sequence)
            note(trip, PROBLEM_DUPLICATE_CALL, &rows[i]);
        else
            rows[kept++] = rows[i];
    }
    trip->count = kept;
}

static void drop_untimed_ends(TripRows *trip) {
    for (; trip->count && trip->rows[0].arrival == UNTIMED; trip->count--)
        note(trip, trip->is_flex ? PROBLEM_FLEX_ROW : PROBLEM_UNTIMED_END, trip->rows++);
    for (; trip->count && trip->rows[trip->count - 1].arrival == UNTIMED; trip->count--)
        note(trip, trip->is_flex ? PROBLEM_FLEX_ROW : PROBLEM_UNTIMED_END, &trip->rows[trip->count - 1]);
}

typedef struct {
    int32_t latest, wrapped_seconds;
} Clock;

static int32_t advance(const TripRows *trip, const CallRow *row, Clock *clock, int32_t written) {
    while (written + clock->wrapped_seconds < clock->latest - DAY / 2) {
        clock->wrapped_seconds += DAY;
        note(trip, PROBLEM_MIDNIGHT_WRAP, row);
    }
    if (written + clock->wrapped_seconds < clock->latest)
        note(trip, PROBLEM_TIME_STEPS_BACK, row);
    else
        clock->latest = written + clock->wrapped_seconds;
    return clock->latest;
}

// False if the times pass the limit.
static bool make_times_rise(const TripRows *trip) {
    Clock clock = {0};
    for (CallRow *row = trip->rows; row < trip->rows + trip->count; row++) {
        if (row->arrival == UNTIMED)
            continue;
        row->arrival = advance(trip, row, &clock, row->arrival);
        row->departure = advance(trip, row, &clock, row->departure);
        if (clock.latest > MAX_FEED_SECONDS)
            return false;
    }
    return true;
}

static double chord2_between(const TripRows *trip, const CallRow *a, const CallRow *b) {
    return geo_chord2(trip->positions[a->stop], trip->positions[b->stop]);
}

// A missing distance fails both comparisons.
static bool follows_shape(const CallRow *first, const CallRow *last) {
    for (const CallRow *row = first; row < last; row++)
        if (!(row[0].distance <= row[1].distance))
            return false;
    return first->distance < last->distance;
}

// Gives the calls between two timed ones their times.
static void interpolate_span(const TripRows *trip, CallRow *first, const CallRow *last) {
    double whole = last->distance - first->distance;
    bool by_shape = follows_shape(first, last);
    if (!by_shape) {
        whole = 0;
        for (CallRow *row = first + 1; row <= last; row++) {
            whole += geo_chord2_to_m(chord2_between(trip, row - 1, row));
            if (row < last)
                row->distance = whole;
        }
    }
    double origin = by_shape ? first->distance : 0, span_seconds = last->arrival - first->departure;
    for (CallRow *row = first + 1; row < last; row++) {
        double share =
            whole > 0 ? (row->distance - origin) / whole : (double)(row - first) / (double)(last - first);
        row->arrival = row->departure = first->departure + (int32_t)(span_seconds * share + 1e-6);
        note(trip, PROBLEM_INTERPOLATED, row);
    }
}

static void interpolate(const TripRows *trip) {
    CallRow *timed = trip->rows;
    for (CallRow *row = timed + 1; row < trip->rows + trip->count; row++) {
        if (row->arrival == UNTIMED)
            continue;
        if (row > timed + 1)
            interpolate_span(trip, timed, row);
        timed = row;
    }
}

static bool teleports(const TripRows *trip) {
    const CallRow *first = trip->rows, *last = first + trip->count - 1;
    return last->arrival == first->departure &&
           geo_chord2_to_m(chord2_between(trip, first, last)) > MAX_INSTANT_TRIP_M;
}

// Each hop is granted a minute more, since many feeds round their times.
static void note_fast_hops(const TripRows *trip) {
    static const double top_kmh[MODE_COUNT] = {
        [MODE_TRAM] = 120,  [MODE_SUBWAY] = 160, [MODE_RAIL] = 500,   [MODE_BUS] = 150,
        [MODE_FERRY] = 100, [MODE_CABLE] = 60,   [MODE_OTHER] = 1200,
    };
    double radians_per_second = top_kmh[trip->mode] / 3.6 / EARTH_RADIUS_M;
    for (const CallRow *row = trip->rows + 1; row < trip->rows + trip->count; row++) {
        double reach = radians_per_second * (row->arrival - row[-1].departure + MINUTE);
        if (chord2_between(trip, row - 1, row) > reach * reach)
            note(trip, PROBLEM_FAST_HOP, row);
    }
}

static bool drop(const TripRows *trip, ProblemKind reason, const CallRow *row) {
    note(trip, reason, row);
    return false;
}

bool calls_repair(TripRows *trip) {
    put_in_order(trip);
    const CallRow *first = trip->rows;
    drop_untimed_ends(trip);
    if (trip->count < 2)
        return drop(trip, trip->is_flex ? PROBLEM_FLEX_TRIP : PROBLEM_SHORT_TRIP, first);
    if (!make_times_rise(trip))
        return drop(trip, PROBLEM_ENDLESS_TRIP, first);
    if (teleports(trip))
        return drop(trip, PROBLEM_TELEPORT, first);
    interpolate(trip);
    note_fast_hops(trip);
    return true;
}
