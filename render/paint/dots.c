#include "render/paint/dots.h"

GArray *dots_new(const Surface *surface, const View *view, const Bands *bands, const Grades *grades,
                 const Ground *ground, bool with_unreached) {
    g_autofree int *stop_bands = g_new(int, surface->anchor_count);
    g_autoptr(Reader) reader = reader_new(surface);
    for (uint32_t i = surface->place->count; i < surface->anchor_count; i++) {
        Reading reading = reader_read_anchor(reader, i);
        stop_bands[i] =
            bands_find(bands, grades ? grades_paint(grades, reading) : reading.first) ?: bands->count + 1;
    }
    GArray *dots = segments_new();
    for (int band = bands->count + with_unreached; band >= 1; band--) {
        Colour colour = band > bands->count ? colour_from_hex(UNREACHED_RGB) : bands->colours[band];
        for (uint32_t i = surface->place->count; i < surface->anchor_count; i++) {
            if (stop_bands[i] != band)
                continue;
            Point at = view_point(view, surface->anchors[i].at);
            if (view_shows(view, at) && !ground_is_outside(ground, (int)at.x, (int)at.y))
                segments_add(dots, view, at, at, colour);
        }
    }
    return dots;
}
