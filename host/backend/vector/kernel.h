// The cpu backend's inner loops. kernel.c is built once for each instruction set and lane width.
#pragma once

#include "backend/sweep.h"

typedef struct Workspace Workspace;

typedef struct {
    // Lays a workspace out in zeroed, 64-byte aligned memory and returns its size. With NULL, only measures.
    size_t (*lay_out)(const Plan *plan, Workspace *memory);
    // Seeds the lanes and evaluates each draw's circuit.
    void (*scan)(const Plan *plan, Workspace *work, const Start *starts, size_t count);
    // After a scan: returns the tile.
    const void *(*finish)(const Plan *plan, Workspace *work);
    // After a scan: fills in the times from lane 0's first starts to an exit, and returns how many get there.
    uint32_t (*exit_seconds)(const Plan *plan, const Workspace *work, uint32_t draw, uint32_t exit,
                             int32_t *seconds);
} Kernel;
