#include "render/pixels/grades.h"

static_assert((int)MAX_CHANGE_CLASSES <= MAX_BANDS + 1, "each class of a change but the unreached is a band");

// The same for every map, so that two can be laid side by side.
static Breaks usual_breaks(const Surface *surface) {
    if (surface->before)
        return (Breaks){3, {2, 5, 10}};
    switch (surface->show) {
    case SHOW_RIDES:
        return (Breaks){5, {0, 1, 2, 3, 4}};
    case SHOW_RIDE:
        return (Breaks){7, {5, 10, 20, 30, 45, 60, 90}};
    case SHOW_WALK:
        return (Breaks){6, {5, 10, 15, 20, 30, 45}};
    default:
        return (Breaks){6, {2, 5, 10, 15, 20, 30}};
    }
}

Grades grades_new(const Surface *surface, const Breaks *given, const Palette *palette) {
    Grades grades = {surface->show, surface->before != NULL, surface->draw_count > 0,
                     given->count ? *given : usual_breaks(surface)};
    if (grades.compares) {
        grades.change.negligible = 1;
        change_choose_breaks(&grades.change, &grades.breaks, 0, 0);
        for (; grades.count < change_class_count(&grades.change) - 1; grades.count++)
            grades.colours[grades.count] = change_colour(&grades.change, grades.count);
        return grades;
    }
    for (; grades.count <= grades.breaks.count; grades.count++)
        grades.colours[grades.count] = palette_colour(palette, (double)grades.count / grades.breaks.count);
    if (grades.show == SHOW_SPREAD)
        grades.colours[grades.count++] = palette_foreign_colour(palette);
    return grades;
}

// A difference is rounded, since the floats that it is taken of are not exact, and it often lies on a break.
float grades_seconds(const Grades *grades, Reading reading) {
    if (grades->compares || grades->show == SHOW_SPREAD)
        return isinf(reading.first) ? INFINITY : rintf(reading.second - reading.first);
    return grades->show == SHOW_RIDES ? reading.first * MINUTE : reading.first;
}

int grades_find(const Grades *grades, Reading reading) {
    if (isinf(reading.first) && isinf(reading.second))
        return grades->count;
    float seconds = grades_seconds(grades, reading);
    if (grades->compares)
        return change_class(&grades->change, isinf(reading.first) ? NAN : 0,
                            isinf(reading.second) ? NAN : (double)seconds / MINUTE);
    int below = 0;
    for (int i = 0; i < grades->breaks.count; i++)
        below += seconds > (float)(grades->breaks.minutes[i] * MINUTE);
    return isinf(seconds) ? below + 1 : below;
}

Bands grades_bands(const Grades *grades) {
    Bands bands = {.count = grades->count, .colours = {grades->colours[0]}};
    for (int i = 1; i <= bands.count; i++) {
        bands.minutes[i] = i;
        bands.colours[i] = grades->colours[i - 1];
    }
    return bands;
}

float grades_paint(const Grades *grades, Reading reading) {
    return ((float)grades_find(grades, reading) + 0.5F) * MINUTE;
}

static char *spell_minutes(const Breaks *breaks, int index) {
    const int *to = &breaks->minutes[index];
    return index == 0               ? g_strdup_printf("up to %d", *to)
           : index == breaks->count ? g_strdup_printf("over %d", to[-1])
                                    : g_strdup_printf("%d to %d", to[-1], *to);
}

static char *spell_rides(const Breaks *breaks, int index) {
    int from = index ? breaks->minutes[index - 1] + 1 : 0;
    return index == breaks->count           ? g_strdup_printf("%d or more", from)
           : from == breaks->minutes[index] ? g_strdup_printf("%d", from)
                                            : g_strdup_printf("%d to %d", from, breaks->minutes[index]);
}

Key grades_key(const Grades *grades, Swatch *swatches, GStringChunk *texts) {
    if (grades->compares)
        return change_key(&grades->change, (ChangeWords){"min quicker", "min slower"}, swatches, texts);
    bool of_rides = grades->show == SHOW_RIDES;
    for (int i = 0; i <= grades->breaks.count; i++) {
        g_autofree char *label = (of_rides ? spell_rides : spell_minutes)(&grades->breaks, i);
        const char *unit = !of_rides ? "minutes" : g_str_equal(label, "1") ? "ride" : "rides";
        swatches[i] = (Swatch){grades->colours[i], g_string_chunk_insert(texts, label), unit};
    }
    if (grades->show == SHOW_SPREAD)
        swatches[grades->count - 1] = (Swatch){grades->colours[grades->count - 1], "reached only",
                                               grades->simulates ? "on a good day" : "in a good minute"};
    return (Key){KEY_CLASSES, grades->count, swatches,
                 .other = {colour_from_hex(UNREACHED_RGB), "not reached", NULL}};
}
