// A map as numbers rather than colours: a GeoTIFF or GeoJSON.
#pragma once

#include "render/paint/gauge.h"
#include "render/pixels/grades.h"

// What all frames share.
typedef struct {
    BynineFormat format;
    const BynineOptions *options;
    const View *view;
    const Ground *ground;
    const Breaks *breaks; // for travel times, with
    Gauge *gauge;         // a device to compute them
    const Grades *grades; // for anything else
} Gis;

bool gis_write(const Gis *gis, const Surface *surface, FILE *stream, BynineReport *report);
