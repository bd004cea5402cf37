// The grades of a map that does not show travel times, but a part of the journey, a spread or a change.
// Those jump from pixel to pixel and have no upper limit, so each pixel is given its grade on the host.
#pragma once

#include "render/page/bands.h"
#include "render/page/change.h"
#include "surface/reader.h"

// Grades count from 0. Except in a comparison there is one up to each break, one above the last and, for a
// spread, one for what only the lower percentile reaches.
typedef struct {
    Show show;
    bool compares, simulates;
    Breaks breaks;      // in minutes, or rides
    ChangeScale change; // in minutes
    int count;
    Colour colours[MAX_BANDS];
} Grades;

// Takes the usual breaks unless some are `given`.
Grades grades_new(const Surface *surface, const Breaks *given, const Palette *palette);

// What the breaks divide, in whole seconds, where a ride counts as a minute. INFINITY unless it is known.
float grades_seconds(const Grades *grades, Reading reading);

// `count` where nothing is reached.
int grades_find(const Grades *grades, Reading reading);

// Bands of a minute each, by which the device colours the seconds of grades_paint.
Bands grades_bands(const Grades *grades);
float grades_paint(const Grades *grades, Reading reading);

// The key points into `swatches`, which has room for MAX_BANDS + 1, and into `texts`.
Key grades_key(const Grades *grades, Swatch *swatches, GStringChunk *texts);
