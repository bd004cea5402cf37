// Writes each zone's id, and its fare where that fits, on every part of it that a view shows.
#pragma once

#include "render/page/labels.h"
#include "render/zones/areas.h"
#include "render/zones/prices.h"

typedef struct {
    uint32_t parts, untagged;
} TagCount;

// `prices` may be NULL. Cairo's origin is the view's.
TagCount tags_draw(const Zones *zones, const Areas *areas, const Prices *prices, const View *view,
                   Labels *labels, cairo_t *cairo);
