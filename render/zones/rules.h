// Matches fare rules to pairs of zones.
#pragma once

#include "load/fares.h"
#include "render/zones/prices.h"

// Lowers the price of each of the feed's zones to its cheapest fare from any zone that is an origin. The
// first fare that applies sets the currency, unless there is one.
void rules_apply(const Zones *zones, const Feed *feed, const Fares *fares, const bool *is_origin,
                 Prices *prices, BynineReport *report);
