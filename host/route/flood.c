// Each slot has keys for each layer; see felt_layer_count. They are INFINITY unless it `is_filled`.
#include "route/flood.h"

#include "base/groups.h"

// A rider who is ready for a move after the first walk.
typedef struct {
    uint32_t move;
    int lane;
    int32_t walk_seconds;
} Seed;

// Of a move in one layer.
typedef struct {
    Lanes waiting, aboard;
} Riders;

struct Flood {
    const Wiring *wiring;
    Weight weight;
    size_t layer_count, layer_step; // to the layer that changes lead into
    double too_many_rides;          // as a key
    Lanes *keys;                    // [layer * slot count + slot]
    bool *is_filled;                // the same
    int32_t *settled_seconds;       // by stop: no later arrival is the best for any start
    Riders *passed;                 // in a second that may loop: by move, the best that were passed on
    GArray *seeds;

    const FloodRequest *request;
    Ratings *at_stop;
    const Seed *next_seed;
    int32_t next_second;
};

static const Timetable *timetable_of(const Wiring *wiring) {
    return wiring->moves->timetable;
}

static size_t most_looping_moves(const Wiring *wiring) {
    uint32_t most = 0;
    for (int32_t second = 0; second <= timetable_of(wiring)->question->span_seconds; second++)
        if (wiring->may_loop[second])
            most = MAX(most, wiring->moves->first_move[second + 1] - wiring->moves->first_move[second]);
    return most;
}

uint64_t flood_bytes(const Wiring *wiring) {
    return (sizeof(Lanes) + sizeof(bool)) * wiring->slot_count *
               felt_layer_count(timetable_of(wiring)->question->options) +
           most_looping_moves(wiring) * sizeof(Riders) +
           timetable_of(wiring)->stop_count * (sizeof(int32_t) + sizeof(Seed) * LANES);
}

Flood *flood_new(const Wiring *wiring) {
    const BynineOptions *options = timetable_of(wiring)->question->options;
    Weight weight = weight_of_waiting(options);
    size_t layer_count = felt_layer_count(options), key_count = wiring->slot_count * layer_count;
    bool is_limited = options->max_rides != UNSET;
    Flood *flood = g_new(Flood, 1);
    *flood =
        (Flood){wiring,
                weight,
                layer_count,
                is_limited && weight > WEIGHT_ONE,
                is_limited && weight == WEIGHT_ONE ? (options->max_rides + 1) * TALLY_BOARDING : INFINITY,
                .keys = g_new(Lanes, key_count),
                .is_filled = memset(g_new(bool, key_count), true, key_count),
                .settled_seconds = g_new(int32_t, timetable_of(wiring)->stop_count + 1),
                .passed = g_new(Riders, most_looping_moves(wiring) + 1),
                .seeds = g_array_new(FALSE, FALSE, sizeof(Seed))};
    return flood;
}

void flood_free(Flood *flood) {
    if (!flood)
        return;
    g_free(flood->keys);
    g_free(flood->is_filled);
    g_free(flood->settled_seconds);
    g_free(flood->passed);
    g_array_unref(flood->seeds);
    g_free(flood);
}

// One layer of the keys. Copies of it stay in registers, where the Flood could be overwritten by any store.
typedef struct {
    Lanes *keys;
    bool *is_filled;
} Sheet;

static inline Sheet sheet_of(const Flood *flood, size_t layer) {
    size_t first = layer * flood->wiring->slot_count;
    return (Sheet){flood->keys + first, flood->is_filled + first};
}

static inline void offer(Sheet sheet, uint32_t slot, const Lanes *keys, double gain) {
    Lanes there = lanes_plus(keys, gain);
    lanes_lower(&sheet.keys[slot], &there);
    sheet.is_filled[slot] = true;
}

static inline Lanes take(Sheet sheet, size_t slot) {
    Lanes keys = sheet.keys[slot];
    sheet.keys[slot] = lanes_all(INFINITY);
    sheet.is_filled[slot] = false;
    return keys;
}

