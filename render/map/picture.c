#include "render/map/picture.h"

#include "base/text.h"
#include "render/map/words.h"
#include "render/page/marks.h"
#include "render/page/png.h"
#include "render/paint/dots.h"
#include "render/transit/stations.h"

#define LEAST_WALK_PIXELS 12.

// Neither a window nor a felt time has one time on the clock, and a sweep's legend must hold for every frame.
static Key make_key(const Picture *picture, const Surface *surface, Swatch *swatches, GStringChunk *texts) {
    if (picture->grades)
        return grades_key(picture->grades, swatches, texts);
    const Bands *bands = &picture->bands;
    bool by_clock =
        surface->show == SHOW_TIME && surface->window_minutes == 1 && !picture->options->sweep.step_seconds;
    for (int i = 0; i <= bands->count; i++) {
        g_autofree char *clock = words_clock(surface, bands->minutes[i]);
        g_autofree char *minutes = g_strdup_printf("%d", bands->minutes[i]);
        swatches[i] = (Swatch){bands->colours[i], g_string_chunk_insert(texts, by_clock ? clock : minutes),
                               by_clock ? g_string_chunk_insert(texts, minutes) : NULL};
    }
    const char *heading = surface->show == SHOW_FELT ? "Felt minutes"
                          : !by_clock                ? "Minutes"
                          : surface->arriving        ? "Leave by"
                                                     : "Arrive by";
    return (Key){.kind = bands->smooth ? KEY_RAMP : KEY_STEPS,
                 .count = bands->count + 1,
                 .swatches = swatches,
                 .heading = {.label = heading, .detail = by_clock ? "Minutes" : NULL},
                 .other = {colour_from_hex(UNREACHED_RGB), "not reached", NULL}};
}

void picture_lay_out(Picture *picture, const Surface *surface) {
    g_autofree char *title = words_title(surface),
                    *subtitle = words_subtitle(surface, picture->options->title != NULL);
    g_autoptr(GString) explained = g_string_new(subtitle);
    picture->lines = lines_compare(surface);
    lines_explain(&picture->lines, explained);
    g_autofree char *caption = words_caption(surface, picture->options);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    Swatch swatches[MAX_BANDS + 1];
    PageContent content = {title, explained->str, caption, make_key(picture, surface, swatches, texts)};
    picture->page = page_new(&content, picture->options);
}

bool picture_prepare(Picture *picture, Gl *gl, BynineReport *report) {
    Setting setting = {picture->view,       picture->bands, &picture->ground, picture->page->typesetter.scale,
                       picture->page->bare, picture->grades};
    return (picture->painter = painter_new(gl, &setting, report)) != NULL;
}

void picture_clear(Picture *picture) {
    g_free(picture->painter);
    ground_clear(&picture->ground);
    lines_clear(&picture->lines);
    page_free(picture->page);
}

static bool paint_map(const Picture *picture, Scene scene, cairo_surface_t *image, BynineReport *report) {
    Rectangle area = picture->page->map;
    cairo_surface_flush(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image) / sizeof(uint32_t);
    uint32_t *corner = (uint32_t *)cairo_image_surface_get_data(image) + (size_t)area.y * stride + area.x;
    bool painted = painter_paint(picture->painter, scene, corner, stride, report);
    cairo_surface_mark_dirty(image);
    return painted;
}

static void mark_map(const Picture *picture, const Scene *scene, cairo_t *cairo) {
    Page *page = picture->page;
    const View *view = &picture->view;
    const Place *place = scene->surface->place;
    cairo_translate(cairo, page->map.x, page->map.y);
    cairo_rectangle(cairo, 0, 0, view->width, view->height);
    cairo_clip(cairo);
    g_auto(Labels) labels = labels_start(&page->typesetter, view);
    labels_avoid(&labels, mark_scale_bar(cairo, view, &page->typesetter));
    for (uint32_t i = 0; i < place->count; i++)
        if (view_shows(view, view_point(view, place->at[i])))
            labels_avoid(&labels, rectangle_around(view_point(view, place->at[i]),
                                                   PLACE_RADIUS * page->typesetter.scale));
    stations_label(&labels, cairo, scene->routes, view, place, !scene->dots);
    mark_place(cairo, view, place, page->typesetter.scale);
}

// Whether the walks around a stop are so small that its line would hide their colours. A dot is an anchor's,
// so there are none where a stop has several and the quickest need not be on top.
static bool needs_dots(const Picture *picture, const Surface *surface) {
    if (surface->before || (picture->grades && picture->options->walk_hop_m != UNSET))
        return false;
    double pixel_m = view_pixel_m(&picture->view, picture->view.height / 2.);
    return surface->anchors[0].radius_m < LEAST_WALK_PIXELS * picture->page->typesetter.scale * pixel_m;
}

static bool draw(const Picture *picture, const Surface *surface, cairo_t *cairo, BynineReport *report) {
    Page *page = picture->page;
    const View *view = &picture->view;
    g_autoptr(Routes) routes = page->bare ? NULL : routes_new(surface, NULL, view);
    bool with_lines = surface->before && !page->bare;
    g_autoptr(Routes) added = with_lines ? routes_new(surface, picture->lines.added, view) : NULL;
    g_autoptr(Routes) removed = with_lines ? routes_new(surface->before, picture->lines.removed, view) : NULL;
    if (removed)
        g_array_append_vals(routes->halts, removed->halts->data, removed->halts->len);
    bool of_stops = surface->kind == SURFACE_STOPS;
    g_autoptr(GArray) dots = of_stops || (!page->bare && needs_dots(picture, surface))
                                 ? dots_new(surface, view, &picture->bands, picture->grades, &picture->ground,
                                            of_stops && !page->bare)
                                 : NULL;
    Scene scene = {surface, routes, dots, added, removed};
    page_draw(page, cairo);
    if (!page_check(page, cairo, report) || !paint_map(picture, scene, cairo_get_target(cairo), report))
        return false;
    if (!page->bare)
        mark_map(picture, &scene, cairo);
    return page_check(page, cairo, report);
}

bool picture_write(Picture *picture, const Surface *surface, FILE *stream, BynineReport *report) {
    Page *page = picture->page;
    if (picture->options->sweep.step_seconds && !page->bare) {
        const char *own_title = picture->options->title;
        g_autofree char *title = own_title ? text_printable(own_title) : words_title(surface);
        g_autofree char *subtitle = words_subtitle(surface, own_title != NULL);
        page_reword(page, title, subtitle);
    }
    cairo_surface_t *image = page_image_new(page, &picture->view);
    cairo_t *cairo = cairo_create(image);
    bool written = draw(picture, surface, cairo, report) && write_png(image, stream, report);
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
    return written;
}
