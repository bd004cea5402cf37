#include "route/survey.h"

#include "base/groups.h"
#include "base/report.h"

struct Survey {
    const Timetable *timetable;
    const SurveySinks *sinks;
    Weight weight;
    Search *search;
    Walker *walker;
    Rating *at_stop, *at_sink; // the best arrival by vehicle for the starts so far, counted from the first
    bool *is_improved;         // by stop, at this start
    uint32_t *improved, improved_count;
    Rating *on_foot; // by sink
    Rating *travels; // [minute * sink count + sink]
    Rating *window;  // one sink's travels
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

uint64_t survey_bytes(const Moves *moves, uint32_t sink_count) {
    const Timetable *timetable = moves->timetable;
    return search_bytes(moves) + timetable->stop_count * (sizeof(Rating) + sizeof(uint32_t) + sizeof(bool)) +
           (sink_count + UINT64_C(1)) * (timetable->question->window_minutes + 2) * sizeof(Rating);
}

static void note_arrival(void *user, const Move *move, Cost cost) {
    Survey *survey = user;
    uint32_t stop = move->exit_stop;
    Rating arrival =
        rating_of(survey->weight, (Outcome){move->arrival + survey->timetable->last_slack_seconds, cost});
    if (!rating_beats(arrival, survey->at_stop[stop]))
        return;
    survey->at_stop[stop] = arrival;
    if (!survey->is_improved[stop])
        survey->improved[survey->improved_count++] = stop;
    survey->is_improved[stop] = true;
}

Survey *survey_new(const Moves *moves, const SurveySinks *sinks) {
    const Timetable *timetable = moves->timetable;
    size_t window = timetable->question->window_minutes;
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){.timetable = timetable,
                       .sinks = sinks,
                       .weight = weight_of_waiting(timetable->question->options),
                       .search = search_new(moves, note_arrival, survey),
                       .walker = walker_new(timetable->question->walking),
                       .at_stop = g_new(Rating, timetable->stop_count),
                       .at_sink = g_new(Rating, sinks->tree->count),
                       .is_improved = g_new0(bool, timetable->stop_count),
                       .improved = g_new(uint32_t, timetable->stop_count),
                       .on_foot = g_new(Rating, sinks->tree->count),
                       .travels = g_new(Rating, window * sinks->tree->count),
                       .window = g_new(Rating, window)};
    return survey;
}

void survey_free(Survey *survey) {
    search_free(survey->search);
    walker_free(survey->walker);
    g_free(survey->at_stop);
    g_free(survey->at_sink);
    g_free(survey->is_improved);
    g_free(survey->improved);
    g_free(survey->on_foot);
    g_free(survey->travels);
    g_free(survey->window);
    g_free(survey);
}

static void begin(Survey *survey, Spot source) {
    const SurveySinks *sinks = survey->sinks;
    search_reset(survey->search);
    for (uint32_t stop = 0; stop < survey->timetable->stop_count; stop++)
        survey->at_stop[stop] = NO_RATING;
    for (uint32_t sink = 0; sink < sinks->tree->count; sink++)
        survey->at_sink[sink] = survey->on_foot[sink] = NO_RATING;
    const Walk *walks;
    for (uint32_t i = walker_walks(survey->walker, source, sinks->limit, sinks->tree, &walks); i--;)
        survey->on_foot[walks[i].to] = rating_after_walk((Rating){0}, walks[i].seconds);
}

static void take_last_walks(Survey *survey) {
    const WalkTable *table = &survey->sinks->last_walks;
    while (survey->improved_count) {
        uint32_t stop = survey->improved[--survey->improved_count];
        survey->is_improved[stop] = false;
        Rating from = survey->at_stop[stop];
        FOR_GROUP (walk, table->walks, table->first, stop) {
            Rating arrival = rating_after_walk(from, walk->seconds);
            if (rating_beats(arrival, survey->at_sink[walk->to]))
                survey->at_sink[walk->to] = arrival;
        }
    }
}

// Returns the longest felt time, up to `most_seconds`.
static int32_t record_travels(Survey *survey, int minute, int32_t most_seconds) {
    uint32_t sink_count = survey->sinks->tree->count;
    Rating *travels = survey->travels + (size_t)minute * sink_count;
    int32_t longest = 0;
    for (uint32_t sink = 0; sink < sink_count; sink++) {
        Rating best = rating_from(survey->weight, survey->at_sink[sink], minute * MINUTE);
        if (rating_beats(survey->on_foot[sink], best))
            best = survey->on_foot[sink];
        travels[sink] = rating_seconds(best) <= most_seconds ? best : NO_RATING;
        longest = MAX(longest, rating_seconds(best));
    }
    return MIN(longest, most_seconds);
}

bool survey_run(Survey *survey, Spot source, BynineReport *report) {
    const Question *question = survey->timetable->question;
    begin(survey, source);
    g_autoptr(GArray) first_walks = search_first_walks(survey->search, survey->walker, source);
    for (int minute = question->window_minutes - 1; minute >= 0; minute--) {
        search_set_out(survey->search, first_walks, minute * MINUTE);
        take_last_walks(survey);
        int32_t longest_seconds = record_travels(survey, minute, seconds_over(question->max_minutes) - 1);
        if (survey->weight == WEIGHT_ONE) // then an earlier start never arrives later
            search_limit(survey->search, 0, minute * MINUTE + longest_seconds);
        if (report && !report_progress(report, 1 - (double)minute / question->window_minutes))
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
    const Question *question = survey->timetable->question;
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
