#pragma once

#include "render/geometry/view.h"

enum { NAMED_BANDS = 3 };

// In EPSG:3857, with 16 bits to a band. Without names it has one band, with BYNINE_UNREACHED for no data.
// With them, each band is signed, with INT16_MIN for no data.
typedef struct {
    const View *view;
    const char *description;
    const void *raster;
    void (*encode)(const void *raster, size_t pixel, uint16_t *bands);
    const char *names[NAMED_BANDS]; // need no escaping in XML
} Geotiff;

bool geotiff_write(const Geotiff *geotiff, FILE *stream, BynineReport *report);
