#include "render/page/labels.h"

#define HALO_SHARE 0.14 // of the text's size

Labels labels_start(Typesetter *typesetter, const View *view) {
    return (Labels){typesetter, view->width, view->height, g_array_new(FALSE, FALSE, sizeof(Rectangle)),
                    g_array_new(FALSE, FALSE, sizeof(Rectangle))};
}

void labels_clear(Labels *labels) {
    g_clear_pointer(&labels->taken, g_array_unref);
    g_clear_pointer(&labels->shunned, g_array_unref);
}

void labels_avoid(Labels *labels, Rectangle taken) {
    g_array_append_val(labels->taken, taken);
}

void labels_shun(Labels *labels, Rectangle shunned) {
    g_array_append_val(labels->shunned, shunned);
}

static int count_overlaps(const GArray *others, Rectangle box) {
    int count = 0;
    for (guint i = 0; i < others->len; i++) {
        Rectangle other = g_array_index(others, Rectangle, i);
        count += box.x < other.x + other.width && other.x < box.x + box.width &&
                 box.y < other.y + other.height && other.y < box.y + box.height;
    }
    return count;
}

bool labels_leave_free(const Labels *labels, Rectangle box) {
    return count_overlaps(labels->taken, box) == 0;
}

// Each side is a direction from the point: -1, 0 or 1 along each axis.
static bool draw_on_a_side(Labels *labels, cairo_t *cairo, const char *text, TextStyle style, Point at,
                           double radius, const Point *sides, size_t side_count) {
    g_autoptr(PangoLayout) layout = text_new(labels->typesetter, text, style);
    double halo = HALO_SHARE * style.size * labels->typesetter->scale;
    int width = text_width(layout) + (int)ceil(2 * halo), height = text_height(layout), fewest = INT_MAX;
    Rectangle best = {0};
    for (const Point *side = sides; side < sides + side_count; side++) {
        double offset = side->x && side->y ? radius / 2 : radius;
        double left = round(at.x + side->x * (offset + width / 2.) - width / 2.);
        double top = round(at.y + side->y * (offset + height / 2.) - height / 2.);
        if (!(left >= 0 && top >= 0 && left + width <= labels->width && top + height <= labels->height))
            continue;
        Rectangle box = {(int)left, (int)top, width, height};
        int overlaps = labels_leave_free(labels, box) ? count_overlaps(labels->shunned, box) : INT_MAX;
        if (overlaps < fewest) {
            fewest = overlaps;
            best = box;
        }
    }
    if (fewest == INT_MAX)
        return false;
    // Two names side by side would read as one.
    int gap = best.x > at.x || best.x + width < at.x ? height : 0;
    labels_avoid(labels, (Rectangle){best.x - (best.x < at.x ? gap : 0), best.y, width + gap, height});
    text_draw_haloed(cairo, layout, best.x + halo, best.y, halo);
    return true;
}

bool labels_draw_centred(Labels *labels, cairo_t *cairo, const char *text, TextStyle style, Point at) {
    return draw_on_a_side(labels, cairo, text, style, at, 0, &(Point){0, 0}, 1);
}

bool labels_draw_beside(Labels *labels, cairo_t *cairo, const char *text, TextStyle style, Point at,
                        double radius) {
    static const Point sides[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}};
    return draw_on_a_side(labels, cairo, text, style, at, radius, sides, G_N_ELEMENTS(sides));
}
