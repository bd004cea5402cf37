// Threads take regions of the view, cull them, and read what is reached a patch at a time.
#include "render/pixels/pixels.h"

#include "base/parallel.h"
#include "base/relay.h"
#include "base/report.h"
#include "render/pixels/cull.h"
#include "surface/rank.h"

// Each region starts from all the anchors, so there are only enough to share out the work, and to notice
// a cancellation soon.
enum { PATCH_SIDE = 16, REGIONS_PER_THREAD = 8, LEAST_THREADS = 8, MOST_REGION_SIDE = 512 };

static_assert(PATCH_SIDE * PATCH_SIDE == PATCH_POINTS, "a patch is read at once");

// A row or a column of pixels.
typedef struct {
    double degrees, cos, sin;
} Angle;

typedef struct {
    const View *view;
    Angle *lons, *lats; // up to the end of the last patch
    // A patch's points lie in Z order, as a reader likes them.
    int x_of[PATCH_POINTS], y_of[PATCH_POINTS];
    int region_side, region_columns, region_count;
    BynineReport *report;

    const Surface *surface; // the side in hand
    float *first, *second;  // where its readings go
    struct Worker *workers;
} Job;

typedef struct Worker {
    const Job *job;
    Reader *reader;
    Culler *culler;
} Worker;

WIDEST static void walk_straight(const Worker *worker, const Block *block) {
    const Job *job = worker->job;
    double axes[3][PATCH_POINTS], seconds_per_m = job->surface->seconds_per_m;
    for (int i = 0; i < PATCH_POINTS; i++) {
        const Angle *lon = &job->lons[block->pixels.x + job->x_of[i]],
                    *lat = &job->lats[block->pixels.y + job->y_of[i]];
        axes[0][i] = lat->cos * lon->cos;
        axes[1][i] = lat->cos * lon->sin;
        axes[2][i] = lat->sin;
    }
    for (const uint32_t *anchor = block->anchors; anchor < block->anchors + block->count; anchor++) {
        Position from = culler_position(worker->culler, *anchor);
        double radius_m = job->surface->anchors[*anchor].radius_m;
        float *walks = reader_walks(worker->reader, *anchor);
        for (int i = 0; i < PATCH_POINTS; i++) {
            double metres =
                geo_short_chord2_to_m(geo_chord2(from, (Position){{axes[0][i], axes[1][i], axes[2][i]}}));
            walks[i] = (float)(metres * seconds_per_m) + (metres <= radius_m ? 0 : INFINITY);
        }
    }
}

static void take_walk(void *reader, size_t point, uint32_t start, float seconds) {
    float *walks = reader_walks(reader, start);
    walks[point] = MIN(walks[point], seconds);
}

static void walk_along_streets(const Worker *worker, const Block *block) {
    const Job *job = worker->job;
    Coordinate centres[PATCH_POINTS];
    for (int i = 0; i < PATCH_POINTS; i++)
        centres[i] = (Coordinate){job->lats[block->pixels.y + job->y_of[i]].degrees,
                                  job->lons[block->pixels.x + job->x_of[i]].degrees};
    field_walks(job->surface->field, centres, PATCH_POINTS, take_walk, worker->reader);
}

// Leaves out the points past the view's edge.
static void store(const Job *job, Rectangle patch, const float *readings, float *pixels) {
    size_t width = (size_t)job->view->width;
    pixels += (size_t)patch.y * width + patch.x;
    for (int i = 0; i < PATCH_POINTS; i++)
        if (job->x_of[i] < patch.width && job->y_of[i] < patch.height)
            pixels[job->y_of[i] * width + job->x_of[i]] = readings[i];
}

static bool read_block(void *context, const Block *block) {
    const Worker *worker = context;
    const Job *job = worker->job;
    if (!block->count || MAX(block->pixels.width, block->pixels.height) > PATCH_SIDE)
        return block->count > 0;
    (job->surface->field ? walk_along_streets : walk_straight)(worker, block);
    Readings readings;
    reader_read(worker->reader, &readings);
    store(job, block->pixels, readings.first, job->first);
    if (job->surface->show == SHOW_SPREAD)
        store(job, block->pixels, readings.second, job->second);
    return false;
}

