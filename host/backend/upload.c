#include "backend/upload.h"

#include "base/groups.h"
#include "base/report.h"

#include "clear.comp.h"
#include "common.glsl.h"
#include "exits.comp.h"
#include "finish.comp.h"
#include "pick.comp.h"
#include "scan.comp.h"
#include "seconds.comp.h"
#include "seed.comp.h"

// llvmpipe silently ends an invocation's loops after 65,535 turns in all, and GPUs have watchdogs. The finish
// kernel's turns are shared out between walks, bisection or tallying, and three passes over the rows.
enum { WALK_TURNS = 24000, BISECTION_TURNS = 32000, BISECTION_STEPS = 11, TURNS_PER_WALK = 4 };
static_assert(WALK_TURNS + BISECTION_TURNS + 3 * (MAX_WINDOW_MINUTES + MAX_DURATION_MINUTES) < 65000,
              "turns");

enum {
    BUFFER_BYTES = 1 << 29, // enough to fill a large card, and leave room on a small one
    SOFTWARE_QUADS = 16,    // keeps llvmpipe's labels near the cache
    HARDWARE_QUADS = 256,
    SPILL_ROWS = 1 << 17,
};

// As the uniform block in kernels/common.glsl.
typedef struct {
    uint32_t entries_at, departures_at, exits_at, arrivals_at, sinks_at, columns_at, nodes_at;
    uint32_t node_count, exit_count, sink_count;
    uint32_t start_count, max_minutes, first_window_row, first_exit_row;
    uint32_t percentile_count, walks_per_slice, bounding_rank;
    uint32_t padding[3];
    uint32_t ranks[MAX_PERCENTILES];
} Shape;

void programs_clear(Programs *programs) {
    for (int i = 0; i < KERNEL_COUNT; i++)
        if (programs->programs[i])
            glDeleteProgram(programs->programs[i]);
    g_free(programs->defines);
    *programs = (Programs){.gl = programs->gl};
}

static bool build_program(const Gpu *gpu, GpuKernel kernel, BynineReport *report) {
    static const char *const sources[KERNEL_COUNT][2] = {
        {"clear", clear_comp},   {"seed", seed_comp}, {"scan", scan_comp},      {"exits", exits_comp},
        {"finish", finish_comp}, {"pick", pick_comp}, {"seconds", seconds_comp}};
    GLuint *program = &gpu->programs->programs[kernel];
    if (kernel == KERNEL_FINISH && gpu->programs->row_count != gpu->plan->row_count) {
        glDeleteProgram(*program);
        *program = 0;
        gpu->programs->row_count = gpu->plan->row_count;
    }
    if (!*program) {
        // Only the last stage depends on the rows, so the others' binaries serve every window.
        g_autofree char *rows =
            g_strdup_printf("#define ROW_COUNT %u\n", kernel == KERNEL_FINISH ? gpu->plan->row_count : 1);
        const char *pieces[] = {gpu->programs->defines, rows, common_glsl, sources[kernel][1], NULL};
        *program = gl_compute_program(gpu->gl, sources[kernel][0], pieces, report);
    }

    return *program != 0;
}

static bool slices_fit(const Plan *plan, const PlanDraw *draw, uint32_t walks_per_slice) {
    for (uint32_t sink = 0; sink < plan->sink_count; sink++) {
        uint32_t turns = 0, left = walks_per_slice;
        FOR_GROUP (walk, plan->last_walks.walks, plan->last_walks.first, sink) {
            turns += draw->first_arrival[walk->to + 1] - draw->first_arrival[walk->to];
            if (turns + TURNS_PER_WALK * walks_per_slice > WALK_TURNS)
                return false;
            if (--left == 0)
                turns = 0, left = walks_per_slice;
        }
    }
    return true;
}

