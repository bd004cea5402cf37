// Directions for programs. A GeoJSON feature's properties are those of a leg in the JSON.
#include "timetable/clock.h"
#include "write/route.h"

#include <jansson.h>

static const char *const kind_names[] = {"walk", "wait", "ride", "stay_seated"};

static json_t *time_json(const Question *question, int64_t instant) {
    char text[CLOCK_ISO_SIZE];
    clock_iso(question_zone(question), instant, text);
    return json_string(text);
}

static json_t *name_json(const Place *place) {
    g_autofree char *valid = g_utf8_make_valid(place->name, -1);
    return json_string(valid);
}

// `place` names a waypoint that is no stop.
static json_t *waypoint_json(const Question *question, Waypoint point, const Place *place) {
    json_t *json = json_object();
    if (point.stop == NONE) {
        json_object_set_new(json, "name", name_json(place));
    } else {
        const Feed *feed = network_feed_of(question->network, point.stop);
        const FeedStop *stop = network_stop(question->network, point.stop);
        json_object_update_new(json, json_pack("{ss ss ss}", "name", feed_text(feed, stop->name), "feed",
                                               feed->name, "stop_id", feed_text(feed, stop->id)));
    }
    json_object_update_new(json, json_pack("{sf sf so}", "lat", point.at.lat, "lon", point.at.lon, "time",
                                           time_json(question, point.instant)));
    return json;
}

static json_t *ride_json(const Question *question, const Leg *ride) {
    const Feed *feed = ride->feed;
    const FeedRoute *route = &feed->routes[ride->trip->route];
    json_t *passed = json_array();
    for (uint32_t call = ride->first_call + 1; call < ride->last_call; call++)
        json_array_append_new(passed, waypoint_json(question, leg_call(question->network, ride, call), NULL));
    return json_pack("{ss ss ss ss ss so ss ss so}", "mode", mode_name(route->mode), "feed", feed->name,
                     "route_id", feed_text(feed, route->id), "route_short_name",
                     feed_text(feed, route->short_name), "route_long_name", feed_text(feed, route->long_name),
                     "route_color",
                     route->colour == NONE ? json_null() : json_sprintf("#%06X", route->colour), "trip_id",
                     feed_text(feed, ride->trip->id), "headsign", feed_text(feed, ride->trip->headsign),
                     "stops_between", passed);
}

static json_t *leg_json(const Directions *directions, const Leg *leg) {
    const Question *question = directions->question;
    json_t *json = json_pack("{ss si so so}", "kind", kind_names[leg->kind], "seconds", leg_seconds(leg),
                             "from", waypoint_json(question, leg->from, directions->from), "to",
                             waypoint_json(question, leg->to, directions->to));
    if (leg->kind == LEG_RIDE)
        json_object_update_new(json, ride_json(question, leg));
    return json;
}

static json_t *felt_json(const Directions *directions, const Itinerary *itinerary) {
    const Question *question = directions->question;
    Outcome travel = directions_felt_travel(directions, itinerary);
    return json_pack("{si si so}", "felt_seconds", felt_seconds(weight_of_waiting(question->options), travel),
                     "total_wait_seconds", cost_wait_seconds(travel.cost, travel.seconds), "felt_from",
                     time_json(question, directions_felt_from(directions, itinerary)));
}

static json_t *itinerary_json(const Directions *directions, const Itinerary *itinerary) {
    json_t *legs = json_array();
    for (guint i = 0; i < itinerary->legs->len; i++)
        json_array_append_new(legs, leg_json(directions, &g_array_index(itinerary->legs, Leg, i)));
    int seconds = (int)(itinerary->arrival - itinerary->departure);
    Cost cost = itinerary->cost;
    json_t *json = json_pack(
        "{so so si si si si si si}", "departure_time", time_json(directions->question, itinerary->departure),
        "arrival_time", time_json(directions->question, itinerary->arrival), "travel_seconds",
        directions_travel_seconds(directions, itinerary), "duration_seconds", seconds, "walk_seconds",
        cost_walk_seconds(cost), "wait_seconds", cost_wait_seconds(cost, seconds), "ride_seconds",
        cost_ride_seconds(cost), "rides", cost_rides(cost));
    if (directions->question->options->show == SHOW_FELT)
        json_object_update_new(json, felt_json(directions, itinerary));
    json_object_set_new(json, "legs", legs);
    return json;
}

