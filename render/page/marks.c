#include "render/page/marks.h"

// Ring by ring, so that the marks of coordinates close together merge into one.
void mark_place(cairo_t *cairo, const View *view, const Place *place, double scale) {
    static const struct {
        double radius;
        uint32_t rgb;
    } rings[] = {{PLACE_RADIUS, INK_RGB}, {7.5, WHITE_RGB}};
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_WINDING);
    for (size_t ring = 0; ring < G_N_ELEMENTS(rings); ring++) {
        for (uint32_t i = 0; i < place->count; i++) {
            Point at = view_point(view, place->at[i]);
            cairo_new_sub_path(cairo);
            cairo_arc(cairo, at.x, at.y, rings[ring].radius * scale, 0, 2 * G_PI);
        }
        set_colour(cairo, colour_from_hex(rings[ring].rgb), 1);
        cairo_fill(cairo);
    }
}

// The longest of 1, 2 or 5 times a power of ten that is at most `metres`.
static double round_length_m(double metres) {
    double power = pow(10, floor(log10(metres)));
    return power * (metres >= 5 * power ? 5 : metres >= 2 * power ? 2 : 1);
}

// True to scale across the middle of the view.
Rectangle mark_scale_bar(cairo_t *cairo, const View *view, Typesetter *typesetter) {
    double pixel_m = view_pixel_m(view, view->height / 2.), scale = typesetter->scale;
    double metres = round_length_m(fmin(view->width / 4., 300 * scale) * pixel_m);
    g_autofree char *words =
        metres < 1000 ? g_strdup_printf("%g m", metres) : g_strdup_printf("%.0f km", metres / 1000);
    g_autoptr(PangoLayout) label = text_new(typesetter, words, (TextStyle){20, false, INK_RGB});
    double padding = round(10 * scale), length = metres / pixel_m, thickness = round(4 * scale);
    double width = ceil(length) + text_width(label) + 3 * padding, height = text_height(label) + padding;
    double left = view->width - width - padding, top = view->height - height - padding;
    set_colour(cairo, colour_from_hex(WHITE_RGB), 0.85);
    cairo_rectangle(cairo, left, top, width, height);
    cairo_fill(cairo);
    set_colour(cairo, colour_from_hex(INK_RGB), 1);
    cairo_rectangle(cairo, left + padding, top + round((height - thickness) / 2), length, thickness);
    cairo_fill(cairo);
    text_draw(cairo, label, left + length + 2 * padding, top + padding / 2);
    return (Rectangle){(int)left, (int)top, (int)width, (int)height};
}
