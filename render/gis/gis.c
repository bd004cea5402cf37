#include "render/gis/gis.h"

#include "render/gis/geotiff.h"
#include "render/gis/isochrones.h"
#include "render/pixels/pixels.h"

static inline int whole_minutes(float seconds, int unreached) {
    int whole = (int)MIN(seconds, UNREACHED_TEXEL);
    return seconds < INFINITY ? (whole + ((float)whole < seconds)) / MINUTE : unreached;
}

static void encode_minutes(const Pixels *pixels, size_t first, size_t count, uint16_t *row) {
    for (size_t i = 0; i < count; i++)
        row[i] = whole_minutes(pixels->first[first + i], BYNINE_UNREACHED);
}

static void encode_rides(const Pixels *pixels, size_t first, size_t count, uint16_t *row) {
    for (size_t i = 0; i < count; i++)
        row[i] = whole_minutes(pixels->first[first + i] * MINUTE, BYNINE_UNREACHED);
}

// Of whole minutes, as in tables.
static void encode_difference(const Pixels *pixels, size_t first, size_t count, uint16_t *row) {
    for (size_t i = first; i < first + count; i++) {
        int from = whole_minutes(pixels->first[i], INT16_MIN),
            to = whole_minutes(pixels->second[i], INT16_MIN);
        *row++ = (uint16_t)(from == INT16_MIN || to == INT16_MIN ? INT16_MIN : to - from);
        *row++ = (uint16_t)from;
        *row++ = (uint16_t)to;
    }
}

static bool write_tiff(const Gis *gis, const Surface *surface, const Pixels *pixels, FILE *stream,
                       BynineReport *report) {
    g_autofree char *lower = g_strdup_printf("travel_time_p%02d", surface->percentile),
                    *higher = g_strdup_printf("travel_time_p%02d", surface->top_percentile);
    const char *change[] = {"change", "before", "after"}, *spread[] = {"travel_time_spread", lower, higher};
    Geotiff tiff = {gis->view, gis->description, pixels,
                    surface->show == SHOW_RIDES ? encode_rides : encode_minutes};
    if (pixels->second) {
        tiff.encode = encode_difference;
        tiff.names = surface->before ? change : spread;
    }
    return geotiff_write(&tiff, stream, report);
}

static bool write_areas(const Gis *gis, const Surface *surface, Pixels *pixels, FILE *stream,
                        BynineReport *report) {
    for (size_t i = 0; gis->grades && i < pixels->count; i++)
        pixels->first[i] = grades_seconds(gis->grades, pixels_at(pixels, i));
    Isochrones areas = {gis->view, gis->description, pixels->first,
                        gis->grades ? &gis->grades->breaks : gis->breaks,
                        surface->show == SHOW_RIDES ? "rides" : "minutes"};
    return isochrones_write(&areas, stream, report);
}

static void clip(const Gis *gis, Pixels *pixels) {
    size_t i = 0;
    for (int y = 0; y < gis->view->height; y++)
        for (int x = 0; x < gis->view->width; x++, i++)
            if (ground_is_outside(gis->ground, x, y)) {
                pixels->first[i] = INFINITY;
                if (pixels->second)
                    pixels->second[i] = INFINITY;
            }
}

bool gis_write(const Gis *gis, const Surface *surface, FILE *stream, BynineReport *report) {
    g_autoptr(Pixels) pixels = pixels_read(surface, gis->view, report);
    if (!pixels)
        return false;
    if (gis->ground->masks[MASK_OUTSIDE])
        clip(gis, pixels);
    return gis->format == BYNINE_TIFF ? write_tiff(gis, surface, pixels, stream, report)
                                      : write_areas(gis, surface, pixels, stream, report);
}
