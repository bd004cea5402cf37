#include "render/paint/paint.h"

#include "render/paint/tiles.h"
#include "render/pixels/pixels.h"

#include "colour.frag.h"
#include "colour.vert.h"
#include "line.frag.h"
#include "line.vert.h"

enum { RASTER_UNIT, STREETS_UNIT, FIRST_MASK_UNIT };

struct Painter {
    Setting setting;
    Scene scene;
    double line_scale;
    Tiles tiles;
    GLuint raster; // seconds, with an apron
    GLuint colour_program, line_program, line_array;
    Target streets;
    GLuint masks[MASK_COUNT];
};

typedef struct {
    double width; // in pixels at scale 1
    uint32_t rgb; // NONE for the segment's own
} Pen;

static const Pen route_pen = {1.3, WHITE_RGB}, street_pen = {1.3, NONE}, road_pen = {2.4, NONE};
static const Pen tram_casing = {4, INK_RGB}, tram_pen = {2.2, NONE};
static const Pen rail_casing = {6.6, INK_RGB}, rail_pen = {4, NONE};
// On a map of a change, a route's colour could be taken for a class.
static const Pen plain_rail_pen = {2.4, FAINT_INK_RGB};
static const Pen added_casing = {9, WHITE_RGB}, added_pen = {5.5, INK_RGB};
static const Pen removed_casing = {11, INK_RGB}, removed_pen = {7, WHITE_RGB};

// Lines get finer in views wider than a city's, where they would hide what lies around their stops.
static double line_scale(const Setting *setting) {
    const double city_pixel_m = 40, finest = 0.6;
    double pixel_m = view_pixel_m(&setting->view, setting->view.height / 2.) * setting->scale;
    return setting->scale * CLAMP(sqrt(city_pixel_m / pixel_m), finest, 1);
}

static GLuint make_line_array(void) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glVertexBindingDivisor(0, 1);
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, offsetof(Segment, ends));
    glVertexAttribFormat(1, 3, GL_FLOAT, GL_FALSE, offsetof(Segment, colour));
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }
    return array;
}

static void set_rgb(GLuint program, const char *name, uint32_t rgb) {
    Colour colour = colour_from_hex(rgb);
    glUniform3f(glGetUniformLocation(program, name), colour.red, colour.green, colour.blue);
}

static void set_colouring(GLuint program, const Setting *setting) {
    static const char *const masks[MASK_COUNT] = {"outside", "water", "parks"};
    const Bands *bands = &setting->bands;
    float seconds[MAX_BANDS + 1];
    for (int i = 0; i <= bands->count; i++)
        seconds[i] = (float)(bands->minutes[i] * MINUTE);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "band_count"), bands->count);
    glUniform1i(glGetUniformLocation(program, "smooth_bands"), bands->smooth);
    glUniform1fv(glGetUniformLocation(program, "band_seconds"), bands->count + 1, seconds);
    glUniform3fv(glGetUniformLocation(program, "colours"), bands->count + 1, (const float *)bands->colours);
    glUniform1f(glGetUniformLocation(program, "ground_opacity"), setting->transparent ? 0 : 1);
    glUniform1f(glGetUniformLocation(program, "stipple_gap"), (float)fmax(3, round(5 * setting->scale)));
    // Grades change too often for strong lines between them.
    glUniform1f(glGetUniformLocation(program, "line_fading"), setting->grades ? 0.6F : 0);
    set_rgb(program, "land_colour", UNREACHED_RGB);
    set_rgb(program, "water_colour", WATER_RGB);
    set_rgb(program, "park_colour", PARK_RGB);
    set_rgb(program, "line_colour", INK_RGB);
    glUniform1i(glGetUniformLocation(program, "streets"), STREETS_UNIT);
    for (int mask = 0; mask < MASK_COUNT; mask++)
        glUniform1i(glGetUniformLocation(program, masks[mask]), FIRST_MASK_UNIT + mask);
}

Painter *painter_new(Gl *gl, const Setting *setting, BynineReport *report) {
    Tiles tiles = tiles_start(gl, setting->view.width, setting->view.height);
    int width = tiles.tile_width, height = tiles.tile_height;
    g_autofree Painter *painter = g_new(Painter, 1);
    *painter = (Painter){.setting = *setting,
                         .line_scale = line_scale(setting),
                         .tiles = tiles,
                         .raster = gl_texture(gl, GL_R32F, width + 2 * TILE_APRON, height + 2 * TILE_APRON),
                         .colour_program = gl_draw_program(gl, "colour", (const char *[]){colour_vert, NULL},
                                                           (const char *[]){colour_frag, NULL}, report),
                         .line_program = gl_draw_program(gl, "line", (const char *[]){line_vert, NULL},
                                                         (const char *[]){line_frag, NULL}, report),
                         .line_array = make_line_array(),
                         .streets = target_new(gl, GL_R8, width, height)};
    if (!painter->colour_program || !painter->line_program)
        return NULL;
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        bool whole = setting->ground->masks[mask] != NULL;
        painter->masks[mask] = gl_texture(gl, GL_R8, whole ? width : 1, whole ? height : 1);
    }
    set_colouring(painter->colour_program, setting);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return gl_check(gl, "preparing the map", report) ? g_steal_pointer(&painter) : NULL;
}

