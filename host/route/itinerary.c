#include "route/itinerary.h"

// What lies between two rides, or between a ride and an end of the journey.
typedef struct {
    bool seated;
    int32_t walk_seconds;
} Link;

static int find_run(const void *run, const void *candidate) {
    const Series *series = candidate;
    uint32_t index = *(const uint32_t *)run;
    return index < series->first_run ? -1 : index >= series->first_run + series->count;
}

static Waypoint waypoint(const ItinerarySetting *setting, const Run *run, uint32_t call, int32_t seconds) {
    const Question *question = setting->timetable->question;
    uint32_t stop = setting->timetable->calls[run->first_call + call].stop;
    return (Waypoint){stop, question->network->stop_at[stop],
                      question->instant + (question->arriving ? -seconds : seconds)};
}

static Leg ride_of(const ItinerarySetting *setting, const Move *first, const Move *last) {
    const Question *question = setting->timetable->question;
    const GArray *all_series = setting->runs->series;
    const Series *series = bsearch(&first->run, all_series->data, all_series->len, sizeof(Series), find_run);
    const Feed *feed = question->network->feeds[series->feed];
    const Run *run = &setting->timetable->runs[first->run];
    Waypoint start = waypoint(setting, run, first->call, first->departure);
    Waypoint end = waypoint(setting, run, last->call + 1, last->arrival);
    if (!question->arriving)
        return (Leg){LEG_RIDE, start, end, feed, &feed->trips[series->trip], first->call, last->call + 1};
    uint32_t final_call = run->call_count - 1;
    return (Leg){LEG_RIDE,
                 end,
                 start,
                 feed,
                 &feed->trips[series->trip],
                 final_call - last->call - 1,
                 final_call - first->call};
}

static bool is_same_ride(const Step *before, const Step *step) {
    return cost_rides(step->cost) == cost_rides(before->cost) && step->move->run == before->move->run &&
           step->move->call == before->move->call + 1;
}

// Lists the rides, and a link before each and after the last, forwards in real time.
static void split_trail(const ItinerarySetting *setting, const Trail *trail, GArray *rides, GArray *links) {
    bool mirrored = setting->timetable->question->arriving;
    const Step *steps = (Step *)trail->steps->data, *end = steps + trail->steps->len;
    Cost cost = 0;
    for (const Step *first = steps, *last = steps; first < end; first = ++last) {
        while (last + 1 < end && is_same_ride(last, last + 1))
            last++;
        Link link = {cost_rides(first->cost) == cost_rides(cost),
                     cost_walk_seconds(first->cost) - cost_walk_seconds(cost)};
        Leg ride = ride_of(setting, first->move, last->move);
        g_array_insert_val(links, mirrored ? 0 : links->len, link);
        g_array_insert_val(rides, mirrored ? 0 : rides->len, ride);
        cost = last->cost;
    }
    Link link = {false, cost_walk_seconds(trail->end.cost) - cost_walk_seconds(cost)};
    g_array_insert_val(links, mirrored ? 0 : links->len, link);
}

// The walk to one of the coordinates of a terminus that is nearest to the time wanted, and so the shortest
// for 0. IMPOSSIBLE if all are too far.
static Walk walk_to(const ItinerarySetting *setting, Spot from, const Terminus *terminus,
                    int32_t wanted_seconds) {
    WalkLimit limit = setting->timetable->question->walking->end_limit;
    Walk best = {0, IMPOSSIBLE};
    const Walk *walks;
    for (uint32_t i = walker_walks(setting->walker, from, limit, terminus->tree, &walks); i--;)
        if ((COMPARE(abs(walks[i].seconds - wanted_seconds), abs(best.seconds - wanted_seconds))
                 ?: COMPARE(walks[i].to, best.to)) < 0)
            best = walks[i];
    return best;
}

// Where a walk of that time from `near` ends.
static Waypoint end_of_walk(const ItinerarySetting *setting, const Terminus *terminus, Coordinate near,
                            int32_t walk_seconds, int64_t instant) {
    return (Waypoint){NONE, terminus->spot.at[walk_to(setting, (Spot){&near, 1}, terminus, walk_seconds).to],
                      instant};
}

