// A plan on a GL device: its buffers, its programs, and the sizes that keep each dispatch within the limits.
#pragma once

#include "backend/sweep.h"
#include "gl/gl.h"

enum {
    GROUP_SIZE = 64, // as in kernels/common.glsl
    EXIT_ROWS = 3,
    LOCKSTEP = 16,
    QUAD_BYTES = 16,
};

typedef enum {
    KERNEL_CLEAR,
    KERNEL_SEED,
    KERNEL_SCAN,
    KERNEL_EXITS,
    KERNEL_FINISH,
    KERNEL_PICK,
    KERNEL_SECONDS,
    KERNEL_COUNT
} GpuKernel;

// Compiled for one shape of question, and kept for all of its plans. 0 until first used.
typedef struct {
    Gl *gl;
    char *defines;
    uint32_t row_count; // of the finish program
    GLuint programs[KERNEL_COUNT];
} Programs;

typedef struct {
    const PlanDraw *plan;
    GLuint shape, tables, inputs;
    size_t table_bytes;
} GpuDraw;

typedef struct Gpu {
    Gl *gl;
    Programs *programs;
    const Plan *plan;
    bool in_seconds;
    uint32_t lane_bytes;
    uint32_t quad_count; // in each row of labels

    uint32_t walks_per_slice, slice_count;
    uint32_t percentiles_per_dispatch;
    uint32_t spill_sinks; // that have room between slices

    GpuDraw *draws;
    GLuint walks;
    GLuint labels, results, downloads[2]; // each draw uses the labels in turn
    GLuint tallies;                       // of all draws, if there are several
    size_t label_bytes, result_bytes, tally_bytes;
} Gpu;

// The rows of quads in the tallies.
static inline uint64_t gpu_tally_rows(const Gpu *gpu) {
    return (uint64_t)gpu->plan->sink_count * (gpu->plan->max_minutes + 1) * 2 / gpu->lane_bytes;
}

void programs_clear(Programs *programs);

// Uploads the plan, with room for labels of up to `source_count` sources, and builds the programs for
// gpu_seconds or for gpu_sweep.
Gpu *gpu_new(Programs *programs, const Plan *plan, uint32_t source_count, bool in_seconds, Budget *budget,
             BynineReport *report);
void gpu_free(Gpu *gpu);
