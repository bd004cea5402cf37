#include "backend/cpu.h"

#include "backend/vector/kernel.h"
#include "base/groups.h"
#include "base/machine.h"
#include "base/parallel.h"
#include "base/report.h"

extern const Kernel kernel_baseline_8, kernel_baseline_16, kernel_avx2_8, kernel_avx2_16, kernel_avx512_8,
    kernel_avx512_16;

typedef struct {
    const char *name;
    const Kernel *narrow, *wide;
} InstructionSet;

struct Cpu {
    const Plan *plan;
    const Kernel *kernel;
    uint32_t lane_bytes, lane_count;
    unsigned worker_count;
    size_t workspace_bytes;
    char *workspaces;
};

typedef struct {
    Cpu *cpu;
    const Sweep *sweep;
    BynineReport *report;
} Job;

static InstructionSet choose_instruction_set(void) {
#ifdef __x86_64__
    const char *asked = g_getenv("BYNINE_VECTORS") ?: "";
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        !g_str_equal(asked, "avx2") && !g_str_equal(asked, "baseline"))
        return (InstructionSet){"avx512", &kernel_avx512_8, &kernel_avx512_16};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && !g_str_equal(asked, "baseline"))
        return (InstructionSet){"avx2", &kernel_avx2_8, &kernel_avx2_16};
#endif
    return (InstructionSet){"baseline", &kernel_baseline_8, &kernel_baseline_16};
}

const char *cpu_instruction_set(void) {
    return choose_instruction_set().name;
}

static Workspace *workspace_of(const Cpu *cpu, unsigned worker) {
    return (Workspace *)(cpu->workspaces + worker * cpu->workspace_bytes);
}

Cpu *cpu_new(const Plan *plan, uint32_t source_count, Budget *budget, BynineReport *report) {
    InstructionSet set = choose_instruction_set();
    uint32_t lane_bytes = plan->row_count < UINT8_MAX ? 1 : 2;
    Cpu cpu = {plan, lane_bytes == 1 ? set.narrow : set.wide, lane_bytes,
               .lane_count = VECTOR_BYTES / lane_bytes};
    cpu.workspace_bytes = (cpu.kernel->lay_out(plan, NULL) / VECTOR_BYTES + 1) * VECTOR_BYTES;
    uint32_t vector_count = (source_count + cpu.lane_count - 1) / cpu.lane_count;
    cpu.worker_count = MIN((unsigned)plan->timetable->question->options->threads, vector_count);
    cpu.worker_count = CLAMP(budget->left_bytes / cpu.workspace_bytes, 1, cpu.worker_count);
    size_t bytes = cpu.worker_count * cpu.workspace_bytes;
    if (!budget_take(budget, bytes, "the sweep", sweep_remedy(plan), report))
        return NULL;
    if (!(cpu.workspaces = pages_new(bytes))) {
        report_fail(report, "out-of-memory", "the system has no %.0f MB for the sweep: lower --memory",
                    (double)bytes / 1e6);
        return NULL;
    }
    for (unsigned i = 0; i < cpu.worker_count; i++)
        cpu.kernel->lay_out(plan, workspace_of(&cpu, i));
    return g_memdup2(&cpu, sizeof cpu);
}

void cpu_free(Cpu *cpu) {
    if (cpu)
        pages_free(cpu->workspaces, cpu->worker_count * cpu->workspace_bytes);
    g_free(cpu);
}

static void scan(const Cpu *cpu, const Sweep *sweep, unsigned worker, uint32_t first, uint32_t count) {
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(Start));
    sweep_starts(sweep, worker, first, count, 0, starts);
    cpu->kernel->scan(cpu->plan, workspace_of(cpu, worker), (Start *)starts->data, starts->len);
}

static bool sweep_vector(void *context, size_t index, unsigned worker) {
    const Job *job = context;
    const Cpu *cpu = job->cpu;
    uint32_t first = (uint32_t)index * cpu->lane_count,
             count = MIN(cpu->lane_count, job->sweep->count - first);
    scan(cpu, job->sweep, worker, first, count);
    return sweep_store(job->sweep, worker, first, count,
                       cpu->kernel->finish(cpu->plan, workspace_of(cpu, worker)), cpu->lane_bytes) &&
           (worker != 0 || sweep_progress(job->sweep, first + count, job->report));
}

bool cpu_sweep(Cpu *cpu, const Sweep *sweep, BynineReport *report) {
    size_t vector_count = (sweep->count + cpu->lane_count - 1) / cpu->lane_count;
    // Each vector reads the plan, and writes rows of two-byte cells.
    report->costs.swept_bytes +=
        vector_count * (plan_bytes(cpu->plan) + 2 * tile_bytes(cpu->plan) / cpu->lane_bytes);
    return parallel_for(cpu->worker_count, vector_count, sweep_vector, &(Job){cpu, sweep, report});
}

static void lower_to_draw(const Cpu *cpu, uint32_t index, int32_t *seconds) {
    const Plan *plan = cpu->plan;

    size_t window = plan->start_count;
    g_autofree int32_t *at_exits = g_new(int32_t, plan->exit_count * window + 1);
    g_autofree uint32_t *reached = g_new(uint32_t, plan->exit_count + 1); // how many starts get there
    for (uint32_t exit = 0; exit < plan->exit_count; exit++)
        reached[exit] =
            cpu->kernel->exit_seconds(plan, workspace_of(cpu, 0), index, exit, at_exits + exit * window);
    for (uint32_t sink = 0; sink < plan->sink_count; sink++) {
        int32_t *best = seconds + ((size_t)plan->columns[sink] * plan->draw_count + index) * window;
        FOR_GROUP (walk, plan->last_walks.walks, plan->last_walks.first, sink)
            for (size_t minute = 0, end = reached[walk->to]; minute < end; minute++)
                best[minute] = MIN(best[minute], at_exits[walk->to * window + minute] + walk->seconds);
    }
}

void cpu_seconds(Cpu *cpu, const Sweep *sweep, int32_t *seconds) {
    scan(cpu, sweep, 0, 0, 1);
    for (uint32_t draw = 0; draw < cpu->plan->draw_count; draw++)
        lower_to_draw(cpu, draw, seconds);
}
