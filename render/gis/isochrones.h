#pragma once

#include "render/geometry/view.h"

typedef struct {
    const View *view;
    const char *description;
    const float *seconds; // of each pixel; INFINITY where unreached
    const Breaks *breaks;
    const char *property; // that holds each feature's break
} Isochrones;

// GeoJSON with a feature for each break, the largest first, which covers the centres of exactly those pixels
// that take at most its minutes. Each lies within the one before.
bool isochrones_write(const Isochrones *isochrones, FILE *stream, BynineReport *report);
