// Gathers culled blocks into batches that fit the device, and runs raster.comp on each. What does not suit
// the shader is computed on the host.
#include "render/paint/raster.h"

#include "base/report.h"
#include "render/pixels/cull.h"
#include "render/pixels/pixels.h"

#include "raster.comp.h"

// The shader's series hold to a millimetre in a block of this size.
#define MAX_BLOCK_RADIUS_M 20e3

enum {
    BLOCK_SIDE = 8,
    // An invocation holds all of its samples. With more, the host's sifting is quicker.
    MAX_DEVICE_SAMPLES = 64,
    // llvmpipe silently ends an invocation's loops after 65,535 rounds in all. The shader passes over the
    // samples once for each candidate, and up to OTHER_PASSES times besides.
    MAX_LOOP_ROUNDS = 60000,
    OTHER_PASSES = 20,
    // Keeps a dispatch short, for the sake of GPU watchdogs.
    MAX_BATCH_QUADS = 1 << 22,
};

// These two mirror raster.comp.
typedef struct {
    uint32_t corner, size;
    uint32_t first_candidate, candidate_count;
    float sin_lat, cos_lat;
} ShaderBlock;

typedef struct {
    float north, east;
    float cos_lat;
    float radius_m;
    uint32_t first_quad;
} ShaderCandidate;

typedef struct {
    float seconds[4];
} ShaderQuad;

enum { BLOCKS, CANDIDATES, QUADS, BINDING_COUNT };

struct Raster {
    const Gl *gl;
    const Surface *surface;
    const Grades *grades;
    GLuint program, texture; // no program if the host computes
    uint32_t quads;          // for each anchor
    uint32_t max_candidates; // of one block
    bool overcrowded;
    GArray *batch[BINDING_COUNT];
    ShaderCandidate *anchors; // first_quad is NONE until the anchor is in the batch
};

static void start_batch(Raster *raster) {
    for (int binding = 0; binding < BINDING_COUNT; binding++)
        g_array_set_size(raster->batch[binding], 0);
    for (uint32_t anchor = 0; anchor < raster->surface->anchor_count; anchor++)
        raster->anchors[anchor].first_quad = NONE;
}

static void run_batch(Raster *raster) {
    GLuint buffers[BINDING_COUNT];
    for (GLuint binding = 0; binding < BINDING_COUNT; binding++) {
        GArray *array = raster->batch[binding];
        g_array_set_size(array, MAX(array->len, 1));
        size_t bytes = (size_t)array->len * g_array_get_element_size(array);
        buffers[binding] = gl_buffer(bytes, array->data, GL_STREAM_DRAW);
        gl_bind_storage(raster->gl, binding, buffers[binding], 0, bytes);
    }
    gl_dispatch(raster->gl, raster->batch[BLOCKS]->len, 1, 1);
    glDeleteBuffers(BINDING_COUNT, buffers);
    start_batch(raster);
}

static bool batch_has_room(const Raster *raster, const Block *block) {
    const GlLimits *limits = &raster->gl->limits;
    uint64_t blocks = raster->batch[BLOCKS]->len + 1,
             candidates = raster->batch[CANDIDATES]->len + block->count;
    uint64_t quads = raster->batch[QUADS]->len + block->count * raster->quads;
    return blocks <= limits->groups_per_axis && blocks * sizeof(ShaderBlock) <= limits->block_bytes &&
           candidates * sizeof(ShaderCandidate) <= limits->block_bytes &&
           quads * sizeof(ShaderQuad) <= limits->block_bytes && candidates * raster->quads <= MAX_BATCH_QUADS;
}

static void add_seconds(Raster *raster, uint32_t anchor) {
    size_t count = (size_t)raster->surface->sample_count;
    const float *seconds = surface_samples(raster->surface, anchor);
    GArray *quads = raster->batch[QUADS];
    raster->anchors[anchor].first_quad = quads->len;
    g_array_set_size(quads, quads->len + raster->quads);
    ShaderQuad *added = &g_array_index(quads, ShaderQuad, raster->anchors[anchor].first_quad);
    // GLSL ES need not have infinities.
    for (size_t i = 0; i < 4 * (size_t)raster->quads; i++)
        added[i / 4].seconds[i % 4] = i < count ? MIN(seconds[i], RASTER_UNREACHED) : RASTER_UNREACHED;
}

static void add_candidate(Raster *raster, uint32_t anchor, Coordinate centre) {
    if (raster->anchors[anchor].first_quad == NONE)
        add_seconds(raster, anchor);
    Coordinate at = raster->surface->anchors[anchor].at;
    ShaderCandidate candidate = raster->anchors[anchor];
    candidate.north = (float)((centre.lat - at.lat) * (G_PI / 180));
    candidate.east = (float)(remainder(centre.lon - at.lon, 360) * (G_PI / 180));
    g_array_append_val(raster->batch[CANDIDATES], candidate);
}

