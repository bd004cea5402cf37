// Replaces the runs of each direction with evenly spaced ones. All times here are those at which a run leaves
// its direction's busiest stop.
#include "base/report.h"
#include "scenario/changes.h"
#include "scenario/day_types.h"
#include "scenario/directions.h"

#include <xxhash.h>

enum { MAX_DIRECTION_RUNS = 500000 };

typedef struct {
    int32_t headway_seconds;
    bool has_hours;
    Hours hours; // without them, all time

    // Of the direction in hand.
    Edit *edit;
    const Value *place;
    uint32_t phase_key;
} Spacing;

typedef struct {
    int32_t seconds;
    uint32_t pattern;
    Member member;
} Passing;

// One pattern's runs on a type of day, as it takes turns with the others.
typedef struct {
    const Passing *nearest, *last; // the first moves on with the time
    int32_t share, credit;
} Turn;

static bool is_within(Hours hours, int32_t seconds) {
    return hours.start_seconds <= seconds && seconds < hours.end_seconds;
}

static int compare_passings(const void *one, const void *other) {
    const Passing *a = one, *b = other;
    return COMPARE(a->pattern, b->pattern) ?: COMPARE(a->seconds, b->seconds);
}

// By pattern, and then by time.
static GArray *list_passings(const Edit *edit, const Direction *direction) {
    GArray *passings = g_array_new(FALSE, FALSE, sizeof(Passing));
    for (guint i = 0; i < direction->members->len; i++) {
        Member member = g_array_index(direction->members, Member, i);
        const FeedTrip *trip = edit_trip(edit, member.trip);
        FeedFrequency once = {trip->start_seconds, trip->start_seconds + 1, 1};
        for (uint32_t k = 0; k < MAX(trip->frequency_count, 1); k++) {
            FeedFrequency row = trip->frequency_count
                                    ? *EDIT_AT(edit, frequencies, FeedFrequency, trip->first_frequency + k)
                                    : once;
            for (int32_t start = row.start_seconds; start < row.end_seconds; start += row.headway_seconds)
                g_array_append_vals(passings, &(Passing){start + member.lead_seconds, trip->pattern, member},
                                    1);
        }
    }
    g_array_sort(passings, compare_passings);
    return passings;
}

// New runs at 01:00 would be on top of those that the feed gives to the day before, at 25:00.
static bool check_clock(const Spacing *spacing, const GArray *passings) {
    Hours hours = spacing->hours;
    for (guint i = 0; i < passings->len; i++) {
        int32_t seconds = g_array_index(passings, Passing, i).seconds;
        if (!is_within(hours, seconds) &&
            (is_within(hours, seconds - DAY) || is_within(hours, seconds + DAY)))
            return value_fail(
                spacing->place, "hours-of-another-day",
                "is \"%.100s\", which has a trip in these hours that the feed counts to another day, as "
                "%02d:%02d; write the hours as the feed does, or keep them clear of that trip",
                value_text(spacing->place), seconds / HOUR, seconds % HOUR / MINUTE);
    }
    return true;
}

static int compare_turns(const void *one, const void *other) {
    return COMPARE(((const Turn *)one)->nearest->seconds, ((const Turn *)other)->nearest->seconds);
}

// For the patterns that run within the hours, in the order in which they first do.
static GArray *list_turns(const GArray *day, Hours hours) {
    GArray *turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    Turn *turn = NULL;
    for (guint i = 0; i < day->len; i++) {
        const Passing *passing = &g_array_index(day, Passing, i);
        if (!is_within(hours, passing->seconds))
            continue;
        if (!turn || turn->last->pattern != passing->pattern) {
            g_array_append_vals(turns, &(Turn){.nearest = passing}, 1);
            turn = &g_array_index(turns, Turn, turns->len - 1);
        }
        turn->last = passing;
        turn->share++;
    }
    g_array_sort(turns, compare_turns);
    return turns;
}

// Smooth weighted round robin: each pattern earns its share at every turn, and the richest pays for all.
static Member take_turn(GArray *turns, int32_t seconds) {
    Turn *first = (Turn *)turns->data, *richest = first;
    int32_t shares = 0;
    for (Turn *turn = first; turn < first + turns->len; turn++) {
        shares += turn->share;
        turn->credit += turn->share;
        richest = turn->credit > richest->credit ? turn : richest;
    }
    richest->credit -= shares;
    while (richest->nearest < richest->last &&
           richest->nearest[0].seconds + richest->nearest[1].seconds < 2 * seconds)
        richest->nearest++;
    return richest->nearest->member;
}

static Hours first_to_last(const GArray *day) {
    Hours hours = {INT32_MAX, 0};
    for (guint i = 0; i < day->len; i++) {
        int32_t seconds = g_array_index(day, Passing, i).seconds;
        hours = (Hours){MIN(hours.start_seconds, seconds), MAX(hours.end_seconds, seconds + 1)};
    }
    return hours;
}