static bool bound_the_work(Gpu *gpu, BynineReport *report) {
    const Plan *plan = gpu->plan;
    // The seed kernel has all of an invocation's turns for its departures.
    uint32_t busiest = 0;
    FOR_DRAWS (draw, plan)
        busiest = MAX(busiest, MAX(groups_longest(draw->first_arrival, plan->exit_count),
                                   groups_longest(draw->first_departure, plan->entry_count) / 2));
    if (busiest > WALK_TURNS - TURNS_PER_WALK)
        return report_fail(report, "device-limit",
                           "one stop has %u calls in the span, and the gpu backend takes at most %d: "
                           "shorten --window or --max-duration, or use --backend cpu",
                           busiest, WALK_TURNS - TURNS_PER_WALK);
    uint32_t most_walks = MAX(groups_longest(plan->last_walks.first, plan->sink_count), 1);
    gpu->walks_per_slice = most_walks;
    FOR_DRAWS (draw, plan)
        while (gpu->walks_per_slice > 1 && !slices_fit(plan, draw, gpu->walks_per_slice))
            gpu->walks_per_slice /= 2;
    gpu->slice_count = (most_walks + gpu->walks_per_slice - 1) / gpu->walks_per_slice;
    gpu->percentiles_per_dispatch = plan->draw_count > 1
                                        ? plan->percentile_count
                                        : BISECTION_TURNS / (BISECTION_STEPS * (plan->row_count + 3));
    uint64_t spill_rows = MIN(SPILL_ROWS, gpu->gl->limits.block_bytes / QUAD_BYTES / 4);
    gpu->spill_sinks = gpu->slice_count > 1 ? CLAMP(spill_rows / plan->row_count, 1, plan->sink_count) : 0;
    return true;
}

// What join_tables makes.
static uint64_t table_pairs(const Plan *plan, const PlanDraw *draw) {
    return (uint64_t)plan->entry_count + draw->first_departure[plan->entry_count] + plan->exit_count +
           draw->first_arrival[plan->exit_count] + plan->sink_count + (plan->sink_count + 1) / 2 +
           draw->circuit.node_count;
}

// Chooses how many sources go in a batch.
static bool size_batches(Gpu *gpu, uint32_t source_count, bool tallied, Budget *budget,
                         BynineReport *report) {
    const Plan *plan = gpu->plan;
    uint64_t node_count = 1, table_bytes = 0, tally_rows = tallied ? gpu_tally_rows(gpu) : 0;
    FOR_DRAWS (draw, plan) {
        node_count = MAX(node_count, draw->circuit.node_count);
        table_bytes = MAX(table_bytes, table_pairs(plan, draw) * 2 * sizeof(uint32_t));
    }
    assert(plan->start_count > 0 && plan->sink_count > 0);
    uint64_t block_bytes = MIN(gpu->gl->limits.block_bytes, UINT32_MAX);
    uint64_t row_count =
        node_count + (uint64_t)plan->exit_count * EXIT_ROWS + (uint64_t)gpu->spill_sinks * plan->row_count;
    uint64_t tile_size = MAX(tile_bytes(plan), plan->start_count * sizeof(int32_t));
    uint64_t walk_bytes = groups_longest(plan->last_walks.first, plan->sink_count) * sizeof(Walk);
    uint64_t quad_bytes = MAX(row_count, tally_rows) * QUAD_BYTES; // in the larger buffer
    uint64_t least_bytes = MAX(MAX(quad_bytes, tile_size), MAX(table_bytes, 2 * walk_bytes));
    if (least_bytes > block_bytes)
        return report_fail(report, "device-limit",
                           "this job needs buffers of %.1f MB, and %s allows %.1f MB: lower --window, "
                           "--max-duration, --max-rides or the number of percentiles, or use --backend cpu",
                           (double)least_bytes / 1e6, gpu->gl->renderer, (double)block_bytes / 1e6);

    // A software device's buffers are all in our memory; of a card's, only the two that results come down in.
    uint64_t quad_cost =
        gpu->gl->software ? (row_count + tally_rows) * QUAD_BYTES + 3 * tile_size / 4 : tile_size / 2;
    // A source has about twice the walks that a sink keeps, and they are copied twice on their way up.
    quad_cost += (uint64_t)QUAD_BYTES * 6 * sizeof(Start) * plan->last_walks.first[plan->sink_count] /
                 plan->sink_count;
    assert(quad_bytes > 0);
    uint64_t quads = gpu->gl->software ? SOFTWARE_QUADS : HARDWARE_QUADS;
    uint64_t buffer_bytes = MIN(MIN(block_bytes, BUFFER_BYTES), budget->total_bytes);
    quads = MIN(quads, MIN(buffer_bytes / quad_bytes, buffer_bytes / tile_size * 4));
    quads = MIN(quads, budget_less(*budget, plan_bytes(plan)).left_bytes / (quad_cost + 1));
    uint64_t whole = quads >= LOCKSTEP ? LOCKSTEP : quads >= 4 ? 4 : 1;
    quads = CLAMP(quads / whole * whole, 1,
                  ((uint64_t)source_count * gpu->lane_bytes + QUAD_BYTES - 1) / QUAD_BYTES);
    gpu->quad_count = (uint32_t)quads;
    gpu->label_bytes = row_count * quads * QUAD_BYTES;
    gpu->tally_bytes = tally_rows * quads * QUAD_BYTES;
    gpu->result_bytes = tile_size * ((quads + 3) / 4);
    return budget_take(budget, quads * quad_cost + plan_bytes(plan), "the device's buffers",
                       sweep_remedy(plan), report);
}

