#pragma once

#include "base/common.h"

#include <cairo.h>

// `image` is CAIRO_FORMAT_RGB24, or CAIRO_FORMAT_ARGB32 for a PNG with transparency.
bool write_png(cairo_surface_t *image, FILE *stream, BynineReport *report);
