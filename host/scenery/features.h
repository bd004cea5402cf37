// The ways and multipolygons that are worth drawing, with their nodes.
#pragma once

#include "osm/nodes.h"
#include "scenery/scenery.h"

// Beside the SceneryKinds.
enum { FEATURE_COASTLINE = SCENERY_KIND_COUNT, FEATURE_PLAIN };

typedef struct {
    int64_t id;
    int64_t kind;
    int64_t is_near; // for a way: whether it has a node in the area
    int64_t member_count;
    int64_t members[];
} Feature;

typedef struct {
    int64_t id;
    const Feature *way;
} FeatureEntry;

typedef struct {
    GArray *nodes;            // all in the area, and those of the areas that reach into it
    GArray *relations, *ways; // of int64_t: one Feature after the other
    GArray *way_index;        // of FeatureEntry, by id
} Features;

// Moves to the list's next feature, or from NULL to its first. False at the end.
static inline bool features_next(const GArray *list, const Feature **feature) {
    const int64_t *next = *feature ? (*feature)->members + (*feature)->member_count : (int64_t *)list->data;
    *feature = (const Feature *)next;
    return next < (int64_t *)list->data + list->len;
}

bool features_read(Features *features, Pbf *pbf, const Area *area, BynineReport *report);
void features_clear(Features *features);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Features, features_clear)

// NULL if the file lacks it.
const Feature *features_way(const Features *features, int64_t id);

// Whether the file has all of its ways, and one of them is near.
bool features_can_draw(const Features *features, const Feature *relation);
