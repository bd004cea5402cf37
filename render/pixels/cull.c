#include "render/pixels/cull.h"

#include "surface/rank.h"

// Covers the rounding of floats.
#define MARGIN_M 0.1

// A block, its halves and so on down to a pixel, and the list of all anchors.
enum { LEVELS = 16 };

static_assert(1 << (LEVELS - 2) >= MAX_IMAGE_SIDE, "there is room for each level's anchors");

struct Culler {
    const Surface *surface;
    Position *positions;
    uint32_t *anchors;         // all, and then those of the block in hand and of each that holds it
    float *worst;              // for each sample, a time that no reached pixel of the block exceeds
    int32_t *reached;          // for each sample, whether any pixel of the block may be reached
    float *least_walk_seconds; // for each anchor that is still in play

    const View *view;
    BlockFunction *visit;
    void *context;
};

Culler *culler_new(const Surface *surface) {
    uint32_t count = surface->anchor_count;
    Culler *culler = g_new(Culler, 1);
    *culler = (Culler){surface,
                       g_new(Position, count),
                       g_new(uint32_t, (size_t)LEVELS * count),
                       g_new(float, surface->sample_count),
                       g_new(int32_t, surface->sample_count),
                       g_new(float, count)};
    for (uint32_t anchor = 0; anchor < count; anchor++) {
        culler->anchors[anchor] = anchor;
        culler->positions[anchor] = geo_position(surface->anchors[anchor].at);
    }
    return culler;
}

void culler_free(Culler *culler) {
    g_free(culler->positions);
    g_free(culler->anchors);
    g_free(culler->worst);
    g_free(culler->reached);
    g_free(culler->least_walk_seconds);
    g_free(culler);
}

Position culler_position(const Culler *culler, uint32_t anchor) {
    return culler->positions[anchor];
}

static Block place_block(const View *view, Rectangle pixels) {
    Point centre = {pixels.x + pixels.width / 2., pixels.y + pixels.height / 2.};
    double nearest_to_equator = CLAMP(view->north / view->step, pixels.y, pixels.y + pixels.height);
    double half_diagonal = hypot(pixels.width - 1, pixels.height - 1) / 2;
    return (Block){.pixels = pixels,
                   .centre = view_coordinate(view, centre),
                   .radius_m = half_diagonal * view_pixel_m(view, nearest_to_equator) + MARGIN_M};
}

static inline void lower_worst(const Culler *culler, uint32_t anchor, float walk_seconds) {
    const float *restrict seconds = surface_samples(culler->surface, anchor);
    float *restrict worst = culler->worst;
    for (int i = 0, count = culler->surface->sample_count; i < count; i++)
        worst[i] = MIN(seconds[i] + walk_seconds, worst[i]);
}

// Keeps the anchors within a walk of some of the block. Those within a walk of all of it bound its times.
WIDEST static uint32_t keep_near(const Culler *culler, const Block *parent, const Block *block,
                                 uint32_t *kept) {
    const Surface *surface = culler->surface;
    float limit_seconds = (float)surface_limit_seconds(surface);
    for (int i = 0; i < surface->sample_count; i++)
        culler->worst[i] = limit_seconds;
    double tie_seconds = surface->outcomes ? 1 : 0; // within which the cost decides
    Position centre = geo_position(block->centre);
    uint32_t count = 0;
    for (uint32_t i = 0; i < parent->count; i++) {
        uint32_t anchor = parent->anchors[i];
        double metres = geo_chord2_to_m(geo_chord2(centre, culler->positions[anchor]));
        double least_m = fmax(0, metres - block->radius_m), most_m = metres + block->radius_m;
        if (least_m > surface->anchors[anchor].radius_m)
            continue;
        if (most_m <= surface->anchors[anchor].radius_m)
            lower_worst(culler, anchor, (float)(most_m * surface->seconds_per_m));
        culler->least_walk_seconds[count] = (float)(least_m * surface->seconds_per_m - tie_seconds);
        kept[count++] = anchor;
    }
    return count;
}

static inline bool may_be_best(const Culler *culler, uint32_t anchor, float walk_seconds) {
    const float *restrict seconds = surface_samples(culler->surface, anchor), *restrict worst = culler->worst;
    int32_t ever = 0, *restrict reached = culler->reached;
    for (int i = 0, count = culler->surface->sample_count; i < count; i++) {
        int32_t in_time = seconds[i] + walk_seconds <= worst[i];
        reached[i] |= in_time;
        ever |= in_time;
    }
    return ever;
}

// Keeps none if too few samples are reached for the percentile to be.
WIDEST static uint32_t keep_best(const Culler *culler, uint32_t near_count, uint32_t *kept) {
    int sample_count = culler->surface->sample_count, reached = 0;
    memset(culler->reached, 0, (size_t)sample_count * sizeof(int32_t));
    uint32_t count = 0;
    for (uint32_t i = 0; i < near_count; i++)
        if (may_be_best(culler, kept[i], culler->least_walk_seconds[i]))
            kept[count++] = kept[i];
    for (int i = 0; i < sample_count; i++)
        reached += culler->reached[i];
    return reached >= culler->surface->rank ? count : 0;
}

// `kept` has room for the anchors of this block and of all its descendants.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the view's side has bits
static void descend(const Culler *culler, const Block *parent, Rectangle pixels, uint32_t *kept) {
    Block block = place_block(culler->view, pixels);
    block.anchors = kept;
    block.count = parent->count ? keep_best(culler, keep_near(culler, parent, &block, kept), kept) : 0;
    int side = MAX(pixels.width, pixels.height);
    if (!culler->visit(culler->context, &block) || side == 1)
        return;
    int half = 1 << (g_bit_storage((gulong)side - 1) - 1);
    for (int y = 0; y < pixels.height; y += half)
        for (int x = 0; x < pixels.width; x += half) {
            Rectangle part = {pixels.x + x, pixels.y + y, MIN(half, pixels.width - x),
                              MIN(half, pixels.height - y)};
            descend(culler, &block, part, kept + block.count);
        }
}

void culler_run(Culler *culler, const View *view, Rectangle pixels, BlockFunction *visit, void *context) {
    uint32_t count = culler->surface->anchor_count;
    culler->view = view;
    culler->visit = visit;
    culler->context = context;
    descend(culler, &(Block){.count = count, .anchors = culler->anchors}, pixels, culler->anchors + count);
}