static void add_runs(const Spacing *spacing, const GArray *day, uint32_t service) {
    Edit *edit = spacing->edit;
    Hours hours = spacing->has_hours ? spacing->hours : first_to_last(day);
    g_autoptr(GArray) in_hours = list_turns(day, hours), all_day = list_turns(day, first_to_last(day));
    int32_t headway = spacing->headway_seconds;
    uint32_t latest_model = NONE;
    for (int32_t seconds = hours.start_seconds; seconds < hours.end_seconds; seconds += headway) {
        Member model = take_turn(in_hours->len ? in_hours : all_day, seconds);
        int32_t start = seconds - model.lead_seconds;
        if (start < 0) {
            model.trip = NONE;
        } else if (model.trip == latest_model) {
            EDIT_AT(edit, frequencies, FeedFrequency, edit->draft.frequencies->len - 1)->end_seconds +=
                headway;
        } else {
            FeedTrip trip = *edit_trip(edit, model.trip);
            trip.service = service;
            edit_add_trip(edit, trip,
                          (FeedFrequency){start, start + headway, headway, .phase_key = spacing->phase_key});
        }
        latest_model = model.trip;
    }
}

static bool add_days(const Spacing *spacing, const GArray *passings) {
    Edit *edit = spacing->edit;
    const Passing *first = (const Passing *)passings->data, *end = first + passings->len;
    g_autofree bool *is_used = g_new0(bool, edit->draft.services->len);
    for (const Passing *passing = first; passing < end; passing++)
        is_used[edit_trip(edit, passing->member.trip)->service] = true;
    g_autoptr(GArray) types = day_types_add(edit, is_used);
    for (guint i = 0; i < types->len; i++) {
        const DayType *type = &g_array_index(types, DayType, i);
        g_autoptr(GArray) day = g_array_new(FALSE, FALSE, sizeof(Passing));
        for (const Passing *passing = first; passing < end; passing++)
            if (type->runs[edit_trip(edit, passing->member.trip)->service])
                g_array_append_vals(day, passing, 1);
        add_runs(spacing, day, type->service);
        if (!edit_check_growth(edit, spacing->place))
            return false;
    }
    return true;
}

// Appends what is left of the row before and after the starts.
static void add_remains(GArray *rows, FeedFrequency row, Hours starts) {
    FeedFrequency before = row, after = row;
    before.end_seconds = MIN(row.end_seconds, starts.start_seconds);
    if (before.start_seconds < before.end_seconds)
        g_array_append_val(rows, before);
    row.end_seconds = MIN(row.end_seconds, starts.end_seconds);
    if (row.start_seconds < row.end_seconds)
        after.start_seconds = frequency_last_start(&row) + row.headway_seconds;
    if (after.start_seconds < after.end_seconds)
        g_array_append_val(rows, after);
}

static void remove_runs(Edit *edit, Member member, Hours hours) {
    Hours starts = {hours.start_seconds - member.lead_seconds, hours.end_seconds - member.lead_seconds};
    FeedTrip *trip = edit_trip(edit, member.trip);
    GArray *rows = edit->draft.frequencies;
    uint32_t first = rows->len;
    for (uint32_t i = 0; i < trip->frequency_count; i++)
        add_remains(rows, g_array_index(rows, FeedFrequency, trip->first_frequency + i), starts);
    if (rows->len > first) {
        trip->first_frequency = first;
        trip->frequency_count = rows->len - first;
    } else if (trip->frequency_count || is_within(starts, trip->start_seconds)) {
        edit_remove_trip(edit, member.trip);
    }
}

static bool space_direction(const Spacing *spacing, const Direction *direction) {
    if (direction->run_count > MAX_DIRECTION_RUNS)
        return value_fail(spacing->place, "input-limit",
                          "has over %d trips in one direction, which is the limit for a new headway",
                          MAX_DIRECTION_RUNS);
    g_autoptr(GArray) passings = list_passings(spacing->edit, direction);
    if (!check_clock(spacing, passings) || !add_days(spacing, passings))
        return false;
    for (guint i = 0; i < direction->members->len; i++)
        remove_runs(spacing->edit, g_array_index(direction->members, Member, i), spacing->hours);
    return true;
}

static bool space_route(Edit *edit, uint32_t route, const Value *place, void *context) {
    Spacing *spacing = context;
    spacing->edit = edit;
    spacing->place = place;
    uint32_t trips_before = edit->draft.trips->len;
    g_autoptr(GArray) directions = directions_find(edit, route);
    bool overlap = false;
    for (guint i = 0; i < directions->len; i++) {
        const Direction *direction = &g_array_index(directions, Direction, i);
        overlap |= direction->overlaps;
        // Of the id and not of an index, so that the phase does not depend on the other changes.
        g_autofree char *key =
            g_strdup_printf("%s %u %d", edit_text(edit, EDIT_AT(edit, routes, FeedRoute, route)->id), i,
                            spacing->hours.start_seconds);
        spacing->phase_key = XXH32(key, strlen(key), 0) | 1;
        if (!space_direction(spacing, direction))
            return false;
    }
    if (overlap)
        report_warn(place->report, "overlapping-branches",
                    "%s: branches of route \"%.100s\" get the headway each, since no stop is on all of them; "
                    "where they overlap, it runs more often",
                    place->source, value_text(place));
    return edit->draft.trips->len > trips_before ||
           value_fail(place, "no-effect", "is \"%.100s\", which would get no trips on any date",
                      value_text(place));
}

bool scenario_set_headway(const Edits *edits, const Value *change) {
    Value headway = value_member(change, "headway"), hours = value_member(change, "hours");
    Spacing spacing = {.has_hours = hours.json, .hours = {0, INT32_MAX}};
    return value_headway(&headway, &spacing.headway_seconds) &&
           (!hours.json || value_hours(&hours, &spacing.hours)) &&
           names_each_route(edits, change, space_route, &spacing);
}
