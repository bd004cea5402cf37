// The sea is not mapped as an area, only by its coastline, which has the water on its right.
#pragma once

#include "scenery/chains.h"

// Returns rings that enclose the sea within the box by the even-odd rule; none without a coastline there.
// They are rough along the box's sides.
GPtrArray *sea_rings(const GPtrArray *coastlines, OsmBox box);
