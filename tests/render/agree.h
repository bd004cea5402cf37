// GeoTIFFs of anything but plain times, checked against the tables for their pixels' centres.
#pragma once

#include "render/readback.h"

typedef struct {
    const char *feeds, *place;
    const char *options; // the day, the time and the window, but no place
    const char *size;
    int stride; // between the pixels that are checked; 0 for 1
} Asked;

// `part` is wait, walk, ride or rides.
void expect_part(Asked asked, const char *part);
void expect_spread(Asked asked);
// Adds the centres to the stops of a copy of the folder `feeds`, since only `times` has felt times.
void expect_felt(Asked asked);
// Returns how many pixels are reached on one side only.
int expect_change(Asked asked);
