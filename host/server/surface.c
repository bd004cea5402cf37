// /api/surface: what the page draws. Where every last walk is one straight line at one time, that is a time
// for each stop, around which the page raises cones. Otherwise it is the raster of the page's view.
#include "base/report.h"
#include "render/map/words.h"
#include "render/pixels/pixels.h"
#include "server/endpoints.h"
#include "server/overview.h"

static json_t *take_text(char *text) {
    json_t *json = reply_text(text);
    g_free(text);
    return json;
}

// The bands depend on the limit alone, so that they hold still while the time changes.
static json_t *bands_json(const Surface *surface, const Palette *palette) {
    Breaks breaks = bands_even_breaks(surface->max_minutes, surface->max_minutes);
    Bands bands = bands_new(&breaks, palette, false);
    json_t *list = json_array();
    for (int i = 0; i <= bands.count; i++)
        json_array_append_new(list, json_pack("{si so so}", "minutes", bands.minutes[i], "clock",
                                              take_text(words_clock(surface, bands.minutes[i])), "colour",
                                              overview_colour(bands.colours[i])));
    return list;
}

static json_t *describe(const Surface *surface, const Palette *palette) {
    json_t *at = json_array();
    for (uint32_t i = 0; i < surface->place->count; i++)
        json_array_append_new(at, json_pack("[ff]", surface->place->at[i].lat, surface->place->at[i].lon));
    return json_pack("{s{so so} so so so si sf}", "place", "name", reply_text(surface->place->name), "at", at,
                     "title", take_text(words_title(surface)), "subtitle",
                     take_text(words_subtitle(surface, false)), "bands", bands_json(surface, palette),
                     "limit_seconds", surface_limit_seconds(surface), "seconds_per_m",
                     surface->seconds_per_m);
}

// Without hops, all anchors have one radius and whole seconds.
static json_t *cones_json(const Surface *surface) {
    json_t *seconds = json_array();
    for (uint32_t stop = 0; stop < surface->network->stop_count; stop++)
        json_array_append_new(seconds, json_null());
    for (uint32_t i = 0; i < surface->anchor_count; i++)
        if (surface->anchors[i].stop != NONE)
            json_array_set_new(seconds, surface->anchors[i].stop,
                               json_integer((json_int_t)surface->seconds[i]));
    return json_pack("{sf so}", "radius_m", surface->anchors->radius_m, "seconds", seconds);
}

static bool write_raster(const Query *query, const Surface *surface, json_t *head, FILE *stream) {
    const BynineOptions *options = query->options;
    View view =
        view_of_box(options->box, surface->place->at[0].lon, options->size.width, options->size.height);
    g_autoptr(Pixels) pixels = pixels_read(surface, &view, query->report);
    json_object_set_new(head, "raster",
                        json_pack("{sf sf sf si si}", "west", view.west, "north", view.north, "step",
                                  view.step, "width", view.width, "height", view.height));
    if (!pixels || !reply_write_json(json_incref(head), stream, query->report))
        return false;
    for (size_t i = 0; i < pixels->count; i++)
        pixels->first[i] = MIN(pixels->first[i], UNREACHED_TEXEL);
    (void)fwrite(pixels->first, sizeof(float), pixels->count, stream);
    return true;
}

bool answer_surface(const Query *query, FILE *stream) {
    const BynineOptions *options = query->options;
    const BynineNetwork *network = query->service->network;
    bool has_cones = options->window_minutes <= 1 && options->draw_count <= 1 && !options->osm_path &&
                     options->walk_hop_m == UNSET;
    if (!has_cones && !options->box.given)
        return report_usage(query->report, "missing-option",
                            "with streets, hops, a window or draws the answer is a raster: give its bbox");
    const Palette *palette = palette_find(options, query->report);
    g_autoptr(Surface) surface =
        palette ? surface_new(network, options, SURFACE_EVERYWHERE, query->report) : NULL;
    if (!surface)
        return false;
    json_auto_t *head = describe(surface, palette);
    if (!has_cones)
        return write_raster(query, surface, head, stream);
    json_object_set_new(head, "cones", cones_json(surface));
    return reply_write_json(json_incref(head), stream, query->report);
}
