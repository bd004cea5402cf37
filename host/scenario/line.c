// Adds a line. It joins one feed, so that it shares that feed's stops, stations and transfer rules.
#include "gtfs/values.h"
#include "scenario/changes.h"

enum { MAX_LINE_STOPS = 1000, MAX_DEGREES_AWAY = 5, EVERY_DAY = 0x7f };

typedef struct {
    const char *id, *name;
    uint32_t mode, colour, weekdays;
    uint32_t is_one_way;
    double kmh;
    int32_t dwell_seconds, headway_seconds;
    Hours hours;
} Line;

static bool read_mode(const Value *value, uint32_t *mode) {
    const char *names[MODE_COUNT + 1] = {0};
    for (Mode each = 0; each < MODE_COUNT; each++)
        names[each] = mode_name(each);
    return value_choice(value, names, mode);
}

static bool read_rgb(const Value *value, uint32_t *colour) {
    return value_expect(value, (*colour = read_colour(value_text(value))) != NONE,
                        "six hexadecimal digits, such as \"#FF8000\"");
}

static bool read_days(const Value *list, uint32_t *weekdays) {
    static const char *const names[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun", NULL};
    if (!value_expect_list(list, 1, 7, "days, such as [\"sat\", \"sun\"]"))
        return false;
    *weekdays = 0;
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        Value day = value_item(list, i);
        uint32_t weekday;
        if (!value_choice(&day, names, &weekday) ||
            !value_expect(&day, !(*weekdays >> weekday & 1), "each day once"))
            return false;
        *weekdays |= 1U << weekday;
    }
    return true;
}

static bool read_line(const Edits *edits, const Value *change, Line *line) {
    Value id = value_member(change, "id"), name = value_member(change, "name");
    Value mode = value_member(change, "mode"), colour = value_member(change, "color");
    Value speed = value_member(change, "speed"), dwell = value_member(change, "dwell");
    Value headway = value_member(change, "headway"), hours = value_member(change, "hours");
    Value days = value_member(change, "days"), directions = value_member(change, "directions");
    *line = (Line){.name = "", .mode = MODE_BUS, .colour = NONE, .weekdays = EVERY_DAY};
    return value_name(&id, &line->id) &&
           value_expect(&id, !names_is_taken(edits, true, line->id), "an id that no route has yet") &&
           value_kmh(&speed, &line->kmh) && value_headway(&headway, &line->headway_seconds) &&
           value_hours(&hours, &line->hours) && (!name.json || value_name(&name, &line->name)) &&
           (!mode.json || read_mode(&mode, &line->mode)) &&
           (!colour.json || read_rgb(&colour, &line->colour)) &&
           (!dwell.json || value_dwell(&dwell, &line->dwell_seconds)) &&
           (!days.json || read_days(&days, &line->weekdays)) &&
           (!directions.json ||
            value_choice(&directions, (const char *[]){"both", "forward", NULL}, &line->is_one_way));
}

// The feed of the first stop that has an id, or else the first feed.
static Edit *choose_feed(const Edits *edits, const Value *stops) {
    for (size_t i = 0; i < json_array_size(stops->json); i++) {
        Value stop = value_item(stops, i);
        Named named;
        if (json_is_string(stop.json))
            return names_stop(edits, &stop, &named) ? named.edit : NULL;
    }
    return edit_open(edits->at);
}

static bool is_near_stops(const Edits *edits, Coordinate at) {
    for (const Edit *edit = edits->at; edit < edits->at + edits->count; edit++)
        for (const FeedStop *stop = edit->original->stops;
             stop < edit->original->stops + edit->original->stop_count; stop++)
            if (fabs(stop->at.lat - at.lat) <= MAX_DEGREES_AWAY &&
                fabs(remainder(stop->at.lon - at.lon, 360)) <= MAX_DEGREES_AWAY)
                return true;
    return false;
}

static bool read_position(const Edits *edits, Edit *edit, const Value *value, FeedStop *stop) {
    Value lat = value_member(value, "lat"), lon = value_member(value, "lon"),
          name = value_member(value, "name");
    stop->at = (Coordinate){json_number_value(lat.json), json_number_value(lon.json)};
    const char *text = "";
    if (!value_expect(value, json_is_object(value->json),
                      "a stop id in quotes, or an object with \"lat\" and \"lon\"") ||
        !value_expect_keys(value, (const char *[]){"lat", "lon", "name", NULL}) ||
        !value_expect(&lat, json_is_number(lat.json) && fabs(stop->at.lat) <= 90,
                      "a number from -90 to 90") ||
        !value_expect(&lon, json_is_number(lon.json) && fabs(stop->at.lon) <= 180,
                      "a number from -180 to 180") ||
        (name.json && !value_name(&name, &text)))
        return false;
    stop->name = draft_add_text(&edit->draft, text);
    return is_near_stops(edits, stop->at) ||
           value_fail(value, "swapped-coordinates",
                      "is over %d degrees from every stop; check the order and the signs of lat and lon",
                      MAX_DEGREES_AWAY);
}

// False if it has no platforms.
static bool find_middle(const Edit *edit, uint32_t station, Coordinate *middle) {
    Position sum = {{0}};
    for (guint i = 0; i < edit->draft.stops->len; i++)
        for (int axis = 0; edit_stop(edit, i)->station == station && axis < 3; axis++)
            sum.axis[axis] += geo_position(edit_stop(edit, i)->at).axis[axis];
    double across = hypot(sum.axis[0], sum.axis[1]);
    *middle = (Coordinate){atan2(sum.axis[2], across) * (180 / G_PI),
                           atan2(sum.axis[1], sum.axis[0]) * (180 / G_PI)};
    return across || sum.axis[2];
}

