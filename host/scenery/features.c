#include "scenery/features.h"

#include "osm/access.h"

static int area_kind(const OsmElement *element) {
    const char *landuse = osm_tag(element, "landuse"), *natural = osm_tag(element, "natural");
    if (g_str_equal(natural, "water") || g_str_equal(landuse, "reservoir") ||
        OSM_IS(osm_tag(element, "waterway"), "riverbank", "dock"))
        return SCENERY_WATER;
    if (OSM_IS(osm_tag(element, "leisure"), "park", "garden", "golf_course") ||
        g_str_equal(natural, "wood") ||
        OSM_IS(landuse, "forest", "recreation_ground", "cemetery", "village_green"))
        return SCENERY_PARK;
    return FEATURE_PLAIN;
}

static int way_kind(const OsmElement *way) {
    const char *highway = osm_tag(way, "highway");
    if (access_is_underground(way))
        return FEATURE_PLAIN;
    if (!*highway) {
        if (g_str_equal(osm_tag(way, "natural"), "coastline"))
            return FEATURE_COASTLINE;
        return OSM_IS(osm_tag(way, "waterway"), "river", "canal") ? SCENERY_RIVER : area_kind(way);
    }
    if (OSM_IS(highway, "motorway", "motorway_link", "trunk", "trunk_link"))
        return SCENERY_MOTORWAY;
    if (OSM_IS(highway, "primary", "primary_link", "secondary", "secondary_link"))
        return SCENERY_MAIN_ROAD;
    if (OSM_IS(highway, "residential", "tertiary", "tertiary_link", "unclassified", "living_street", "road",
               "pedestrian", "busway"))
        return SCENERY_STREET;
    return access_of(way) == ACCESS_BARRED ? FEATURE_PLAIN : SCENERY_PATH;
}

static void append_feature(GArray *list, const OsmElement *element, int kind, bool is_near) {
    Feature feature = {element->id, kind, is_near, (int64_t)element->member_count};
    g_array_append_vals(list, &feature, sizeof feature / sizeof(int64_t));
    g_array_append_vals(list, element->members, element->member_count);
}

static void keep_relation(G_GNUC_UNUSED const void *context, const OsmElement *relation, GArray *found) {
    int kind = g_str_equal(osm_tag(relation, "type"), "multipolygon") ? area_kind(relation) : FEATURE_PLAIN;
    if (kind != FEATURE_PLAIN)
        append_feature(found, relation, kind, false);
}

typedef struct {
    const GArray *nodes, *member_ids;
} WayFilter;

static void keep_way(const void *context, const OsmElement *way, GArray *found) {
    const WayFilter *filter = context;
    int kind = way_kind(way);
    bool is_member = osm_find_id(filter->member_ids, way->id) != NONE, is_near = false;
    for (size_t i = 0; (is_member || kind != FEATURE_PLAIN) && !is_near && i < way->member_count; i++)
        is_near = osm_find_id(filter->nodes, way->members[i]) != NONE;
    if (is_member || is_near)
        append_feature(found, way, kind, is_near);
}

static bool read_ways(Features *features, Pbf *pbf, BynineReport *report) {
    g_autoptr(GArray) member_ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (const Feature *relation = NULL; features_next(features->relations, &relation);)
        g_array_append_vals(member_ids, relation->members, relation->member_count);
    osm_sort_by_id(member_ids);
    features->ways = pbf_collect(pbf, OSM_WAY, keep_way, &(WayFilter){features->nodes, member_ids},
                                 sizeof(int64_t), report);
    if (!features->ways)
        return false;
    features->way_index = g_array_new(FALSE, FALSE, sizeof(FeatureEntry));
    for (const Feature *way = NULL; features_next(features->ways, &way);)
        g_array_append_vals(features->way_index, &(FeatureEntry){way->id, way}, 1);
    osm_sort_by_id(features->way_index);
    return true;
}

static void add_missing(GArray *ids, const Features *features, const Feature *way) {
    for (int64_t i = 0; i < way->member_count; i++)
        if (osm_find_id(features->nodes, way->members[i]) == NONE)
            g_array_append_val(ids, way->members[i]);
}

static void keep_listed(const void *ids, const OsmElement *node, GArray *found) {
    if (osm_find_id(ids, node->id) != NONE)
        g_array_append_vals(found, &(OsmNode){node->id, node->at}, 1);
}

// An area can only be filled if it is whole.
static bool read_far_nodes(Features *features, Pbf *pbf, BynineReport *report) {
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (const Feature *way = NULL; features_next(features->ways, &way);)
        if (way->is_near && way->kind < SCENERY_FIRST_LINE)
            add_missing(ids, features, way);
    for (const Feature *relation = NULL; features_next(features->relations, &relation);)
        for (int64_t i = features_can_draw(features, relation) ? relation->member_count : 0; i--;)
            add_missing(ids, features, features_way(features, relation->members[i]));
    if (!ids->len)
        return true;
    osm_sort_by_id(ids);
    g_autoptr(GArray) far = pbf_collect(pbf, OSM_NODE, keep_listed, ids, sizeof(OsmNode), report);
    if (far)
        osm_sort_by_id(g_array_append_vals(features->nodes, far->data, far->len));
    return far != NULL;
}

bool features_read(Features *features, Pbf *pbf, const Area *area, BynineReport *report) {
    return (features->nodes = osm_nodes_within(pbf, area, report)) &&
           (features->relations =
                pbf_collect(pbf, OSM_RELATION, keep_relation, NULL, sizeof(int64_t), report)) &&
           read_ways(features, pbf, report) && read_far_nodes(features, pbf, report);
}

void features_clear(Features *features) {
    g_clear_pointer(&features->nodes, g_array_unref);
    g_clear_pointer(&features->relations, g_array_unref);
    g_clear_pointer(&features->ways, g_array_unref);
    g_clear_pointer(&features->way_index, g_array_unref);
}

const Feature *features_way(const Features *features, int64_t id) {
    uint32_t index = osm_find_id(features->way_index, id);
    return index == NONE ? NULL : g_array_index(features->way_index, FeatureEntry, index).way;
}

bool features_can_draw(const Features *features, const Feature *relation) {
    bool is_near = false;
    for (int64_t i = 0; i < relation->member_count; i++) {
        const Feature *way = features_way(features, relation->members[i]);
        if (!way)
            return false;
        is_near |= way->is_near;
    }
    return is_near;
}
