// The zones on a page. A PNG takes their colours from the shader and an SVG from the polygons; all else is
// drawn alike.
#include "render/zones/picture.h"

#include "base/report.h"
#include "gtfs/columns.h"
#include "render/geometry/bounds.h"
#include "render/page/marks.h"
#include "render/page/page.h"
#include "render/page/png.h"
#include "render/zones/landmarks.h"
#include "render/zones/shade.h"
#include "render/zones/tags.h"
#include "render/zones/tints.h"
#include "table/phrases.h"

#include <cairo-svg.h>

enum { GROUND_RGB = 0xf7f8f9, MOST_DOTS = 20000 };

typedef struct {
    const Zones *zones;
    const Areas *areas;
    const Prices *prices;
    const Tints *tints;
    const BynineOptions *options;
    View view;
    cairo_t *cairo;
    BynineReport *report;
} Picture;

// The agency, if all the zones are those of one.
static char *title_of(const Zones *zones, const Prices *prices) {
    const Feed *feed = zones->zones[0].feed;
    const Columns *columns = feed_columns(feed);
    bool one = feed == zones->zones[zones->count - 1].feed && columns->agencies.count == 1 &&
               columns->agencies.at[0];
    g_autofree char *agency = phrase_name(one ? feed_text(feed, columns->agencies.at[0]) : "");
    if (!prices)
        return one ? g_strconcat(agency, " fare zones", NULL) : g_strdup("Fare zones");
    g_autofree char *place = phrase_name(prices->place->name);
    return one ? g_strconcat(agency, " fares from ", place, NULL) : g_strconcat("Fares from ", place, NULL);
}

static Page *lay_out(const Picture *picture) {
    const Zones *zones = picture->zones;
    g_autofree char *title = title_of(zones, picture->prices);
    g_autofree char *subtitle =
        picture->prices
            ? g_strdup_printf("Each zone with its lowest fare in %s. The key shows how far each fare goes.",
                              picture->prices->currency)
            : g_strdup("Colours only tell neighbouring zones apart.");
    g_autofree char *credit = phrase_credit(zones->network, picture->options);
    g_autofree char *caption =
        g_strdup_printf("Stops%s (GTFS): %s. Borders are inferred: each place is in the zone of its nearest "
                        "stop, up to %g km away.%s",
                        picture->prices ? " and fares" : "", credit, zones->reach_m / 1000,
                        picture->prices ? " Distances are straight lines." : "");
    return page_new(&(PageContent){title, subtitle, caption, picture->tints->key}, picture->options);
}

static View frame_zones(const Picture *picture, const Page *page) {
    Box box = picture->options->box;
    if (box.given)
        return view_of_box(box, picture->zones->centre_lon, page->map.width, page->map.height);
    return bounds_view(bounds_of_box(picture->areas->bounds), page->map.width, page->map.height);
}

static void trace_zone(const Picture *picture, uint32_t zone) {
    geos_trace(picture->areas->geos, picture->areas->of_zone[zone], &picture->view, picture->cairo);
}

static void fill_from_polygons(const Picture *picture) {
    for (uint32_t zone = 0; zone < picture->zones->count; zone++) {
        trace_zone(picture, zone);
        set_colour(picture->cairo, picture->tints->of_zone[zone], 1);
        cairo_fill(picture->cairo);
    }
}

static bool fill_from_shader(const Picture *picture) {
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, picture->view.width, picture->view.height);
    // If there was no memory for it, painting it leaves that error for the page's check.
    bool shaded = cairo_surface_status(image) != CAIRO_STATUS_SUCCESS ||
                  shade_zones(picture->zones, picture->tints->of_zone, &picture->view, picture->options,
                              image, picture->report);
    cairo_set_source_surface(picture->cairo, image, 0, 0);
    cairo_surface_destroy(image);
    if (picture->areas->clip) {
        geos_trace(picture->areas->geos, picture->areas->clip, &picture->view, picture->cairo);
        cairo_fill(picture->cairo);
    } else {
        cairo_paint(picture->cairo);
    }
    return shaded;
}

static void draw_borders(const Picture *picture, double scale) {
    set_colour(picture->cairo, colour_from_hex(FAINT_INK_RGB), 1);
    cairo_set_line_width(picture->cairo, scale);
    cairo_set_line_join(picture->cairo, CAIRO_LINE_JOIN_BEVEL);
    for (uint32_t zone = 0; zone < picture->zones->count; zone++) {
        trace_zone(picture, zone);
        cairo_stroke(picture->cairo);
    }
}

