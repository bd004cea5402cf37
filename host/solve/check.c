#include "solve/check.h"

#include "backend/scan.h"
#include "base/report.h"

#include <stdatomic.h>

enum { GPU_SAMPLE_SIZE = 2 };

typedef struct {
    size_t origin, destination;
    int32_t got, expected; // NEVER if unreached
} Difference;

struct Check {
    const Router *router;
    uint32_t sample_count;
    uint32_t *samples;  // ascending
    uint16_t *expected; // [sample][percentile][far end]

    atomic_bool differs;
    Difference difference; // these two are written by the thread that sets `differs`
    int percentile;
};

static uint32_t sample_size(const Router *router) {
    int count = router->question->options->verify_count;
    if (count == UNSET)
        count = router->backend == BACKEND_GPU ? GPU_SAMPLE_SIZE : 0;
    return router->backend == BACKEND_REFERENCE ? 0
                                                : MIN((uint32_t)count, router_asking_end(router).spots.count);
}

static size_t row_size(const Router *router) {
    return (size_t)router->question->percentile_count * router_far_end(router).spots.count;
}

static bool ask_reference(Check *check, Router *router, BynineReport *report) {
    Spots all = router_asking_end(router).spots;
    g_autofree Coordinate *at = g_new(Coordinate, (size_t)check->sample_count * all.spot_size);
    g_autofree uint16_t **rows = g_new(uint16_t *, check->sample_count);
    for (size_t i = 0; i < check->sample_count; i++) {
        check->samples[i] = (uint32_t)((2 * i + 1) * all.count / (2 * (size_t)check->sample_count));
        memcpy(at + i * all.spot_size, spots_get(all, check->samples[i]).at, all.spot_size * sizeof *at);
        rows[i] = check->expected + i * row_size(router);
    }
    Question *question = router->question;
    SolverRequest request = {BACKEND_REFERENCE,
                             question->arriving,
                             {at, check->sample_count, all.spot_size},
                             router_far_end(router).spots,
                             question->walking->end_limit};
    g_autoptr(Solver) solver = solver_new(router, &request, question->budget, report);
    return solver && solver_minutes(solver, 0, check->sample_count, rows, (Share){0, 0});
}

Check *check_new(Router *router, BynineReport *report) {
    g_autoptr(Check) check = g_new(Check, 1);
    *check = (Check){.router = router, .sample_count = sample_size(router)};
    if (!check->sample_count)
        return g_steal_pointer(&check);
    size_t count = check->sample_count * row_size(router);
    if (!budget_take(&router->question->budget, count * sizeof(uint16_t), "the answers to check against",
                     "lower --verify", report))
        return NULL;
    check->samples = g_new(uint32_t, check->sample_count);
    check->expected = g_new(uint16_t, count + 1);
    return ask_reference(check, router, report) ? g_steal_pointer(&check) : NULL;
}

void check_free(Check *check) {
    if (!check)
        return;
    g_free(check->samples);
    g_free(check->expected);
    g_free(check);
}

static bool fail_with(const Router *router, Difference difference, const char *what, const char *unit,
                      BynineReport *report) {
    char texts[2][32];
    for (int i = 0; i < 2; i++) {
        int32_t value = i ? difference.expected : difference.got;
        if (value == NEVER)
            g_strlcpy(texts[i], "unreached", sizeof texts[i]);
        else
            g_snprintf(texts[i], sizeof texts[i], "%d %s", value, unit);
    }
    return report_fail(report, "verify-mismatch",
                       "the %s backend differs from the reference: from %s to %s, %s is %s and should be %s",
                       backend_name(router->backend), router->origins.names[difference.origin],
                       router->destinations.names[difference.destination], what, texts[0], texts[1]);
}

static int compare_indexes(const void *one, const void *other) {
    return COMPARE(*(const uint32_t *)one, *(const uint32_t *)other);
}

