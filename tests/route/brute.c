#include "route/brute.h"

#include <math.h>

// Where a ride may begin or end, as the question runs.
typedef struct {
    Halt halt;
    int seconds;
    int first_walk_seconds;
    Score scores[BRUTE_RIDES + 1]; // by the rides taken when it is over
} Door;

typedef struct {
    uint32_t from, to; // Doors
    int seconds;       // aboard, or on foot
} Passage;

struct Brute {
    const Rulebook *book;
    Coordinate source;
    GArray *doors; // for each halt: boarding, then alighting
    GArray *rides, *changes;
    int start_seconds;
    bool start_counts;
    int most_rides; // of the journeys found
};

int score_compare(const void *one, const void *other) {
    const Score *a = one, *b = other;
    return COMPARE(a->end_seconds, b->end_seconds) ?: COMPARE(a->rides, b->rides) ?:
           COMPARE(a->minus_start_seconds, b->minus_start_seconds) ?:
           COMPARE(a->walk_seconds, b->walk_seconds) ?: COMPARE(a->ride_seconds, b->ride_seconds);
}

int64_t score_felt(const Rulebook *book, Score score, int start_seconds) {
    int64_t weight = book->options->show == SHOW_FELT ? llround(book->options->wait_weight * 100) : 100;
    int64_t moving_seconds = score.walk_seconds + score.ride_seconds;
    return 100 * moving_seconds + weight * (score.end_seconds - start_seconds - moving_seconds);
}

void score_lower(const Rulebook *book, Score *best, Score score) {
    Score level = score;
    level.end_seconds = best->end_seconds;
    if ((COMPARE(score_felt(book, score, 0), score_felt(book, *best, 0)) ?: score_compare(&level, best)) < 0)
        *best = score;
}

static Door *door_at(const Brute *brute, uint32_t index) {
    return &g_array_index(brute->doors, Door, index);
}

static void add_door(Brute *brute, Halt halt, bool alighting) {
    const Rulebook *book = brute->book;
    int seconds = (int)((alighting ? halt.arrival : halt.departure) - book->instant);
    bool is_open = alighting == book->arriving && (alighting ? halt.drop_off : halt.pickup);
    Door door = {halt, book->arriving ? -seconds : seconds,
                 .first_walk_seconds =
                     is_open ? rulebook_walk(book, brute->source, book->network->stop_at[halt.stop])
                             : UNREACHED};
    g_array_append_val(brute->doors, door);
}

static void add_passage(const Brute *brute, GArray *passages, uint32_t from, uint32_t to, int seconds) {
    bool turned = brute->book->arriving;
    g_array_append_vals(passages, &(Passage){turned ? to : from, turned ? from : to, seconds}, 1);
}

// Rides from the door `boarded`, now leaving by the door `leaving`. `seen` is by door.
static void ride_on(Brute *brute, uint32_t boarded, uint32_t leaving, bool *seen) {
    Halt from = door_at(brute, leaving)->halt;
    if (seen[leaving] || from.index + 1 == from.working->call_count)
        return;
    seen[leaving] = true;
    Halt next = door_at(brute, leaving + 2)->halt;
    if (next.drop_off)
        add_passage(brute, brute->rides, boarded, leaving + 3,
                    (int)(next.arrival - door_at(brute, boarded)->halt.departure));
    ride_on(brute, boarded, leaving + 2, seen);
    for (uint32_t door = 0; door < brute->doors->len && next.index + 1 == next.working->call_count; door += 2)
        if (door_at(brute, door)->halt.index == 0 &&
            rulebook_seated(next.working, door_at(brute, door)->halt.working))
            ride_on(brute, boarded, door, seen);
}

static void add_changes_into(Brute *brute, uint32_t boarded) {
    Halt to = door_at(brute, boarded)->halt;
    for (uint32_t left = 1; left < brute->doors->len; left += 2) {
        Halt from = door_at(brute, left)->halt;
        if (from.index == 0 || from.arrival > to.departure)
            continue;
        Crossing change = rulebook_change(brute->book, from, to);
        if (change.seconds != UNREACHED && from.arrival + change.seconds <= to.departure)
            add_passage(brute, brute->changes, left, boarded, change.walk_seconds);
    }
}

