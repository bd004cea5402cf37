#include "route/survey.h"

#include "base/groups.h"
#include "base/report.h"
#include "route/flood.h"
#include "route/search.h"

struct Survey {
    const Moves *moves;
    const Question *question;
    const SurveySinks *sinks;
    Weight weight;
    Walker *walker;
    Flood *flood;
    Search *search;             // if there is no flood
    Rating *searched;           // by stop: the best arrival for the starts so far
    Ratings *at_stop, *at_sink; // by vehicle, for the starts in hand but counted from the window's first
    Rating *on_foot;            // by sink
    Rating *travels;            // [minute * sink count + sink]
    Rating *window;             // one sink's travels
};

bool survey_sinks_init(SurveySinks *sinks, const Timetable *timetable, Spots spots, WalkLimit limit,
                       Budget *budget, BynineReport *report) {
    const Question *question = timetable->question;
    *sinks = (SurveySinks){tree_new(spots.at, NULL, spots.count), .limit = limit};
    WalkTableRequest request = {.walking = question->walking,
                                .at = question->network->stop_at,
                                .count = question->network->stop_count,
                                .from = timetable->served,
                                .to = sinks->tree,
                                .limit = limit,
                                .option = "max-walk",
                                .threads = question->options->threads};
    return walk_table_init(&sinks->last_walks, &request, budget, report);
}

void survey_sinks_clear(SurveySinks *sinks) {
    walk_table_clear(&sinks->last_walks);
    tree_free(sinks->tree);
    *sinks = (SurveySinks){0};
}

uint64_t survey_bytes(const Moves *moves, const Wiring *wiring, uint32_t sink_count) {
    const Timetable *timetable = moves->timetable;
    return (wiring ? flood_bytes(wiring) : search_bytes(moves)) +
           timetable->stop_count * (sizeof(Rating) + sizeof(Ratings)) +
           (sink_count + UINT64_C(1)) *
               ((timetable->question->window_minutes + 1) * sizeof(Rating) + sizeof(Ratings));
}

static void note_arrival(void *user, const Move *move, Cost cost) {
    Survey *survey = user;
    Rating arrival = rating_of(survey->weight,
                               (Outcome){move->arrival + survey->moves->timetable->last_slack_seconds, cost});
    if (rating_beats(arrival, survey->searched[move->exit_stop]))
        survey->searched[move->exit_stop] = arrival;
}

Survey *survey_new(const Moves *moves, const Wiring *wiring, const SurveySinks *sinks) {
    const Question *question = moves->timetable->question;
    size_t window = question->window_minutes;
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){.moves = moves,
                       .question = question,
                       .sinks = sinks,
                       .weight = weight_of_waiting(question->options),
                       .walker = walker_new(question->walking),
                       .flood = wiring ? flood_new(wiring) : NULL,
                       .search = wiring ? NULL : search_new(moves, note_arrival, survey),
                       .searched = g_new(Rating, moves->timetable->stop_count),
                       .at_stop = g_new(Ratings, moves->timetable->stop_count),
                       .at_sink = g_new(Ratings, sinks->tree->count),
                       .on_foot = g_new(Rating, sinks->tree->count),
                       .travels = g_new(Rating, window * sinks->tree->count),
                       .window = g_new(Rating, window)};
    return survey;
}

void survey_free(Survey *survey) {
    walker_free(survey->walker);
    flood_free(survey->flood);
    search_free(survey->search);
    g_free(survey->searched);
    g_free(survey->at_stop);
    g_free(survey->at_sink);
    g_free(survey->on_foot);
    g_free(survey->travels);
    g_free(survey->window);
    g_free(survey);
}

static void walk_all_the_way(Survey *survey, Spot source) {
    const SurveySinks *sinks = survey->sinks;
    for (uint32_t sink = 0; sink < sinks->tree->count; sink++)
        survey->on_foot[sink] = NO_RATING;
    const Walk *walks;
    for (uint32_t i = walker_walks(survey->walker, source, sinks->limit, sinks->tree, &walks); i--;)
        survey->on_foot[walks[i].to] = rating_after_walk((Rating){0}, walks[i].seconds);
}

// Does what a flood would. The search goes on from the later starts of the window.
static void search_starts(Survey *survey, const FloodRequest *request) {
    uint32_t stop_count = survey->moves->timetable->stop_count;
    if (request->start_seconds / MINUTE + request->start_count == survey->question->window_minutes) {
        search_reset(survey->search);
        for (uint32_t stop = 0; stop < stop_count; stop++)
            survey->searched[stop] = NO_RATING;
    }
    search_limit(survey->search, 0, request->deadline_seconds);
    for (int lane = request->start_count; lane--;) {
        search_set_out(survey->search, request->first_walks, request->start_seconds + lane * MINUTE);
        for (uint32_t stop = 0; stop < stop_count; stop++)
            ratings_set(&survey->at_stop[stop], lane, survey->searched[stop]);
    }
}

