#include "render/page/legend.h"

#include "render/geometry/view.h"

static const TextStyle label_style = {24, false, INK_RGB}, detail_style = {20, false, FAINT_INK_RGB};

typedef struct {
    Rectangle box;
    Colour left, right;
} Patch;

typedef struct {
    PangoLayout *layout;
    double x, y;
} PlacedText;

typedef struct {
    Typesetter *typesetter;
    Legend *legend;
    int swatch_height, gap;
} Setter;

static int measure(const Setter *setter, const Swatch *swatch) {
    g_autoptr(PangoLayout) label = text_new(setter->typesetter, swatch->label ?: "", label_style);
    g_autoptr(PangoLayout) detail = text_new(setter->typesetter, swatch->detail ?: "", detail_style);
    return MAX(text_width(label), text_width(detail));
}

static int measure_widest(const Setter *setter, const Key *key) {
    int widest = 0;
    for (int i = 0; i < key->count; i++)
        widest = MAX(widest, measure(setter, &key->swatches[i]));
    return widest;
}

static void add_patch(const Setter *setter, int from, int to, int top, Colour left, Colour right) {
    Patch patch = {{from, top, to - from, setter->swatch_height}, left, right};
    g_array_append_val(setter->legend->patches, patch);
}

// Under the row of swatches at `top`. Of each line's width, `share` lies to the left of x.
static void add_texts(const Setter *setter, const Swatch *swatch, double x, double share, int top) {
    int y = top + setter->swatch_height + setter->gap;
    PangoLayout *lines[] = {text_new(setter->typesetter, swatch->label ?: "", label_style),
                            text_new(setter->typesetter, swatch->detail ?: "", detail_style)};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); y += text_height(lines[i++])) {
        PlacedText text = {lines[i], x - share * text_width(lines[i]), y};
        g_array_append_val(setter->legend->texts, text);
    }
    setter->legend->height = MAX(setter->legend->height, y);
}

static void add_class(const Setter *setter, const Swatch *swatch, int from, int to, int top) {
    add_patch(setter, from, to, top, swatch->colour, swatch->colour);
    add_texts(setter, swatch, (from + to) / 2., 0.5, top);
}

static void add_classes(const Setter *setter, const Key *key, int width) {
    int count = key->count + (key->other.label != NULL), top = 0;
    int least_width = MAX(measure_widest(setter, key), measure(setter, &key->other)) + 3 * setter->gap;
    int most_columns = MAX(1, width / least_width), rows = (count + most_columns - 1) / most_columns;
    for (int i = 0; i < count; i++) {
        int columns = (count + rows - 1) / rows, column = i % columns;
        if (i && !column)
            top = setter->legend->height + 2 * setter->gap;
        int from = width * column / columns + (i == key->count && column ? 2 * setter->gap : 0);
        add_class(setter, i < key->count ? &key->swatches[i] : &key->other, from,
                  width * (column + 1) / columns, top);
    }
}

static void add_bar(const Setter *setter, const Key *key, int width) {
    int label_width = measure_widest(setter, key) + 3 * setter->gap, steps = key->count - 1;
    int left = label_width / 2, right = width - label_width / 2;
    if (key->other.label) {
        int other_width = measure(setter, &key->other) + 2 * setter->gap;
        add_class(setter, &key->other, width - other_width, width, 0);
        right -= other_width + setter->gap;
    }
    int heading_width = measure(setter, &key->heading) + 3 * setter->gap;
    if (key->heading.label && right - left - heading_width >= 2 * label_width) {
        add_texts(setter, &key->heading, 0, 0, 0);
        left += heading_width;
    }
    int length = MAX(right - left, 1), stride = (label_width * steps + length - 1) / length;
    for (int i = 0; i <= steps; i++) {
        int to = left + length * i / steps;
        if (i > 0)
            add_patch(setter, left + length * (i - 1) / steps, to, 0,
                      key->swatches[i - (key->kind == KEY_RAMP)].colour, key->swatches[i].colour);
        if ((steps - i) % stride != 0)
            continue;
        add_texts(setter, &key->swatches[i], to, 0.5, 0);
        int thickness = MAX(1, setter->gap / 3);
        Colour ink = colour_from_hex(FAINT_INK_RGB);
        Patch tick = {{to - thickness / 2, setter->swatch_height, thickness, setter->gap}, ink, ink};
        g_array_append_val(setter->legend->patches, tick);
    }
}

static void clear_text(void *text) {
    g_object_unref(((PlacedText *)text)->layout);
}

Legend legend_lay_out(Typesetter *typesetter, const Key *key, int width) {
    assert(key->kind == KEY_CLASSES || key->count >= 2);
    Legend legend = {0, g_array_new(FALSE, FALSE, sizeof(Patch)),
                     g_array_new(FALSE, FALSE, sizeof(PlacedText))};
    g_array_set_clear_func(legend.texts, clear_text);
    Setter setter = {typesetter, &legend, (int)lround(22 * typesetter->scale),
                     (int)lround(6 * typesetter->scale)};
    (key->kind == KEY_CLASSES ? add_classes : add_bar)(&setter, key, width);
    return legend;
}

static void draw_patch(const Patch *patch, cairo_t *cairo, int left, int top) {
    Rectangle box = patch->box;
    set_colour(cairo, patch->left, 1);
    if (patch->left.red != patch->right.red || patch->left.green != patch->right.green) {
        cairo_pattern_t *ramp = cairo_pattern_create_linear(left + box.x, 0, left + box.x + box.width, 0);
        cairo_pattern_add_color_stop_rgb(ramp, 0, patch->left.red, patch->left.green, patch->left.blue);
        cairo_pattern_add_color_stop_rgb(ramp, 1, patch->right.red, patch->right.green, patch->right.blue);
        cairo_set_source(cairo, ramp);
        cairo_pattern_destroy(ramp);
    }
    cairo_rectangle(cairo, left + box.x, top + box.y, box.width, box.height);
    cairo_fill(cairo);
}

void legend_draw(const Legend *legend, cairo_t *cairo, int left, int top) {
    for (guint i = 0; i < legend->patches->len; i++)
        draw_patch(&g_array_index(legend->patches, Patch, i), cairo, left, top);
    for (guint i = 0; i < legend->texts->len; i++) {
        const PlacedText *text = &g_array_index(legend->texts, PlacedText, i);
        text_draw(cairo, text->layout, left + text->x, top + text->y);
    }
}

void legend_clear(Legend *legend) {
    g_clear_pointer(&legend->patches, g_array_unref);
    g_clear_pointer(&legend->texts, g_array_unref);
}