Brute *brute_new(const Rulebook *book, Coordinate source) {
    Brute *brute = g_new(Brute, 1);
    *brute = (Brute){book, source, g_array_new(FALSE, FALSE, sizeof(Door)),
                     g_array_new(FALSE, FALSE, sizeof(Passage)),
                     .changes = g_array_new(FALSE, FALSE, sizeof(Passage))};
    for (guint i = 0; i < book->workings->len; i++) {
        const Working *working = &g_array_index(book->workings, Working, i);
        for (uint32_t index = 0; index < 2 * working->call_count; index++)
            add_door(brute, working_halt(working, index / 2), index % 2);
    }
    for (uint32_t door = 0; door < brute->doors->len; door += 2) {
        Halt halt = door_at(brute, door)->halt;
        if (!halt.pickup || halt.index + 1 == halt.working->call_count)
            continue;
        g_autofree bool *seen = g_new0(bool, brute->doors->len);
        ride_on(brute, door, door, seen);
        add_changes_into(brute, door);
    }
    return brute;
}

void brute_free(Brute *brute) {
    g_array_unref(brute->doors);
    g_array_unref(brute->rides);
    g_array_unref(brute->changes);
    g_free(brute);
}

// Negative if the door cannot be walked to in time.
static int outset_for(const Brute *brute, const Door *door) {
    int slack = brute->book->arriving ? 0 : brute->book->options->board_slack_seconds;
    return door->first_walk_seconds == UNREACHED ? -1 : door->seconds - door->first_walk_seconds - slack;
}

GArray *brute_outsets(const Brute *brute) {
    GArray *outsets = g_array_new(FALSE, FALSE, sizeof(int));
    for (uint32_t i = 0; i < brute->doors->len; i++) {
        int seconds = outset_for(brute, door_at(brute, i));
        if (seconds >= 0)
            g_array_append_val(outsets, seconds);
    }
    return outsets;
}

// Returns whether any could be taken.
static bool take_passages(Brute *brute, const GArray *passages, int rides_before) {
    bool riding = passages == brute->rides, taken = false;
    for (guint i = 0; i < passages->len; i++) {
        Passage passage = g_array_index(passages, Passage, i);
        Score score = door_at(brute, passage.from)->scores[rides_before];
        if (score.end_seconds == INT_MAX)
            continue;
        score.end_seconds = door_at(brute, passage.to)->seconds;
        score.rides += riding;
        taken = true;
        *(riding ? &score.ride_seconds : &score.walk_seconds) += passage.seconds;
        score_lower(brute->book, &door_at(brute, passage.to)->scores[score.rides], score);
    }
    return taken;
}

void brute_search(Brute *brute, int start_seconds, bool start_counts) {
    brute->start_seconds = start_seconds;
    brute->start_counts = start_counts;
    for (uint32_t i = 0; i < brute->doors->len; i++) {
        Door *door = door_at(brute, i);
        for (int rides = 0; rides <= BRUTE_RIDES; rides++)
            door->scores[rides] = NO_SCORE;
        int outset = outset_for(brute, door);
        if (outset >= start_seconds)
            door->scores[0] =
                (Score){door->seconds, 0, start_counts ? -outset : 0, door->first_walk_seconds, 0};
    }
    int max_rides = brute->book->options->max_rides;
    brute->most_rides = 0;
    for (int rides = 0; rides < (max_rides == UNSET ? BRUTE_RIDES : max_rides); rides++) {
        take_passages(brute, brute->changes, rides);
        if (!take_passages(brute, brute->rides, rides))
            break;
        brute->most_rides++;
    }
}

Score brute_best(const Brute *brute, Coordinate sink, int rides) {
    const Rulebook *book = brute->book;
    Score best = NO_SCORE;
    int walk = rulebook_walk(book, brute->source, sink), start = brute->start_seconds;
    if (rides == 0 && walk != UNREACHED)
        best = (Score){start + walk, 0, brute->start_counts ? -start : 0, walk, 0};
    for (uint32_t i = !book->arriving; i < brute->doors->len && rides > 0 && rides <= brute->most_rides;
         i += 2) {
        Score score = door_at(brute, i)->scores[rides];
        Coordinate stop = book->network->stop_at[door_at(brute, i)->halt.stop];
        if (score.end_seconds > MIN(score_felt(book, best, 0) / 100, start + book->most_seconds) ||
            (walk = rulebook_walk(book, stop, sink)) == UNREACHED)
            continue;
        score.end_seconds += walk + (book->arriving ? book->options->board_slack_seconds : 0);
        score.walk_seconds += walk;
        score_lower(book, &best, score);
    }
    return score_felt(book, best, start) / 100 <= book->most_seconds ? best : NO_SCORE;
}

Score brute_best_of_all(const Brute *brute, Coordinate sink) {
    Score best = NO_SCORE;
    for (int rides = 0; rides <= BRUTE_RIDES; rides++)
        score_lower(brute->book, &best, brute_best(brute, sink, rides));
    return best;
}
