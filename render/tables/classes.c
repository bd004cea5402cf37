#include "render/tables/classes.h"

#include "base/literal.h"
#include "base/text.h"
#include "render/tables/quantile.h"

#include <math.h>

enum { MOST_STEPS = 10 };

// Darker than a surface's, to show on the white between the points.
enum { NOTHING_RGB = 0xdadad8 };

typedef struct {
    double least, most;
    GArray *sizes; // of the changes that are not 0
    bool has_gaps; // some point is unreached, or has an amount of nothing
} Range;

static bool is_gap(const Measure *measure, double value) {
    return isnan(value) || (measure->kind == MEASURE_AMOUNT && !measure->before && value == 0);
}

static void widen(Range *range, const Measure *measure, uint32_t point_count) {
    for (const double *value = measure->values; value < measure->values + point_count; value++) {
        if (is_gap(measure, *value)) {
            range->has_gaps = true;
        } else {
            range->least = MIN(range->least, fabs(*value));
            range->most = MAX(range->most, fabs(*value));
            if (measure->before && *value != 0)
                g_array_append_vals(range->sizes, &(double){fabs(*value)}, 1);
        }
    }
}

static double amount_step(double most) {
    static const double leads[] = {1, 2, 2.5, 5, 10};
    double decade = pow(10, floor(log10(fmax(most, 1e-9) / MOST_STEPS)));
    const double *lead = leads;
    while (*lead < 10 && (*lead * decade * MOST_STEPS < most || (*lead == 2.5 && decade == 1)))
        lead++;
    return *lead * decade;
}

// Minutes start at the step below the least, and amounts at 0.
static void choose_even_edges(Classes *classes, MeasureKind kind, Range range) {
    double step = kind == MEASURE_AMOUNT
                      ? fmax(amount_step(range.most), range.least > 0 && range.least < 1 ? 0 : 1)
                      : bands_even_breaks((int)fmin(range.most - range.least, MAX_DURATION_MINUTES), INT_MAX)
                            .minutes[0];
    double first = kind == MEASURE_AMOUNT ? 0 : fmax(0, ceil(range.least / step) - 1);
    classes->count = (int)CLAMP(ceil(range.most / step) - first, 1, MAX_BREAKS);
    for (int i = 0; i <= classes->count; i++)
        classes->edges[i] = (first + i) * step;
}

// One more class takes what lies past the last.
static void take_edges(Classes *classes, const Breaks *given, Range range) {
    for (int i = 0; i < given->count; i++)
        classes->edges[++classes->count] = given->minutes[i];
    if (range.most > classes->edges[classes->count])
        classes->edges[++classes->count] = range.most;
}

