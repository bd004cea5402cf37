// The gpu backend: executes an uploaded plan in compute shaders, a batch of sources at a time.
#pragma once

#include "backend/upload.h"

bool gpu_sweep(Gpu *gpu, const Sweep *sweep, BynineReport *report);

// For the sweep's first source, lowers seconds[column * sample_count + sample] to the travel times by
// vehicle.
bool gpu_seconds(Gpu *gpu, const Sweep *sweep, int32_t *seconds, BynineReport *report);
