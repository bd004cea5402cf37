#include "render/paint/tiles.h"

#include "base/relay.h"
#include "base/report.h"

enum { MAX_TEXTURE_SIDE = 2048 };

Target target_new(const Gl *gl, GLenum format, int width, int height) {
    Target target = {.texture = gl_texture(gl, format, width, height)};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    return target;
}

Tiles tiles_start(const Gl *gl, int width, int height) {
    int side = (int)MIN(gl->limits.texture_side, MAX_TEXTURE_SIDE) - 2 * TILE_APRON;
    Tiles tiles = {gl, width, height, MIN(width, side), MIN(height, side), {0}};
    tiles.target = target_new(gl, GL_RGBA8, tiles.tile_width, tiles.tile_height);
    glDisable(GL_DITHER);
    return tiles;
}

static void read_tile(Rectangle tile, uint32_t *pixels, size_t stride) {
    uint32_t *row = pixels + (size_t)tile.y * stride + tile.x;
    glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)stride);
    glReadPixels(0, 0, tile.width, tile.height, GL_RGBA, GL_UNSIGNED_BYTE, row);
    for (int y = 0; y < tile.height; y++, row += stride)
        for (int x = 0; x < tile.width; x++) {
            uint32_t rgba = GUINT32_FROM_BE(row[x]);
            row[x] = rgba << 24 | rgba >> 8;
        }
}

bool tiles_draw(const Tiles *tiles, TileFunction *draw, void *context, uint32_t *pixels, size_t stride,
                BynineReport *report) {
    int columns = (tiles->width + tiles->tile_width - 1) / tiles->tile_width;
    int count = columns * ((tiles->height + tiles->tile_height - 1) / tiles->tile_height);
    g_auto(Relay) relay;
    relay_init(&relay, count, report);
    for (int i = 0; i < count; relay.part = ++i) {
        int x = i % columns * tiles->tile_width, y = i / columns * tiles->tile_height;
        Rectangle tile = {x, y, MIN(tiles->tile_width, tiles->width - x),
                          MIN(tiles->tile_height, tiles->height - y)};
        glBindFramebuffer(GL_FRAMEBUFFER, tiles->target.framebuffer);
        glViewport(0, 0, tile.width, tile.height);
        if (!draw(context, tile, report))
            return false;
        read_tile(tile, pixels, stride);
        if (!gl_check(tiles->gl, "drawing the map", report) || !report_progress(report, 1))
            return false;
    }
    return true;
}
