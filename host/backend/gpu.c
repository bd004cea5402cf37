#include "backend/gpu.h"

#include "base/parallel.h"
#include "base/report.h"

// Uniform locations and bindings, as in kernels/.
enum { FIRST_ITEM, ITEM_COUNT, QUAD_COUNT, WINDOW_START, SLICE, PERCENTILES };
enum { LABELS, TABLES, WINDOW, RESULTS };

// Some sources that are on the device together.
typedef struct {
    const Gpu *gpu;
    const Sweep *sweep;
    uint32_t first, count;
    uint32_t quad_count;
    GLuint download;
    GLuint start_buffer;
    uint32_t start_count;
    GArray **starts;      // by tile, while they are listed
    const uint8_t *tiles; // while they are mapped
} Batch;

static uint32_t divide_up(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

static uint32_t in_lockstep(uint32_t count) {
    return divide_up(count, LOCKSTEP) * LOCKSTEP;
}

static uint32_t lanes_per_tile(const Batch *batch) {
    return VECTOR_BYTES / batch->gpu->lane_bytes;
}

static uint32_t tile_count(const Batch *batch) {
    return divide_up(batch->count, lanes_per_tile(batch));
}

static Batch batch_at(const Gpu *gpu, const Sweep *sweep, uint32_t index) {
    uint32_t size = gpu->quad_count * QUAD_BYTES / gpu->lane_bytes, first = index * size,
             count = MIN(size, sweep->count - first);
    return (Batch){gpu,
                   sweep,
                   first,
                   count,
                   divide_up(count * gpu->lane_bytes, QUAD_BYTES),
                   .download = gpu->downloads[index % 2]};
}

// ---- Dispatches that keep within the device's limits

// Windows start at multiples of this many elements, which suits any alignment and element size.
static uint32_t window_step(const Gpu *gpu) {
    return gpu->gl->limits.block_alignment;
}

static uint32_t window_capacity(const Gpu *gpu, size_t element_bytes) {
    return (uint32_t)MIN(gpu->gl->limits.block_bytes / element_bytes, INT32_MAX) - window_step(gpu);
}

// Binds the part of a buffer that holds these elements, so that the whole may exceed a block.
static void bind_window(const Gpu *gpu, GLuint buffer, size_t element_bytes, uint32_t first, uint32_t end) {
    uint32_t start = first == end ? 0 : first / window_step(gpu) * window_step(gpu);
    gl_bind_storage(gpu->gl, WINDOW, buffer, start * element_bytes,
                    (first == end ? 1 : end - start) * element_bytes);
    glUniform1ui(WINDOW_START, start);
}

static uint32_t most_items(const Gpu *gpu, uint32_t invocations_each) {
    return MAX(MIN(gpu->gl->limits.groups_per_axis, 1U << 20) * GROUP_SIZE / invocations_each, 1);
}

static void dispatch(const Gpu *gpu, uint32_t first, uint32_t count, uint32_t invocations_each) {
    glUniform1ui(FIRST_ITEM, first);
    glUniform1ui(ITEM_COUNT, count);
    gl_dispatch(gpu->gl, divide_up(count * invocations_each, GROUP_SIZE), 1, 1);
}

// What a kernel's items read: `first` lists each one's elements of the buffer, or is NULL for one each.
typedef struct {
    GLuint buffer;
    size_t element_bytes;
    const uint32_t *first;
} Lists;

static Lists last_walks_of(const Gpu *gpu) {
    return (Lists){gpu->walks, sizeof(Walk), gpu->plan->last_walks.first};
}

// Binds the lists of as many of `count` items as fit, and returns how many.
static uint32_t bind_lists(const Gpu *gpu, Lists lists, uint32_t item, uint32_t count) {
    for (;; count /= 2) {
        uint32_t first = lists.first ? lists.first[item] : item,
                 end = lists.first ? lists.first[item + count] : item + count;
        if (count == 1 || end - first <= window_capacity(gpu, lists.element_bytes)) {
            bind_window(gpu, lists.buffer, lists.element_bytes, first, end);
            return count;
        }
    }
}

// Runs the current kernel on a range of items.
static void run(const Gpu *gpu, uint32_t first, uint32_t end, uint32_t invocations_each, Lists lists) {
    for (uint32_t count; (count = MIN(most_items(gpu, invocations_each), end - first)); first += count) {
        if (lists.buffer)
            count = bind_lists(gpu, lists, first, count);
        dispatch(gpu, first, count, invocations_each);
    }
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static void use(const Batch *batch, GpuKernel kernel) {
    glUseProgram(batch->gpu->programs->programs[kernel]);
    glUniform1ui(QUAD_COUNT, batch->quad_count);
}

// ---- The stages of a batch

static bool list_starts(void *context, size_t tile, unsigned worker) {
    const Batch *batch = context;
    uint32_t lane = (uint32_t)tile * lanes_per_tile(batch);
    batch->starts[tile] = g_array_new(FALSE, FALSE, sizeof(Start));
    sweep_starts(batch->sweep, worker, batch->first + lane, MIN(lanes_per_tile(batch), batch->count - lane),
                 lane, batch->starts[tile]);
    return true;
}

static GArray *gather_starts(Batch *batch) {
    g_autofree GArray **by_tile = batch->starts = g_new(GArray *, tile_count(batch));
    parallel_for(batch->sweep->walkers->len, tile_count(batch), list_starts, batch);
    for (uint32_t tile = 1; tile < tile_count(batch); tile++) {
        g_array_append_vals(by_tile[0], by_tile[tile]->data, by_tile[tile]->len);
        g_array_unref(by_tile[tile]);
    }
    return by_tile[0];
}

static void upload_starts(Batch *batch, BynineReport *report) {
    g_autoptr(GArray) starts = gather_starts(batch);
    batch->start_count = starts->len;
    batch->start_buffer =
        starts->len ? gl_buffer(starts->len * sizeof(Start), starts->data, GL_STREAM_DRAW) : 0;
    report->costs.uploaded_origin_bytes += starts->len * sizeof(Start);
}

static void clear(const Batch *batch, GLuint buffer, size_t bytes, uint32_t row_count) {
    gl_bind_storage(batch->gpu->gl, LABELS, buffer, 0, bytes);
    use(batch, KERNEL_CLEAR);
    run(batch->gpu, 0, row_count, batch->quad_count, (Lists){0});
}

static void scan(const Batch *batch, const GpuDraw *draw) {
    const Gpu *gpu = batch->gpu;
    const Circuit *circuit = &draw->plan->circuit;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, draw->shape);
    gl_bind_storage(gpu->gl, TABLES, draw->tables, 0, draw->table_bytes);
    clear(batch, gpu->labels, gpu->label_bytes, circuit->node_count);

    use(batch, KERNEL_SEED);
    run(gpu, 0, batch->start_count, 1, (Lists){batch->start_buffer, sizeof(Start), NULL});

    use(batch, KERNEL_SCAN);
    for (uint32_t level = FIRST_LEVEL_WITH_INPUTS; level < circuit->level_count; level++)
        run(gpu, circuit->first_node[level], circuit->first_node[level + 1], batch->quad_count,
            (Lists){draw->inputs, sizeof(uint32_t), circuit->first_input});
}

static void finish_sinks(const Gpu *gpu, uint32_t first, uint32_t count, uint32_t invocations_each) {
    for (uint32_t slice = 0; slice < gpu->slice_count; slice++) {
        uint32_t end = slice + 1 == gpu->slice_count ? gpu->plan->percentile_count : 0, next = 0;
        glUniform1ui(SLICE, slice);
        do {
            glUniform2ui(PERCENTILES, next, MIN(end, next + gpu->percentiles_per_dispatch));
            dispatch(gpu, first, count, invocations_each);
        } while ((next += gpu->percentiles_per_dispatch) < end);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
}

static void start_download(const Batch *batch, size_t bytes, BynineReport *report) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, batch->gpu->results);
    glBindBuffer(GL_COPY_WRITE_BUFFER, batch->download);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)bytes);
    glFlush();
    report->costs.downloaded_bytes += bytes;
}

