// What an .osm.pbf file has to draw beneath a map: water, parks and streets.
#pragma once

#include "base/geo.h"
#include "base/options.h"

// The licence asks for this on every picture that uses the file, for routing or for drawing.
#define OSM_CREDIT "© OpenStreetMap contributors"

// In the order of drawing.
typedef enum {
    SCENERY_PARK,
    SCENERY_WATER, // the sea, lakes and wide rivers

    SCENERY_FIRST_LINE,                 // areas come before, lines from here on
    SCENERY_RIVER = SCENERY_FIRST_LINE, // the middle of a river or canal
    SCENERY_PATH,                       // footways, tracks and service roads
    SCENERY_STREET,
    SCENERY_MAIN_ROAD, // primary and secondary
    SCENERY_MOTORWAY,  // and trunk
    SCENERY_KIND_COUNT,
} SceneryKind;

// Two lists of lists, as in base/groups.h: shapes of parts, and parts of coordinates. An area's parts are
// closed rings, to be filled together by the even-odd rule. A line has one part.
typedef struct {
    uint32_t shape_count;
    uint32_t *first_part;
    uint32_t *first_coordinate;
    Coordinate *at;
} SceneryLayer;

typedef struct {
    SceneryLayer layers[SCENERY_KIND_COUNT];
} Scenery;

// Reads the shapes of options->osm_path that reach into the box. They may reach far beyond it.
Scenery *scenery_read(const BynineOptions *options, Box box, BynineReport *report);
void scenery_free(Scenery *scenery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenery, scenery_free)