static void take_last_walks(Survey *survey) {
    const WalkTable *table = &survey->sinks->last_walks;
    for (uint32_t sink = 0; sink < survey->sinks->tree->count; sink++)
        survey->at_sink[sink] = ratings_none();
    for (uint32_t stop = 0; stop < survey->moves->timetable->stop_count; stop++) {
        Ratings from = survey->at_stop[stop];
        if (from.felt.lane[0] == INFINITY) // the first start can do all that the others can
            continue;
        FOR_GROUP (walk, table->walks, table->first, stop) {
            Lanes just_under = lanes_plus(&from.felt, (double)walk->seconds * WEIGHT_ONE - 1);
            if (lanes_any_below(&just_under, &survey->at_sink[walk->to].felt))
                ratings_lower(&survey->at_sink[walk->to], &from, walk->seconds);
        }
    }
}

// For one of the starts in hand, by vehicle or on foot.
static Rating best_travel(const Survey *survey, uint32_t sink, int minute) {
    Rating best =
        rating_from(survey->weight, ratings_get(&survey->at_sink[sink], minute % LANES), minute * MINUTE);
    return rating_beats(survey->on_foot[sink], best) ? survey->on_foot[sink] : best;
}

// Whether no later departure can matter: a journey feels at least as long as it takes.
static bool are_settled(const Survey *survey, const FloodRequest *request, int32_t seconds) {
    int first = request->start_seconds / MINUTE;
    for (uint32_t sink = 0; sink < survey->sinks->tree->count; sink++)
        for (int minute = first; minute < first + request->start_count; minute++)
            if (rating_seconds(best_travel(survey, sink, minute)) > seconds - minute * MINUTE)
                return false;
    return true;
}

// A few sinks may be settled long before the deadline. Looks are far enough apart to cost little.
static void flood_starts(Survey *survey, const FloodRequest *request) {
    uint32_t stop_count = survey->moves->timetable->stop_count;
    uint64_t moves_per_look = 2 * ((uint64_t)stop_count + survey->sinks->last_walks.first[stop_count]) + 1;
    flood_start(survey->flood, request, survey->at_stop);
    int32_t seconds;
    do {
        seconds = flood_advance(survey->flood, moves_per_look);
        take_last_walks(survey);
    } while (seconds < request->deadline_seconds && !are_settled(survey, request, seconds));
}

static void reach_sinks(Survey *survey, const FloodRequest *request) {
    for (uint32_t stop = 0; stop < survey->moves->timetable->stop_count; stop++)
        survey->at_stop[stop] = ratings_none();
    if (survey->flood) {
        flood_starts(survey, request);
    } else {
        search_starts(survey, request);
        take_last_walks(survey);
    }
}

// Returns the longest felt time, up to `most_seconds`.
static int32_t record_travels(Survey *survey, int minute, int32_t most_seconds) {
    uint32_t sink_count = survey->sinks->tree->count;
    Rating *travels = survey->travels + (size_t)minute * sink_count;
    int32_t longest = 0;
    for (uint32_t sink = 0; sink < sink_count; sink++) {
        Rating best = best_travel(survey, sink, minute);
        travels[sink] = rating_seconds(best) <= most_seconds ? best : NO_RATING;
        longest = MAX(longest, rating_seconds(best));
    }
    return MIN(longest, most_seconds);
}

bool survey_run(Survey *survey, Spot source, BynineReport *report) {
    const Question *question = survey->question;
    walk_all_the_way(survey, source);
    g_autoptr(GArray) first_walks = moves_first_walks(survey->moves, survey->walker, source);
    int32_t most_seconds = seconds_over(question->max_minutes) - 1, deadline_seconds = question->span_seconds;
    for (int end = question->window_minutes, first; end > 0; end = first) {
        first = (end - 1) / LANES * LANES;
        deadline_seconds = MIN(deadline_seconds, (end - 1) * MINUTE + most_seconds);
        reach_sinks(survey, &(FloodRequest){first_walks, first * MINUTE, end - first, deadline_seconds});
        for (int minute = first; minute < end; minute++) {
            int32_t longest_seconds = record_travels(survey, minute, most_seconds);
            if (survey->weight == WEIGHT_ONE) // then an earlier start never arrives later
                deadline_seconds = MIN(deadline_seconds, minute * MINUTE + longest_seconds);
        }
        if (report && !report_progress(report, 1 - (double)first / question->window_minutes))
            return false;
    }
    return true;
}

static Rating travel_of(const Survey *survey, uint32_t sink, int minute) {
    return survey->travels[(size_t)minute * survey->sinks->tree->count + sink];
}

Outcome survey_travel(const Survey *survey, uint32_t sink, int minute) {
    return rating_outcome(survey->weight, travel_of(survey, sink, minute));
}

static int compare_ratings(const void *one, const void *other) {
    const Rating *a = one, *b = other;
    return rating_beats(*b, *a) - rating_beats(*a, *b);
}

void survey_percentiles(Survey *survey, uint32_t sink, Outcome *outcomes) {
    const Question *question = survey->question;
    int reached = 0;
    for (int minute = 0; minute < question->window_minutes; minute++) {
        survey->window[reached] = travel_of(survey, sink, minute);
        reached += survey->window[reached].cost != NO_COST;
    }
    qsort(survey->window, reached, sizeof(Rating), compare_ratings);
    for (int p = 0; p < question->percentile_count; p++)
        outcomes[p] = question->ranks[p] <= reached
                          ? rating_outcome(survey->weight, survey->window[question->ranks[p] - 1])
                          : NO_OUTCOME;
}
