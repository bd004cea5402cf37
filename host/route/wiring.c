#include "route/wiring.h"

#include "base/groups.h"
#include "base/report.h"

// Getting to a stop by staying on for one more hop, and changing there.
typedef struct {
    uint32_t move; // after which that is possible
    int32_t ready_seconds;
    double gain;
} LaterChange;

typedef struct {
    Wiring *wiring;
    const Moves *moves;
    uint32_t wire_count, jump_count;
    uint32_t *spare, spare_count; // slots
    LaterChange *later;           // by stop
} Build;

static KeyTariff key_tariff_for(const BynineOptions *options) {
    return felt_weighs_waiting(options) ? (KeyTariff){TALLY_WALKING, 1 - TALLY_BOARDING, -TALLY_BOARDING}
                                        : (KeyTariff){TALLY_BOARDING, TALLY_WALKING + 1, 1};
}

static inline uint32_t claim(Build *build, uint32_t *slot) {
    if (*slot == WASTE_SLOT)
        *slot = build->spare_count ? build->spare[--build->spare_count] : build->wiring->slot_count++;
    return *slot;
}

// Claims the slot of a move that another leads to.
static inline uint32_t lead_to(Build *build, uint32_t from, uint32_t to, bool aboard) {
    if (to == NONE)
        return WASTE_SLOT;
    if (to <= from)
        build->wiring->may_loop[build->moves->moves[to].departure] = true;
    return claim(build, aboard ? &build->wiring->slots[to].aboard : &build->wiring->slots[to].waiting);
}

static void note_later_changes(Build *build, uint32_t index) {
    const Move *move = &build->moves->moves[index];
    const Move *next = move->next_of_run == NONE ? NULL : &build->moves->moves[move->next_of_run];
    const WalkTable *changes = &build->moves->timetable->changes.plain;
    KeyTariff tariff = build->wiring->tariff;
    if (!next || next->exit_stop == NONE)
        return;
    FOR_GROUP (change, changes->walks, changes->first, next->exit_stop) {
        ChangeTime time = moves_plain_change(build->moves, change);
        build->later[change->to] = (LaterChange){index, next->arrival + time.seconds,
                                                 tariff.riding * (next->arrival - move->arrival) +
                                                     tariff.walking * time.walk_seconds};
    }
}

// Leaves a change out if a later one makes the same departure at no higher key.
static void add_wires(Build *build, uint32_t index) {
    const Moves *moves = build->moves;
    const Move *move = &moves->moves[index];
    const WalkTable *changes = &moves->timetable->changes.plain;
    note_later_changes(build, index);
    FOR_GROUP (change, changes->walks, changes->first, move->exit_stop) {
        ChangeTime time = moves_plain_change(moves, change);
        const Departure *next = moves_departure_from(moves, change->to, move->arrival + time.seconds);
        if (next == moves_departures_end(moves, change->to))
            continue;
        LaterChange other = build->later[change->to];
        if ((other.move != index) | (other.ready_seconds > next->seconds) |
            (other.gain > build->wiring->tariff.walking * time.walk_seconds))
            build->wiring->wires[build->wire_count++] =
                (Wire){lead_to(build, index, next->move, false), time.walk_seconds};
    }
}

static void add_jump(Build *build, uint32_t from, uint32_t to, bool boards, double gain) {
    build->wiring->jumps[build->jump_count++] = (Jump){lead_to(build, from, to, true), boards, gain};
}

// No journey that makes the move lasts until this departure, or any after it.
static const Departure *first_too_late(const Moves *moves, const Move *move, uint32_t stop) {
    int32_t end_seconds = move->departure + seconds_over(moves->timetable->question->max_minutes);
    return moves_departure_from(moves, stop, MAX(end_seconds, move->arrival));
}

static void add_ruled_jumps(Build *build, uint32_t index, const RuledChange *change) {
    const Moves *moves = build->moves;
    const Move *move = &moves->moves[index];
    KeyTariff tariff = build->wiring->tariff;
    const Departure *end = first_too_late(moves, move, change->to);
    for (const Departure *next = moves_departure_from(moves, change->to, move->arrival); next < end; next++) {
        int32_t walk_seconds = moves_ruled_walk(moves, change, move, next);
        if (walk_seconds != IMPOSSIBLE)
            add_jump(build, index, next->move, true, tariff.boarding + tariff.walking * walk_seconds);
    }
}