// Never empty, since GL cannot bind an empty buffer.
static GLuint upload(const void *data, size_t bytes, BynineReport *report) {
    report->costs.uploaded_plan_bytes += bytes;
    return gl_buffer(MAX(bytes, QUAD_BYTES),
                     bytes >= QUAD_BYTES ? data : memcpy((char[QUAD_BYTES]){0}, data, bytes), GL_STATIC_DRAW);
}

static uint32_t append_words(GArray *pairs, const void *words, size_t count) {
    uint32_t start = pairs->len / 2;
    g_array_append_vals(pairs, words, count);
    g_array_set_size(pairs, pairs->len + pairs->len % 2);
    return start;
}

static uint32_t append_ranges(GArray *pairs, const uint32_t *first, uint32_t count) {
    uint32_t start = pairs->len / 2;
    g_array_set_size(pairs, pairs->len + 2 * count);
    for (size_t i = 0; i < count; i++)
        memcpy(&g_array_index(pairs, uint32_t, 2 * (start + i)), first + i, 2 * sizeof *first);
    return start;
}

static GArray *join_tables(const Plan *plan, const PlanDraw *draw, Shape *shape) {
    GArray *pairs = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    shape->entries_at = append_ranges(pairs, draw->first_departure, plan->entry_count);
    shape->departures_at =
        append_words(pairs, draw->departures, 2 * (size_t)draw->first_departure[plan->entry_count]);
    shape->exits_at = append_ranges(pairs, draw->first_arrival, plan->exit_count);
    shape->arrivals_at =
        append_words(pairs, draw->arrivals, 2 * (size_t)draw->first_arrival[plan->exit_count]);
    shape->sinks_at = append_ranges(pairs, plan->last_walks.first, plan->sink_count);
    shape->columns_at = append_words(pairs, plan->columns, plan->sink_count);
    shape->nodes_at = append_ranges(pairs, draw->circuit.first_input, draw->circuit.node_count);
    assert(pairs->len == 2 * table_pairs(plan, draw));
    return pairs;
}

static void choose_programs(Gpu *gpu) {
    const Plan *plan = gpu->plan;
    gpu->lane_bytes = plan->start_count <= INT8_MAX && plan->max_minutes < INT8_MAX ? 1 : 2;
    char *defines = g_strdup_printf("#define LANE_BITS %u\n#define FLIPPED %d\n#define TALLIED %d\n",
                                    8 * gpu->lane_bytes, plan->flipped, plan->draw_count > 1);
    if (g_strcmp0(defines, gpu->programs->defines) != 0)
        programs_clear(gpu->programs);
    g_free(gpu->programs->defines);
    gpu->programs->defines = defines;
}

