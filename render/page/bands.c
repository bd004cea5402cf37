#include "render/page/bands.h"

#include "base/report.h"

enum { USUAL_BANDS = 8, KNOTS = 5 };

// From quick to slow, in Oklch. Lightness changes evenly, so the order survives colour blindness and grey
// print. No palette ends near the pale ground of the unreached.
struct Palette {
    const char *name;
    double first_lightness, last_lightness;
    double chromas[KNOTS], hues_degrees[KNOTS];
    uint32_t foreign_rgb;
};

static const Palette palettes[] = {
    {"sunset", 0.95, 0.30, {0.14, 0.163, 0.165, 0.138, 0.09}, {102, 56, 11, -35, -80}, 0x9cc3c4},
    {"viridis", 0.92, 0.29, {0.18, 0.168, 0.098, 0.098, 0.13}, {102, 144, 192, 264, 316}, 0xdfa9a2},
    {"blues", 0.25, 0.78, {0.09, 0.135, 0.14, 0.12, 0.095}, {268, 260, 250, 240, 225}, 0xecc08a},
    {"greys", 0.22, 0.78, {0}, {0}, 0xecc08a},
};

const Palette *palette_find(const BynineOptions *options, BynineReport *report) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Palette *palette = palettes; palette < palettes + G_N_ELEMENTS(palettes); palette++) {
        if (!options->palette || g_str_equal(options->palette, palette->name))
            return palette;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", palette->name);
    }
    report_usage(report, "bad-option", "--palette needs one of %s, not \"%.100s\"", names->str,
                 options->palette);
    return NULL;
}

static double between_knots(const double *knots, double share) {
    int knot = MIN((int)(share * (KNOTS - 1)), KNOTS - 2);
    return knots[knot] + (knots[knot + 1] - knots[knot]) * (share * (KNOTS - 1) - knot);
}

Colour palette_colour(const Palette *palette, double share) {
    return colour_from_oklch(palette->first_lightness * (1 - share) + palette->last_lightness * share,
                             between_knots(palette->chromas, share),
                             between_knots(palette->hues_degrees, share));
}

Colour palette_foreign_colour(const Palette *palette) {
    return colour_from_hex(palette->foreign_rgb);
}

int bands_longest_minutes(const Surface *surface) {
    double longest = fmax(MINUTE, surface->longest_seconds);
    return (int)fmin(ceil((longest - 1e-3) / MINUTE), surface->max_minutes);
}

Breaks bands_even_breaks(int longest_minutes, int max_minutes) {
    static const int widths[] = {1, 2, 5, 10, 15, 20, 30, 60, 120, MAX_DURATION_MINUTES / USUAL_BANDS};
    const int *width = widths;
    while (*width * USUAL_BANDS < longest_minutes)
        width++;
    Breaks breaks = {.count = MAX(1, (longest_minutes + *width - 1) / *width)};
    for (int i = 0; i < breaks.count; i++)
        breaks.minutes[i] = MIN((i + 1) * *width, max_minutes);
    return breaks;
}

Bands bands_new(const Breaks *breaks, const Palette *palette, bool smooth) {
    Bands bands = {.count = breaks->count, .smooth = smooth};
    for (int i = 0; i <= bands.count; i++) {
        double share = smooth            ? (double)i / bands.count
                       : bands.count > 1 ? MAX(i - 1., 0) / (bands.count - 1)
                                         : 0.25;
        bands.minutes[i] = i ? breaks->minutes[i - 1] : 0;
        bands.colours[i] = palette_colour(palette, share);
    }
    return bands;
}

int bands_find(const Bands *bands, float seconds) {
    for (int band = 1; band <= bands->count; band++)
        if (seconds <= (float)(bands->minutes[band] * MINUTE))
            return band;
    return 0;
}
