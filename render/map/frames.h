// The times for which a map is drawn: that of the question, or each of --sweep.
#pragma once

#include "surface/surface.h"

typedef struct {
    const BynineNetwork *network, *before; // the latter only in a comparison
    BynineOptions options;                 // shares its texts with the caller's
    SurfaceKind kind;
} Frames;

// Fails if --sweep does not go with the other options.
bool frames_check(const Frames *frames, BynineReport *report);
int frames_count(const Frames *frames);

Surface *frames_route(Frames *frames, int index, BynineReport *report);
// "0815", or NULL without --sweep. Free it.
char *frames_name(const Frames *frames, int index);