static GpuDraw upload_draw(const Gpu *gpu, const PlanDraw *draw, BynineReport *report) {
    const Plan *plan = gpu->plan;
    const Circuit *circuit = &draw->circuit;
    Shape shape = {.node_count = circuit->node_count,
                   .exit_count = plan->exit_count,
                   .sink_count = plan->sink_count,
                   .start_count = plan->start_count,
                   .max_minutes = plan->max_minutes,
                   .first_window_row = plan->first_window_row,
                   .first_exit_row = plan_first_exit_row(plan),
                   .percentile_count = plan->percentile_count,
                   .walks_per_slice = gpu->walks_per_slice,
                   // One draw's percentile does not bound that of all.
                   .bounding_rank = plan->draw_count == 1 ? plan->bounding_rank : 0};
    memcpy(shape.ranks, plan->ranks, plan->percentile_count * sizeof *plan->ranks);
    g_autoptr(GArray) tables = join_tables(plan, draw, &shape);
    return (GpuDraw){
        draw, upload(&shape, sizeof shape, report),
        upload(tables->data, tables->len * sizeof(uint32_t), report),
        upload(circuit->inputs, circuit->first_input[circuit->node_count] * sizeof(uint32_t), report),
        MAX(tables->len * sizeof(uint32_t), QUAD_BYTES)};
}

static bool build_programs(const Gpu *gpu, bool in_seconds, BynineReport *report) {
    GpuKernel last = in_seconds ? KERNEL_SCAN : gpu->tally_bytes ? KERNEL_PICK : KERNEL_FINISH;
    for (GpuKernel kernel = 0; kernel <= last; kernel++)
        if (!build_program(gpu, kernel, report))
            return false;
    return !in_seconds || build_program(gpu, KERNEL_SECONDS, report);
}

Gpu *gpu_new(Programs *programs, const Plan *plan, uint32_t source_count, bool in_seconds, Budget *budget,
             BynineReport *report) {
    Gpu gpu = {.gl = programs->gl, .programs = programs, .plan = plan, .in_seconds = in_seconds};
    choose_programs(&gpu);
    if (!bound_the_work(&gpu, report) ||
        !size_batches(&gpu, source_count, !in_seconds && plan->draw_count > 1, budget, report) ||
        !build_programs(&gpu, in_seconds, report))
        return NULL;
    gpu.draws = g_new(GpuDraw, plan->draw_count);
    for (uint32_t i = 0; i < plan->draw_count; i++)
        gpu.draws[i] = upload_draw(&gpu, &plan->draws[i], report);
    gpu.tallies = gpu.tally_bytes ? gl_buffer(gpu.tally_bytes, NULL, GL_DYNAMIC_COPY) : 0;
    gpu.walks =
        upload(plan->last_walks.walks, plan->last_walks.first[plan->sink_count] * sizeof(Walk), report);
    gpu.labels = gl_buffer(gpu.label_bytes, NULL, GL_DYNAMIC_COPY);
    gpu.results = gl_buffer(gpu.result_bytes, NULL, GL_DYNAMIC_COPY);
    for (size_t i = 0; i < G_N_ELEMENTS(gpu.downloads); i++)
        gpu.downloads[i] = gl_buffer(gpu.result_bytes, NULL, GL_STREAM_READ);
    Gpu *result = g_memdup2(&gpu, sizeof gpu);
    if (!gl_check(gpu.gl, "uploading the plan", report))
        g_clear_pointer(&result, gpu_free);
    return result;
}

void gpu_free(Gpu *gpu) {
    if (!gpu)
        return;
    for (const GpuDraw *draw = gpu->draws; draw < gpu->draws + gpu->plan->draw_count; draw++)
        glDeleteBuffers(3, (GLuint[]){draw->shape, draw->tables, draw->inputs});
    g_free(gpu->draws);
    GLuint buffers[] = {gpu->walks,   gpu->labels,       gpu->tallies,
                        gpu->results, gpu->downloads[0], gpu->downloads[1]};
    glDeleteBuffers(G_N_ELEMENTS(buffers), buffers);
    g_free(gpu);
}
