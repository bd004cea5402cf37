#include "scenery/scenery.h"

#include "scenery/features.h"
#include "scenery/sea.h"

// Shapes end roughly where the nodes that were read do, so that must be out of sight.
#define MARGIN_DEGREES 0.02

typedef struct {
    GArray *first_part, *first_coordinate, *at;
} Layer;

static Layer layer_new(void) {
    return (Layer){g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1),
                   g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1),
                   g_array_new(FALSE, FALSE, sizeof(Coordinate))};
}

static SceneryLayer layer_finish(Layer layer) {
    uint32_t shape_count = layer.first_part->len - 1;
    return (SceneryLayer){shape_count, (uint32_t *)g_array_free(layer.first_part, FALSE),
                          (uint32_t *)g_array_free(layer.first_coordinate, FALSE),
                          (Coordinate *)g_array_free(layer.at, FALSE)};
}

static void add_shape(Layer *layer, void *const *parts, guint part_count) {
    for (guint i = 0; i < part_count; i++) {
        const GArray *part = parts[i];
        for (guint k = 0; k < part->len; k++) {
            Coordinate at = osm_coordinate(g_array_index(part, OsmNode, k).at);
            g_array_append_val(layer->at, at);
        }
        g_array_append_val(layer->first_coordinate, layer->at->len);
    }
    if (part_count)
        g_array_append_vals(layer->first_part, &(uint32_t){layer->first_coordinate->len - 1}, 1);
}

// Left out unless the lines close up: nothing says on which side of an open shore the water is.
static void add_area(Layer *layer, const GPtrArray *lines) {
    g_autoptr(GPtrArray) rings = chains_join(lines);
    for (guint i = 0; i < rings->len; i++)
        if (!chain_is_closed(rings->pdata[i]))
            return;
    add_shape(layer, rings->pdata, rings->len);
}

static bool add_runs(GPtrArray *lines, const Features *features, const Feature *way) {
    return chains_add_runs(lines, way->members, way->member_count, features->nodes);
}

static void add_relations(Layer *layers, const Features *features) {
    for (const Feature *relation = NULL; features_next(features->relations, &relation);) {
        g_autoptr(GPtrArray) lines = chains_new();
        bool is_whole = features_can_draw(features, relation);
        for (int64_t i = 0; is_whole && i < relation->member_count; i++)
            is_whole = add_runs(lines, features, features_way(features, relation->members[i]));
        if (is_whole)
            add_area(&layers[relation->kind], lines);
    }
}

static void add_ways(Layer *layers, const Features *features, GPtrArray *coastlines) {
    for (const Feature *way = NULL; features_next(features->ways, &way);) {
        if (!way->is_near || way->kind == FEATURE_PLAIN)
            continue;
        g_autoptr(GPtrArray) lines = chains_new();
        bool is_whole = add_runs(way->kind == FEATURE_COASTLINE ? coastlines : lines, features, way);
        if (way->kind < SCENERY_FIRST_LINE && is_whole)
            add_area(&layers[way->kind], lines);
        for (guint i = 0; way->kind >= SCENERY_FIRST_LINE && i < lines->len; i++)
            add_shape(&layers[way->kind], lines->pdata + i, 1);
    }
}

static int32_t units_of(double degrees, double most) {
    return (int32_t)(CLAMP(degrees, -most, most) * OSM_DEGREE);
}

// Only within the extract's stated bounds is the coastline sure to be whole.
static void add_sea(Layer *water, const GPtrArray *coastlines, Box box, OsmBox stated) {
    if (stated.low.lon > stated.high.lon)
        stated = (OsmBox){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    for (int turn = -360; turn <= 360; turn += 360) {
        OsmBox part = {{MAX(stated.low.lat, units_of(box.south, 90)),
                        MAX(stated.low.lon, units_of(box.west + turn, 180))},
                       {MIN(stated.high.lat, units_of(box.north, 90)),
                        MIN(stated.high.lon, units_of(box.east + turn, 180))}};
        g_autoptr(GPtrArray) rings = sea_rings(coastlines, part);
        add_shape(water, rings->pdata, rings->len);
    }
}

Scenery *scenery_read(const BynineOptions *options, Box box, BynineReport *report) {
    box = (Box){true, box.west - MARGIN_DEGREES, box.south - MARGIN_DEGREES,
                box.east + (box.east < box.west ? 360 : 0) + MARGIN_DEGREES, box.north + MARGIN_DEGREES};
    g_autofree Area *area = g_new0(Area, 1);
    area_add_box(area, box);
    g_autoptr(Pbf) pbf = pbf_open(options, budget_of(options), report);
    g_auto(Features) features = {0};
    if (!pbf || !features_read(&features, pbf, area, report))
        return NULL;

    Layer layers[SCENERY_KIND_COUNT];
    for (int kind = 0; kind < SCENERY_KIND_COUNT; kind++)
        layers[kind] = layer_new();
    g_autoptr(GPtrArray) coastlines = chains_new();
    add_relations(layers, &features);
    add_ways(layers, &features, coastlines);
    add_sea(&layers[SCENERY_WATER], coastlines, box, pbf_stated_box(pbf));
    Scenery *scenery = g_new(Scenery, 1);
    for (int kind = 0; kind < SCENERY_KIND_COUNT; kind++)
        scenery->layers[kind] = layer_finish(layers[kind]);
    return scenery;
}

void scenery_free(Scenery *scenery) {
    for (int kind = 0; scenery && kind < SCENERY_KIND_COUNT; kind++) {
        g_free(scenery->layers[kind].first_part);
        g_free(scenery->layers[kind].first_coordinate);
        g_free(scenery->layers[kind].at);
    }
    g_free(scenery);
}