static inline Ratings rate(const Flood *flood, int32_t seconds, const Lanes *keys) {
    Ratings ratings = {lanes_all((double)(seconds * flood->weight)), *keys};
    if (flood->weight == WEIGHT_ONE) {
        EACH_PAIR ratings.felt.pair[i] =
            lane_pair_choose(keys->pair[i] < INFINITY, ratings.felt.pair[i], keys->pair[i]);
        return ratings;
    }
    const double rounding = 0x1.8p52; // a sum this large has no bits for a fraction
    EACH_PAIR {
        LanePair moving_seconds = rounding - (keys->pair[i] / TALLY_BOARDING + rounding);
        ratings.felt.pair[i] -= moving_seconds * (double)(flood->weight - WEIGHT_ONE);
        ratings.tally.pair[i] =
            (keys->pair[i] + moving_seconds * TALLY_BOARDING) * TALLY_WALKING + moving_seconds;
    }
    return ratings;
}

// No start's rating is above the last's. An arrival rates at least as if all time before the first start were
// its only wait. So the last start's rating says when the stop is settled.
static void note_arrival(const Flood *flood, const Junction *junction, Lanes keys) {
    const FloodRequest *request = flood->request;
    Ratings arrival = rate(flood, junction->arrival + timetable_of(flood->wiring)->last_slack_seconds, &keys);
    Ratings *best = &flood->at_stop[junction->exit_stop];
    ratings_lower(best, &arrival, 0);
    double worst = best->felt.lane[request->start_count - 1] -
                   (double)((flood->weight - WEIGHT_ONE) * request->start_seconds);
    flood->settled_seconds[junction->exit_stop] = (int32_t)MIN(worst / WEIGHT_ONE, request->deadline_seconds);
}

static inline void follow_links(const Flood *flood, const Junction *junction, size_t layer,
                                const Lanes *keys) {
    const Wiring *wiring = flood->wiring;
    bool may_change = layer + flood->layer_step < flood->layer_count;
    Sheet onward = sheet_of(flood, layer + flood->layer_step);
    double walking = wiring->tariff.walking;
    const Wire *end = wiring->wires + junction[1].first_wire;
    for (const Wire *wire = wiring->wires + junction->first_wire; may_change && wire < end; wire++)
        offer(onward, wire->slot, keys, walking * wire->walk_seconds);
    for (const Jump *jump = wiring->jumps + junction->first_jump;
         jump < wiring->jumps + junction[1].first_jump; jump++)
        if (may_change || !jump->boards)
            offer(jump->boards ? onward : sheet_of(flood, layer), jump->slot, keys, jump->gain);
}

static inline void pass_on(const Flood *flood, uint32_t move, size_t layer, int32_t departure,
                           const Riders *riders) {
    const Wiring *wiring = flood->wiring;
    const Junction *junction = &wiring->junctions[move];
    KeyTariff tariff = wiring->tariff;
    Sheet sheet = sheet_of(flood, layer);
    offer(sheet, junction->next.waiting, &riders->waiting, 0);
    Lanes keys = lanes_plus(&riders->waiting, tariff.boarding);
    lanes_lower(&keys, &riders->aboard);
    if (flood->too_many_rides < INFINITY)
        EACH_PAIR keys.pair[i] = lane_pair_choose(keys.pair[i] < flood->too_many_rides, keys.pair[i],
                                                  (LanePair){INFINITY, INFINITY});
    keys = lanes_plus(&keys, tariff.riding * (junction->arrival - departure));
    offer(sheet, junction->next.aboard, &keys, tariff.riding * junction->dwell_seconds);

    follow_links(flood, junction, layer, &keys);
    if (junction->exit_stop != NONE && junction->arrival <= flood->settled_seconds[junction->exit_stop])
        note_arrival(flood, junction, keys);
}

// Whether any of the riders do better than those who were passed on, whom they then join.
static bool are_new(Riders *passed, const Riders *riders) {
    bool are = lanes_any_below(&riders->waiting, &passed->waiting) ||
               lanes_any_below(&riders->aboard, &passed->aboard);
    lanes_lower(&passed->waiting, &riders->waiting);
    lanes_lower(&passed->aboard, &riders->aboard);
    return are;
}

