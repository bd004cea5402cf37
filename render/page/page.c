#include "render/page/page.h"

#include "base/report.h"
#include "base/text.h"

// Below this, text could not be read.
#define LEAST_SCALE 0.4

// A lower page gives its texts fewer lines.
enum { LOW_HEIGHT = 300 };

static const TextStyle title_style = {46, true, INK_RGB}, subtitle_style = {26, false, FAINT_INK_RGB},
                       caption_style = {18, false, FAINT_INK_RGB};

static double page_scale(ImageSize size) {
    double by_area = sqrt((double)size.width * size.height / (2000 * 1500));
    return fmax(LEAST_SCALE, fmin(by_area, fmin(size.width / 1600., size.height / 1000.)));
}

// Gives the text up to that many lines of its full size. One that is a little too long is set smaller, rather
// than leave a word or two for a line of their own.
static PangoLayout *paragraph(Page *page, const char *text, TextStyle style, double lines) {
    PangoLayout *layout = text_new(&page->typesetter, text, style);
    bool nearly_fits = text_width(layout) < 1.15 * page->map.width;
    text_fit(layout, page->map.width, (int)(text_height(layout) * (nearly_fits ? 1 : lines)));
    return layout;
}

Page *page_new(const PageContent *content, const BynineOptions *options) {
    ImageSize size = options->size;
    double scale = page_scale(size);
    bool low = size.height < LOW_HEIGHT;
    Page *page = g_new(Page, 1);
    *page = (Page){.size = size,
                   .bare = options->transparent,
                   .typesetter = typesetter_start(scale),
                   .map = {0, 0, size.width, size.height}};
    if (page->bare)
        return page;
    page->margin = (int)lround(fmin(40 * scale, MIN(size.width, size.height) / 36.));
    page->gap = page->margin / 2;
    page->map.x = page->margin;
    page->map.width = size.width - 2 * page->margin;

    g_autofree char *title = options->title ? text_printable(options->title) : g_strdup(content->title);
    page->title = paragraph(page, title, title_style, low ? 1.5 : 2.2);
    page->subtitle = paragraph(page, content->subtitle, subtitle_style, low ? 1.5 : 2.2);
    page->caption = paragraph(page, content->caption, caption_style, low ? 3 : 5);

    page->legend = legend_lay_out(&page->typesetter, &content->key, page->map.width);

    page->title_height = text_height(page->title);
    page->subtitle_height = text_height(page->subtitle);
    int above = page->margin + page->title_height + page->subtitle_height + page->gap;
    page->map.y = MIN(above, size.height / 2); // whatever the fonts, the map lies on the page
    int below = page->gap + page->legend.height + page->gap + text_height(page->caption) + page->margin;
    page->map.height = MAX(size.height / 4, size.height - page->map.y - below);
    return page;
}

void page_free(Page *page) {
    if (!page)
        return;
    g_clear_object(&page->title);
    g_clear_object(&page->subtitle);
    g_clear_object(&page->caption);
    legend_clear(&page->legend);
    typesetter_clear(&page->typesetter);
    g_free(page);
}

void page_reword(Page *page, const char *title, const char *subtitle) {
    g_object_unref(page->title);
    g_object_unref(page->subtitle);
    page->title = text_new(&page->typesetter, title, title_style);
    page->subtitle = text_new(&page->typesetter, subtitle, subtitle_style);
    text_fit(page->title, page->map.width, page->title_height);
    text_fit(page->subtitle, page->map.width, page->subtitle_height);
}

cairo_surface_t *page_image_new(const Page *page, const View *view) {
    return page->bare ? cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view->width, view->height)
                      : cairo_image_surface_create(CAIRO_FORMAT_RGB24, page->size.width, page->size.height);
}

void page_note_edges(const Page *page, const View *view, BynineReport *report) {
    Box box = view_box(view);
    if (page->bare)
        report_note(report, "overlay-bounds",
                    "The overlay is in Web Mercator, from W,S,E,N = %.7f,%.7f,%.7f,%.7f", box.west, box.south,
                    box.east, box.north);
}

void page_draw(const Page *page, cairo_t *cairo) {
    if (page->bare)
        return;
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    text_draw(cairo, page->title, page->margin, page->margin);
    text_draw(cairo, page->subtitle, page->margin, page->margin + page->title_height);
    int legend_top = page->map.y + page->map.height + page->gap;
    legend_draw(&page->legend, cairo, page->margin, legend_top);
    text_draw(cairo, page->caption, page->margin, legend_top + page->legend.height + page->gap);
}

bool page_check(const Page *page, cairo_t *cairo, BynineReport *report) {
    if (page->typesetter.lacks_glyphs)
        report_warn(report, "missing-font",
                    "no font has every character of the map's text; on Debian or Ubuntu: apt install "
                    "fonts-noto-core fonts-noto-cjk");
    return cairo_status(cairo) == CAIRO_STATUS_SUCCESS ||
           report_fail(report, "drawing-failed", "cannot draw %d by %d pixels: %s; try a smaller --size",
                       page->size.width, page->size.height, cairo_status_to_string(cairo_status(cairo)));
}
