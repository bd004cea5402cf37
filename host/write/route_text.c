// Directions for people.
#include "base/text.h"
#include "timetable/clock.h"
#include "write/route.h"

static const char *const vehicle_words[MODE_COUNT] = {"tram",  "subway",    "train", "bus",
                                                      "ferry", "cable car", "line"};

typedef struct {
    const Directions *directions;
    const Question *question;
    GString *line;
    FILE *stream;
} Page;

static void end_line(const Page *page) {
    g_autofree char *printable = text_printable(page->line->str);
    (void)fprintf(page->stream, "%s\n", printable);
    g_string_truncate(page->line, 0);
}

static void add_time(const Page *page, const char *lead, int64_t instant, const char *format) {
    g_autofree char *text = clock_format(question_zone(page->question), instant, format);
    g_string_append_printf(page->line, "%s%s", lead, text);
}

// Names the date, and the zone's letters, where they are not those of the question.
static void add_full_time(const Page *page, const char *lead, int64_t instant) {
    add_time(page, lead, instant, "%T");
    static const char *const parts[] = {" %Z", " on %F"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *asked =
            clock_format(question_zone(page->question), page->question->instant, parts[i]);
        g_autofree char *own = clock_format(question_zone(page->question), instant, parts[i]);
        if (!g_str_equal(own, asked))
            g_string_append(page->line, own);
    }
}

static void add_duration(const Page *page, const char *lead, int64_t seconds) {
    g_string_append(page->line, lead);
    if (seconds >= MINUTE)
        g_string_append_printf(page->line, "%d min%s", (int)(seconds / MINUTE), seconds % MINUTE ? " " : "");
    if (seconds % MINUTE || !seconds)
        g_string_append_printf(page->line, "%d s", (int)(seconds % MINUTE));
}

static void add_count(const Page *page, const char *lead, int count, const char *noun) {
    g_string_append_printf(page->line, "%s%d %s%s", lead, count, noun, count == 1 ? "" : "s");
}

static const char *name_of(const Page *page, uint32_t stop) {
    if (stop == NONE)
        return page->directions->to->name;
    const FeedStop *row = network_stop(page->question->network, stop);
    const Feed *feed = network_feed_of(page->question->network, stop);
    return feed_text(feed, *feed_text(feed, row->name) ? row->name : row->id);
}

static void start_line(const Page *page, int64_t instant) {
    add_time(page, "   ", instant, "%T  ");
}

// Such as "tram 504 King towards Dundas West". Without a headsign, the trip's last stop serves.
static void add_vehicle(const Page *page, const Leg *ride) {
    const Feed *feed = ride->feed;
    const FeedRoute *route = &feed->routes[ride->trip->route];
    const char *short_name = feed_text(feed, route->short_name),
               *long_name = feed_text(feed, route->long_name);
    const char *name = *short_name ? short_name : *long_name ? long_name : feed_text(feed, route->id);
    g_string_append_printf(page->line, "%s %s", vehicle_words[route->mode], name);
    if (*long_name && !g_str_equal(long_name, name))
        g_string_append_printf(page->line, " (%s)", long_name);
    const char *headsign = feed_text(feed, ride->trip->headsign);
    Waypoint end =
        leg_call(page->question->network, ride, feed->patterns[ride->trip->pattern].call_count - 1);
    g_string_append_printf(page->line, " towards %s", *headsign ? headsign : name_of(page, end.stop));
}

// Counts from where the rider boarded, through any trips in which they stayed seated.
static void write_getting_off(const Page *page, const Leg *first, const Leg *ride) {
    const Leg *boarded = ride;
    uint32_t stop_count = ride->last_call - ride->first_call;
    while (boarded > first && boarded[-1].kind == LEG_STAY_SEATED) {
        boarded -= 2;
        stop_count += boarded->last_call - boarded->first_call;
    }
    start_line(page, ride->to.instant);
    g_string_append_printf(page->line, "Get off at %s", name_of(page, ride->to.stop));
    add_count(page, ", after ", (int)stop_count, "stop");
    add_duration(page, " and ", ride->to.instant - boarded->from.instant);
    end_line(page);
}

