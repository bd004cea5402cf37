// The scan: from the first walks, through each draw's circuit, to the steps of each exit.
#pragma once

#include "backend/vector/workspace.h"

// Returns the number of entries in use.
static inline size_t get_ready(Workspace *work, const Start *starts, size_t count) {
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const Start *start = &starts[i];
        Ready *ready = &work->ready[start->entry];
        if (!work->in_use[start->entry]) {
            work->in_use[start->entry] = true;
            work->entries_in_use[used++] = start->entry;
            lanes_store(&ready->minutes, lanes_of(LANE_MAX));
        }
        ((Lane *)&ready->minutes)[start->lane] = (Lane)(start->seconds / MINUTE);
        ((Lane *)&ready->seconds)[start->lane] = (Lane)(start->seconds % MINUTE);
    }
    for (size_t i = 0; i < used; i++)
        work->in_use[work->entries_in_use[i]] = false;
    return used;
}

static inline void seed(const Plan *plan, const PlanDraw *draw, Workspace *work, size_t used) {
    Lanes last_start = lanes_of(plan->start_count), one = lanes_of(1);
    for (size_t i = 0; i < used; i++) {
        uint32_t entry = work->entries_in_use[i];
        Lanes minutes = lanes_load(&work->ready[entry].minutes),
              seconds = lanes_load(&work->ready[entry].seconds);
        FOR_GROUP (departure, draw->departures, draw->first_departure, entry) {
            Lanes borrow = lanes_min(lanes_excess(seconds, lanes_of(departure->seconds % MINUTE)), one);
            Lanes label =
                lanes_excess(lanes_subtract(lanes_of(departure->seconds / MINUTE + 1), borrow), minutes);
            lanes_store(&work->labels[work->slot_count], lanes_min(label, last_start));
            work->slots[departure->node] = work->slot_count++;
        }
    }
}

static inline void evaluate(const Circuit *circuit, Workspace *work) {
    uint32_t *slots = work->slots;
    const uint32_t *first_input = circuit->first_input, *input = circuit->inputs;
    Lanes *labels = work->labels;
    uint32_t next_slot = work->slot_count;
    size_t node = circuit->first_node[MIN(FIRST_LEVEL_WITH_INPUTS, circuit->level_count)];
    for (size_t node_count = circuit->node_count; node < node_count; node++) {
        const uint32_t *end = circuit->inputs + first_input[node + 1];
        uint32_t first_slot = slots[*input++];
        Lanes first = lanes_load(&labels[first_slot]), rest = lanes_load(&labels[slots[node]]);
        while (input < end)
            rest = lanes_max(rest, lanes_load(&labels[slots[*input++]]));
        uint32_t improved = lanes_any_above(rest, first);
        lanes_store(&labels[next_slot], lanes_max(first, rest));
        slots[node] = first_slot ^ ((first_slot ^ next_slot) & -improved);
        next_slot += improved;
    }
    work->slot_count = next_slot;
}

// Whether some lane's start is recent enough for an arrival to count.
static inline bool is_in_time(const Plan *plan, Lanes label, uint32_t seconds) {
    return lanes_any_above(label, lanes_of(MAX(seconds / MINUTE, plan->max_minutes) - plan->max_minutes));
}

// Finds an exit's steps in one draw, and widens its bounds.
static inline void find_steps(const Plan *plan, const PlanDraw *draw, Workspace *work, uint32_t exit) {
    uint32_t *first_step = &work->first_step[(draw - plan->draws) * plan->exit_count + exit];
    uint32_t first_row = plan_first_exit_row(plan);
    const Lanes *labels = work->labels;
    const uint32_t *slots = work->slots;
    uint32_t *step_slots = work->step_slots + *first_step;
    Seconds *step_seconds = work->step_seconds + *first_step;
    Lanes best = lanes_of(0), least = lanes_of(LANE_MAX), most = lanes_of(0);
    size_t count = 0;
    const Event *arrival = draw->arrivals + draw->first_arrival[exit],
                *end = draw->arrivals + draw->first_arrival[exit + 1];

    if (first_row > 0) { // what arrives before it makes one step
        for (; arrival < end && (uint32_t)arrival->seconds < first_row * MINUTE; arrival++)
            best = lanes_max(best, lanes_load(&labels[slots[arrival->node]]));
        least = lanes_unless_zero(best, lanes_excess(lanes_of(first_row), best));
        lanes_store(&work->labels[work->slot_count], best);
        step_slots[0] = work->slot_count++;
        step_seconds[0] = (Seconds)((first_row - 1) * MINUTE);
        count = lanes_any(best);
    }
    while (arrival < end && !is_in_time(plan, lanes_load(&labels[slots[arrival->node]]), arrival->seconds))
        arrival++;
    for (Lanes last_start = lanes_of(plan->start_count); arrival < end && lanes_any_above(last_start, best);
         arrival++) {
        uint32_t seconds = arrival->seconds, slot = slots[arrival->node];
        Lanes row = lanes_of(seconds / MINUTE), label = lanes_load(&labels[slot]);
        Lanes gain = lanes_excess(label, best), minutes = lanes_subtract(lanes_add(row, lanes_of(1)), label);
        most = lanes_max(most, lanes_if_nonzero(gain, lanes_subtract(row, best)));
        least = lanes_min(least, lanes_unless_zero(gain, minutes));
        best = lanes_max(best, label);

        step_slots[count] = slot;
        step_seconds[count] = (Seconds)seconds;
        count += lanes_any(gain);
    }
    first_step[1] = *first_step + (uint32_t)count;

    // The starts after the best one never arrive; if flipped, the rows after the last step just wait.
    Lanes rest = lanes_subtract(lanes_of(plan->start_count), best);
    most = lanes_max(most, plan->flipped ? rest : lanes_if_nonzero(rest, lanes_of(LANE_MAX)));
    Bounds *bounds = &work->bounds[exit];
    lanes_store(&bounds->least, lanes_min(least, lanes_load(&bounds->least)));
    lanes_store(&bounds->most,
                lanes_max(lanes_min(most, lanes_of(plan->max_minutes + 1)), lanes_load(&bounds->most)));
}

static inline void scan(const Plan *plan, Workspace *work, const Start *starts, size_t count) {
    size_t used = get_ready(work, starts, count);
    work->slot_count = 1;
    for (uint32_t exit = 0; exit < plan->exit_count; exit++)
        work->bounds[exit] = (Bounds){lanes_of(plan->max_minutes + 1), lanes_of(0)};
    FOR_DRAWS (draw, plan) {
        memset(work->slots, 0, draw->circuit.node_count * sizeof *work->slots);
        seed(plan, draw, work, used);
        evaluate(&draw->circuit, work);
        for (uint32_t exit = 0; exit < plan->exit_count; exit++)
            find_steps(plan, draw, work, exit);
    }
}