static bool read_region(void *context, size_t index, unsigned thread) {
    const Job *job = context;
    if (thread == 0 && !report_progress(job->report, (double)index / job->region_count))
        return false;
    Worker *worker = &job->workers[thread];
    if (!worker->job)
        *worker = (Worker){job, reader_new(job->surface), culler_new(job->surface)};
    int side = job->region_side, x = (int)index % job->region_columns * side,
        y = (int)index / job->region_columns * side;
    Rectangle region = {x, y, MIN(side, job->view->width - x), MIN(side, job->view->height - y)};
    culler_run(worker->culler, job->view, region, read_block, worker);
    return true;
}

static bool read_side(Job *job, const Surface *surface, float *first) {
    unsigned threads = MAX(surface->threads, 1);
    g_autofree Worker *workers = job->workers = g_new0(Worker, threads);
    job->surface = surface;
    job->first = first;
    bool done = parallel_for(threads, (size_t)job->region_count, read_region, job);
    for (unsigned i = 0; i < threads; i++) {
        g_clear_pointer(&workers[i].reader, reader_free);
        g_clear_pointer(&workers[i].culler, culler_free);
    }
    return done;
}

static bool read_sides(Job *job, const Surface *surface, const Pixels *pixels) {
    g_auto(Relay) relay;
    relay_init(&relay, surface->before ? 2 : 1, job->report);
    if (surface->before && !read_side(job, surface->before, pixels->first))
        return false;
    relay.part = relay.part_count - 1;
    return read_side(job, surface, surface->before ? pixels->second : pixels->first);
}

static int even_bits(int bits) {
    return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8);
}

static void divide_view(Job *job, unsigned threads) {
    for (int i = 0; i < PATCH_POINTS; i++) {
        job->x_of[i] = even_bits(i);
        job->y_of[i] = even_bits(i >> 1);
    }
    for (int side = PATCH_SIDE;; side *= 2) {
        job->region_side = side;
        job->region_columns = (job->view->width + side - 1) / side;
        job->region_count = job->region_columns * ((job->view->height + side - 1) / side);
        if (side == MOST_REGION_SIDE ||
            (unsigned)job->region_count <= REGIONS_PER_THREAD * MAX(threads, LEAST_THREADS))
            return;
    }
}

static Angle *list_angles(const View *view, bool of_rows) {
    int count = (of_rows ? view->height : view->width) + PATCH_SIDE;
    Angle *angles = g_new(Angle, count);
    for (int i = 0; i < count; i++) {
        Coordinate at = view_coordinate(view, (Point){i + 0.5, i + 0.5});
        double degrees = of_rows ? at.lat : at.lon;
        angles[i] = (Angle){degrees, cos(degrees * (G_PI / 180)), sin(degrees * (G_PI / 180))};
    }
    return angles;
}

static Pixels *unreached_pixels(const View *view, bool with_second, BynineReport *report) {
    size_t count = (size_t)view->width * (size_t)view->height, total = with_second ? 2 * count : count;
    float *first = g_try_new(float, total);
    if (!first) {
        report_fail(report, "drawing-failed", "out of memory for %d by %d pixels; try a smaller --size",
                    view->width, view->height);
        return NULL;
    }
    for (size_t i = 0; i < total; i++)
        first[i] = INFINITY;
    return g_memdup2(&(Pixels){count, first, with_second ? first + count : NULL}, sizeof(Pixels));
}

Pixels *pixels_read(const Surface *surface, const View *view, BynineReport *report) {
    g_autoptr(Pixels) pixels =
        unreached_pixels(view, surface->before || surface->show == SHOW_SPREAD, report);
    if (!pixels || surface->kind == SURFACE_STOPS)
        return g_steal_pointer(&pixels);
    g_autofree Angle *lons = list_angles(view, false), *lats = list_angles(view, true);
    Job job = {view, lons, lats, .report = report, .second = pixels->second};
    divide_view(&job, surface->threads);
    return read_sides(&job, surface, pixels) ? g_steal_pointer(&pixels) : NULL;
}

void pixels_free(Pixels *pixels) {
    if (pixels)
        g_free(pixels->first);
    g_free(pixels);
}
