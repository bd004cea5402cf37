#include "changed.h"

#include "gtfs/invariants.h"

#define QUESTION "--date 2026-07-08 --from A --depart 8:00"

static void write_inputs(void) {
    test_feed_free(test_feed("stop A at A zone_id=1; stop B at B zone_id=2; trip t: A 8:00, B 8:30"));
    write_file("fast.json",
               "{\"changes\": [{\"type\": \"add-line\", \"id\": \"X\", \"speed\": \"60km/h\", \"headway\": "
               "\"10min\","
               "\"hours\": \"07:00-09:00\", \"stops\": [\"B\", \"A\", {\"lat\": 42.9, \"lon\": -79}]}]}");
}

static void expect_output(const char *command, const char *fragment) {
    g_autoptr(Shell) run = run_shell("bynine %s", command);
    cr_expect_eq(run->status, 0, "%s: %s", command, run->err);
    expect_contains(run->out, fragment);
}

Test(scenario_commands, the_cache_keeps_the_feed_as_it_is) {
    write_inputs();
    for (int round = 0; round < 2; round++) {
        expect_output("times feed --scenario fast.json " QUESTION, ",667\n");
        expect_output("times feed " QUESTION, ",1800\n");
    }
}

Test(scenario_commands, others_see_the_new_line) {
    write_inputs();
    expect_output("info feed --scenario fast.json", "fast.json");
    expect_output("route feed --scenario fast.json --to X-3 " QUESTION, "bus X");
    expect_output("verify feed --scenario fast.json", "cpu");
    expect_output("zones feed --scenario fast.json -o zones.geojson && cat zones.geojson", "Polygon");
    expect_output("compare feed --scenario fast.json --window 1 " QUESTION, "B,30,11,-19\n");
}

Test(scenario_commands, every_route_of_real_feeds_takes_a_headway_and_a_speed) {
    static const char *const paths[] = {"data/feeds/nyc-subway.zip", "data/feeds/zug.zip",
                                        "data/sao-paulo/sptrans.zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *path = shared_path(paths[i]);
        g_autoptr(BynineOptions) options = bynine_options_new();
        BynineReport report = {0};
        g_autoptr(BynineNetwork) original = bynine_network_open(&path, 1, options, &report);
        const Feed *feed = original->feeds[0];
        g_autofree bool *is_listed = g_new0(bool, feed->route_count);
        g_autoptr(GString) ids = g_string_new("");
        for (const FeedTrip *trip = feed->trips; trip < feed->trips + feed->trip_count; trip++) {
            if (!is_listed[trip->route])
                g_string_append_printf(ids, ",\"%s\"", feed_text(feed, feed->routes[trip->route].id));
            is_listed[trip->route] = true;
        }
        g_autofree char *json = g_strdup_printf(
            "{\"changes\": [{\"type\": \"set-headway\", \"routes\": [%s], \"headway\": \"15min\"},"
            "{\"type\": \"set-speed\", \"routes\": [%s], \"factor\": 1.2}]}",
            ids->str + 1, ids->str + 1);
        g_autoptr(BynineNetwork) changed = bynine_scenario_parse(original, json, &report);
        cr_assert_not_null(changed, "%s", report.error);
        assert_changed_invariants(changed->feeds[0]);
        assert_invariants(feed);
    }
}