static const char *spell_edge(GStringChunk *texts, double edge) {
    g_autoptr(GString) text = g_string_new("");
    literal_append_number(text, edge);
    for (gssize at = (gssize)strspn(text->str, "0123456789") - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_chunk_insert(texts, text->str);
}

char *classes_heading(const char *text) {
    char *heading = text_printable(text);
    *heading = g_ascii_toupper(*heading);
    return heading;
}

// A palette runs from better to worse.
static void make_key(Classes *classes, const Measure *measure, const Palette *palette, bool has_gaps) {
    bool is_amount = measure->kind == MEASURE_AMOUNT;

    for (int i = 0; i <= classes->count; i++) {
        double rank = is_amount ? classes->count - i : i - 1;
        double share = classes->count > 1 ? rank / (classes->count - 1) : 0.25;
        classes->swatches[i] = (Swatch){i ? palette_colour(palette, share) : colour_from_hex(NOTHING_RGB),
                                        spell_edge(classes->texts, classes->edges[i])};
    }
    g_autofree char *heading = classes_heading(measure->unit);
    classes->key = (Key){KEY_STEPS, classes->count + 1, classes->swatches,
                         .heading.label = g_string_chunk_insert(classes->texts, heading)};
    if (has_gaps)
        classes->key.other = (Swatch){classes->swatches[0].colour, is_amount ? "none" : "not reached"};
}

// A few extremes must not leave all else in the first class.
static double usual_largest(GArray *sizes) {
    return quantile_of((double *)sizes->data, sizes->len, 0.98);
}

static void choose_for_change_in_minutes(Classes *classes, const Breaks *given, Range range) {
    change_choose_breaks(&classes->change, given, 1, usual_largest(range.sizes));
    ChangeWords words = {"min quicker", "min slower", !range.has_gaps};
    classes->key = change_key(&classes->change, words, classes->swatches, classes->texts);
}

// Sums change a little nearly everywhere, so the middle class has a width. The key counts large ones in
// thousands.
static void choose_for_change_in_amounts(Classes *classes, const Breaks *given, Range range) {
    ChangeScale *scale = &classes->change;
    scale->more_is_better = true;
    change_choose_breaks(scale, given, 0, usual_largest(range.sizes));
    scale->negligible = scale->breaks[0] / 10;
    bool in_thousands = scale->negligible >= 100;
    ChangeScale shown = *scale;
    for (int i = 0; in_thousands && i < shown.break_count; i++)
        shown.breaks[i] /= 1000;
    shown.negligible = shown.breaks[0] / 10;
    ChangeWords words = {in_thousands ? "thousand more" : "more", in_thousands ? "thousand fewer" : "fewer",
                         !range.has_gaps};
    classes->key = change_key(&shown, words, classes->swatches, classes->texts);
    g_autofree char *under = g_strconcat("under ", spell_edge(classes->texts, scale->negligible), NULL);
    Swatch *middle = &classes->swatches[change_class(scale, 0, 0)];
    if (scale->negligible > 0)
        *middle = (Swatch){middle->colour, g_string_chunk_insert(classes->texts, under), "either way"};
}

Classes *classes_new(const Measure *measures, size_t measure_count, const char *unit, uint32_t point_count,
                     const Palette *palette, const Breaks *given) {
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
    Range range = {INFINITY, 0, sizes};
    for (size_t i = 0; i < measure_count; i++)
        if (g_str_equal(measures[i].unit, unit))
            widen(&range, &measures[i], point_count);
    Measure sample = *measures;
    sample.unit = (char *)unit;
    Classes *classes = g_new0(Classes, 1);
    classes->texts = g_string_chunk_new(256);
    if (sample.before) {
        (sample.kind == MEASURE_AMOUNT ? choose_for_change_in_amounts
                                       : choose_for_change_in_minutes)(classes, given, range);
        return classes;
    }
    range.least = fmin(range.least, range.most);
    if (given->count)
        take_edges(classes, given, range);
    else
        choose_even_edges(classes, sample.kind, range);
    make_key(classes, &sample, palette, range.has_gaps);
    return classes;
}

void classes_free(Classes *classes) {
    g_string_chunk_free(classes->texts);
    g_free(classes);
}

static int class_of(const Classes *classes, const Measure *measure, uint32_t point) {
    if (measure->before)
        return change_class(&classes->change, measure->before[point], measure->after[point]);
    if (is_gap(measure, measure->values[point]))
        return 0;
    int index = 1;
    while (index < classes->count && measure->values[point] > classes->edges[index])
        index++;
    return index;
}

static uint32_t opaque(Colour colour) {
    return 0xffU << 24 | (uint32_t)lroundf(colour.red * 255) << 16 |
           (uint32_t)lroundf(colour.green * 255) << 8 | (uint32_t)lroundf(colour.blue * 255);
}

uint32_t *classes_colour_points(const Classes *classes, const Measure *measure, uint32_t point_count,
                                bool bare) {
    int nothing = measure->before ? change_class(&classes->change, NAN, NAN) : 0;
    uint32_t *colours = g_new(uint32_t, point_count);
    for (uint32_t point = 0; point < point_count; point++) {
        int index = class_of(classes, measure, point);
        colours[point] = bare && index == nothing ? 0 : opaque(classes->swatches[index].colour);
    }
    return colours;
}