// Goes through the moves of a second once, and returns whether any had riders. `passed` may be NULL.
static bool sweep_second(const Flood *flood, int32_t second, size_t layer, Riders *passed) {
    const Slots *slots = flood->wiring->slots;
    const uint32_t *first_move = flood->wiring->moves->first_move;
    Sheet sheet = sheet_of(flood, layer);
    bool any = false;
    for (uint32_t first = first_move[second], end = first_move[second + 1], move = first; move < end;
         move++) {
        if (!(sheet.is_filled[slots[move].waiting] | sheet.is_filled[slots[move].aboard]))
            continue;
        Riders riders = {take(sheet, slots[move].waiting), take(sheet, slots[move].aboard)};
        if (passed && !are_new(&passed[move - first], &riders))
            continue;
        pass_on(flood, move, layer, second, &riders);
        any = true;
    }
    return any;
}

static void flood_second(const Flood *flood, int32_t second) {
    const uint32_t *first_move = flood->wiring->moves->first_move;
    Riders *passed = flood->wiring->may_loop[second] ? flood->passed : NULL;
    for (size_t layer = 0; layer < flood->layer_count; layer++) {
        for (uint32_t i = 0; passed && i < first_move[second + 1] - first_move[second]; i++)
            passed[i] = (Riders){lanes_all(INFINITY), lanes_all(INFINITY)};
        while (sweep_second(flood, second, layer, passed) && passed)
            continue;
    }
}

static int compare_seeds(const void *one, const void *other) {
    return COMPARE(((const Seed *)one)->move, ((const Seed *)other)->move);
}

// In order of their moves, and then one with NONE. A seed also serves the starts before its own.
static const Seed *list_seeds(const Flood *flood) {
    const Moves *moves = flood->wiring->moves;
    const FloodRequest *request = flood->request;
    g_array_set_size(flood->seeds, 0);
    for (guint i = 0; i < request->first_walks->len; i++) {
        Walk walk = g_array_index(request->first_walks, Walk, i);
        int32_t ready_seconds = request->start_seconds + moves_lead_seconds(moves->timetable, walk.seconds);
        for (int lane = 0; lane < request->start_count; lane++) {
            const Departure *next = moves_departure_from(moves, walk.to, ready_seconds + lane * MINUTE);
            if (next == moves_departures_end(moves, walk.to))
                break;
            lane = MIN((next->seconds - ready_seconds) / MINUTE, request->start_count - 1);
            g_array_append_vals(flood->seeds, &(Seed){next->move, lane, walk.seconds}, 1);
        }
    }
    g_array_sort(flood->seeds, compare_seeds);
    return (Seed *)g_array_append_vals(flood->seeds, &(Seed){.move = NONE}, 1)->data;
}

static void sow(const Flood *flood, const Seed *seed) {
    Lanes keys = lanes_all(INFINITY);
    for (int lane = 0; lane <= seed->lane; lane++)
        keys.lane[lane] = 0;
    offer(sheet_of(flood, 0), flood->wiring->slots[seed->move].waiting, &keys,
          flood->wiring->tariff.walking * seed->walk_seconds);
}

void flood_start(Flood *flood, const FloodRequest *request, Ratings *at_stop) {
    const Moves *moves = flood->wiring->moves;
    flood->request = request;
    flood->at_stop = at_stop;
    for (size_t i = 0; i < flood->wiring->slot_count * flood->layer_count; i++)
        if (flood->is_filled[i])
            take(sheet_of(flood, 0), i);
    for (uint32_t stop = 0; stop < moves->timetable->stop_count; stop++)
        flood->settled_seconds[stop] = request->deadline_seconds;
    flood->next_seed = list_seeds(flood);
    flood->next_second = request->start_seconds;
}

int32_t flood_advance(Flood *flood, uint64_t move_count) {
    const uint32_t *first_move = flood->wiring->moves->first_move;
    int32_t second = flood->next_second;
    for (uint64_t end = first_move[second] + move_count;
         second <= flood->request->deadline_seconds && first_move[second] < end; second++) {
        for (; flood->next_seed->move < first_move[second + 1]; flood->next_seed++)
            sow(flood, flood->next_seed);
        if (first_move[second] < first_move[second + 1])
            flood_second(flood, second);
    }
    flood->next_second = second;
    return second - 1;
}