// A stop of the line's feed at another feed's stop, or a new platform in a station.
static bool copy_position(Edit *edit, Named named, const Value *id, FeedStop *stop) {
    const Edit *source = named.edit;
    uint32_t station = named.index[ID_STATION];
    Text name;
    if (named.index[ID_STOP] != NONE) {
        stop->at = edit_stop(source, named.index[ID_STOP])->at;
        name = edit_stop(source, named.index[ID_STOP])->name;
    } else if (find_middle(source, station, &stop->at)) {
        name = EDIT_AT(source, stations, FeedStation, station)->name;
    } else {
        return value_fail(id, "unknown-stop",
                          "is \"%.100s\", a station with no platforms; give a stop, or lat and lon",
                          value_text(id));
    }
    stop->station = source == edit ? station : NONE;
    stop->name = source == edit ? name : draft_add_text(&edit->draft, edit_text(source, name));
    return true;
}

// NONE on failure.
static uint32_t stop_of(const Edits *edits, Edit *edit, const Line *line, const Value *value) {
    FeedStop stop = {.station = NONE};
    if (json_is_string(value->json)) {
        Named named;
        if (!names_stop(edits, value, &named))
            return NONE;
        if (named.edit == edit && named.index[ID_STOP] != NONE)
            return named.index[ID_STOP];
        if (!copy_position(edit, named, value, &stop))
            return NONE;
    } else if (!read_position(edits, edit, value, &stop)) {
        return NONE;
    }
    g_autofree char *id = g_strdup_printf("%s-%zu", line->id, value->index + 1);
    if (names_is_taken(edits, false, id)) {
        value_fail(value, "bad-value", "would get the id \"%s\", which a stop has; give the line another id",
                   id);
        return NONE;
    }
    stop.id = draft_add_text(&edit->draft, id);
    stop.name = stop.name ?: stop.id;
    return edit_add_stop(edit, stop);
}

static bool read_stops(const Edits *edits, Edit *edit, const Line *line, const Value *list, uint32_t *stops) {
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        Value value = value_item(list, i);
        if ((stops[i] = stop_of(edits, edit, line, &value)) == NONE ||
            !value_expect(&value, i == 0 || stops[i] != stops[i - 1], "a stop other than the one before"))
            return false;
    }
    return true;
}

// NONE if the feed covers none of the days.
static uint32_t add_service(Edit *edit, uint32_t weekdays) {
    const Feed *feed = edit->original;
    for (uint32_t day = feed->first_day; feed_covers(feed, day); day++) {
        if (weekdays >> weekday_of(day) & 1) {
            FeedPeriod period = {edit_add_service(edit), feed->first_day, feed->last_day, weekdays};
            g_array_append_val(edit->draft.periods, period);
            return period.service;
        }
    }
    return NONE;
}

// So far the trip spends time only at its stops.
static uint32_t add_trip(Edit *edit, const Line *line, FeedTrip trip, const uint32_t *stops, int32_t count,
                         bool is_back) {
    Draft *draft = &edit->draft;
    uint32_t first_call = draft->calls->len, first_timing = draft->timings->len;
    for (int32_t i = 0; i < count; i++) {
        FeedCall call = {stops[is_back ? count - 1 - i : i]};
        FeedTiming timing = {(i - 1) * line->dwell_seconds, i * line->dwell_seconds};
        g_array_append_val(draft->calls, call);
        g_array_append_val(draft->timings, timing);
        trip.headsign = edit_stop(edit, call.stop)->name;
    }
    trip.pattern = patterns_keep_calls(&edit->index, draft, first_call);
    trip.first_timing = patterns_keep_timings(&edit->index, draft, first_timing);
    g_autofree char *id = g_strconcat(line->id, is_back ? "-back" : "-forward", NULL);
    trip.id = draft_add_text(draft, id);
    return edit_add_trip(
        edit, trip,
        (FeedFrequency){line->hours.start_seconds, line->hours.end_seconds, line->headway_seconds});
}

bool scenario_add_line(const Edits *edits, const Value *change) {
    Line line;
    Value list = value_member(change, "stops");
    if (!read_line(edits, change, &line) || !value_expect_list(&list, 2, MAX_LINE_STOPS, "stops"))
        return false;
    int32_t count = (int32_t)json_array_size(list.json);
    g_autofree uint32_t *stops = g_new0(uint32_t, count);
    Edit *edit = choose_feed(edits, &list);
    if (!edit || !read_stops(edits, edit, &line, &list, stops))
        return false;
    FeedTrip trip = {.service = add_service(edit, line.weekdays)};
    if (trip.service == NONE) {
        g_autofree char *dates = feed_describe_dates(edit->original);
        return value_fail(change, "no-effect", "would never run: it joins %s, which runs %s",
                          edit->original->name, dates);
    }
    Text id = draft_add_text(&edit->draft, line.id);
    trip.route = edit_add_route(
        edit, (FeedRoute){id, id, draft_add_text(&edit->draft, line.name), line.mode, line.colour});
    for (int is_back = 0; is_back < (line.is_one_way ? 1 : 2); is_back++)
        if (!scenario_retime(edit, add_trip(edit, &line, trip, stops, count, is_back),
                             (Speed){.kmh = line.kmh}, change))
            return false;
    return edit_check_growth(edit, change);
}
