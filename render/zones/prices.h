// What it costs from a place to each zone, and how far that is. docs/commands/zones.md says which fare
// counts.
#pragma once

#include "io/place.h"
#include "render/zones/zones.h"

typedef struct {
    double price;                         // INFINITY if no fare applies
    double nearest_m, mean_m, farthest_m; // over the zone's stops, in a straight line
} ZonePrice;

typedef struct {
    Place *place;
    char currency[4];
    int decimals;     // enough for every price
    ZonePrice *zones; // at least one has a price
} Prices;

// Reads the option "from".
Prices *prices_new(const Zones *zones, const BynineOptions *options, BynineReport *report);
void prices_free(Prices *prices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prices, prices_free)

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} NumberText;

// With a decimal point in every locale.
NumberText prices_number_text(double value, int decimals);
