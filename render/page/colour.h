#pragma once

#include "base/common.h"

enum { WHITE_RGB = 0xffffff, UNREACHED_RGB = 0xebebe9, FAINT_INK_RGB = 0x5c616b, INK_RGB = 0x1b1d22 };

// In sRGB, from 0 to 1.
typedef struct {
    float red, green, blue;
} Colour;

Colour colour_from_hex(uint32_t rgb);
// From Björn Ottosson's Oklab, a space in which equal steps look equal. Clipped to sRGB.
Colour colour_from_oklch(double lightness, double chroma, double hue_degrees);
