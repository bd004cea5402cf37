// The ranges of travel time that a map tells apart, and their colours.
#pragma once

#include "render/page/colour.h"
#include "surface/surface.h"

typedef struct Palette Palette;

// That of the option "palette".
const Palette *palette_find(const BynineOptions *options, BynineReport *report);

// From quick at 0 to slow at 1.
Colour palette_colour(const Palette *palette, double share);
// One that is like none of those.
Colour palette_foreign_colour(const Palette *palette);

// Enough for the classes of a change. colour.frag has the same.
enum { MAX_BANDS = 2 * MAX_BREAKS + 5 };

// Band i, from 1, holds the times above minutes[i - 1] and up to exactly minutes[i]. It has colours[i] or, if
// the bands are smooth, blends from colours[i - 1] to that.
typedef struct {
    int count;
    bool smooth;
    int minutes[MAX_BANDS + 1];
    Colour colours[MAX_BANDS + 1];
} Bands;

// No coordinate that is reached takes longer.
int bands_longest_minutes(const Surface *surface);
// A few bands of a round width, which cover the longest time and stop at the limit.
Breaks bands_even_breaks(int longest_minutes, int max_minutes);

Bands bands_new(const Breaks *breaks, const Palette *palette, bool smooth);
// The band of a time, or 0 past the last.
int bands_find(const Bands *bands, float seconds);
