// The cpu backend: executes a plan on vector instructions, one vector of sources for each thread at a time.
#pragma once

#include "backend/sweep.h"

// The instruction set in use: the best there is, unless BYNINE_VECTORS names a lesser one.
const char *cpu_instruction_set(void);

// Threads' working memory for one plan.
typedef struct Cpu Cpu;

Cpu *cpu_new(const Plan *plan, uint32_t source_count, Budget *budget, BynineReport *report);
void cpu_free(Cpu *cpu);

bool cpu_sweep(Cpu *cpu, const Sweep *sweep, BynineReport *report);

// For the sweep's first source, lowers seconds[column * sample_count + sample] to the travel times by
// vehicle.
void cpu_seconds(Cpu *cpu, const Sweep *sweep, int32_t *seconds);
