// The colour of each zone, and the key to them. All are light, for dark labels.
#pragma once

#include "render/page/legend.h"
#include "render/zones/borders.h"
#include "render/zones/prices.h"

enum { MAX_FARE_CLASSES = 9 };

typedef struct {
    Colour *of_zone;
    Key key; // empty without prices
    Swatch swatches[MAX_FARE_CLASSES];
    GPtrArray *texts; // of the swatches
} Tints;

// No two Neighbours get the same colour.
Tints *tints_by_neighbours(const Zones *zones, const GArray *neighbours);
// The key is a small table of fare against distance.
Tints *tints_by_price(const Zones *zones, const Prices *prices);
void tints_free(Tints *tints);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tints, tints_free)

// As 0xRRGGBB.
uint32_t tints_hex(Colour colour);
