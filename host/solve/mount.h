// Has one region's plan at a time ready to run: kept or built, and uploaded or given its workspaces.
#pragma once

#include "plan/regions.h"
#include "solve/solver.h"

typedef struct Mount Mount;

// May widen a lone region's sinks, for a plan that the network is to keep. The arguments outlive the mount.
Mount *mount_new(Router *router, const SolverRequest *request, Reach *reach, GArray *regions);
void mount_free(Mount *mount);

// Generous, for what planning takes.
uint64_t mount_planning_bytes(const Mount *mount);

// The region whose plan is ready, or 0.
uint32_t mount_region(const Mount *mount);

// These fill in the sweep's plan and columns, and run it.
bool mount_sweep(Mount *mount, uint32_t region, bool is_needed_again, Sweep *sweep, Budget budget,
                 BynineReport *report);
// For the first source: travel times as [column * sample_count + sample], NEVER where there is no way. Free
// them.
int32_t *mount_seconds(Mount *mount, uint32_t region, Sweep *sweep, Budget budget, BynineReport *report);
