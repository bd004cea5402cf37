// Threads take regions of the view, and read them a patch at a time.
#include "render/pixels/pixels.h"

#include "analysis/relay.h"
#include "base/parallel.h"
#include "base/report.h"
#include "render/pixels/cull.h"

enum { PATCH_SIDE = 16, REGION_SIDE = 128 };

static_assert(PATCH_SIDE * PATCH_SIDE == READER_POINTS, "a patch is read at once");

typedef struct {
    const Surface *surface;
    const View *view;
    bool is_after; // its readings go beside those of the side before
    Reading *readings;
    const double *lons, *lats; // of each column and row
    const Position *columns;   // on the equator
    BynineReport *report;
    size_t region_columns, region_count;
    struct Worker *workers;
} Job;

typedef struct Worker {
    const Job *job;
    Reader *reader;
    Culler *culler; // NULL along streets
} Worker;

// In Z order, as a reader likes them.
typedef struct {
    uint32_t count;
    int x[READER_POINTS], y[READER_POINTS];
} Patch;

static int even_bits(int bits) {
    return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8);
}

static void list_pixels(Patch *patch, Rectangle pixels) {
    patch->count = 0;
    for (int i = 0; i < READER_POINTS; i++) {
        int x = even_bits(i), y = even_bits(i >> 1);
        patch->x[patch->count] = pixels.x + x;
        patch->y[patch->count] = pixels.y + y;
        patch->count += x < pixels.width && y < pixels.height;
    }
}

static void read_patch(const Worker *worker, const Patch *patch) {
    const Job *job = worker->job;
    Reading readings[READER_POINTS];
    reader_read(worker->reader, patch->count, readings);
    for (uint32_t i = 0; i < patch->count; i++) {
        Reading *reading = &job->readings[(size_t)patch->y[i] * (size_t)job->view->width + patch->x[i]];
        *reading = job->is_after ? (Reading){reading->first, readings[i].first} : readings[i];
    }
}

static void find_positions(const Job *job, const Patch *patch, Rectangle pixels, Position *positions) {
    Position rows[PATCH_SIDE]; // on the prime meridian
    for (int y = 0; y < pixels.height; y++)
        rows[y] = geo_position((Coordinate){job->lats[pixels.y + y], 0});
    for (uint32_t i = 0; i < patch->count; i++) {
        const double *row = rows[patch->y[i] - pixels.y].axis, *column = job->columns[patch->x[i]].axis;
        positions[i] = (Position){{row[0] * column[0], row[0] * column[1], row[2]}};
    }
}

static bool read_straight(void *context, const Block *block) {
    const Worker *worker = context;
    if (!block->count || MAX(block->pixels.width, block->pixels.height) > PATCH_SIDE)
        return block->count > 0;
    const Surface *surface = worker->job->surface;
    Patch patch;
    list_pixels(&patch, block->pixels);
    Position positions[READER_POINTS];
    find_positions(worker->job, &patch, block->pixels, positions);
    for (uint32_t i = 0; i < block->count; i++) {
        Anchor anchor = surface->anchors[block->anchors[i]];
        Position from = geo_position(anchor.at);
        float *walks = reader_walks(worker->reader, block->anchors[i]);
        for (uint32_t point = 0; point < patch.count; point++) {
            double metres = geo_chord2_to_m(geo_chord2(from, positions[point]));
            walks[point] = metres <= anchor.radius_m ? (float)(metres * surface->seconds_per_m) : INFINITY;
        }
    }
    read_patch(worker, &patch);
    return false;
}

static void take_walk(void *reader, size_t point, uint32_t start, float seconds) {
    float *walks = reader_walks(reader, start);
    walks[point] = MIN(walks[point], seconds);
}

static void read_along_streets(const Worker *worker, Rectangle pixels) {
    const Job *job = worker->job;
    Patch patch;
    list_pixels(&patch, pixels);
    Coordinate centres[READER_POINTS] = {0};
    for (uint32_t i = 0; i < patch.count; i++)
        centres[i] = (Coordinate){job->lats[patch.y[i]], job->lons[patch.x[i]]};
    field_walks(job->surface->field, centres, patch.count, take_walk, worker->reader);
    read_patch(worker, &patch);
}

static Rectangle square_within(int x, int y, int side, const View *view) {
    return (Rectangle){x, y, MIN(side, view->width - x), MIN(side, view->height - y)};
}

static bool read_region(void *context, size_t index, unsigned thread) {
    const Job *job = context;
    if (thread == 0 && !report_progress(job->report, (double)index / (double)job->region_count))
        return false;
    Worker *worker = &job->workers[thread];
    if (!worker->job)
        *worker =
            (Worker){job, reader_new(job->surface), job->surface->field ? NULL : culler_new(job->surface)};
    Rectangle region =
        square_within((int)(index % job->region_columns) * REGION_SIDE,
                      (int)(index / job->region_columns) * REGION_SIDE, REGION_SIDE, job->view);
    if (worker->culler) {
        culler_run(worker->culler, job->view, region, read_straight, worker);
        return true;
    }
    for (int y = region.y; y < region.y + region.height; y += PATCH_SIDE)
        for (int x = region.x; x < region.x + region.width; x += PATCH_SIDE)
            read_along_streets(worker, square_within(x, y, PATCH_SIDE, job->view));
    return true;
}

static bool read_side(Job job, const Surface *surface) {
    unsigned threads = MAX(surface->threads, 1);
    g_autofree Worker *workers = g_new0(Worker, threads);
    job.surface = surface;
    job.is_after = surface->before != NULL;
    job.workers = workers;
    bool done = parallel_for(threads, job.region_count, read_region, &job);
    for (unsigned i = 0; i < threads; i++) {
        g_clear_pointer(&workers[i].reader, reader_free);
        g_clear_pointer(&workers[i].culler, culler_free);
    }
    return done;
}

static bool read_sides(Job job, const Surface *surface) {
    g_auto(Relay) relay;
    relay_init(&relay, surface->before ? 2 : 1, job.report);
    if (surface->before && !read_side(job, surface->before))
        return false;
    relay.part = relay.part_count - 1;
    return read_side(job, surface);
}

Reading *pixels_read(const Surface *surface, const View *view, BynineReport *report) {
    size_t width = (size_t)view->width, height = (size_t)view->height;
    g_autofree Reading *readings = g_try_new(Reading, width * height);
    if (!readings) {
        report_fail(report, "drawing-failed", "out of memory for %zu by %zu pixels; try a smaller --size",
                    width, height);
        return NULL;
    }
    for (size_t i = 0; i < width * height; i++)
        readings[i] = NO_READING;
    g_autofree double *lons = g_new(double, width), *lats = g_new(double, height);
    g_autofree Position *columns = g_new(Position, width);
    for (size_t x = 0; x < width; x++) {
        lons[x] = view_coordinate(view, (Point){(double)x + 0.5, 0}).lon;
        columns[x] = geo_position((Coordinate){0, lons[x]});
    }
    for (size_t y = 0; y < height; y++)
        lats[y] = view_coordinate(view, (Point){0, (double)y + 0.5}).lat;
    Job job = {.view = view,
               .readings = readings,
               .lons = lons,
               .lats = lats,
               .columns = columns,
               .report = report,
               .region_columns = (width + REGION_SIDE - 1) / REGION_SIDE};
    job.region_count = job.region_columns * ((height + REGION_SIDE - 1) / REGION_SIDE);
    return read_sides(job, surface) ? g_steal_pointer(&readings) : NULL;
}
