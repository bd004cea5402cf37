#include "timetable/draws.h"

#include "base/report.h"

#include <xxhash.h>

enum { PHASE, DELAY };

// Between 0 and 1, and never either.
static double uniform(const Question *question, int draw, int purpose, uint64_t key, int32_t detail) {
    uint64_t words[] = {key, draw, purpose, detail};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = GUINT64_TO_LE(words[i]);
    return ((double)(XXH3_64bits_withSeed(words, sizeof words, question->options->seed) >> 32) + 0.5) *
           0x1p-32;
}

#define LEAST_UNIFORM 0x1p-33

static bool has_headways(const Feed *feed) {
    for (const FeedTrip *trip = feed->trips; trip < feed->trips + feed->trip_count; trip++)
        for (uint32_t k = 0; k < trip->frequency_count; k++)
            if (!feed->frequencies[trip->first_frequency + k].exact)
                return true;
    return false;
}

bool draws_vary(const Question *question) {
    bool vary = draws_longest_delay(question) > 0;
    for (uint32_t i = 0; !vary && i < question->network->feed_count; i++)
        vary = question->feed_in_use[i] && has_headways(question->network->feeds[i]);
    return vary;
}

int32_t draws_latest_arrival(const Question *question, const Feed *feed) {
    int32_t latest = feed->latest_seconds;
    for (uint32_t i = 0; question->options->draw_count != UNSET && i < feed->trip_count; i++) {
        const FeedTrip *trip = &feed->trips[i];
        for (uint32_t k = 0; k < trip->frequency_count; k++)
            latest = MAX(latest, feed->frequencies[trip->first_frequency + k].end_seconds +
                                     trip_duration(feed, trip));
    }
    return latest + draws_longest_delay(question);
}

static bool has_mode(const Question *question, Mode mode) {
    for (uint32_t i = 0; i < question->network->feed_count; i++) {
        const Feed *feed = question->network->feeds[i];
        for (uint32_t route = 0; question->feed_in_use[i] && route < feed->route_count; route++)
            if (feed->routes[route].mode == mode)
                return true;
    }
    return false;
}

void draws_warn_of_absent_modes(const Question *question, BynineReport *report) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (question->options->delays.mean_seconds[mode] > 0 && !has_mode(question, mode))
            report_warn(report, "nothing-to-delay",
                        "--delays names %s, but no route is of that mode: bynine info lists the modes",
                        mode_name(mode));
}

uint64_t draws_key(const Feed *feed, uint32_t trip) {
    const char *id = feed_text(feed, feed->trips[trip].id);
    return XXH3_64bits_withSeed(id, strlen(id), feed->trips[trip].start_seconds);
}

int32_t draws_phase(const Question *question, int draw, uint64_t key, const FeedFrequency *frequency) {
    if (question->options->draw_count == UNSET || frequency->exact)
        return 0;
    double share = frequency->phase_key ? uniform(question, draw, PHASE, frequency->phase_key, 0)
                                        : uniform(question, draw, PHASE, key, frequency->start_seconds);
    return (int32_t)(share * frequency->headway_seconds);
}

int32_t draws_delay(const Question *question, int draw, Mode mode, uint64_t key, int32_t run) {
    double mean_seconds = question->options->delays.mean_seconds[mode];
    return mean_seconds > 0 ? (int32_t)lround(-mean_seconds * log(uniform(question, draw, DELAY, key, run)))
                            : 0;
}

int32_t draws_longest_delay(const Question *question) {
    double mean_seconds = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        mean_seconds = fmax(mean_seconds, question->options->delays.mean_seconds[mode]);
    return (int32_t)ceil(-mean_seconds * log(LEAST_UNIFORM));
}