static void add_move(Build *build, uint32_t index) {
    const Moves *moves = build->moves;
    const Move *move = &moves->moves[index];
    const Changes *changes = &moves->timetable->changes;
    Wiring *wiring = build->wiring;
    claim(build, &wiring->slots[index].waiting);
    claim(build, &wiring->slots[index].aboard);
    wiring->junctions[index] = (Junction){
        {lead_to(build, index, move->next_at_stop, false), lead_to(build, index, move->next_of_run, true)},
        move->arrival,
        move->next_of_run == NONE ? 0 : moves->moves[move->next_of_run].departure - move->arrival,
        move->exit_stop,
        build->wire_count,
        build->jump_count};
    for (uint32_t seat = moves_seat_count(moves, move), next; seat--;)
        if ((next = moves_seat(moves, move, seat)) != NONE)
            add_jump(build, index, next, false,
                     wiring->tariff.riding * (moves->moves[next].departure - move->arrival));
    if (move->exit_stop == NONE)
        return;
    FOR_GROUP (change, changes->ruled, changes->first_ruled, move->exit_stop)
        add_ruled_jumps(build, index, change);
    add_wires(build, index);
}

static void add_moves(Wiring *wiring) {
    const Moves *moves = wiring->moves;
    g_autofree uint32_t *spare = g_new(uint32_t, 2 * (size_t)moves->count + 1);
    g_autofree LaterChange *later = g_new(LaterChange, moves->timetable->stop_count + 1);
    for (uint32_t stop = 0; stop < moves->timetable->stop_count; stop++)
        later[stop] = (LaterChange){.move = NONE};
    Build build = {wiring, moves, .spare = spare, .later = later};
    for (int32_t second = 0; second <= moves->timetable->question->span_seconds; second++) {
        for (uint32_t i = moves->first_move[second]; i < moves->first_move[second + 1]; i++)
            add_move(&build, i);
        FOR_GROUP (slots, wiring->slots, moves->first_move, second) {
            spare[build.spare_count++] = slots->waiting;
            spare[build.spare_count++] = slots->aboard;
        }
    }
    wiring->junctions[moves->count] =
        (Junction){.first_wire = build.wire_count, .first_jump = build.jump_count};
}

// The most that there can be.
static void count_links(const Moves *moves, uint64_t *wire_count, uint64_t *jump_count) {
    const Changes *changes = &moves->timetable->changes;
    for (const Move *move = moves->moves; move < moves->moves + moves->count; move++) {
        *jump_count += moves_seat_count(moves, move);
        if (move->exit_stop == NONE)
            continue;
        *wire_count += changes->plain.first[move->exit_stop + 1] - changes->plain.first[move->exit_stop];
        FOR_GROUP (change, changes->ruled, changes->first_ruled, move->exit_stop)
            *jump_count += first_too_late(moves, move, change->to) -
                           moves_departure_from(moves, change->to, move->arrival);
    }
}

// Wiring takes as long as a few searches. Ten more starts cost about one more, and where waiting weighs more,
// each start does.
static bool is_worth_wiring(const Question *question, uint32_t source_count) {
    int starts_per_search = felt_weighs_waiting(question->options) ? 1 : LANES;
    return question->options->max_rides != 0 &&
           (uint64_t)source_count * (1 + (question->window_minutes - 1) / starts_per_search) > 3;
}

Wiring *wiring_new(const Moves *moves, uint32_t source_count, Budget *budget, BynineReport *report) {
    const Question *question = moves->timetable->question;
    if (!is_worth_wiring(question, source_count))
        return NULL;
    Stopwatch watch = stopwatch_start();
    uint64_t wire_count = 0, jump_count = 0;
    count_links(moves, &wire_count, &jump_count);
    uint64_t bytes = moves->count * (2 * sizeof(Slots) + sizeof(Junction)) + wire_count * sizeof(Wire) +
                     jump_count * sizeof(Jump);
    if (bytes > budget->left_bytes / 4 || wire_count + jump_count >= NONE)
        return NULL;
    *budget = budget_less(*budget, bytes);
    Wiring *wiring = g_new(Wiring, 1);
    *wiring = (Wiring){moves,
                       key_tariff_for(question->options),
                       WASTE_SLOT + 1,
                       g_new0(bool, question->span_seconds + 1),
                       g_new0(Slots, moves->count + 1),
                       g_new(Junction, moves->count + 1),
                       g_new(Wire, wire_count + 1),
                       g_new(Jump, jump_count + 1)};
    add_moves(wiring);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    return wiring;
}

void wiring_free(Wiring *wiring) {
    if (!wiring)
        return;
    g_free(wiring->may_loop);
    g_free(wiring->slots);
    g_free(wiring->junctions);
    g_free(wiring->wires);
    g_free(wiring->jumps);
    g_free(wiring);
}
