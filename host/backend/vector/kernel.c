#include "backend/vector/kernel.h"

#include "backend/vector/lanes.h"
#include "base/groups.h"

// When each lane is ready to board at an entry, after its first start.
typedef struct {
    Lanes minutes, seconds;
} Ready;

// No start takes fewer whole minutes than `least`, and no percentile that is asked for is above `most`.
typedef struct {
    Lanes least, most;
} Bounds;

// Consecutive starts (or rows, if flipped) that take `minutes`, `minutes + 1`, ... There are `count` of them.
typedef struct {
    Lanes minutes, count;
} Ramp;

// Wide enough for an arrival plus a walk.
#if LANE_BITS == 8
typedef uint16_t Seconds;
#else
typedef uint32_t Seconds;
#endif

// Short lists are copied in pieces of a fixed size, which spares a mispredicted branch for each.
enum { PIECE = 16, UNROLL = 4 };
enum { PREFETCH_EXITS = 4 };

struct Workspace {
    // Most nodes end up with their first input's label. They share its slot, which keeps the labels in cache.
    Lanes *labels;   // by slot; slot 0 stays 0
    uint32_t *slots; // by node of the draw in hand

    uint32_t slot_count;

    Ready *ready;    // by entry
    uint8_t *in_use; // by entry
    uint32_t *entries_in_use;

    // An exit's *steps* are the arrivals that improve on those before them in some lane.
    Bounds *bounds;
    uint32_t *reached_before; // by exit: how many of those before it are reached in time
    uint32_t *first_step;     // [draw * exit_count + exit]
    uint32_t *step_slots;
    Seconds *step_seconds;

    // For the sink in hand.
    Walk *useful_walks;
    uint32_t *useful_slots;
    Seconds *useful_rows;
    uint8_t *row_in_use;
    Lanes *rows; // the best label that reaches the sink in hand within each row; zero between sinks
    Ramp *ramps;
    Ramp **ramp_ends; // by draw: they follow each other, each padded to a multiple of UNROLL
    Lanes *tile;
};

