#include "render/page/change.h"

#include <math.h>

enum { USUAL_BREAKS = 3 };
enum { ONLY_AFTER_RGB = 0x1c1a5e, ONLY_BEFORE_RGB = 0x4d0f1c, NO_CHANGE_RGB = 0xfbf5d5 };

// ..., 0.5, 1, 2, 5, 10, ... where index 0 is 1.
static double round_number(int index) {
    static const double leads[] = {1, 2, 5};
    int decade = (int)floor(index / 3.);
    return leads[index - 3 * decade] * pow(10, decade);
}

void change_choose_breaks(ChangeScale *scale, const Breaks *given, double least_break, double largest) {
    scale->break_count = given->count;
    for (int i = 0; i < given->count; i++)
        scale->breaks[i] = given->minutes[i];
    if (given->count || !(largest > least_break) || isinf(largest))
        return;
    int last = 3 * (int)ceil(log10(largest));
    while (round_number(last) >= largest)
        last--;
    for (int index = last - USUAL_BREAKS + 1; index <= last; index++)
        if (round_number(index) >= least_break)
            scale->breaks[scale->break_count++] = round_number(index);
}

static int unchanged_class(const ChangeScale *scale) {
    return scale->break_count + 2;
}

int change_class_count(const ChangeScale *scale) {
    return 2 * unchanged_class(scale) + 2;
}

int change_class(const ChangeScale *scale, double before, double after) {
    int middle = unchanged_class(scale);
    if (isnan(before) || isnan(after))
        return !isnan(after) ? 0 : isnan(before) ? 2 * middle + 1 : 2 * middle;
    double size = fabs(after - before);
    if (size == 0 || size < scale->negligible)
        return middle;
    int steps = 1;
    while (steps <= scale->break_count && size > scale->breaks[steps - 1])
        steps++;
    return (after > before) == scale->more_is_better ? middle - steps : middle + steps;
}

Colour change_colour(const ChangeScale *scale, int index) {
    int middle = unchanged_class(scale), steps = abs(index - middle);
    if (steps == 0)
        return colour_from_hex(NO_CHANGE_RGB);
    if (steps >= middle)
        return colour_from_hex(index == 0        ? ONLY_AFTER_RGB
                               : steps == middle ? ONLY_BEFORE_RGB
                                                 : UNREACHED_RGB);
    double share = scale->break_count ? (steps - 1.) / scale->break_count : 0.5;
    double lightness = 0.86 - 0.36 * share;
    return index < middle ? colour_from_oklch(lightness, 0.06 + 0.08 * share, 225 + 28 * share)
                          : colour_from_oklch(lightness, 0.095 + 0.065 * share, 72 - 36 * share);
}

static char *spell_sizes(const ChangeScale *scale, int steps) {
    double from = steps == 1 ? scale->negligible : scale->breaks[steps - 2];
    if (steps > scale->break_count)
        return from == 0 ? g_strdup("any")
                         : g_strdup_printf(steps == 1 ? "%.10g or more" : "over %.10g", from);
    double to = scale->breaks[steps - 1];
    return from == 0 || from >= to ? g_strdup_printf("up to %.10g", to)
                                   : g_strdup_printf("%.10g to %.10g", from, to);
}

Key change_key(const ChangeScale *scale, ChangeWords words, Swatch *swatches, GStringChunk *texts) {
    int middle = unchanged_class(scale), count = change_class_count(scale);
    for (int index = 0; index < count; index++)
        swatches[index] = (Swatch){.colour = change_colour(scale, index)};
    for (int steps = 1; steps < middle; steps++) {
        g_autofree char *sizes = spell_sizes(scale, steps);
        swatches[middle - steps].label = swatches[middle + steps].label = g_string_chunk_insert(texts, sizes);
        swatches[middle - steps].detail = words.better;
        swatches[middle + steps].detail = words.worse;
    }
    swatches[middle].label = "no change";
    swatches[0].label = swatches[count - 2].label = swatches[count - 1].label = "reached";
    swatches[0].detail = "only after";
    swatches[count - 2].detail = "only before";
    swatches[count - 1].detail = "by neither";
    return words.all_reached ? (Key){.kind = KEY_CLASSES, .count = count - 3, .swatches = swatches + 1}
                             : (Key){KEY_CLASSES, count - 1, swatches, .other = swatches[count - 1]};
}