static void write_leg(const Page *page, const Leg *first, const Leg *leg) {
    start_line(page, leg->from.instant);
    switch (leg->kind) {
    case LEG_WALK:
        add_duration(page, "Walk ", leg_seconds(leg));
        g_string_append_printf(page->line, " to %s", name_of(page, leg->to.stop));
        break;
    case LEG_WAIT:
        add_duration(page, "Wait ", leg_seconds(leg));
        break;
    case LEG_RIDE:
        g_string_append_printf(page->line, "At %s, %s ", name_of(page, leg->from.stop),
                               leg > first && leg[-1].kind == LEG_STAY_SEATED ? "it goes on as" : "take");
        add_vehicle(page, leg);
        break;
    case LEG_STAY_SEATED:
        g_string_append_printf(page->line, "Stay seated at %s", name_of(page, leg->from.stop));
        break;
    }
    end_line(page);
}

static void write_summary(const Page *page, guint number, const Itinerary *itinerary) {
    int32_t seconds = (int32_t)(itinerary->arrival - itinerary->departure);
    Cost cost = itinerary->cost;
    g_string_printf(page->line, "%u. ", number);
    add_full_time(page, "Leave ", itinerary->departure);
    add_full_time(page, ", arrive ", itinerary->arrival);
    add_duration(page, ": ", seconds);
    if (cost_rides(cost)) {
        add_count(page, " with ", cost_rides(cost), "ride");
        add_duration(page, " (walk ", cost_walk_seconds(cost));
        add_duration(page, ", wait ", cost_wait_seconds(cost, seconds));
        add_duration(page, ", ride ", cost_ride_seconds(cost));
        g_string_append_c(page->line, ')');
    } else {
        g_string_append(page->line, " on foot, at any time");
    }
    end_line(page);
}

static void write_feel(const Page *page, const Itinerary *itinerary) {
    const BynineOptions *options = page->question->options;
    Outcome travel = directions_felt_travel(page->directions, itinerary);
    add_duration(page, "   Feels like ", felt_seconds(weight_of_waiting(options), travel));
    add_full_time(page, page->question->arriving ? " until " : " from ",
                  directions_felt_from(page->directions, itinerary));
    add_duration(page, ", with ", cost_wait_seconds(travel.cost, travel.seconds));
    g_string_append_printf(page->line, " of waiting in all, times %g", options->wait_weight);
    end_line(page);
}

static void write_title(const Page *page) {
    const Question *question = page->question;
    g_string_printf(page->line, "From %s to %s, %s", page->directions->from->name, page->directions->to->name,
                    question->arriving ? "arriving by" : "leaving at");
    add_time(page, " ", question->instant, "%T %Z on %F");
    if (question->window_minutes > 1)
        g_string_append_printf(page->line, " or up to %d min %s", question->window_minutes - 1,
                               question->arriving ? "earlier" : "later");
    end_line(page);
}

void route_write_text(const Directions *directions, FILE *stream) {
    g_autoptr(GString) line = g_string_new(NULL);
    Page page = {directions, directions->question, line, stream};
    write_title(&page);
    if (directions->obstacle) {
        g_string_append(line, directions->obstacle);
        end_line(&page);
    }
    for (guint i = 0; i < directions->itineraries->len; i++) {
        const Itinerary *itinerary = &g_array_index(directions->itineraries, Itinerary, i);
        const Leg *first = (Leg *)itinerary->legs->data, *last = first + itinerary->legs->len - 1;
        end_line(&page);
        write_summary(&page, i + 1, itinerary);
        if (directions->question->options->show == SHOW_FELT)
            write_feel(&page, itinerary);
        for (const Leg *leg = first; leg <= last; leg++) {
            write_leg(&page, first, leg);
            if (leg->kind == LEG_RIDE && (leg == last || leg[1].kind != LEG_STAY_SEATED))
                write_getting_off(&page, first, leg);
        }
    }
}
