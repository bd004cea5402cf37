#include "render/transit/routes.h"

#include "render/transit/chords.h"
#include "timetable/clock.h"

// A pattern and a route that runs it.
typedef struct {
    uint32_t route, pattern, call_count;
} Run;

// By route, and then the longest first.
static int compare_runs(const void *first, const void *second) {
    const Run *a = first, *b = second;
    return a->route != b->route             ? COMPARE(a->route, b->route)
           : a->call_count != b->call_count ? COMPARE(b->call_count, a->call_count)
                                            : COMPARE(a->pattern, b->pattern);
}

static bool trip_overlaps(const Feed *feed, const FeedTrip *trip, int from_seconds, int to_seconds) {
    int duration = trip_duration(feed, trip);
    for (uint32_t i = 0; i < trip->frequency_count; i++) {
        const FeedFrequency *frequency = &feed->frequencies[trip->first_frequency + i];
        if (frequency->start_seconds <= to_seconds && frequency->end_seconds + duration >= from_seconds)
            return true;
    }
    return !trip->frequency_count && trip->start_seconds <= to_seconds &&
           trip->start_seconds + duration >= from_seconds;
}

// A pattern of several routes runs for the first.
static GArray *runs_around(const Feed *feed, const Surface *surface) {
    int span = (surface->max_minutes + surface->window_minutes) * MINUTE;
    int64_t from = g_date_time_to_unix(surface->time) - (surface->arriving ? span : 0);
    g_autofree bool *running = g_new(bool, feed->service_count);
    g_autofree bool *seen = g_new0(bool, feed->pattern_count);
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    uint32_t last_day = clock_utc_day(from + span) + 1;
    for (uint32_t day = clock_utc_day(from - feed->latest_seconds) - 1; day <= last_day; day++) {
        int seconds = (int)(from - clock_service_start(feed->zone, day));
        feed_services_on(feed, day, running);
        for (const FeedTrip *trip = feed->trips; trip < feed->trips + feed->trip_count; trip++)
            if (running[trip->service] && !seen[trip->pattern] &&
                trip_overlaps(feed, trip, seconds, seconds + span)) {
                seen[trip->pattern] = true;
                Run run = {trip->route, trip->pattern, feed->patterns[trip->pattern].call_count};
                g_array_append_val(runs, run);
            }
    }
    g_array_sort(runs, compare_runs);
    return runs;
}

// A route, while its runs are added.
typedef struct {
    Routes *routes;
    const View *view;
    const Feed *feed;
    const Run **drawn_by; // by stop: the first run there of the last route that was
    const Run *longest;
    Layer layer;
} Drawing;

static const FeedStop *called_stop(const Feed *feed, const Run *run, uint32_t call) {
    return &feed->stops[feed->calls[feed->patterns[run->pattern].first_call + call].stop];
}

// Feeds do not tell light rail from streetcars, but it tends to have a colour, and stops further apart.
static Layer layer_of(const Feed *feed, const Run *run) {
    const double light_rail_hop_m = 400;
    const FeedRoute *route = &feed->routes[run->route];
    if (route->mode == MODE_SUBWAY || route->mode == MODE_RAIL)
        return LAYER_RAIL;
    if (route->mode != MODE_TRAM || route->colour == NONE)
        return LAYER_STREET;
    double length_m = 0;
    for (uint32_t i = 1; i < run->call_count; i++)
        length_m += geo_distance_m(called_stop(feed, run, i - 1)->at, called_stop(feed, run, i)->at);
    return length_m >= light_rail_hop_m * (run->call_count - 1) ? LAYER_TRAM : LAYER_STREET;
}

static void add_halt(const Drawing *drawing, const Run *run, uint32_t call) {
    const Feed *feed = drawing->feed;
    const FeedStop *stop = called_stop(feed, run, call);
    Text name = (stop->station == NONE ? 0 : feed->stations[stop->station].name) ?: stop->name;
    Halt halt = {stop->at, feed_text(feed, name), &feed->routes[run->route], drawing->layer != LAYER_STREET,
                 run == drawing->longest && (call == 0 || call + 1 == run->call_count)};
    if (view_shows(drawing->view, view_point(drawing->view, stop->at)))
        g_array_append_val(drawing->routes->halts, halt);
}

// A hop between two stops that a longer pattern of the route already joins is left out: it would repeat the
// line, or cut the corners that an express runs through.
static void add_run(const Drawing *drawing, const Run *run) {
    const Feed *feed = drawing->feed;
    const FeedCall *calls = feed->calls + feed->patterns[run->pattern].first_call;
    const Run **drawn_by = drawing->drawn_by;
    uint32_t rgb = feed->routes[run->route].colour;
    for (uint32_t i = 1; i < run->call_count; i++) {
        uint32_t from = calls[i - 1].stop, to = calls[i].stop;
        if (!drawn_by[from] || drawn_by[from] != drawn_by[to] || drawn_by[from]->route != run->route)
            segments_add(drawing->routes->segments[drawing->layer], drawing->view,
                         view_point(drawing->view, feed->stops[from].at),
                         view_point(drawing->view, feed->stops[to].at),
                         colour_from_hex(rgb == NONE ? WHITE_RGB : rgb));
    }
    for (uint32_t i = 0; i < run->call_count; i++)
        if (!drawn_by[calls[i].stop] || drawn_by[calls[i].stop]->route != run->route) {
            drawn_by[calls[i].stop] = run;
            if (calls[i].bans != (CALL_NO_PICKUP | CALL_NO_DROP_OFF))
                add_halt(drawing, run, i);
        }
}

static void add_feed(Routes *routes, const Feed *feed, const Surface *surface, GHashTable *ids,
                     const View *view) {
    g_autoptr(GArray) runs = runs_around(feed, surface);
    g_autofree const Run **drawn_by = g_new0(const Run *, feed->stop_count);
    Drawing drawing = {.routes = routes, .view = view, .feed = feed, .drawn_by = drawn_by};
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);
        if (ids && !g_hash_table_contains(ids, feed_text(feed, feed->routes[run->route].id)))
            continue;
        if (!drawing.longest || drawing.longest->route != run->route) {
            drawing.longest = run;
            drawing.layer = layer_of(feed, run);
        }
        add_run(&drawing, run);
    }
}

Routes *routes_new(const Surface *surface, GHashTable *ids, const View *view) {
    const BynineNetwork *network = surface->network;
    Routes *routes = g_new(Routes, 1);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        routes->segments[layer] = segments_new();
    routes->halts = g_array_new(FALSE, FALSE, sizeof(Halt));
    for (uint32_t i = 0; i < network->feed_count; i++)
        add_feed(routes, network->feeds[i], surface, ids, view);
    chords_remove(routes->segments[LAYER_RAIL], view_pixel_m(view, view->height / 2.));
    return routes;
}

GHashTable *routes_running(const Surface *surface) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < surface->network->feed_count; i++) {
        const Feed *feed = surface->network->feeds[i];
        g_autoptr(GArray) runs = runs_around(feed, surface);
        for (guint run = 0; run < runs->len; run++) {
            const FeedRoute *route = &feed->routes[g_array_index(runs, Run, run).route];
            g_hash_table_insert(names, (char *)feed_text(feed, route->id),
                                (char *)feed_text(feed, route->short_name ?: route->long_name ?: route->id));
        }
    }
    return names;
}

void routes_free(Routes *routes) {
    if (!routes)
        return;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        g_array_unref(routes->segments[layer]);
    g_array_unref(routes->halts);
    g_free(routes);
}
