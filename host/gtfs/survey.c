#include "gtfs/draft.h"

// A period starts (1) or has ended (-1).
typedef struct {
    uint32_t day;
    int32_t step;
    const FeedPeriod *period;
} Change;

typedef struct {
    const FeedService *services;
    int32_t (*periods_in_force)[7]; // by service and weekday
    uint64_t runs[7];               // of the services that have one
} Week;

static int compare_changes(const void *a, const void *b) {
    return COMPARE(((const Change *)a)->day, ((const Change *)b)->day);
}

static GArray *list_changes(const GArray *periods) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < periods->len; i++) {
        const FeedPeriod *period = &g_array_index(periods, FeedPeriod, i);
        Change both[] = {{period->first_day, 1, period}, {period->last_day + 1, -1, period}};
        g_array_append_vals(changes, both, 2);
    }
    g_array_sort(changes, compare_changes);
    return changes;
}

static uint64_t regular_runs(const Week *week, uint32_t service, unsigned weekday) {
    return week->periods_in_force[service][weekday] ? week->services[service].runs : 0;
}

static void apply(Week *week, const Change *change) {
    uint32_t service = change->period->service;
    for (unsigned weekday = 0; weekday < 7; weekday++) {
        if (change->period->weekdays >> weekday & 1) {
            week->runs[weekday] -= regular_runs(week, service, weekday);
            week->periods_in_force[service][weekday] += change->step;
            week->runs[weekday] += regular_runs(week, service, weekday);
        }
    }
}

// Sweeps the calendar once, in time that grows with its rows plus its days, not with their product.
static void survey_days(Draft *draft) {
    FeedSummary *summary = draft_summary(draft);
    g_autoptr(GArray) changes = list_changes(draft->periods);
    g_autofree int32_t(*periods_in_force)[7] = g_malloc0_n(draft->services->len, sizeof *periods_in_force);
    Week week = {(const FeedService *)draft->services->data, periods_in_force, {0}};
    const Change *change = (const Change *)changes->data;
    const FeedException *exception = (const FeedException *)draft->exceptions->data;
    guint changes_left = changes->len, exceptions_left = draft->exceptions->len;
    uint64_t most_runs = 0;
    summary->days_with_service = 0;
    for (uint32_t day = MIN(changes_left ? change->day : NONE, exceptions_left ? exception->day : NONE);
         changes_left || exceptions_left; day++) {
        for (; changes_left && change->day == day; changes_left--)
            apply(&week, change++);
        uint64_t runs = week.runs[weekday_of(day)];
        for (; exceptions_left && exception->day == day; exceptions_left--, exception++) {
            runs -= regular_runs(&week, exception->service, weekday_of(day));
            runs += exception->runs ? week.services[exception->service].runs : 0;
        }
        if (!runs)
            continue;
        if (summary->days_with_service++ == 0)
            summary->first_day = day;
        summary->last_day = day;
        if (runs > most_runs) {
            most_runs = runs;
            summary->busiest_day = day;
        }
    }
}

static int32_t last_arrival(const Draft *draft, const FeedTrip *trip) {
    int32_t start = trip->frequency_count ? 0 : trip->start_seconds;
    for (uint32_t i = 0; i < trip->frequency_count; i++) {
        int32_t last_start = frequency_last_start(
            &g_array_index(draft->frequencies, FeedFrequency, trip->first_frequency + i));
        start = MAX(start, last_start);
    }
    uint32_t call_count = g_array_index(draft->patterns, FeedPattern, trip->pattern).call_count;
    return start + g_array_index(draft->timings, FeedTiming, trip->first_timing + call_count - 1).arrival;
}

void draft_survey(Draft *draft) {
    FeedService *services = (FeedService *)draft->services->data;
    for (guint i = 0; i < draft->services->len; i++)
        services[i].runs = 0;
    int32_t latest_seconds = 0;
    for (guint i = 0; i < draft->trips->len; i++) {
        const FeedTrip *trip = &g_array_index(draft->trips, FeedTrip, i);
        services[trip->service].runs += feed_run_count(trip, (const FeedFrequency *)draft->frequencies->data);
        int32_t arrival = last_arrival(draft, trip);
        latest_seconds = MAX(latest_seconds, arrival);
    }
    draft_summary(draft)->latest_seconds = latest_seconds;
    survey_days(draft);
}
