#include "server/overview.h"

#include "render/paint/paint.h"
#include "render/transit/stations.h"
#include "scenery/scenery.h"
#include "table/phrases.h"
#include "walk/tree.h"

// Lines are gathered in a view of the whole network, with pixels of about this size.
#define PIXEL_M 40.
#define STATION_RADIUS_M 300.

enum { END_MERIT = 2 };

json_t *overview_colour(Colour colour) {
    return reply_rgb((uint32_t)(lroundf(colour.red * 255) << 16 | lroundf(colour.green * 255) << 8 |
                                lroundf(colour.blue * 255)));
}

static json_t *feeds_json(const BynineNetwork *network) {
    json_t *feeds = json_array();
    for (uint32_t i = 0; i < network->feed_count; i++) {
        const Feed *feed = network->feeds[i];
        json_array_append_new(feeds,
                              json_pack("{so ss? ss?}", "name", reply_text(feed->name), "first_date",
                                        feed->last_day ? day_text(feed->first_day).text : NULL, "last_date",
                                        feed->last_day ? day_text(feed->last_day).text : NULL));
    }
    return feeds;
}

static json_t *stops_json(const BynineNetwork *network) {
    json_t *stops = json_array();
    for (uint32_t i = 0; i < network->stop_count; i++)
        json_array_append_new(
            stops, json_pack("[ffs]", network->stop_at[i].lat, network->stop_at[i].lon,
                             feed_text(network_feed_of(network, i), network_stop(network, i)->name)));
    return stops;
}

static View view_of_network(const BynineNetwork *network) {
    double near_x = network->stop_at[0].lon * (G_PI / 180), step = PIXEL_M / EARTH_RADIUS_M;
    Point low = mercator_point(network->stop_at[0], near_x), high = low;
    for (uint32_t i = 1; i < network->stop_count; i++) {
        Point point = mercator_point(network->stop_at[i], near_x);
        low = (Point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (Point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (View){low.x - step, high.y + step, step, (int)((high.x - low.x) / step) + 3,
                  (int)((high.y - low.y) / step) + 3};
}

static double to_a_metre(double degrees) {
    return round(degrees * 1e5) / 1e5;
}

// These two take a segment either way round.
static guint hash_ends(const void *segment) {
    const float *ends = ((const Segment *)segment)->ends;
    return g_double_hash(&(double){((double)ends[0] + ends[2]) * G_PI + ((double)ends[1] + ends[3])});
}

static gboolean have_same_ends(const void *first, const void *second) {
    const float *a = ((const Segment *)first)->ends, *b = ((const Segment *)second)->ends;
    return (a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3]) ||
           (a[0] == b[2] && a[1] == b[3] && a[2] == b[0] && a[3] == b[1]);
}

// Of the routes that share a hop, only the last would show.
static json_t *segments_json(const GArray *segments, const View *view) {
    g_autoptr(GHashTable) uppermost = g_hash_table_new(hash_ends, have_same_ends);
    for (guint i = 0; i < segments->len; i++)
        g_hash_table_add(uppermost, &g_array_index(segments, Segment, i));
    json_t *list = json_array();
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        if (g_hash_table_lookup(uppermost, segment) != segment)
            continue;
        Coordinate a = view_coordinate(view, (Point){segment->ends[0], segment->ends[1]});
        Coordinate b = view_coordinate(view, (Point){segment->ends[2], segment->ends[3]});
        json_array_append_new(list, json_pack("[ffffo]", to_a_metre(a.lat), to_a_metre(remainder(a.lon, 360)),
                                              to_a_metre(b.lat), to_a_metre(remainder(b.lon, 360)),
                                              overview_colour(segment->colour)));
    }
    return list;
}

// The stations on rails or, where there are none, the ends of routes.
static GArray *landmark_halts(const Routes *routes) {
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Halt));
    for (int on_rails = true; on_rails >= false && !chosen->len; on_rails--)
        for (guint i = 0; i < routes->halts->len; i++) {
            const Halt *halt = &g_array_index(routes->halts, Halt, i);
            if (on_rails ? halt->on_rails : halt->is_end)
                g_array_append_vals(chosen, halt, 1);
        }
    return chosen;
}

// The first halt of each station stands for it. Its merit grows with its platforms, routes and ends.
static json_t *landmarks_json(const Routes *routes) {
    g_autoptr(GArray) chosen = landmark_halts(routes);
    const Halt *halts = (const Halt *)chosen->data;
    g_autofree Coordinate *at = g_new(Coordinate, chosen->len + 1);
    g_autofree Hit *hits = g_new(Hit, chosen->len + 1);
    g_autofree const char **names = g_new(const char *, chosen->len + 1);
    for (guint i = 0; i < chosen->len; i++)
        at[i] = halts[i].at;
    g_autoptr(Tree) tree = tree_new(at, NULL, chosen->len);
    json_t *landmarks = json_array();
    for (guint i = 0; i < chosen->len; i++) {
        uint32_t count = tree_find(tree, geo_position(at[i]), STATION_RADIUS_M, hits), first = i;
        int merit = 0;
        for (uint32_t k = 0; k < count; k++) {
            names[k] = halts[hits[k].id].name;
            first = MIN(first, hits[k].id);
            merit += 1 + END_MERIT * halts[hits[k].id].is_end;
        }
        g_autofree char *name = stations_shared_name(halts[i].name, names, count);
        if (first == i && *name)
            json_array_append_new(landmarks, json_pack("[ffsi]", at[i].lat, at[i].lon, name, merit));
    }
    return landmarks;
}

static Routes *routes_of_day(const Surface *opening, const View *view) {
    g_autoptr(GDateTime) midnight =
        g_date_time_add_hours(opening->time, -g_date_time_get_hour(opening->time));
    Surface day = *opening;
    day.time = midnight;
    day.arriving = false;
    day.max_minutes = DAY / MINUTE;
    return routes_new(&day, NULL, view);
}

static json_t *credit_json(const BynineNetwork *network, const BynineOptions *options) {
    g_autofree char *credit = phrase_credit(network, options);
    return json_sprintf("Timetables (GTFS): %s.%s", credit,
                        options->osm_path ? " Streets: " OSM_CREDIT "." : "");
}

json_t *overview_json(const BynineNetwork *network, const BynineOptions *options, json_t *question,
                      const Surface *opening) {
    View view = view_of_network(network);
    g_autoptr(Routes) routes = routes_of_day(opening, &view);
    json_t *lines = json_pack("{so so so}", "street", segments_json(routes->segments[LAYER_STREET], &view),
                              "tram", segments_json(routes->segments[LAYER_TRAM], &view), "rail",
                              segments_json(routes->segments[LAYER_RAIL], &view));
    return json_pack("{so ss so ss? sO s{so so} so so so}", "feeds", feeds_json(network), "time_zone",
                     g_time_zone_get_identifier(network->feeds[0]->zone), "credit",
                     credit_json(network, options), "tiles", options->tiles, "opening", question, "colours",
                     "land", reply_rgb(UNREACHED_RGB), "ink", reply_rgb(INK_RGB), "stops",
                     stops_json(network), "lines", lines, "landmarks", landmarks_json(routes));
}
