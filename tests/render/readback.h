// Maps made by the command, and read back with GDAL's tools.
#pragma once

#include "support/ask.h"

#include <cairo.h>

#define TOWN                                                                                                 \
    "stop P at A+1500; stop Q at A+3000; stop R at A+3300; stop S at A+6000;"                                \
    "trip in: S 7:00, R 7:04; frequency in 7:00 10:00 660;"                                                  \
    "trip on: Q 7:00, P 7:03, A 7:07; frequency on 7:00 10:00 420;"                                          \
    "trip out: A 7:00, P 7:04, Q 7:09, S 7:15; frequency out 7:00 10:00 780"

// The standard output of a command line that must succeed. Free it.
char *output_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Every `stride`th pixel of a GeoTIFF, at the coordinate where GDAL puts its centre.
typedef struct {
    GArray *centres; // Coordinate
    GArray *minutes; // int; may be UNREACHED
} Samples;

Samples samples_read(const char *path, int stride);
// Where a band is signed, no data stays INT16_MIN.
Samples samples_read_band(const char *path, int band, int stride);
void samples_clear(Samples *samples);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Samples, samples_clear)

// Makes map.tif of the feeds, and expects it to equal `matrix`. `question` gives the window, and no place.
void expect_equal_to_matrix(const char *feeds, const char *place, const char *question, const char *size,
                            int stride);

// Of this colour, and opaque.
int count_pixels(cairo_surface_t *image, uint32_t rgb);