static const void *map_download(const Batch *batch, size_t bytes, BynineReport *report) {
    glBindBuffer(GL_COPY_READ_BUFFER, batch->download);
    const void *mapped = glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    if (!gl_check(batch->gpu->gl, "routing", report))
        return NULL;
    if (!mapped)
        report_fail(report, "device-lost", "%s did not hand its results back", batch->gpu->gl->renderer);
    return mapped;
}

static bool unmap_download(const Batch *batch, BynineReport *report) {
    bool intact = glUnmapBuffer(GL_COPY_READ_BUFFER);
    return gl_check(batch->gpu->gl, "reading results", report) &&
           (intact || report_fail(report, "device-lost", "%s lost its results while they were read",
                                  batch->gpu->gl->renderer));
}

static void finish(const Batch *batch) {
    const Gpu *gpu = batch->gpu;
    use(batch, KERNEL_EXITS);
    run(gpu, 0, gpu->plan->exit_count, batch->quad_count, (Lists){0});
    use(batch, KERNEL_FINISH);
    uint32_t invocations_each = in_lockstep(batch->quad_count);
    uint32_t most = MIN(most_items(gpu, invocations_each), gpu->spill_sinks ?: UINT32_MAX);
    for (uint32_t first = 0, count; first < gpu->plan->sink_count; first += count) {
        count = bind_lists(gpu, last_walks_of(gpu), first, MIN(most, gpu->plan->sink_count - first));
        finish_sinks(gpu, first, count, invocations_each);
    }
}

static void start_tallies(const Batch *batch) {
    const Gpu *gpu = batch->gpu;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, gpu->draws->shape);
    clear(batch, gpu->tallies, gpu->tally_bytes, (uint32_t)gpu_tally_rows(gpu));
    gl_bind_storage(gpu->gl, RESULTS, gpu->tallies, 0, gpu->tally_bytes);
}

