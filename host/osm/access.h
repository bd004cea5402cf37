// Where people may walk, by a way's tags. docs/model.md has these rules as a table.
#pragma once

#include "osm/elements.h"

typedef enum {
    ACCESS_BARRED,
    ACCESS_PRIVATE, // only to start or end a walk
    ACCESS_PUBLIC,
} Access;

Access access_of(const OsmElement *way);

// Such a way can be walked along, but not stepped onto from above.
bool access_is_underground(const OsmElement *way);
