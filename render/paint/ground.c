#include "render/paint/ground.h"

#include "base/groups.h"
#include "base/report.h"
#include "scenery/scenery.h"

// Shorter steps of a street are joined to the next.
#define LEAST_STEP_PIXELS 2.5

// Lesser ways fade as a pixel grows to `hidden_pixel_m`, where they would only be a haze.
static const struct {
    float strength;
    double hidden_pixel_m;
} ways[SCENERY_KIND_COUNT] = {[SCENERY_PATH] = {0.45F, 8},
                              [SCENERY_STREET] = {0.75F, 50},
                              [SCENERY_MAIN_ROAD] = {0.9F, 250},
                              [SCENERY_MOTORWAY] = {1, 4000}};

void ground_clear(Ground *ground) {
    for (int mask = 0; mask < MASK_COUNT; mask++)
        g_clear_pointer(&ground->masks[mask], cairo_surface_destroy);
    g_clear_pointer(&ground->streets, g_array_unref);
    g_clear_pointer(&ground->roads, g_array_unref);
}

static cairo_t *start_mask(Ground *ground, Mask mask, const View *view) {
    ground->masks[mask] = cairo_image_surface_create(CAIRO_FORMAT_A8, view->width, view->height);
    return cairo_create(ground->masks[mask]);
}

static bool finish_mask(cairo_t *cairo, BynineReport *report) {
    cairo_status_t status = cairo_status(cairo);
    cairo_surface_flush(cairo_get_target(cairo));
    cairo_destroy(cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           report_fail(report, "drawing-failed", "cannot draw the map's ground: %s; try a smaller --size",
                       cairo_status_to_string(status));
}

bool ground_add_clip(Ground *ground, const View *view, Geos *geos, const GEOSGeometry *clip, bool sharp,
                     BynineReport *report) {
    cairo_t *cairo = start_mask(ground, MASK_OUTSIDE, view);
    cairo_paint(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_set_antialias(cairo, sharp ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
    geos_trace(geos, clip, view, cairo);
    cairo_fill(cairo);
    return finish_mask(cairo, report);
}

static void trace_shape(const SceneryLayer *layer, uint32_t shape, const View *view, cairo_t *cairo) {
    for (uint32_t part = layer->first_part[shape]; part < layer->first_part[shape + 1]; part++) {
        cairo_new_sub_path(cairo);
        FOR_GROUP (at, layer->at, layer->first_coordinate, part) {
            Point point = view_point_for_cairo(view, *at);
            cairo_line_to(cairo, point.x, point.y);
        }
    }
}

static void draw_layer(const SceneryLayer *layer, const View *view, cairo_t *cairo, void (*draw)(cairo_t *)) {
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    for (uint32_t shape = 0; shape < layer->shape_count; shape++) {
        trace_shape(layer, shape, view, cairo);
        draw(cairo);
    }
}

static void add_ways(GArray *segments, const SceneryLayer *layer, const View *view, float strength) {
    for (uint32_t shape = 0; shape < layer->shape_count; shape++) {
        uint32_t part = layer->first_part[shape], end = layer->first_coordinate[part + 1];
        Point from = view_point(view, layer->at[layer->first_coordinate[part]]);
        for (uint32_t i = layer->first_coordinate[part] + 1; i < end; i++) {
            Point to = view_point(view, layer->at[i]);
            if (i + 1 < end && hypot(to.x - from.x, to.y - from.y) < LEAST_STEP_PIXELS)
                continue;
            segments_add(segments, view, from, to, (Colour){strength, 0, 0});
            from = to;
        }
    }
}

bool ground_add_scenery(Ground *ground, const View *view, double scale, const BynineOptions *options,
                        BynineReport *report) {
    const double river_width_m = 12;
    g_autoptr(Scenery) scenery = scenery_read(options, view_box(view), report);
    if (!scenery)
        return false;
    double pixel_m = view_pixel_m(view, view->height / 2.);
    ground->streets = segments_new();
    ground->roads = segments_new();
    for (int kind = SCENERY_PATH; kind < SCENERY_KIND_COUNT; kind++) {
        double shown = fmin(1, 2 - 2 * pixel_m * scale / ways[kind].hidden_pixel_m);
        if (shown > 0)
            add_ways(kind < SCENERY_MAIN_ROAD ? ground->streets : ground->roads, &scenery->layers[kind], view,
                     ways[kind].strength * (float)shown);
    }
    cairo_t *parks = start_mask(ground, MASK_PARKS, view);
    draw_layer(&scenery->layers[SCENERY_PARK], view, parks, cairo_fill);
    if (!finish_mask(parks, report))
        return false;
    cairo_t *water = start_mask(ground, MASK_WATER, view);
    draw_layer(&scenery->layers[SCENERY_WATER], view, water, cairo_fill);
    cairo_set_line_width(water, fmin(river_width_m / pixel_m, 4 * scale));
    draw_layer(&scenery->layers[SCENERY_RIVER], view, water, cairo_stroke);
    return finish_mask(water, report);
}
