#include "render/page/type.h"

#include <math.h>

#define SMALLEST_SHARE (2. / 3)
#define SHRINK_STEP 0.95

Typesetter typesetter_start(double scale) {
    g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    // A picture has no subpixel order, and must not depend on the desktop's settings.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
    return (Typesetter){context, scale, false};
}

void typesetter_clear(Typesetter *typesetter) {
    g_clear_object(&typesetter->context);
}

static guint16 channel(uint32_t rgb, int shift) {
    return (guint16)((rgb >> shift & 255) * 257);
}

PangoLayout *text_new(Typesetter *typesetter, const char *text, TextStyle style) {
    PangoLayout *layout = pango_layout_new(typesetter->context);
    g_autoptr(PangoFontDescription) font =
        pango_font_description_from_string(style.bold ? "Sans Bold" : "Sans");
    pango_font_description_set_absolute_size(font, style.size * typesetter->scale * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(
        attributes,
        pango_attr_foreground_new(channel(style.rgb, 16), channel(style.rgb, 8), channel(style.rgb, 0)));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text, -1);
    typesetter->lacks_glyphs |= pango_layout_get_unknown_glyphs_count(layout) > 0;
    return layout;
}

void text_fit(PangoLayout *text, int width, int height) {
    pango_layout_set_width(text, width * PANGO_SCALE);
    pango_layout_set_height(text, height * PANGO_SCALE);
    pango_layout_set_wrap(text, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(text, PANGO_ELLIPSIZE_END);
    g_autoptr(PangoFontDescription) font =
        pango_font_description_copy(pango_layout_get_font_description(text));
    double full_size = pango_font_description_get_size(font), share = SHRINK_STEP;
    while (share >= SMALLEST_SHARE && pango_layout_is_ellipsized(text)) {
        pango_font_description_set_absolute_size(font, full_size * share);
        pango_layout_set_font_description(text, font);
        share *= SHRINK_STEP;
    }
}

int text_width(PangoLayout *text) {
    int width;
    pango_layout_get_pixel_size(text, &width, NULL);
    return width;
}

int text_height(PangoLayout *text) {
    int height;
    pango_layout_get_pixel_size(text, NULL, &height);
    return pango_layout_get_character_count(text) ? height : 0;
}

void text_draw(cairo_t *cairo, PangoLayout *text, double x, double y) {
    cairo_move_to(cairo, round(x), round(y));
    pango_cairo_show_layout(cairo, text);
    cairo_new_path(cairo);
}

void text_draw_haloed(cairo_t *cairo, PangoLayout *text, double x, double y, double halo_width) {
    cairo_save(cairo);
    cairo_move_to(cairo, round(x), round(y));
    pango_cairo_layout_path(cairo, text);
    set_colour(cairo, colour_from_hex(WHITE_RGB), 0.92);
    cairo_set_line_width(cairo, 2 * halo_width);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo);
    cairo_restore(cairo);
    text_draw(cairo, text, x, y);
}

void set_colour(cairo_t *cairo, Colour colour, double opacity) {
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, opacity);
}
