#pragma once

#include "render/transit/segments.h"

// Removes each long Segment whose ends shorter ones of its colour join with little detour: an express that
// follows the line of the stopping trains, and would be drawn straight across country beside it.
void chords_remove(GArray *segments, double pixel_m);
