// From the exits' steps, by the last walks, to each sink's ramps and its cells of the tile.
#include "backend/vector/labels.h"
#include "backend/vector/percentile.h"

enum { PREFETCH_EXITS = 4 };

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