static size_t lay_out(const Plan *plan, Workspace *memory) {
    Workspace work = {0};
    size_t size = sizeof work, node_count = 0, departure_count = 0, step_count = 0, most_nodes = 0,
           most_steps = 0, ramp_count = 0;
    FOR_DRAWS (draw, plan) {
        node_count += draw->circuit.node_count;
        departure_count += draw->first_departure[plan->entry_count];
        step_count += draw->first_arrival[plan->exit_count];
        most_nodes = MAX(most_nodes, draw->circuit.node_count);
        most_steps = MAX(most_steps, draw->first_arrival[plan->exit_count]);
        ramp_count += MAX(plan->row_count, groups_longest(draw->first_arrival, plan->exit_count)) + UNROLL;
    }
    size_t profile_count = (size_t)plan->exit_count * plan->draw_count;
#define PLACE(field, count)                                                                                  \
    size = (size + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES;                                          \
    work.field = memory ? (void *)((char *)memory + size) : NULL;                                            \
    size += ((size_t)(count) + 1) * sizeof *work.field
    PLACE(slots, most_nodes);
    PLACE(in_use, plan->entry_count);
    PLACE(entries_in_use, plan->entry_count);
    PLACE(bounds, plan->exit_count);
    PLACE(reached_before, plan->exit_count);
    PLACE(first_step, profile_count);
    PLACE(step_slots, step_count + PIECE);
    PLACE(step_seconds, step_count + PIECE);
    PLACE(useful_slots, most_steps + PIECE);
    PLACE(useful_rows, most_steps + PIECE);
    PLACE(row_in_use, plan->row_count + VECTOR_BYTES);
    PLACE(useful_walks, plan->exit_count);
    PLACE(rows, plan->row_count);
    PLACE(ramps, ramp_count);
    PLACE(ramp_ends, plan->draw_count);
    PLACE(tile, (size_t)plan->percentile_count * plan->sink_count);
    PLACE(ready, plan->entry_count);
    PLACE(labels, node_count + departure_count + profile_count + 1);
    if (memory)
        *memory = work;
    return size;
}

// Returns the number of entries in use.
static size_t get_ready(Workspace *work, const Start *starts, size_t count) {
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

static void seed(const Plan *plan, const PlanDraw *draw, Workspace *work, size_t used) {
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

static void evaluate(const Circuit *circuit, Workspace *work) {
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
static void find_steps(const Plan *plan, const PlanDraw *draw, Workspace *work, uint32_t exit) {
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

static void scan(const Plan *plan, Workspace *work, const Start *starts, size_t count) {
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

// Ends a draw's ramps, and returns where the next draw's go.
static inline Ramp *close_ramps(Workspace *work, size_t draw, Ramp *ramps, size_t count) {
    for (size_t i = 0; i < UNROLL - 1; i++)
        lanes_store(&ramps[count + i].count, lanes_of(0));
    return work->ramp_ends[draw] = ramps + (count + UNROLL - 1) / UNROLL * UNROLL;
}

static inline __attribute__((always_inline)) Lanes count_quicker(const Ramp *ramp, const Ramp *end,
                                                                 Lanes bar) {
    Lanes quicker[UNROLL] = {0};
    for (; ramp < end; ramp += UNROLL)
        for (size_t i = 0; i < UNROLL; i++)
            quicker[i] = lanes_add(quicker[i], lanes_min(lanes_excess(bar, lanes_load(&ramp[i].minutes)),
                                                         lanes_load(&ramp[i].count)));
    return lanes_add(lanes_add(quicker[0], quicker[1]), lanes_add(quicker[2], quicker[3]));
}

// Not 0 in the lanes where fewer than `rank` samples are quicker than the bar.
static inline __attribute__((always_inline)) Lanes are_too_few(const Plan *plan, const Workspace *work,
                                                               Lanes bar, unsigned rank) {
    if (plan->draw_count == 1)
        return lanes_excess(lanes_of(rank), count_quicker(work->ramps, work->ramp_ends[0], bar));
    Sums sums = {0};
    const Ramp *ramps = work->ramps;
    for (size_t draw = 0; draw < plan->draw_count; ramps = work->ramp_ends[draw++])
        sums_add(&sums, count_quicker(ramps, work->ramp_ends[draw], bar));
    return sums_below(&sums, rank);
}

// Each lane bisects for the least time that `rank` of the samples fit within.
static Lanes percentile(const Plan *plan, const Workspace *work, const Bounds *bounds, unsigned rank) {
    Lanes low = lanes_load(&bounds->least), high = lanes_load(&bounds->most), one = lanes_of(1);
    while (lanes_any_above(high, low)) {
        Lanes bar = lanes_mean(low, high), missing = are_too_few(plan, work, bar, rank);
        high = lanes_max(low,
                         lanes_min(high, lanes_max(lanes_excess(bar, one), lanes_if_nonzero(missing, high))));
        low = lanes_max(low, lanes_if_nonzero(missing, bar));
    }
    return low;
}

static size_t ramps_of_steps(const Workspace *work, const uint32_t *steps, Ramp *ramps) {
    Lanes best = lanes_of(0);
    size_t first = steps[0], count = steps[1] - first;
    for (size_t i = 0; i < count; i++) {
        Lanes label = lanes_load(&work->labels[work->step_slots[first + i]]);
        lanes_store(&ramps[i].minutes,
                    lanes_subtract(lanes_of(work->step_seconds[first + i] / MINUTE + 1), label));
        lanes_store(&ramps[i].count, lanes_excess(label, best));
        best = lanes_max(best, label);
    }
    return count;
}

static void prefetch_steps(const Plan *plan, const Workspace *work, uint32_t exit) {
    for (size_t draw = 0; draw < plan->draw_count; draw++)
        FOR_GROUP (slot, work->step_slots, work->first_step, draw * plan->exit_count + exit)
            __builtin_prefetch(&work->labels[*slot]);
}

static void bound_exit(const Plan *plan, Workspace *work, uint32_t exit) {
    if (exit + PREFETCH_EXITS < plan->exit_count)
        prefetch_steps(plan, work, exit + PREFETCH_EXITS);
    Bounds *bounds = &work->bounds[exit];
    bool reached = lanes_any_above(lanes_of(plan->max_minutes + 1), lanes_load(&bounds->least));
    work->reached_before[exit + 1] = work->reached_before[exit] + reached;
    if (!plan->bounding_rank || !reached)
        return;
    Ramp *ramps = work->ramps;
    for (size_t draw = 0; draw < plan->draw_count; draw++)
        ramps = close_ramps(work, draw, ramps,
                            ramps_of_steps(work, &work->first_step[draw * plan->exit_count + exit], ramps));
    lanes_store(&bounds->most, percentile(plan, work, bounds, plan->bounding_rank));
}

// Bounds a sink's answers, and lists the walks that can beat that bound in some lane.
static size_t choose_walks(const Plan *plan, Workspace *work, uint32_t sink, Bounds *bounds) {
    const Bounds *exits = work->bounds;
    Lanes most = lanes_of(plan->max_minutes + 1), least = most;
    FOR_GROUP (walk, plan->last_walks.walks, plan->last_walks.first, sink) {
        Lanes minutes = lanes_of(((uint32_t)walk->seconds + MINUTE - 1) / MINUTE);
        most = lanes_min(most, lanes_add_capped(lanes_load(&exits[walk->to].most), minutes));
    }
    Walk *useful = work->useful_walks;
    size_t count = 0;
    FOR_GROUP (walk, plan->last_walks.walks, plan->last_walks.first, sink) {
        Lanes quickest =
            lanes_add_capped(lanes_load(&exits[walk->to].least), lanes_of((uint32_t)walk->seconds / MINUTE));
        least = lanes_min(least, quickest);
        useful[count] = *walk;
        count += lanes_any_above(most, quickest);
    }
    lanes_store(&bounds->least, lanes_min(least, most));
    lanes_store(&bounds->most, most);
    return count;
}

static inline void shift_to_rows(Seconds *restrict rows, const Seconds *restrict seconds, Seconds walk,
                                 Seconds first, Seconds end) {
#pragma GCC unroll 1
    for (size_t i = 0; i < PIECE; i++) {
        Seconds row = (Seconds)(seconds[i] + walk) / MINUTE;
        row = MAX(row, first);
        rows[i] = MIN(row, end);
    }
}

// Row `row_count` takes what arrives too late, and is never read.
static void fill_rows(const Plan *plan, Workspace *work, size_t walk_count, size_t draw) {
    const Workspace local = *work;
    Seconds first_row = plan->first_window_row, end_row = plan->row_count;
    size_t count = 0, first_exit = draw * plan->exit_count;
    for (const Walk *walk = local.useful_walks; walk < local.useful_walks + walk_count; walk++) {
        const uint32_t *steps = &local.first_step[first_exit + walk->to];
        size_t first = steps[0], step_count = steps[1] - first, done = 0;
        do {
            memcpy(local.useful_slots + count + done, local.step_slots + first + done,
                   PIECE * sizeof(uint32_t));
            shift_to_rows(local.useful_rows + count + done, local.step_seconds + first + done,
                          (Seconds)walk->seconds, first_row, end_row);
        } while ((done += PIECE) < step_count);
        count += step_count;
    }

    for (size_t i = 0; i < count; i++) {
        size_t row = local.useful_rows[i];
        lanes_store(&local.rows[row], lanes_max(lanes_load(&local.rows[row]),
                                                lanes_load(&local.labels[local.useful_slots[i]])));
        local.row_in_use[row] = UINT8_MAX;
    }
    local.row_in_use[end_row] = 0;
}

// Lists the rows in use, and marks them unused.
static size_t list_rows(const Plan *plan, Workspace *work) {
    Seconds *list = work->useful_rows;
    size_t count = 0;
    for (size_t first = 0, end = plan->row_count; first < end; first += VECTOR_BYTES) {
        Lanes *flags = (Lanes *)(work->row_in_use + first);
        uint64_t bits = lanes_top_bits(lanes_load(flags));
        lanes_store(flags, lanes_of(0));
        for (; bits; bits &= bits - 1)
            list[count++] = (Seconds)(first + __builtin_ctzll(bits));
    }

    return count;
}

// Each row that improves the best label is the arrival of the starts up to that label. Empties the rows.
static size_t make_ramps(Workspace *work, size_t row_count, Ramp *ramps) {
    Lanes *rows = work->rows, best = lanes_of(0);
    Seconds *list = work->useful_rows;
    size_t count = 0;
    for (size_t i = 0; i < row_count; i++) {
        size_t row = list[i];
        Lanes label = lanes_load(&rows[row]), gain = lanes_excess(label, best);
        lanes_store(&rows[row], lanes_of(0));
        best = lanes_max(best, label);
        lanes_store(&ramps[count].minutes, lanes_subtract(lanes_of(row + 1), best));
        lanes_store(&ramps[count].count, gain);
        list[count] = (Seconds)row;
        count += lanes_any(gain);
    }
    return count;
}

// If flipped, each row of the window is one of its minutes, and takes one more than the row before it.
static void count_rows(const Plan *plan, Workspace *work, Ramp *ramps, size_t ramp_count) {
    work->useful_rows[ramp_count] = (Seconds)plan->row_count;
    for (size_t i = 0; i < ramp_count; i++)
        lanes_store(&ramps[i].count, lanes_of(work->useful_rows[i + 1] - work->useful_rows[i]));
}

static void finish_sink(const Plan *plan, Workspace *work, uint32_t sink) {
    Lanes *cell = &work->tile[plan->columns[sink]];
    ExitRange exits = plan->exit_ranges[sink];
    // Often true of whole cities at the edge of a region.
    if (work->reached_before[exits.first] == work->reached_before[exits.end]) {
        for (size_t p = 0; p < plan->percentile_count; p++)
            lanes_store(cell + p * plan->sink_count, lanes_of(plan->max_minutes + 1));
        return;
    }
    Bounds bounds;
    size_t walk_count = choose_walks(plan, work, sink, &bounds);
    Ramp *ramps = work->ramps;
    for (size_t draw = 0; draw < plan->draw_count; draw++) {
        fill_rows(plan, work, walk_count, draw);
        size_t ramp_count = make_ramps(work, list_rows(plan, work), ramps);
        if (plan->flipped)
            count_rows(plan, work, ramps, ramp_count);
        ramps = close_ramps(work, draw, ramps, ramp_count);
    }
    for (size_t p = 0; p < plan->percentile_count; p++)
        lanes_store(cell + p * plan->sink_count, percentile(plan, work, &bounds, plan->ranks[p]));
}

static const void *finish(const Plan *plan, Workspace *work) {
    // Exits are numbered as the sinks first need them, so their labels are fetched once for both.
    for (uint32_t sink = 0, exit = 0; sink < plan->sink_count; sink++) {
        for (; exit < plan->exit_ranges[sink].end; exit++)
            bound_exit(plan, work, exit);
        finish_sink(plan, work, sink);
    }
    return work->tile;
}

static uint32_t exit_seconds(const Plan *plan, const Workspace *work, uint32_t draw, uint32_t exit,
                             int32_t *seconds) {
    const uint32_t *steps = &work->first_step[(size_t)draw * plan->exit_count + exit];
    uint32_t count = 0;
    for (size_t step = steps[0]; step < steps[1]; step++)
        for (; count < work->labels[work->step_slots[step]].parts[0][0]; count++)
            seconds[count] = (int32_t)(work->step_seconds[step] - count * MINUTE);
    return count;
}

const Kernel KERNEL = {lay_out, scan, finish, exit_seconds};