static void stroke(const Painter *painter, const GArray *segments, Rectangle tile, Pen pen) {
    if (!segments->len)
        return;
    GLuint program = painter->line_program;
    GLuint buffer = gl_buffer(segments->len * sizeof(Segment), segments->data, GL_STREAM_DRAW);
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "viewport"), (float)tile.x, (float)tile.y, (float)tile.width,
                (float)tile.height);
    glUniform1f(glGetUniformLocation(program, "half_width"), (float)(pen.width * painter->line_scale / 2));
    set_rgb(program, "ink", pen.rgb);
    glUniform1i(glGetUniformLocation(program, "in_own_colour"), pen.rgb == NONE);
    glBindVertexArray(painter->line_array);
    glBindVertexBuffer(0, buffer, 0, sizeof(Segment));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)segments->len);
    glDeleteBuffers(1, &buffer);
}

// Real streets, or else the routes that hint at them.
static void draw_streets(const Painter *painter, Rectangle tile) {
    const Ground *ground = painter->setting.ground;
    glBindFramebuffer(GL_FRAMEBUFFER, painter->streets.framebuffer);
    glClear(GL_COLOR_BUFFER_BIT);
    glBlendEquation(GL_MAX); // a street with many routes is no bolder than a street with one
    if (ground->streets) {
        stroke(painter, ground->streets, tile, street_pen);
        stroke(painter, ground->roads, tile, road_pen);
    } else if (painter->scene.routes) {
        stroke(painter, painter->scene.routes->segments[LAYER_STREET], tile, route_pen);
    }
    glBlendEquation(GL_FUNC_ADD);
    glBindFramebuffer(GL_FRAMEBUFFER, painter->tiles.target.framebuffer);
}

static void bind_texture(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

static void upload_mask(cairo_surface_t *mask, Rectangle tile) {
    if (!mask) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_UNSIGNED_BYTE, &(uint32_t){0});
        return;
    }
    int stride = cairo_image_surface_get_stride(mask);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, tile.width, tile.height, GL_RED, GL_UNSIGNED_BYTE,
                    cairo_image_surface_get_data(mask) + (size_t)tile.y * (size_t)stride + tile.x);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static bool upload_raster(const Painter *painter, const View *part, BynineReport *report) {
    const Grades *grades = painter->setting.grades;
    g_autoptr(Pixels) pixels = pixels_read(painter->scene.surface, part, report);
    if (!pixels)
        return false;
    float *texels = pixels->first;
    for (size_t i = 0; i < pixels->count; i++)
        texels[i] = grades ? grades_paint(grades, pixels_at(pixels, i)) : MIN(texels[i], UNREACHED_TEXEL);
    bind_texture(RASTER_UNIT, painter->raster);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, part->width, part->height, GL_RED, GL_FLOAT, texels);
    return true;
}

static void draw_colours(const Painter *painter, Rectangle tile) {
    const View *view = &painter->setting.view;
    GLuint program = painter->colour_program;
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        bind_texture(FIRST_MASK_UNIT + mask, painter->masks[mask]);
        upload_mask(painter->setting.ground->masks[mask], tile);
    }
    bind_texture(STREETS_UNIT, painter->streets.texture);
    glUseProgram(program);
    // Grades only ever jump.
    double seconds_per_m = painter->setting.grades ? 0 : painter->scene.surface->seconds_per_m;
    glUniform1f(glGetUniformLocation(program, "pixel_seconds"),
                (float)(view_pixel_m(view, view->height / 2.) * seconds_per_m));
    glUniform2f(glGetUniformLocation(program, "corner"), (float)tile.x, (float)tile.y);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_BLEND);
}

// The fewer there are, the larger.
static void draw_dots(const Painter *painter, const GArray *dots, Rectangle tile) {
    double width = CLAMP(800 / sqrt(dots->len + 1), 6, 16) * painter->setting.scale / painter->line_scale;
    stroke(painter, dots, tile, (Pen){width + 1.4, FAINT_INK_RGB});
    stroke(painter, dots, tile, (Pen){width, NONE});
}

static void draw_rails(const Painter *painter, const Routes *routes, Rectangle tile) {
    const GArray *trams = routes->segments[LAYER_TRAM], *rails = routes->segments[LAYER_RAIL];
    if (painter->scene.surface->before) {
        stroke(painter, trams, tile, plain_rail_pen);
        stroke(painter, rails, tile, plain_rail_pen);
        return;
    }
    stroke(painter, trams, tile, tram_casing);
    stroke(painter, trams, tile, tram_pen);
    stroke(painter, rails, tile, rail_casing);
    stroke(painter, rails, tile, rail_pen);
}

static void draw_every_layer(const Painter *painter, const Routes *routes, Rectangle tile, Pen pen) {
    for (int layer = 0; routes && layer < LAYER_COUNT; layer++)
        stroke(painter, routes->segments[layer], tile, pen);
}

static bool draw_tile(void *context, Rectangle tile, BynineReport *report) {
    const Painter *painter = context;
    const Scene *scene = &painter->scene;
    View part = view_part(&painter->setting.view,
                          (Rectangle){tile.x - TILE_APRON, tile.y - TILE_APRON, tile.width + 2 * TILE_APRON,
                                      tile.height + 2 * TILE_APRON});
    if (!upload_raster(painter, &part, report))
        return false;
    glEnable(GL_BLEND);
    draw_streets(painter, tile);
    draw_colours(painter, tile);
    if (scene->routes)
        draw_rails(painter, scene->routes, tile);
    draw_every_layer(painter, scene->removed, tile, removed_casing);
    draw_every_layer(painter, scene->removed, tile, removed_pen);
    draw_every_layer(painter, scene->added, tile, added_casing);
    draw_every_layer(painter, scene->added, tile, added_pen);
    if (scene->dots)
        draw_dots(painter, scene->dots, tile);
    return true;
}

bool painter_paint(Painter *painter, Scene scene, uint32_t *pixels, size_t stride, BynineReport *report) {
    painter->scene = scene;
    return tiles_draw(&painter->tiles, draw_tile, painter, pixels, stride, report);
}