static void add_block(Raster *raster, const Block *block) {
    if (!batch_has_room(raster, block))
        run_batch(raster);
    double lat = block->centre.lat * (G_PI / 180);
    ShaderBlock added = {.corner = (uint32_t)(block->pixels.x | block->pixels.y << 16),
                         .size = (uint32_t)(block->pixels.width | block->pixels.height << 16),
                         .first_candidate = raster->batch[CANDIDATES]->len,
                         .candidate_count = block->count,
                         .sin_lat = (float)sin(lat),
                         .cos_lat = (float)cos(lat)};
    g_array_append_val(raster->batch[BLOCKS], added);
    for (uint32_t i = 0; i < block->count; i++)
        add_candidate(raster, block->anchors[i], block->centre);
}

static bool add_or_split(void *context, const Block *block) {
    Raster *raster = context;
    int side = MAX(block->pixels.width, block->pixels.height);
    bool fits = side <= BLOCK_SIDE && block->count <= raster->max_candidates &&
                (block->count == 0 || block->radius_m <= MAX_BLOCK_RADIUS_M);
    if (fits)
        add_block(raster, block);
    else if (side == 1)
        raster->overcrowded = true;
    return !fits && !raster->overcrowded;
}

Raster *raster_new(Gl *gl, const Surface *surface, const Grades *grades, int width, int height,
                   BynineReport *report) {
    uint32_t quads = (uint32_t)(surface->sample_count + 3) / 4;
    g_autofree char *definitions = g_strdup_printf("#define QUADS %u\n", quads);
    bool suits_device = !grades && !surface->field && surface->sample_count <= MAX_DEVICE_SAMPLES &&
                        surface->kind == SURFACE_EVERYWHERE;
    GLuint program =
        suits_device
            ? gl_compute_program(gl, "raster", (const char *[]){definitions, raster_comp, NULL}, report)
            : 0;
    if (suits_device && !program)
        return NULL;
    uint64_t candidate_bytes = MAX(quads * sizeof(ShaderQuad), sizeof(ShaderCandidate));
    Raster *raster = g_new(Raster, 1);
    *raster = (Raster){.gl = gl,
                       .grades = grades,
                       .program = program,
                       .texture = gl_texture(gl, GL_R32F, width, height),
                       .quads = quads,
                       .max_candidates = (uint32_t)MIN(MAX_LOOP_ROUNDS / (quads + 2) - OTHER_PASSES,
                                                       gl->limits.block_bytes / candidate_bytes),
                       .batch = {g_array_new(FALSE, FALSE, sizeof(ShaderBlock)),
                                 g_array_new(FALSE, FALSE, sizeof(ShaderCandidate)),
                                 g_array_new(FALSE, FALSE, sizeof(ShaderQuad))}};
    return raster;
}

void raster_free(Raster *raster) {
    if (!raster)
        return;
    for (int binding = 0; binding < BINDING_COUNT; binding++)
        g_array_unref(raster->batch[binding]);
    g_free(raster->anchors);
    g_free(raster);
}

// False if more anchors could each be the best for one pixel than the shader can take.
static bool compute_on_device(Raster *raster, const Surface *surface, const View *view) {
    raster->overcrowded = false;
    raster->surface = surface;
    raster->anchors = g_renew(ShaderCandidate, raster->anchors, surface->anchor_count);
    for (uint32_t i = 0; i < surface->anchor_count; i++)
        raster->anchors[i] =
            (ShaderCandidate){.cos_lat = (float)cos(surface->anchors[i].at.lat * (G_PI / 180)),
                              .radius_m = (float)surface->anchors[i].radius_m};
    start_batch(raster);
    glUseProgram(raster->program);
    glUniform1f(glGetUniformLocation(raster->program, "pixel_step"), (float)view->step);
    glUniform1f(glGetUniformLocation(raster->program, "seconds_per_m"), (float)surface->seconds_per_m);
    glUniform1f(glGetUniformLocation(raster->program, "limit_seconds"),
                (float)surface_limit_seconds(surface));
    glUniform1f(glGetUniformLocation(raster->program, "rank"), (float)surface->rank);
    glBindImageTexture(0, raster->texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); // the last view's readers must have finished
    g_autoptr(Culler) culler = culler_new(surface);
    culler_run(culler, view, (Rectangle){0, 0, view->width, view->height}, add_or_split, raster);
    run_batch(raster);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    return !raster->overcrowded;
}

// A map of stops has nothing between them.
static bool compute_on_host(const Raster *raster, const Surface *surface, const View *view,
                            BynineReport *report) {
    g_autofree Reading *readings = NULL;
    if (surface->kind == SURFACE_EVERYWHERE && !(readings = pixels_read(surface, view, report)))
        return false;
    size_t count = (size_t)view->width * (size_t)view->height;
    g_autofree float *seconds = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        seconds[i] = !readings        ? RASTER_UNREACHED
                     : raster->grades ? grades_paint(raster->grades, readings[i])
                                      : MIN(readings[i].first, RASTER_UNREACHED);
    glBindTexture(GL_TEXTURE_2D, raster->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, view->width, view->height, GL_RED, GL_FLOAT, seconds);
    return true;
}

GLuint raster_compute(Raster *raster, const Surface *surface, const View *view, BynineReport *report) {
    bool suits_program = raster->program && (uint32_t)(surface->sample_count + 3) / 4 == raster->quads;
    bool computed = (suits_program && compute_on_device(raster, surface, view)) ||
                    compute_on_host(raster, surface, view, report);
    return computed && gl_check(raster->gl, "computing the map", report) ? raster->texture : 0;
}
