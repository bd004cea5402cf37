#include "render/paint/gauge.h"

#include "base/report.h"
#include "render/paint/tiles.h"

#include "bits.frag.h"
#include "colour.vert.h"

struct Gauge {
    View view;
    Tiles tiles;
    GLuint program;
    Raster *raster;
    const Surface *surface;
    union {
        uint32_t bits;
        float seconds;
    } * pixels;
};

Gauge *gauge_new(Gl *gl, const View *view, const Surface *surface, BynineReport *report) {
    g_autoptr(Gauge) gauge = g_new(Gauge, 1);
    *gauge = (Gauge){.view = *view,
                     .tiles = tiles_start(gl, view->width, view->height),
                     .program = gl_draw_program(gl, "bits", (const char *[]){colour_vert, NULL},
                                                (const char *[]){bits_frag, NULL}, report),
                     .pixels = g_try_malloc_n((size_t)view->width * (size_t)view->height, sizeof(float))};
    if (!gauge->pixels)
        report_fail(report, "drawing-failed", "out of memory for %d by %d pixels; try a smaller --size",
                    view->width, view->height);
    else if (gauge->program)
        gauge->raster =
            raster_new(gl, surface, NULL, gauge->tiles.tile_width, gauge->tiles.tile_height, report);
    return gauge->raster ? g_steal_pointer(&gauge) : NULL;
}

void gauge_free(Gauge *gauge) {
    if (!gauge)
        return;
    raster_free(gauge->raster);
    g_free(gauge->pixels);
    g_free(gauge);
}

static bool draw_tile(void *context, Rectangle tile, BynineReport *report) {
    const Gauge *gauge = context;
    View part = view_part(&gauge->view, tile);
    GLuint texture = raster_compute(gauge->raster, gauge->surface, &part, report);
    glUseProgram(gauge->program);
    glBindTexture(GL_TEXTURE_2D, texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return texture != 0;
}

const float *gauge_read(Gauge *gauge, const Surface *surface, const Ground *ground, BynineReport *report) {
    size_t width = (size_t)gauge->view.width;
    gauge->surface = surface;
    if (!tiles_draw(&gauge->tiles, draw_tile, gauge, &gauge->pixels->bits, width, report))
        return NULL;
    for (int y = 0; ground->masks[MASK_OUTSIDE] && y < gauge->view.height; y++)
        for (int x = 0; x < gauge->view.width; x++)
            if (ground_is_outside(ground, x, y))
                gauge->pixels[y * width + x].seconds = RASTER_UNREACHED;
    return &gauge->pixels->seconds;
}