// They get finer as they get more, and are left out when they would hide the colours.
static void draw_stops(const Picture *picture, double scale) {
    const View *view = &picture->view;
    g_autoptr(GArray) dots = g_array_new(FALSE, FALSE, sizeof(Point));
    for (uint32_t site = 0; site < picture->zones->site_count; site++) {
        Point at = view_point(view, picture->zones->site_at[site]);
        if (view_shows(view, at))
            g_array_append_val(dots, at);
    }
    if (dots->len > MOST_DOTS)
        return;
    cairo_t *cairo = picture->cairo;
    cairo_save(cairo);
    if (picture->areas->clip) {
        geos_trace(picture->areas->geos, picture->areas->clip, view, cairo);
        cairo_clip(cairo);
    }
    for (guint i = 0; i < dots->len; i++) {
        cairo_move_to(cairo, g_array_index(dots, Point, i).x, g_array_index(dots, Point, i).y);
        cairo_rel_line_to(cairo, 0, 0);
    }
    set_colour(cairo, colour_from_hex(INK_RGB), 0.45);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cairo, scale * CLAMP(18 / pow(dots->len + 1, 0.25), 2, 7));
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void draw_marks(const Picture *picture, Typesetter *typesetter) {
    const View *view = &picture->view;
    g_auto(Labels) labels = labels_start(typesetter, view);
    labels_avoid(&labels, mark_scale_bar(picture->cairo, view, typesetter));
    if (picture->prices) {
        const Place *place = picture->prices->place;
        mark_place(picture->cairo, view, place, typesetter->scale);
        int radius = (int)ceil(PLACE_RADIUS * typesetter->scale);
        for (uint32_t i = 0; i < place->count; i++) {
            Point at = view_point(view, place->at[i]);
            if (at.x > -radius && at.y > -radius && at.x < view->width + radius &&
                at.y < view->height + radius)
                labels_avoid(&labels,
                             (Rectangle){(int)at.x - radius, (int)at.y - radius, 2 * radius, 2 * radius});
        }
    }
    TagCount count =
        tags_draw(picture->zones, picture->areas, picture->prices, view, &labels, picture->cairo);
    landmarks_draw(picture->zones, picture->areas, view, &labels, picture->cairo);
    if (count.untagged)
        report_note(picture->report, "unlabelled-zones",
                    "no room for the labels of %u of the zones' %u parts; look closer with --bbox",
                    count.untagged, count.parts);
    if (!count.parts)
        report_warn(picture->report, "no-zone-in-view",
                    "no zone is inside --bbox; check that longitude comes before latitude");
}

static bool draw_page(const Picture *picture, Page *page, BynineFormat format) {
    cairo_t *cairo = picture->cairo;
    page_draw(page, cairo);
    cairo_translate(cairo, page->map.x, page->map.y);
    cairo_rectangle(cairo, 0, 0, page->map.width, page->map.height);
    cairo_clip(cairo);
    if (!page->bare) {
        set_colour(cairo, colour_from_hex(GROUND_RGB), 1);
        cairo_paint(cairo);
    }
    if (format == BYNINE_SVG)
        fill_from_polygons(picture);
    else if (!fill_from_shader(picture))
        return false;
    if (!page->bare) {
        draw_stops(picture, page->typesetter.scale);
        draw_borders(picture, page->typesetter.scale);
        draw_marks(picture, &page->typesetter);
    }
    return page_check(page, cairo, picture->report);
}

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned count) {
    (void)fwrite(bytes, 1, count, stream); // the stream keeps its error
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *start_svg(ImageSize size, FILE *stream) {
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(write_bytes, stream, size.width, size.height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return surface;
}

bool picture_write_zones(const Zones *zones, const Areas *areas, const Prices *prices,
                         const BynineOptions *options, BynineFormat format, FILE *stream,
                         BynineReport *report) {
    g_autoptr(Tints) tints =
        prices ? tints_by_price(zones, prices) : tints_by_neighbours(zones, areas->neighbours);
    Picture picture = {zones, areas, prices, tints, options, .report = report};
    g_autoptr(Page) page = lay_out(&picture);
    picture.view = frame_zones(&picture, page);
    page_note_edges(page, &picture.view, report);
    cairo_surface_t *surface =
        format == BYNINE_SVG ? start_svg(options->size, stream) : page_image_new(page, &picture.view);
    picture.cairo = cairo_create(surface);
    bool drawn =
        draw_page(&picture, page, format) && (format == BYNINE_SVG || write_png(surface, stream, report));
    cairo_destroy(picture.cairo);
    cairo_surface_destroy(surface); // which writes an SVG
    return drawn && report_written(report, stream);
}
