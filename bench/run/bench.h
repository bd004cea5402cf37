// What the parts of the benchmark share.
#pragma once

#include "base/options.h"
#include "gtfs/network.h"

#define BENCH_DRAW_COUNT 8 // of run-draws

// A backend, as it is run.
typedef enum {
    REFERENCE_ONE = 1 << 0, // on one thread
    REFERENCE_ALL = 1 << 1,
    CPU_ONE = 1 << 2,
    CPU_AVX2_ONE = 1 << 3,
    CPU_ALL = 1 << 4,
    GPU = 1 << 5,
    AUTO = 1 << 6,
    UNZIP = 1 << 7, // the yardstick for loading
} Runner;

// Of one run, or the median of each over several.
typedef struct {
    double seconds;
    BynineCosts costs;
    uint64_t peak_bytes, output_bytes;
} Measurement;

typedef struct {
    const char *workload;
    Runner runner;
    uint32_t origins, destinations; // 0 for a command
    uint32_t asked;                 // the origins, or the destinations when arriving
    int repeats;
    Measurement median;
} Result;

typedef struct {
    char device[256]; // empty if there is none
    bool software_device;
    double host_bytes_per_second, device_bytes_per_second;
} Hardware;

typedef struct {
    char **feeds;
    char *date;
    char *points;        // a file, or a grid
    char *streets;       // may be NULL
    char *folder;        // for what is generated and written
    uint32_t stop_count; // of the first feed
    int repeats;
    char **patterns, **backends; // what to run; NULL for the default

    BynineReport report;
    GArray *results;
    Hardware hardware;
} Bench;

// Slow workloads run only when a pattern names them.
bool bench_wants(const Bench *bench, const char *workload, bool slow);
bool bench_wants_runner(const Bench *bench, Runner runner);
const char *runner_name(Runner runner);

typedef bool Attempt(void *context, Measurement *measurement);

// Warms up, repeats, takes the medians, and prints and keeps the result.
bool bench_measure(Bench *bench, Result result, Attempt *attempt, void *context);

// NULL if it was not run.
const Result *bench_find(const Bench *bench, const char *workload, Runner runner);
