#pragma once

#include "render/pixels/pixels.h"

enum { NAMED_BANDS = 3 };

// In EPSG:3857, with 16 bits to a band. Without names it has one band, with BYNINE_UNREACHED for no data.
// With them, each band is signed, with INT16_MIN for no data.
typedef struct {
    const View *view;
    const char *description;
    const Pixels *pixels;
    void (*encode)(const Pixels *pixels, size_t first, size_t count, uint16_t *row);
    const char *const *names; // NULL, or NAMED_BANDS that need no escaping in XML
} Geotiff;

bool geotiff_write(const Geotiff *geotiff, FILE *stream, BynineReport *report);
