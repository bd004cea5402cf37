#include "changed.h"

#include "base/units.h"
#include "gtfs/columns.h"
#include "gtfs/invariants.h"

// Feeds in one test share their folder, so the files of the one before must go.
static BynineNetwork *network_of(const char *statements) {
    assert_shell("rm -rf feed");
    g_autoptr(TestFeed) feed = test_feed(statements);
    return test_network(feed);
}

BynineNetwork *try_changes(const char *statements, const char *changes, BynineReport *report) {
    g_autoptr(BynineNetwork) network = network_of(statements);
    g_autofree char *json = g_strdelimit(g_strdup_printf("{'changes': [%s]}", changes), "'", '"');
    return bynine_scenario_parse(network, json, report);
}

BynineNetwork *changed_network(const char *statements, const char *changes) {
    BynineReport report = {0};
    BynineNetwork *network = try_changes(statements, changes, &report);
    cr_assert_not_null(network, "%s", report.error);
    for (uint32_t i = 0; i < network->feed_count; i++)
        assert_changed_invariants(network->feeds[i]);
    return network;
}

static void add_departures(GPtrArray *list, const Feed *feed, const FeedTrip *trip, uint32_t call) {
    FeedPattern pattern = feed->patterns[trip->pattern];
    Text last_stop = feed->stops[feed->calls[pattern.first_call + pattern.call_count - 1].stop].id;
    for (uint32_t i = 0; i < MAX(trip->frequency_count, 1); i++) {
        FeedFrequency row = trip->frequency_count
                                ? feed->frequencies[trip->first_frequency + i]
                                : (FeedFrequency){trip->start_seconds, trip->start_seconds + 1, 1};
        for (int32_t start = row.start_seconds; start < row.end_seconds; start += row.headway_seconds) {
            int32_t at = start + feed->timings[trip->first_timing + call].departure;
            g_autofree char *seconds = g_strdup_printf(":%02d", at % MINUTE);
            g_ptr_array_add(list, g_strdup_printf("%02d:%02d%s>%s", at / HOUR, at % HOUR / MINUTE,
                                                  at % MINUTE ? seconds : "", feed_text(feed, last_stop)));
        }
    }
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

const char *departures(const BynineNetwork *network, const char *stop, const char *date) {
    uint32_t index = stop_named(network, stop);
    const Feed *feed = network_feed_of(network, index);
    g_autoptr(BynineOptions) options = test_options("--date %s", date);
    g_autofree bool *runs = g_new(bool, feed->service_count);
    feed_services_on(feed, options->day, runs);
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_free);
    for (const FeedTrip *trip = feed->trips; trip < feed->trips + feed->trip_count; trip++) {
        FeedPattern pattern = feed->patterns[trip->pattern];
        for (uint32_t i = 0; runs[trip->service] && i + 1 < pattern.call_count; i++) {
            FeedCall call = feed->calls[pattern.first_call + i];
            if (&feed->stops[call.stop] == network_stop(network, index) && !(call.bans & CALL_NO_PICKUP))
                add_departures(list, feed, trip, i);
        }
    }
    g_ptr_array_sort(list, compare_texts);
    g_ptr_array_add(list, NULL);
    g_autofree char *text = g_strjoinv(" ", (char **)list->pdata);
    return kept(text);
}

void expect_ride(const BynineNetwork *network, const char *from, const char *depart, const char *to,
                 const char *arrive) {
    int start, end;
    cr_assert(parse_wall_clock(depart, &start) && parse_wall_clock(arrive, &end));
    for (int i = 0; i < 2 * BACKEND_COUNT; i++) {
        bool arriving = i % 2;
        g_autofree char *options =
            arriving ? g_strdup_printf("--date 2026-07-08 --to %s --arrive-by %s", to, arrive)
                     : g_strdup_printf("--date 2026-07-08 --from %s --depart %s", from, depart);
        g_autoptr(GArray) times = ask_times(network, options, BACKENDS[i / 2]);
        int seconds = g_array_index(times, int, stop_named(network, arriving ? from : to));
        cr_expect_eq(seconds, end - start, "%s to %s, %s on %s: %d s", from, to, options, BACKENDS[i / 2],
                     seconds);
    }
}

static bool answer_alike(const BynineNetwork *a, const BynineNetwork *b, const char *when,
                         const char *backend) {
    g_autoptr(ByninePoints) stops = test_points(a->stop_at, a->stop_count);
    g_autofree char *options =
        g_strdup_printf("--date 2026-07-08 %s --window 180 --percentiles 1,10,25,50,75", when);
    g_autoptr(GArray) one = ask_matrix(a, options, backend, stops, stops),
                      other = ask_matrix(b, options, backend, stops, stops);
    return memcmp(one->data, other->data, one->len * sizeof(int)) == 0;
}

void expect_as_edited(const char *statements, const char *changes, const char *edited) {
    g_autoptr(BynineNetwork) original = network_of(statements),
                             changed = changed_network(statements, changes), wanted = network_of(edited);
    cr_expect_not(answer_alike(changed, original, "--depart 07:00", "reference"), "%s", changes);
    for (int i = 0; i < BACKEND_COUNT; i++) {
        cr_expect(answer_alike(changed, wanted, "--depart 07:00", BACKENDS[i]), "%s: %s", BACKENDS[i],
                  changes);
        cr_expect(answer_alike(changed, wanted, "--arrive-by 10:00", BACKENDS[i]), "%s: %s", BACKENDS[i],
                  changes);
    }
}
