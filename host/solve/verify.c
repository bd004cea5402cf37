// `verify`: puts each kind of question to each fast backend, with the reference checking every answer.
#include "backend/scan.h"
#include "base/report.h"
#include "solve/errand.h"
#include "solve/matrix.h"
#include "timetable/clock.h"

enum { DEFAULT_SAMPLE_SIZE = 100, FEW_SHARE = 4 };

typedef struct {
    const BynineNetwork *network;
    BynineOptions options; // a shallow copy, which only numbers are changed in
    FILE *stream;
    BynineReport *report;
} Trial;

// Stops spread evenly through the network.
typedef struct {
    Coordinate *at;
    const char **ids;
    uint32_t count;
} Sample;

static Sample sample_of(const BynineNetwork *network, uint32_t count) {
    count = CLAMP(count, 1, network->stop_count);
    Sample sample = {g_new(Coordinate, count), g_new(const char *, count), count};
    for (size_t i = 0; i < count; i++) {
        uint32_t stop = (uint32_t)((2 * i + 1) * network->stop_count / (2 * (size_t)count));
        sample.at[i] = network->stop_at[stop];
        sample.ids[i] = feed_text(network_feed_of(network, stop), network_stop(network, stop)->id);
    }
    return sample;
}

static void sample_clear(Sample *sample) {
    g_free(sample->at);
    g_free((void *)sample->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static Router *router_between(Trial *trial, Ends asking, Ends far, int window_minutes) {
    BynineOptions *options = &trial->options;
    Question *question = question_new(trial->network, options, window_minutes, trial->report);
    bool arriving = options->arrive_by_seconds != UNSET;
    return question ? router_new(question, arriving ? far : asking, arriving ? asking : far, trial->report)
                    : NULL;
}

static void print_result(const Trial *trial, const Router *router, const char *unit, uint64_t reached) {
    const Question *question = router->question;
    g_autofree char *time = clock_format(question_zone(question), question->instant, "%F %R");
    (void)fprintf(trial->stream,
                  "%s  %-9s %s  window %-3d %6u by %-6u in %-7s  identical, %" G_GUINT64_FORMAT " reached\n",
                  backend_name(router->backend), question->arriving ? "arrive by" : "depart", time,
                  question->window_minutes, router->origins.spots.count, router->destinations.spots.count,
                  unit, reached);
}

static bool count_reached(void *user, const BynineRow *row) {
    for (size_t i = 0; i < row->count * row->percentile_count; i++)
        *(uint64_t *)user += row->minutes[i] != BYNINE_UNREACHED;
    return true;
}

static bool try_matrix(Trial *trial, const Sample *asking, const Sample *far) {
    g_autoptr(Router) router =
        router_between(trial, (Ends){{asking->at, asking->count, 1}, asking->ids},
                       (Ends){{far->at, far->count, 1}, far->ids}, MATRIX_WINDOW_MINUTES);
    uint64_t reached = 0;
    if (!router || !matrix_run(router, count_reached, &reached, trial->report))
        return false;
    print_result(trial, router, "minutes", reached);
    return true;
}

// All of the sample is one place here.
static bool try_seconds(Trial *trial, const Sample *place, const Sample *all) {
    Errand errand = {.router = router_between(
                         trial, (Ends){{place->at, 1, place->count}, (const char *[]){"the sampled stops"}},
                         (Ends){{all->at, all->count, 1}, all->ids}, MATRIX_WINDOW_MINUTES)};
    g_autoptr(Router) router = errand.router;
    g_autofree int32_t *seconds =
        router ? errand_seconds(&errand, router->question->walking->end_limit, trial->report) : NULL;
    if (!seconds)
        return false;
    uint64_t reached = 0;
    for (size_t i = 0; i < (size_t)all->count * router->question->sample_count; i++)
        reached += seconds[i] != NEVER;
    print_result(trial, router, "seconds", reached);
    return true;
}

// Few to many and many to few, since a sweep starts from the smaller end.
static bool try_shapes(Trial *trial, uint32_t sample_size) {
    g_auto(Sample) all = sample_of(trial->network, UINT32_MAX);
    g_auto(Sample) some = sample_of(trial->network, sample_size);
    g_auto(Sample) few = sample_of(trial->network, some.count / FEW_SHARE);
    g_auto(Sample) place = sample_of(trial->network, 3);
    return try_matrix(trial, &some, &all) && try_matrix(trial, &some, &few) &&
           try_seconds(trial, &place, &all);
}

static int compare_seconds(const void *one, const void *other) {
    return COMPARE(*(const int32_t *)one, *(const int32_t *)other);
}

// When the middle one of the day's trips leaves, so that there is something to ride.
static int busy_time(const Feed *feed, uint32_t day) {
    g_autofree bool *runs = g_new(bool, feed->service_count + 1);
    feed_services_on(feed, day, runs);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (const FeedTrip *trip = feed->trips; trip < feed->trips + feed->trip_count; trip++)
        if (runs[trip->service])
            g_array_append_vals(starts,
                                trip->frequency_count
                                    ? &feed->frequencies[trip->first_frequency].start_seconds
                                    : &trip->start_seconds,
                                1);
    g_array_sort(starts, compare_seconds);
    int32_t middle = starts->len ? g_array_index(starts, int32_t, starts->len / 2) : DAY / 2;
    return MAX(middle - MATRIX_WINDOW_MINUTES * MINUTE, 0) / MINUTE * MINUTE;
}

static bool try_backend(Trial *trial, const BynineOptions *given, Backend backend) {
    BynineOptions *options = &trial->options;
    uint32_t sample_size = given->verify_count == UNSET ? DEFAULT_SAMPLE_SIZE : given->verify_count;
    options->backend = backend;
    if (given->depart_seconds != UNSET || given->arrive_by_seconds != UNSET)
        return try_shapes(trial, sample_size);
    int time = busy_time(trial->network->feeds[0], options->day);
    options->depart_seconds = time;
    options->arrive_by_seconds = UNSET;
    if (!try_shapes(trial, sample_size))
        return false;
    options->depart_seconds = UNSET;
    options->arrive_by_seconds = time + HOUR;
    return try_shapes(trial, sample_size);
}

typedef struct {
    BynineReport *report;
    GHashTable *seen;
} Filter;

// The summary says it all, but for each distinct warning.
static void pass_warning_once(void *user, BynineLevel level, const char *name, const char *text) {
    const Filter *filter = user;
    if (level == BYNINE_WARNING && g_hash_table_add(filter->seen, g_strdup(text)))
        report_warn(filter->report, name, "%s", text);
}

bool bynine_verify(const BynineNetwork *network, const BynineOptions *options, FILE *stream,
                   BynineReport *report) {
    if (options->backend == BACKEND_REFERENCE)
        return report_usage(report, "bad-option",
                            "verify compares a backend with the reference: name gpu or cpu, or neither");
    if (!network->feeds[0]->last_day)
        return report_fail(report, "date-not-covered", "%s has no timetabled trips on any date",
                           network->feeds[0]->name);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    BynineReport inner = {
        .on_message = pass_warning_once, .user = &(Filter){report, seen}, .costs = report->costs};
    Trial trial = {network, *options, stream, &inner};
    trial.options.verify_count = INT_MAX;
    trial.options.breakdown = false;
    if (options->day == UNSET)
        trial.options.day = (int)feed_busiest_day(network->feeds[0]);
    bool same = (options->backend == BACKEND_GPU || try_backend(&trial, options, BACKEND_CPU)) &&
                (options->backend == BACKEND_CPU || try_backend(&trial, options, BACKEND_GPU));
    report->costs = inner.costs;
    if (!same)
        return (inner.status == BYNINE_USAGE ? report_usage : report_fail)(report, inner.error_name, "%s",
                                                                           inner.error);
    return report_written(report, stream);
}