static const uint32_t *find_index(const uint32_t *indexes, size_t count, uint32_t index) {
    return count ? bsearch(&index, indexes, count, sizeof index, compare_indexes) : NULL;
}

static int32_t or_never(uint16_t minutes) {
    return minutes == BYNINE_UNREACHED ? NEVER : minutes;
}

static bool check_pair(Check *check, const SourceRow *row, uint32_t sink, const uint16_t *expected) {
    const Router *router = check->router;
    const uint32_t *column = find_index(row->columns, row->column_count, sink - row->first_sink);
    for (int p = 0; p < router->question->percentile_count; p++) {
        uint16_t got = column ? row->minutes[p * row->column_count + (column - row->columns)]
                              : BYNINE_UNREACHED,
                 right = expected[(size_t)p * router_far_end(router).spots.count];
        if (got == right)
            continue;
        if (!atomic_exchange(&check->differs, true)) {
            check->difference =
                (Difference){row->from_destination ? sink : row->source,
                             row->from_destination ? row->source : sink, or_never(got), or_never(right)};
            check->percentile = router->question->options->percentiles.values[p];
        }
        return false;
    }
    return true;
}

bool check_source(Check *check, const SourceRow *row) {
    size_t size = row_size(check->router);
    bool same = true;
    if (row->from_destination == check->router->question->arriving) {
        const uint32_t *sample = find_index(check->samples, check->sample_count, row->source);
        for (uint32_t sink = row->first_sink; sample && same && sink < row->end_sink; sink++)
            same = check_pair(check, row, sink, check->expected + (sample - check->samples) * size + sink);
    } else {
        for (size_t i = 0; same && i < check->sample_count; i++)
            if (check->samples[i] >= row->first_sink && check->samples[i] < row->end_sink)
                same = check_pair(check, row, check->samples[i], check->expected + i * size + row->source);
    }
    return same;
}

bool check_passed(const Check *check, BynineReport *report) {
    if (!check->differs)
        return true;
    g_autofree char *what = g_strdup_printf("percentile %d", check->percentile);
    return fail_with(check->router, check->difference, what, "min", report);
}

bool check_row(Check *check, const BynineRow *row, BynineReport *report) {
    check_source(check, &(SourceRow){false, (uint32_t)row->origin, 0, check->router->destinations.spots.count,
                                     row->count, row->destinations, row->minutes});
    return check_passed(check, report);
}

static void conclude(const Router *router, uint32_t count, BynineReport *report) {
    if (router->backend == BACKEND_REFERENCE && router->question->options->verify_count > 0)
        report_note(report, "verified", "Nothing to check: these are the reference's own answers");
    else if (count)
        report_note(report, "verified", "Checked %u %s%s against the reference: no difference", count,
                    router->question->arriving ? "destination" : "origin", count == 1 ? "" : "s");
}

void check_conclude(const Check *check, BynineReport *report) {
    conclude(check->router, check->sample_count, report);
}

bool check_seconds(Router *router, const SolverRequest *request, const int32_t *seconds,
                   BynineReport *report) {
    if (!sample_size(router)) {
        conclude(router, 0, report);
        return true;
    }
    SolverRequest second_opinion = *request;
    second_opinion.backend = BACKEND_REFERENCE;
    g_autoptr(Solver) solver = solver_new(router, &second_opinion, router->question->budget, report);
    g_autofree int32_t *expected = solver ? solver_seconds(solver) : NULL;
    if (!expected)
        return false;
    size_t window = router->question->sample_count;
    bool arriving = router->question->arriving;
    for (size_t i = 0; i < request->sinks.count * window; i++) {
        if (seconds[i] == expected[i])
            continue;
        g_autofree char *what = g_strdup_printf("the time for sample %zu of %zu", i % window + 1, window);
        return fail_with(
            router,
            (Difference){arriving ? i / window : 0, arriving ? 0 : i / window, seconds[i], expected[i]}, what,
            "s", report);
    }
    conclude(router, 1, report);
    return true;
}
