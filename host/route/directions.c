#include "route/directions.h"

#include "base/report.h"
#include "walk/spots.h"

static bool has_stop_in_range(const ItinerarySetting *setting, const Terminus *terminus) {
    const Walk *walks;
    return walker_walks(setting->walker, terminus->spot, setting->timetable->question->walking->end_limit,
                        setting->timetable->served, &walks) > 0;
}

static char *find_obstacle(const Directions *directions, const ItinerarySetting *setting) {
    const Place *stranded = !has_stop_in_range(setting, &setting->origin)        ? directions->from
                            : !has_stop_in_range(setting, &setting->destination) ? directions->to
                                                                                 : NULL;
    if (stranded)
        return g_strdup_printf("No journey: nothing calls within a walk of %s around that time. Try another "
                               "time or a longer --max-walk.",
                               stranded->name);
    return g_strdup_printf("No journey %s %d min. Try another time, or a higher --max-duration%s.",
                           directions->question->options->show == SHOW_FELT ? "feels as short as" : "within",
                           directions->question->max_minutes,
                           directions->question->options->max_rides == UNSET ? "" : " or --max-rides");
}

static int compare_itineraries(const void *one, const void *other, void *directions) {
    const Itinerary *a = one, *b = other;
    return COMPARE(a->start_seconds, b->start_seconds)
               ?: outcome_compare(&(Outcome){directions_travel_seconds(directions, a), a->cost},
                                  &(Outcome){directions_travel_seconds(directions, b), b->cost});
}

static bool add_itineraries(Directions *directions, const Moves *moves, const ItinerarySetting *setting,
                            BynineReport *report) {
    bool arriving = directions->question->arriving;
    FrontRequest request = {(arriving ? setting->destination : setting->origin).spot,
                            (arriving ? setting->origin : setting->destination).spot,
                            itinerary_seconds_on_foot(setting)};
    g_autoptr(GArray) trails = front_find(moves, &request, directions->question->budget, report);
    if (!trails)
        return false;
    for (guint i = 0; i < trails->len; i++) {
        const Trail *trail = &g_array_index(trails, Trail, i);
        Itinerary itinerary = trail->steps ? itinerary_of_trail(setting, trail)
                                           : itinerary_on_foot(setting, trail->start_seconds);
        g_array_append_val(directions->itineraries, itinerary);
    }
    g_array_sort_with_data(directions->itineraries, compare_itineraries, directions);
    if (!directions->itineraries->len)
        directions->obstacle = find_obstacle(directions, setting);
    return true;
}

static bool search_timetable(Directions *directions, const Runs *runs, BynineReport *report) {
    Question *question = directions->question;
    g_autoptr(Timetable) timetable = timetable_new(question, runs, question->arriving, report);
    g_autoptr(Moves) moves = timetable ? moves_new(timetable, &question->budget, report) : NULL;
    if (!moves)
        return false;
    timetable_warn_of_idle_feeds(timetable, report);
    report_note(report, "assumptions", "%s", question->assumptions);

    Stopwatch watch = stopwatch_start();
    const Place *from = directions->from, *to = directions->to;
    g_autoptr(Walker) walker = walker_new(question->walking);
    g_autoptr(Tree) from_tree = tree_new(from->at, NULL, from->count);
    g_autoptr(Tree) to_tree = tree_new(to->at, NULL, to->count);
    ItinerarySetting setting = {
        timetable, runs, walker, {{from->at, from->count}, from_tree}, {{to->at, to->count}, to_tree}};
    bool done = add_itineraries(directions, moves, &setting, report);
    stopwatch_lap(&watch, report, BYNINE_STAGE_ROUTE);
    return done;
}

static bool find_itineraries(Directions *directions, BynineReport *report) {
    Question *question = directions->question;
    Stopwatch watch = stopwatch_start();
    if (!walking_cover(question->walking, (Spots){directions->from->at, 1, directions->from->count},
                       (Spots){directions->to->at, 1, directions->to->count}, &question->budget, report))
        return false;
    stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);
    g_auto(Runs) runs;
    runs_init(&runs, question);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    return search_timetable(directions, &runs, report);
}

Directions *directions_new(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    if (!options->from->len || !options->to->len) {
        report_usage(report, "missing-option", "route needs both --from PLACE and --to PLACE");
        return NULL;
    }
    if (options->show != SHOW_TIME && options->show != SHOW_FELT) {
        report_usage(report, "bad-option",
                     "route goes by time or felt, not %s: --show %s is for times and map",
                     show_name(options->show), show_name(options->show));
        return NULL;
    }
    g_autoptr(Directions) directions = g_new0(Directions, 1);
    directions->itineraries = g_array_new(FALSE, FALSE, sizeof(Itinerary));
    g_array_set_clear_func(directions->itineraries, (GDestroyNotify)itinerary_clear);
    bool done = (directions->question = question_new(network, options, 1, report)) &&
                (directions->from = place_find(network, options->from, report)) &&
                (directions->to = place_find(network, options->to, report)) &&
                find_itineraries(directions, report);
    return done ? g_steal_pointer(&directions) : NULL;
}

void directions_free(Directions *directions) {
    if (!directions)
        return;
    question_free(directions->question);
    place_free(directions->from);
    place_free(directions->to);
    g_array_unref(directions->itineraries);
    g_free(directions->obstacle);
    g_free(directions);
}
