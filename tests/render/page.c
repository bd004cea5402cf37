#include "render/page/page.h"

#include "render/page/labels.h"
#include "support/support.h"

#define RED ((Colour){1, 0, 0})

static const char caption[] =
    "Timetables (GTFS): ttc. Walking 4 km/h on straight lines times 1.3, up to 2000 m "
    "at each end, up to 500 m at changes; 60 s slack at changes";

static Key make_key(KeyKind kind, int count, Swatch *swatches) {
    for (int i = 0; i < count; i++)
        swatches[i] = (Swatch){RED, "08:15", "105"};
    return (Key){kind, count, swatches, {RED, "Leave by", "Minutes"}, {RED, "not", "reached"}};
}

static void expect_laid_out(const PageContent *content, const BynineOptions *options) {
    g_autoptr(Page) page = page_new(content, options);
    ImageSize size = options->size;
    int head = page->margin + text_height(page->title) + text_height(page->subtitle);
    int foot = page->legend.height + text_height(page->caption) + page->margin;
    cr_expect(head <= page->map.y && page->map.y + page->map.height + foot <= size.height,
              "parts overlap at %dx%d", size.width, size.height);
    cr_expect_leq(text_width(page->title), page->map.width);
    cr_expect_leq(text_width(page->caption), page->map.width);
}

Test(page, any_title_fits_any_size) {
    Swatch swatches[MAX_BREAKS + 1];
    PageContent content = {"", "When to leave, by public transport and on foot, Wednesday 8 July 2026",
                           caption, make_key(KEY_STEPS, MAX_BREAKS + 1, swatches)};
    g_autofree char *endless = g_strnfill(2000, 'W');
    const char *titles[] = {"", "Toronto by nine", endless, "<b>&amp;\n%s", "זמן נסיעה לתחנה המרכזית"};
    const char *sizes[] = {"200x200", "201x301",   "200x3000",   "3000x200",
                           "641x479", "2000x1500", "16384x16384"};
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++)
        for (size_t title = 0; title < G_N_ELEMENTS(titles); title++) {
            g_autoptr(BynineOptions) options =
                test_options("--size %s --title '%s'", sizes[size], titles[title]);
            expect_laid_out(&content, options);
        }
}

Test(page, a_legend_stays_within_its_measured_box) {
    Typesetter typesetter = typesetter_start(0.5);
    Swatch swatches[MAX_BREAKS + 1];
    for (KeyKind kind = KEY_CLASSES; kind <= KEY_RAMP; kind++)
        for (int count = 2; count <= MAX_BREAKS + 1; count += 23)
            for (int width = 190; width < 2000; width *= 3) {
                Key key = make_key(kind, count, swatches);
                Legend legend = legend_lay_out(&typesetter, &key, width);
                cairo_surface_t *record = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
                cairo_t *cairo = cairo_create(record);
                legend_draw(&legend, cairo, 0, 0);
                double x, y, ink_width, ink_height;
                cairo_recording_surface_ink_extents(record, &x, &y, &ink_width, &ink_height);
                cr_expect(x >= -1 && y >= 0 && x + ink_width <= width + 1 &&
                          y + ink_height <= legend.height + 1);
                cr_expect_gt(ink_width, width / 2.);
                cairo_destroy(cairo);
                cairo_surface_destroy(record);
                legend_clear(&legend);
            }
    typesetter_clear(&typesetter);
}

Test(page, labels_keep_off_each_other_and_the_edges) {
    Typesetter typesetter = typesetter_start(1);
    g_auto(Labels) labels = labels_start(&typesetter, &(View){.width = 400, .height = 100});
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 100);
    cairo_t *cairo = cairo_create(image);
    TextStyle style = {20, false, INK_RGB};
    cr_expect(labels_draw_centred(&labels, cairo, "Union", style, (Point){100, 50}));
    cr_expect_not(labels_draw_centred(&labels, cairo, "King", style, (Point){130, 60}));
    cr_expect_not(labels_draw_centred(&labels, cairo, "Kennedy", style, (Point){390, 50}));
    cr_assert(labels_draw_beside(&labels, cairo, "Kennedy", style, (Point){390, 50}, 5));
    Rectangle last = g_array_index(labels.taken, Rectangle, 1);
    cr_expect_leq(last.x + last.width, 385);
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
    typesetter_clear(&typesetter);
}