static void pick(const Batch *batch) {
    const Gpu *gpu = batch->gpu;
    gl_bind_storage(gpu->gl, LABELS, gpu->tallies, 0, gpu->tally_bytes);
    gl_bind_storage(gpu->gl, RESULTS, gpu->results, 0, gpu->result_bytes);
    use(batch, KERNEL_PICK);
    run(gpu, 0, gpu->plan->percentile_count * gpu->plan->sink_count, batch->quad_count, (Lists){0});
}

static bool submit(Batch *batch, BynineReport *report) {
    const Gpu *gpu = batch->gpu;
    upload_starts(batch, report);
    if (gpu->tallies)
        start_tallies(batch);
    else
        gl_bind_storage(gpu->gl, RESULTS, gpu->results, 0, gpu->result_bytes);
    for (const GpuDraw *draw = gpu->draws; draw < gpu->draws + gpu->plan->draw_count; draw++) {
        scan(batch, draw);
        finish(batch);
        report->costs.swept_bytes +=
            2 * (size_t)QUAD_BYTES * batch->quad_count * draw->plan->circuit.node_count;
    }
    glDeleteBuffers(1, &batch->start_buffer);
    if (gpu->tallies)
        pick(batch);
    start_download(batch, tile_count(batch) * tile_bytes(gpu->plan), report);
    // Besides writing and reading each label, each batch reads the plan and writes its tiles.
    report->costs.swept_bytes += plan_bytes(gpu->plan) + tile_count(batch) * tile_bytes(gpu->plan);
    return gl_check(gpu->gl, "scanning", report);
}

static bool store_tile(void *context, size_t tile, unsigned worker) {
    const Batch *batch = context;
    uint32_t lane = (uint32_t)tile * lanes_per_tile(batch);
    return sweep_store(batch->sweep, worker, batch->first + lane,
                       MIN(lanes_per_tile(batch), batch->count - lane),
                       batch->tiles + tile * tile_bytes(batch->gpu->plan), batch->gpu->lane_bytes);
}

static bool collect(Batch *batch, BynineReport *report) {
    if (!(batch->tiles = map_download(batch, tile_count(batch) * tile_bytes(batch->gpu->plan), report)))
        return false;
    bool stored = parallel_for(batch->sweep->walkers->len, tile_count(batch), store_tile, batch);
    return unmap_download(batch, report) && stored &&
           sweep_progress(batch->sweep, batch->first + batch->count, report);
}

// The device works on each batch while the host stores the one before.
bool gpu_sweep(Gpu *gpu, const Sweep *sweep, BynineReport *report) {
    Batch previous = batch_at(gpu, sweep, 0);
    if (!submit(&previous, report))
        return false;
    for (uint32_t index = 1; previous.first + previous.count < sweep->count; index++) {
        Batch batch = batch_at(gpu, sweep, index);
        if (!submit(&batch, report) || !collect(&previous, report))
            return false;
        previous = batch;
    }
    return collect(&previous, report);
}

// After a scan. `seconds` starts at the draw's first sample.
static bool lower_to_draw(const Batch *batch, int32_t *seconds, BynineReport *report) {
    const Gpu *gpu = batch->gpu;
    const Plan *plan = gpu->plan;
    use(batch, KERNEL_SECONDS);
    size_t window = plan->start_count, sink_bytes = window * sizeof *seconds;
    uint32_t invocations_each = in_lockstep(plan->start_count);
    uint32_t most = MIN(most_items(gpu, invocations_each), gpu->result_bytes / sink_bytes);
    for (uint32_t first = 0, count; first < plan->sink_count; first += count) {
        count = bind_lists(gpu, last_walks_of(gpu), first, MIN(most, plan->sink_count - first));
        for (uint32_t slice = 0; slice < gpu->slice_count; slice++) {
            glUniform1ui(SLICE, slice);
            dispatch(gpu, first, count, invocations_each);
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        }
        start_download(batch, count * sink_bytes, report);
        const int32_t *times = map_download(batch, count * sink_bytes, report);
        if (!times)
            return false;
        for (uint32_t sink = first; sink < first + count; sink++)
            for (int32_t *best = seconds + plan->columns[sink] * window * plan->draw_count,
                         *end = best + window;
                 best < end; best++, times++)
                *best = MIN(*best, *times);
        if (!unmap_download(batch, report))
            return false;
    }
    return true;
}

bool gpu_seconds(Gpu *gpu, const Sweep *sweep, int32_t *seconds, BynineReport *report) {
    Batch batch = batch_at(gpu, sweep, 0);
    upload_starts(&batch, report);
    gl_bind_storage(gpu->gl, RESULTS, gpu->results, 0, gpu->result_bytes);
    bool done = true;
    for (size_t draw = 0; done && draw < gpu->plan->draw_count; draw++) {
        scan(&batch, &gpu->draws[draw]);
        done = lower_to_draw(&batch, seconds + draw * gpu->plan->start_count, report);
    }
    glDeleteBuffers(1, &batch.start_buffer);
    return done;
}