// Jansson would pass on the control codes above ASCII, which terminals also obey.
static void dump(const json_t *root, FILE *stream, size_t layout) {
    json_dumpf(root, stream, layout | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
    (void)fputc('\n', stream);
}

void route_write_json(const Directions *directions, FILE *stream) {
    const Question *question = directions->question;
    json_t *journeys = json_array();
    for (guint i = 0; i < directions->itineraries->len; i++)
        json_array_append_new(
            journeys, itinerary_json(directions, &g_array_index(directions->itineraries, Itinerary, i)));
    json_auto_t *root = json_pack(
        "{so so so si ss so}", "from", name_json(directions->from), "to", name_json(directions->to),
        question->arriving ? "arrive_by" : "depart", time_json(question, question->instant), "window_minutes",
        question->window_minutes, "assumptions", question->assumptions, "journeys", journeys);
    dump(root, stream, JSON_INDENT(2));
}

static GArray *leg_path(const Question *question, Walker *walker, const Leg *leg) {
    if (leg->kind == LEG_WALK) {
        bool is_change = leg->from.stop != NONE && leg->to.stop != NONE;
        WalkLimit limit = is_change ? question->walking->change_limit : question->walking->end_limit;
        return walker_path(walker, leg->from.at, leg->to.at, limit.metres);
    }
    GArray *path = g_array_new(FALSE, FALSE, sizeof(Coordinate));
    g_array_append_val(path, leg->from.at);
    for (uint32_t call = leg->first_call + 1; call < leg->last_call; call++) {
        Coordinate at = leg_call(question->network, leg, call).at;
        g_array_append_val(path, at);
    }
    if (leg->kind == LEG_RIDE || leg->from.stop != leg->to.stop)
        g_array_append_val(path, leg->to.at);
    return path;
}

static json_t *position_json(Coordinate at) {
    return json_pack("[ff]", at.lon, at.lat);
}

// RFC 7946 cuts a line where it crosses the antimeridian.
static json_t *geometry_json(const Coordinate *path, guint count) {
    if (count == 1)
        return json_pack("{ss so}", "type", "Point", "coordinates", position_json(*path));
    json_t *line = json_pack("[o]", position_json(*path));
    json_auto_t *lines = json_pack("[o]", line);
    for (const Coordinate *at = path; at + 1 < path + count; at++) {
        if (fabs(at[1].lon - at->lon) > 180) {
            double before = 180 - fabs(at->lon), after = 180 - fabs(at[1].lon);
            double lat = at->lat + (before > 0 ? (at[1].lat - at->lat) * before / (before + after) : 0);
            json_array_append_new(line, position_json((Coordinate){lat, copysign(180, at->lon)}));
            line = json_pack("[o]", position_json((Coordinate){lat, copysign(180, at[1].lon)}));
            json_array_append_new(lines, line);
        }
        json_array_append_new(line, position_json(at[1]));
    }
    bool is_cut = json_array_size(lines) > 1;
    return json_pack("{ss sO}", "type", is_cut ? "MultiLineString" : "LineString", "coordinates",
                     is_cut ? lines : line);
}

void route_write_geojson(const Directions *directions, FILE *stream) {
    g_autoptr(Walker) walker = walker_new(directions->question->walking);
    json_t *features = json_array();
    for (guint i = 0; i < directions->itineraries->len; i++) {
        const GArray *legs = g_array_index(directions->itineraries, Itinerary, i).legs;
        for (guint k = 0; k < legs->len; k++) {
            const Leg *leg = &g_array_index(legs, Leg, k);
            g_autoptr(GArray) path = leg_path(directions->question, walker, leg);
            json_t *properties = json_pack("{si si}", "journey", i + 1, "leg", k + 1);
            json_object_update_new(properties, leg_json(directions, leg));
            json_array_append_new(features,
                                  json_pack("{ss so so}", "type", "Feature", "properties", properties,
                                            "geometry", geometry_json((Coordinate *)path->data, path->len)));
        }
    }
    json_auto_t *root = json_pack("{ss so}", "type", "FeatureCollection", "features", features);
    dump(root, stream, JSON_COMPACT);
}
