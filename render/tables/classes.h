// The ranges of a measure that a map tells apart, their colours and their key.
#pragma once

#include "render/page/bands.h"
#include "render/page/change.h"
#include "table/table.h"

typedef struct {
    ChangeScale change; // for a change
    // Otherwise class i, from 1, ends with edges[i]. Class 0 is the unreached, or an amount of nothing.
    int count;
    double edges[MAX_BREAKS + 2];
    Swatch swatches[MAX_CHANGE_CLASSES];
    Key key;
    GStringChunk *texts;
} Classes;

// Those that fit all of the measures that have this unit.
Classes *classes_new(const Measure *measures, size_t measure_count, const char *unit, uint32_t point_count,
                     const Palette *palette, const Breaks *given);
void classes_free(Classes *classes);

// Each point's colour as Cairo's ARGB32. Where the map is `bare`, class 0 is clear. Free it.
uint32_t *classes_colour_points(const Classes *classes, const Measure *measure, uint32_t point_count,
                                bool bare);

// Printable, and with a capital. Free it.
char *classes_heading(const char *text);
