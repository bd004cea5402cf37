#include "run/targets.h"

#include "backend/cpu.h"
#include "base/machine.h"

// Each of these is NAN if the workload was not run.

static double total(const Bench *bench, const char *workload, Runner runner) {
    const Result *result = bench_find(bench, workload, runner);
    return result ? result->median.seconds : NAN;
}

static double routing(const Bench *bench, const char *workload, Runner runner) {
    const Result *result = bench_find(bench, workload, runner);
    return result ? result->median.costs.seconds[BYNINE_STAGE_ROUTE] : NAN;
}

static double auto_ratio(const Bench *bench, const char *workload, const char *yardstick) {
    return total(bench, workload, AUTO) / total(bench, yardstick, AUTO);
}

static double total_each(const Bench *bench, const char *workload, Runner runner) {
    const Result *result = bench_find(bench, workload, runner);
    return result ? result->median.seconds / result->asked : NAN;
}

// In processor time for each origin. The baseline is charged only for routing, and the other for all it does.
static double speed_up(const Bench *bench, Runner runner) {
    const Result *baseline = bench_find(bench, "headline", REFERENCE_ONE),
                 *result = bench_find(bench, "headline", runner);
    double seconds = 0;
    for (int stage = 0; result && stage < BYNINE_STAGE_COUNT; stage++)
        seconds += result->median.costs.cpu_seconds[stage];
    return result ? baseline->median.costs.cpu_seconds[BYNINE_STAGE_ROUTE] / baseline->asked /
                        (seconds / result->asked)
                  : NAN;
}

static double scan_nanoseconds(const Bench *bench) {
    const Result *result = bench_find(bench, "headline", REFERENCE_ONE);
    return result ? 1e9 * result->median.costs.cpu_seconds[BYNINE_STAGE_ROUTE] /
                        (double)result->median.costs.scanned_connections
                  : NAN;
}

static double peak_megabytes(const Bench *bench, const char *workload, Runner runner) {
    const Result *result = bench_find(bench, workload, runner);
    return result ? (double)result->median.peak_bytes / 1e6 : NAN;
}

static double writing_megabytes_per_second(const Bench *bench, const char *workload) {
    const Result *result = bench_find(bench, workload, AUTO);
    return result
               ? (double)result->median.output_bytes / 1e6 / result->median.costs.seconds[BYNINE_STAGE_WRITE]
               : NAN;
}

static double worst_auto_against_reference(const Bench *bench) {
    double worst = NAN;
    for (guint i = 0; i < bench->results->len; i++) {
        const char *workload = g_array_index(bench->results, Result, i).workload;
        worst = fmax(worst, total_each(bench, workload, AUTO) / total_each(bench, workload, REFERENCE_ALL));
    }
    return worst;
}

GArray *targets_list(const Bench *bench) {
    double on_hardware = bench->hardware.software_device ? NAN : 1,
           on_software = bench->hardware.software_device ? 1 : NAN;
    // Two targets are set for Porto Alegre's 4,000 stops and 1,227 points.
    double town = bench->stop_count <= 5000 ? 1 : NAN;
    unsigned cores = machine_cores();
    const Target targets[] = {
        {"reference: ns per scanned connection", scan_nanoseconds(bench), 6, false},
        {"cpu on one thread: times the reference", speed_up(bench, CPU_ONE),
         g_str_equal(cpu_instruction_set(), "avx512") ? 160 : 90, true},
        {"cpu on one thread with AVX2: times the reference", speed_up(bench, CPU_AVX2_ONE), 90, true},
        {"cpu on all cores: times one thread, in routing",
         routing(bench, "headline", CPU_ONE) / routing(bench, "headline", CPU_ALL),
         cores * (cores <= 2 ? 0.9 : 0.75), true},
        {"gpu in software: times the reference", on_software * speed_up(bench, GPU), 12, true},
        {"gpu: seconds from uploaded plan to results", on_hardware * routing(bench, "headline", GPU), 0.06,
         false},
        {"gpu: times cpu on all cores",
         on_hardware * routing(bench, "headline", CPU_ALL) / routing(bench, "headline", GPU), 2, true},
        {"long walks: times the headline",
         total(bench, "long-walks", CPU_ALL) / total(bench, "headline", CPU_ALL), 2, false},
        {"auto: times the reference, at worst (5% is noise)", worst_auto_against_reference(bench), 1.05,
         false},
        {"many-to-one: times one-to-many", auto_ratio(bench, "many-to-one", "one-to-many"), 2, false},
        {"uncached run: times unzip",
         total(bench, "run-uncached", AUTO) / total(bench, "run-uncached", UNZIP), 1.2, false},
        {"uncached run: peak MB", peak_megabytes(bench, "run-uncached", AUTO), 150, false},
        {"cached run: times unzip", total(bench, "run-cached", AUTO) / total(bench, "run-uncached", UNZIP),
         0.3, false},
        {"a town's points to CSV, uncached: seconds", town * total(bench, "run-points", AUTO), 0.4, false},
        {"the same on streets", town * total(bench, "run-points-streets", AUTO), 1, false},
        {"large streets: seconds", total(bench, "run-large-streets", AUTO), 10, false},
        {"large streets: peak MB", peak_megabytes(bench, "run-large-streets", AUTO), 1500, false},
        {"CSV: MB per second", writing_megabytes_per_second(bench, "run-csv"), 300, true},
        {"access, grid to points: seconds", total(bench, "run-access-points", AUTO), 1.5, false},
        {"access, grid to grid: seconds", total(bench, "run-access-grid", AUTO), 4, false},
        {"access, grid to points: times the matrix",
         auto_ratio(bench, "run-access-points", "run-matrix-points"), 1, false},
        {"access, grid to grid: times the matrix", auto_ratio(bench, "run-access-grid", "run-matrix-grid"), 1,
         false},
        {"reach, grid to points: times the matrix",
         auto_ratio(bench, "run-reach-points", "run-matrix-points"), 1, false},
        {"reach, grid to grid: times the matrix", auto_ratio(bench, "run-reach-grid", "run-matrix-grid"), 1,
         false},
        {"draws: times a plain run", auto_ratio(bench, "run-draws", "run-npy"), BENCH_DRAW_COUNT, false},
        {"map: seconds", total(bench, "run-map", AUTO), 1, false},
        {"map with a window: seconds", total(bench, "run-map-window", AUTO), 1.5, false},
        {"country: peak MB", peak_megabytes(bench, "country", CPU_ALL), 8000, false},
        {"country: an origin, times one in a city alone",
         total_each(bench, "country", CPU_ALL) / total_each(bench, "country-city-alone", CPU_ALL), 2, false},
    };
    GArray *measured = g_array_new(FALSE, FALSE, sizeof(Target));
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (!isnan(targets[i].measured))
            g_array_append_val(measured, targets[i]);
    return measured;
}
