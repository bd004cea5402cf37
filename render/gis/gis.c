#include "render/gis/gis.h"

#include "render/gis/geotiff.h"
#include "render/gis/isochrones.h"
#include "render/map/words.h"
#include "render/pixels/pixels.h"

static int whole_minutes(float seconds, int unreached) {
    return seconds < RASTER_UNREACHED ? (int)ceilf(seconds) / MINUTE : unreached;
}

static void encode_time(const void *seconds, size_t pixel, uint16_t *bands) {
    *bands = whole_minutes(((const float *)seconds)[pixel], BYNINE_UNREACHED);
}

static void encode_part(const void *readings, size_t pixel, uint16_t *bands) {
    *bands = whole_minutes(((const Reading *)readings)[pixel].first, BYNINE_UNREACHED);
}

static void encode_rides(const void *readings, size_t pixel, uint16_t *bands) {
    *bands = whole_minutes(((const Reading *)readings)[pixel].first * MINUTE, BYNINE_UNREACHED);
}

// Of whole minutes, as in tables.
static void encode_difference(const void *readings, size_t pixel, uint16_t *bands) {
    Reading reading = ((const Reading *)readings)[pixel];
    int first = whole_minutes(reading.first, INT16_MIN), second = whole_minutes(reading.second, INT16_MIN);
    bands[0] = (uint16_t)(first == INT16_MIN || second == INT16_MIN ? INT16_MIN : second - first);
    bands[1] = (uint16_t)first;
    bands[2] = (uint16_t)second;
}

static bool write_tiff(const Gis *gis, const Surface *surface, const Reading *readings,
                       const char *description, FILE *stream, BynineReport *report) {
    g_autofree char *lower = g_strdup_printf("travel_time_p%02d", surface->percentile),
                    *higher = g_strdup_printf("travel_time_p%02d", surface->top_percentile);
    Geotiff tiff = {gis->view, description, readings,
                    surface->show == SHOW_RIDES ? encode_rides : encode_part};
    if (surface->before)
        tiff = (Geotiff){gis->view, description, readings, encode_difference, {"change", "before", "after"}};
    else if (surface->show == SHOW_SPREAD)
        tiff = (Geotiff){
            gis->view, description, readings, encode_difference, {"travel_time_spread", lower, higher}};
    return geotiff_write(&tiff, stream, report);
}

static bool write_grades(const Gis *gis, const Surface *surface, const char *description, FILE *stream,
                         BynineReport *report) {
    const View *view = gis->view;
    size_t width = (size_t)view->width, count = width * (size_t)view->height;
    g_autofree Reading *readings = pixels_read(surface, view, report);
    if (!readings)
        return false;
    for (size_t i = 0; gis->ground->masks[MASK_OUTSIDE] && i < count; i++)
        if (ground_is_outside(gis->ground, (int)(i % width), (int)(i / width)))
            readings[i] = NO_READING;
    if (gis->format == BYNINE_TIFF)
        return write_tiff(gis, surface, readings, description, stream, report);
    g_autofree float *seconds = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        seconds[i] = fminf(grades_seconds(gis->grades, readings[i]), RASTER_UNREACHED);
    Isochrones areas = {view, description, seconds, &gis->grades->breaks,
                        surface->show == SHOW_RIDES ? "rides" : "minutes"};
    return isochrones_write(&areas, stream, report);
}

bool gis_write(const Gis *gis, const Surface *surface, FILE *stream, BynineReport *report) {
    g_autofree char *description = words_description(surface, gis->options);
    if (gis->grades)
        return write_grades(gis, surface, description, stream, report);
    const float *seconds = gauge_read(gis->gauge, surface, gis->ground, report);
    if (!seconds)
        return false;
    return gis->format == BYNINE_TIFF
               ? geotiff_write(&(Geotiff){gis->view, description, seconds, encode_time}, stream, report)
               : isochrones_write(&(Isochrones){gis->view, description, seconds, gis->breaks, "minutes"},
                                  stream, report);
}
