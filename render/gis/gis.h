// A map as numbers rather than colours: a GeoTIFF or GeoJSON.
#pragma once

#include "render/paint/ground.h"
#include "render/pixels/grades.h"

typedef struct {
    BynineFormat format;
    const char *description;
    const View *view;
    const Ground *ground;
    const Breaks *breaks; // for travel times
    const Grades *grades; // for anything else; otherwise NULL
} Gis;

bool gis_write(const Gis *gis, const Surface *surface, FILE *stream, BynineReport *report);
