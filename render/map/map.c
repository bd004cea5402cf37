// From a question to its files. A first pass over the frames settles the view and the bands that they share,
// and a second writes each.
#include "base/relay.h"
#include "base/report.h"
#include "render/geometry/clip.h"
#include "render/gis/gis.h"
#include "render/map/frames.h"
#include "render/map/picture.h"
#include "render/map/words.h"
#include "render/pixels/extent.h"
#include "sums/compare.h"

typedef struct {
    BynineFormat format;
    Style style;
    BynineReport *report;
    Relay relay; // has a part for each time that a frame is routed or written
    Frames frames;
    Surface *surface; // of the frame in hand

    Bounds bounds;
    Breaks breaks;
    Grades grades; // unless travel times are shown
    Geos *geos;
    const GEOSGeometry *clip;

    Gl *gl;          // NULL unless the format is PNG
    Picture picture; // only its view and ground, unless the format is PNG
} Job;

static void job_clear(Job *job) {
    picture_clear(&job->picture);
    gl_close(job->gl);
    geos_free(job->geos);
    surface_free(job->surface);
    relay_clear(&job->relay);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static bool route(Job *job, int index) {
    g_clear_pointer(&job->surface, surface_free);
    job->surface = frames_route(&job->frames, index, job->report);
    job->relay.part++;
    return job->surface != NULL;
}

static bool shows_time(const Job *job) {
    Show show = job->frames.options.show;
    return !job->frames.before && (show == SHOW_TIME || show == SHOW_FELT);
}

// Whether the map ends at its last band.
static bool is_banded(const Job *job) {
    return shows_time(job) && job->format != BYNINE_TIFF;
}

// No time past the last break is shown, so nothing past it need be routed or framed.
static bool take_breaks(Job *job) {
    BynineOptions *options = &job->frames.options;
    job->breaks = options->breaks;
    if (!job->breaks.count || !is_banded(job))
        return true;
    int last_minutes = job->breaks.minutes[job->breaks.count - 1];
    if (last_minutes > options->max_minutes)
        return report_usage(job->report, "bad-option",
                            "--breaks goes up to %d minutes, past the limit of %d: add --max-duration %d",
                            last_minutes, options->max_minutes, last_minutes);
    options->max_minutes = last_minutes;
    return true;
}

// Goes backwards, to end with the first frame in hand.
static bool survey(Job *job) {
    const BynineOptions *options = &job->frames.options;
    int count = frames_count(&job->frames), longest_minutes = 0;
    for (int done = 0; done < count; done++) {
        if (!report_progress(job->report, 0) || !route(job, count - 1 - done))
            return false;
        Stopwatch watch = stopwatch_start();
        longest_minutes = MAX(longest_minutes, bands_longest_minutes(job->surface));
        // The last band ends on the minute, so what is reached in the seconds after it is not seen.
        Bounds bounds = extent_reached(job->surface, options->max_minutes - is_banded(job));
        job->bounds = done ? bounds_join(job->bounds, bounds) : bounds;
        stopwatch_lap(&watch, job->report, BYNINE_STAGE_WRITE);
    }
    if (!job->breaks.count && shows_time(job))
        job->breaks = bands_even_breaks(longest_minutes, options->max_minutes);
    return true;
}

static double place_lon(const Job *job) {
    return job->surface->place->at[0].lon;
}

// An empty map is most often a latitude taken for a longitude.
static void narrow_bounds(Job *job, Box box, const char *option) {
    if (!bounds_narrow(&job->bounds, box))
        report_warn(job->report, "nothing-to-see",
                    "nothing within --%s is reached; longitudes come first, and the place is at %.2f,%.2f",
                    option, place_lon(job), job->surface->place->at[0].lat);
}

static bool read_clip(Job *job, const char *path) {
    job->geos = geos_new();
    job->clip = clip_read(job->geos, path, place_lon(job), job->report);
    if (job->clip)
        narrow_bounds(job, geos_box(job->geos, job->clip), "clip");
    return job->clip != NULL;
}

// Without a page to fill, the file takes the shape of --bbox.
static View choose_view(Job *job, const BynineOptions *options) {
    const Page *page = job->picture.page;
    bool on_page = page && !page->bare;
    ImageSize size = on_page ? (ImageSize){page->map.width, page->map.height} : options->size;
    if (!options->box.given)
        return bounds_view(job->bounds, size.width, size.height);
    View view =
        (on_page ? view_of_box : view_trimmed_to_box)(options->box, place_lon(job), size.width, size.height);
    narrow_bounds(job, view_unwrapped_box(&view), "bbox");
    return view;
}

static bool lay_out(Job *job, const Palette *palette) {
    const BynineOptions *options = &job->frames.options;
    Picture *picture = &job->picture;
    bool drawn = job->format == BYNINE_PNG;
    if (options->clip_path && !read_clip(job, options->clip_path))
        return false;
    if (shows_time(job)) {
        *picture = (Picture){options, bands_new(&job->breaks, palette, job->style == STYLE_SURFACE)};
    } else {
        job->grades = grades_new(job->surface, &job->breaks, palette);
        *picture = (Picture){options, grades_bands(&job->grades), &job->grades};
    }
    if (drawn)
        picture_lay_out(picture, job->surface);
    picture->view = choose_view(job, options);
    if (drawn)
        page_note_edges(picture->page, &picture->view, job->report);
    if (job->clip &&
        !ground_add_clip(&picture->ground, &picture->view, job->geos, job->clip, !drawn, job->report))
        return false;
    return !drawn || !options->osm_path ||
           ground_add_scenery(&picture->ground, &picture->view, picture->page->typesetter.scale, options,
                              job->report);
}

static bool open_device(Job *job) {
    job->gl = gl_open(&job->frames.options, job->report);
    return job->gl && picture_prepare(&job->picture, job->gl, job->report);
}

static bool prepare(Job *job, const Palette *palette) {
    Stopwatch watch = stopwatch_start();
    bool ready = lay_out(job, palette);
    stopwatch_lap(&watch, job->report, BYNINE_STAGE_WRITE);
    ready = ready && (job->format != BYNINE_PNG || open_device(job));
    stopwatch_lap(&watch, job->report, BYNINE_STAGE_UPLOAD);
    return ready;
}

static bool write_file(Job *job, FILE *stream) {
    Picture *picture = &job->picture;
    if (job->format == BYNINE_PNG)
        return picture_write(picture, job->surface, stream, job->report);
    g_autofree char *description = words_description(job->surface, picture->options);
    Gis gis = {job->format, description, &picture->view, &picture->ground, &job->breaks, picture->grades};
    return gis_write(&gis, job->surface, stream, job->report);
}

static bool write_frame(Job *job, int index, BynineFrameFunction *on_frame, void *user) {
    if (!report_progress(job->report, 0) || (index > 0 && !route(job, index)))
        return false;
    Stopwatch watch = stopwatch_start();
    g_autofree char *bytes = NULL, *name = frames_name(&job->frames, index);
    size_t count;
    FILE *stream = open_memstream(&bytes, &count);
    if (!stream)
        return report_fail(job->report, "drawing-failed", "out of memory for the map");
    bool written = write_file(job, stream);
    (void)fclose(stream);
    written = written && report_progress(job->report, 1) &&
              (on_frame(user, name, bytes, count) || report_cancel(job->report));
    stopwatch_lap(&watch, job->report, BYNINE_STAGE_WRITE);
    job->relay.part++;
    return written;
}

static bool make_map(Frames frames, Style style, BynineFormat format, BynineFrameFunction *on_frame,
                     void *user, BynineReport *report) {
    g_auto(Job) job = {.format = format, .style = style, .report = report, .frames = frames};
    int count = frames_count(&frames);
    relay_init(&job.relay, 3 * count - 1, report);
    if (style == STYLE_SURFACE && !shows_time(&job))
        return report_usage(
            report, "bad-option",
            "--style surface blends travel times, and what --show %s gives jumps: use bands or dots",
            show_name(frames.options.show));
    const Palette *palette = palette_find(&frames.options, report);
    if (!palette || !frames_check(&frames, report) || !take_breaks(&job) || !survey(&job) ||
        !prepare(&job, palette))
        return false;
    for (int i = 0; i < count; i++)
        if (!write_frame(&job, i, on_frame, user))
            return false;
    return true;
}

bool bynine_map(const BynineNetwork *network, const BynineOptions *options, BynineFormat format,
                BynineFrameFunction *on_frame, void *user, BynineReport *report) {
    if (format != BYNINE_PNG && format != BYNINE_TIFF && format != BYNINE_GEOJSON)
        return report_usage(report, "bad-option", "a map is written as PNG, TIFF or GeoJSON");
    Style usual = options->walk_hop_m == UNSET ? STYLE_BANDS : STYLE_DOTS;
    Style style = options->style == UNSET ? usual : (Style)options->style;
    SurfaceKind kind = format == BYNINE_PNG && style == STYLE_DOTS ? SURFACE_STOPS : SURFACE_EVERYWHERE;
    return make_map((Frames){network, NULL, *options, kind}, style, format, on_frame, user, report);
}

static bool check_comparison(const BynineOptions *options, BynineFormat format, BynineReport *report) {
    static const char *const foreign[] = {"palette", "style", "sweep", "show"};
    if (format != BYNINE_PNG && format != BYNINE_TIFF)
        return report_usage(report, "bad-option", "a map of a change is written as PNG or TIFF");
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (bynine_options_get(options, foreign[i]))
            return report_usage(
                report, "bad-option",
                "a map of a change is one picture of travel times, in colours of its own: leave out --%s",
                foreign[i]);
    if (format == BYNINE_TIFF && options->breaks.count)
        return report_usage(report, "bad-option",
                            "--breaks is for a picture: a GeoTIFF holds the minutes themselves");
    return compare_has_place(options) ||
           report_usage(report, "missing-option", "a map of a change needs a place, as --from or --to");
}

bool bynine_compare_map(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                        BynineFormat format, BynineFrameFunction *on_frame, void *user,
                        BynineReport *report) {
    Frames frames = {after, before, *options, SURFACE_EVERYWHERE};
    if (options->window_minutes == UNSET)
        frames.options.window_minutes = COMPARE_WINDOW_MINUTES;
    return check_comparison(options, format, report) && compare_check(before, after, options, report) &&
           make_map(frames, STYLE_BANDS, format, on_frame, user, report);
}