static void add_leg(GArray *legs, LegKind kind, Waypoint from, Waypoint to) {
    g_array_append_vals(legs, &(Leg){.kind = kind, .from = from, .to = to}, 1);
}

// The rider walks first, and waits where the next vehicle leaves.
static void add_link(GArray *legs, Link link, Waypoint from, Waypoint to) {
    if (link.seated) {
        add_leg(legs, LEG_STAY_SEATED, from, to);
        return;
    }
    Waypoint there = {to.stop, to.at, from.instant + link.walk_seconds};
    bool changes_stop = from.stop != to.stop && from.stop != NONE && to.stop != NONE;
    if (link.walk_seconds || changes_stop)
        add_leg(legs, LEG_WALK, from, there);
    if (there.instant < to.instant)
        add_leg(legs, LEG_WAIT, there, to);
}

Itinerary itinerary_of_trail(const ItinerarySetting *setting, const Trail *trail) {
    g_autoptr(GArray) ride_list = g_array_new(FALSE, FALSE, sizeof(Leg));
    g_autoptr(GArray) link_list = g_array_new(FALSE, FALSE, sizeof(Link));
    split_trail(setting, trail, ride_list, link_list);
    const Leg *rides = (Leg *)ride_list->data, *last = &rides[ride_list->len - 1];
    const Link *links = (Link *)link_list->data;

    int32_t slack_seconds = setting->timetable->question->options->board_slack_seconds;
    Itinerary itinerary = {
        g_array_new(FALSE, FALSE, sizeof(Leg)), rides->from.instant - slack_seconds - links->walk_seconds,
        last->to.instant + links[ride_list->len].walk_seconds, trail->end.cost, trail->start_seconds};
    Waypoint here =
        end_of_walk(setting, &setting->origin, rides->from.at, links->walk_seconds, itinerary.departure);
    for (const Leg *ride = rides; ride <= last; here = ride++->to) {
        add_link(itinerary.legs, *links++, here, ride->from);
        g_array_append_vals(itinerary.legs, ride, 1);
    }
    add_link(itinerary.legs, *links, here,
             end_of_walk(setting, &setting->destination, here.at, links->walk_seconds, itinerary.arrival));
    return itinerary;
}

int32_t itinerary_seconds_on_foot(const ItinerarySetting *setting) {
    return walk_to(setting, setting->origin.spot, &setting->destination, 0).seconds;
}

Itinerary itinerary_on_foot(const ItinerarySetting *setting, int32_t start_seconds) {
    const Question *question = setting->timetable->question;
    Walk walk = walk_to(setting, setting->origin.spot, &setting->destination, 0);
    int64_t departure =
        question->instant + (question->arriving ? -start_seconds - walk.seconds : start_seconds);
    Waypoint end = {NONE, setting->destination.spot.at[walk.to], departure + walk.seconds};
    Itinerary itinerary = {g_array_new(FALSE, FALSE, sizeof(Leg)), departure, end.instant,
                           cost_of_walking(walk.seconds), start_seconds};
    add_leg(itinerary.legs, LEG_WALK, end_of_walk(setting, &setting->origin, end.at, 0, departure), end);
    return itinerary;
}

void itinerary_clear(Itinerary *itinerary) {
    g_array_unref(itinerary->legs);
}

Waypoint leg_call(const BynineNetwork *network, const Leg *ride, uint32_t call) {
    const FeedCall *calls = ride->feed->calls + ride->feed->patterns[ride->trip->pattern].first_call;
    const FeedTiming *timings = ride->feed->timings + ride->trip->first_timing;
    uint32_t stop = network->first_stop[network->stop_feed[ride->from.stop]] + calls[call].stop;
    return (Waypoint){stop, network->stop_at[stop],
                      ride->from.instant + timings[call].arrival - timings[ride->first_call].departure};
}
