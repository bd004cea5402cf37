// Draws a picture of any size on the device, a tile at a time, and reads it back.
#pragma once

#include "gl/gl.h"
#include "render/geometry/view.h"

// A texture may be this much larger than a tile on every side.
enum { TILE_APRON = 1 };

typedef struct {
    GLuint framebuffer, texture;
} Target;

// These GL objects last until the context is closed.
Target target_new(const Gl *gl, GLenum format, int width, int height);

typedef struct {
    const Gl *gl;
    int width, height;           // of the picture
    int tile_width, tile_height; // at most
    Target target;               // RGBA8
} Tiles;

Tiles tiles_start(const Gl *gl, int width, int height);

// Fills the viewport of the target, both of which are set. Row 0 of gl_FragCoord is the tile's top row. Its
// progress is that of the tile.
typedef bool TileFunction(void *context, Rectangle tile, BynineReport *report);

// Each pixel is a native-endian 0xAARRGGBB, as in Cairo. Rows are `stride` pixels apart.
bool tiles_draw(const Tiles *tiles, TileFunction *draw, void *context, uint32_t *pixels, size_t stride,
                BynineReport *report);
