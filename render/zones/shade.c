#include "render/zones/shade.h"

#include "base/report.h"
#include "render/paint/tiles.h"
#include "render/zones/tints.h"

#include "colour.vert.h"
#include "nearest.frag.h"

enum { BLOCK = 8 }; // nearest.frag has the same, and explains the texels

typedef struct {
    float x, y, cos_lat, rgb;
} Texel;

typedef struct {
    const Zones *zones;
    const Colour *of_zone;
    const View *view;
    GLuint program;
    Texel *texels;
    int stride; // of their rows
    View tile;
} Shader;

static int whole_blocks(int pixels) {
    return (pixels + BLOCK - 1) / BLOCK * BLOCK;
}

static Texel texel_of(const Shader *shader, uint32_t site, Point middle) {
    const View *tile = &shader->tile;
    Point from = {tile->west + middle.x * tile->step, tile->north - middle.y * tile->step};
    Point at = mercator_point(shader->zones->site_at[site], from.x);
    uint32_t rgb = tints_hex(shader->of_zone[shader->zones->site_zone[site]]);
    return (Texel){(float)((at.x - from.x) / tile->step), (float)((from.y - at.y) / tile->step),
                   (float)(1 / cosh(at.y)), (float)rgb};
}

// Sets each hit's distance from the point, and returns the nearest.
static Hit measure_from(const Shader *shader, Point point, Hit *hits, uint32_t count) {
    Position from = geo_position(view_coordinate(&shader->tile, point));
    Hit nearest = {.metres = INFINITY, .id = NONE};
    for (Hit *hit = hits; hit < hits + count; hit++) {
        hit->metres = geo_chord2_to_m(geo_chord2(from, shader->zones->site_position[hit->id]));
        nearest = hit->metres < nearest.metres ? *hit : nearest;
    }
    return nearest;
}

// Where sites outnumber pixels, the nearest to each pixel are list enough.
static void list_block(const Shader *shader, int x, int y, Hit *hits, uint32_t count) {
    for (int i = 0; i < BLOCK * BLOCK && i < (int)count; i++) {
        int column = x + i % BLOCK, row = y + i / BLOCK;
        Hit hit = count > BLOCK * BLOCK ? measure_from(shader, (Point){column + 0.5, row + 0.5}, hits, count)
                                        : hits[i];
        shader->texels[(size_t)row * shader->stride + column] =
            texel_of(shader, hit.id, (Point){x + BLOCK / 2., y + BLOCK / 2.});
    }
}

// Narrows the hits to those that may be nearest somewhere in a square, by moving them to the front.
// NOLINTNEXTLINE(misc-no-recursion): the side halves
static void list_square(const Shader *shader, int x, int y, int side, Hit *hits, uint32_t count) {
    const View *tile = &shader->tile;
    if (x >= tile->width || y >= tile->height || !count)
        return;
    double pixel_m = view_pixel_m(tile, CLAMP(tile->north / tile->step, y, y + side)); // nearest the equator
    double radius_m = (side - 1) * G_SQRT2 / 2 * pixel_m;
    Hit nearest = measure_from(shader, (Point){x + side / 2., y + side / 2.}, hits, count);
    double limit_m = fmin(nearest.metres + radius_m, shader->zones->reach_m + pixel_m) + radius_m;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Hit hit = hits[i];
        if (hit.metres <= limit_m) {
            hits[i] = hits[kept];
            hits[kept++] = hit;
        }
    }
    if (side == BLOCK)
        list_block(shader, x, y, hits, kept);
    for (int i = 0; side > BLOCK && i < 4; i++)
        list_square(shader, x + i % 2 * side / 2, y + i / 2 * side / 2, side / 2, hits, kept);
}

static bool shade_tile(void *context, Rectangle tile, G_GNUC_UNUSED BynineReport *report) {
    Shader *shader = context;
    const Zones *zones = shader->zones;
    int width = whole_blocks(tile.width), height = whole_blocks(tile.height);
    g_autofree Texel *texels = shader->texels = g_new0(Texel, (size_t)width * height);
    shader->stride = width;
    shader->tile = view_part(shader->view, tile);
    for (uint32_t site = 0; site < zones->site_count; site++)
        zones->hits[site].id = site;
    list_square(shader, 0, 0, 1 << g_bit_storage(MAX(width, height) - 1), zones->hits, zones->site_count);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_FLOAT, texels);
    glUniform1f(glGetUniformLocation(shader->program, "north"), (float)shader->tile.north);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool shade_zones(const Zones *zones, const Colour *of_zone, const View *view, const BynineOptions *options,
                 cairo_surface_t *image, BynineReport *report) {
    g_autoptr(Gl) gl = gl_open(options, report);
    GLuint program = gl ? gl_draw_program(gl, "nearest", (const char *[]){colour_vert, NULL},
                                          (const char *[]){nearest_frag, NULL}, report)
                        : 0;
    if (!program)
        return false;
    Tiles tiles = tiles_start(gl, view->width, view->height);
    glBindTexture(GL_TEXTURE_2D, gl_texture(gl, GL_RGBA32F, whole_blocks(tiles.tile_width),
                                            whole_blocks(tiles.tile_height)));
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "pixel_step"), (float)view->step);
    glUniform1f(glGetUniformLocation(program, "reach"),
                (float)(2 * sin(zones->reach_m / EARTH_RADIUS_M / 2) / view->step));
    Shader shader = {.zones = zones, .of_zone = of_zone, .view = view, .program = program};
    cairo_surface_flush(image);
    bool drawn = tiles_draw(&tiles, shade_tile, &shader, (uint32_t *)cairo_image_surface_get_data(image),
                            (size_t)cairo_image_surface_get_stride(image) / sizeof(uint32_t), report);
    cairo_surface_mark_dirty(image);
    return drawn;
}
