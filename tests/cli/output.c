// What the command prints, and where.
#include "cli/command.h"

#include <jansson.h>

// The repeated stop makes a warning.
static void write_feed(void) {
    test_feed_free(test_feed("stop A at A; stop A at C; stop B stop_lat=43.25 stop_lon=-79.5;"
                             "trip t: A 8:04, B 8:30:15; trip back: B 20:00, C 20:30"));
    write_file("points.csv", "id,lat,lon\n5350001.00,43.25,-79.5\n007,43,-79\nfar,10,10\n");
}

TestSuite(output, .init = write_feed);

static void expect_output(const char *command, const char *expected) {
    g_autoptr(Shell) run = run_shell("%s", command);
    cr_expect_eq(run->status, 0, "%s: %s", command, run->err);
    cr_expect_str_eq(run->out, expected, "%s printed:\n%s", command, run->out);
}

Test(output, times_lists_reached_stops_with_clock_times_and_their_offset) {
    expect_output("bynine times feed --from A" MORNING " | cut -d, -f1-3,6-",
                  "feed,stop_id,stop_name,departure_time,arrival_time,travel_seconds\n"
                  "feed,A,A,2026-07-08T08:00:00-04:00,2026-07-08T08:00:00-04:00,0\n"
                  "feed,B,B,2026-07-08T08:00:00-04:00,2026-07-08T08:30:15-04:00,1815\n");
    expect_output(
        "bynine times feed --to B --date 2026-01-08 --arrive-by 09:00 | grep ^feed,A | cut -d, -f6-",
        "2026-01-08T08:04:00-05:00,2026-01-08T09:00:00-05:00,3360\n");
}

Test(output, times_has_percentiles_for_a_window) {
    expect_output("bynine times feed --from A --window 10 --percentiles 5,90" MORNING " | cut -d, -f2,6-",
                  "stop_id,travel_time_p05,travel_time_p90\nA,0,0\nB,26,\n");
}

Test(output, a_matrix_keeps_the_ids_and_order_of_its_points_and_leaves_out_what_is_unreached) {
    expect_output("bynine matrix feed --origins points.csv --percentiles 50,51" MORNING,
                  "from_id,to_id,travel_time_p50,travel_time_p51\n"
                  "5350001.00,5350001.00,0,0\n007,5350001.00,30,\n007,007,0,0\nfar,far,0,0\n");
}

Test(output, a_place_may_start_with_a_minus_sign_or_hold_accents_in_any_locale) {
    write_file("feed/stops.txt", "stop_id,stop_name,stop_lat,stop_lon\nA,São João,-30.03,-51.23\n"
                                 "B,B,-30.13,-51.23\nC,C,-30.23,-51.23\n");
    expect_output("bynine times feed --from -30.03,-51.23" MORNING " | cut -d, -f3,8",
                  "stop_name,travel_seconds\nSão João,0\nB,1815\n");
    expect_output("LC_ALL=C bynine times feed --from 'são joão'" MORNING " | tail -1 | cut -d, -f8",
                  "1815\n");
}

Test(output, text_stays_text_in_a_spreadsheet_and_on_a_terminal) {
    write_file("feed/stops.txt", "stop_id,stop_name,stop_lat,stop_lon\nA,=1+1,43,-79\n"
                                 "B,\"Say \"\"hi\"\", then\",43.25,-79.5\nC,C,44,-79\n"
                                 "@id,-12.5,43,-79\nescape,a\x1b[2Jb,43,-79\n");
    g_autoptr(Shell) times = run_shell("bynine times feed --from A" MORNING);
    expect_contains(times->out, "\nfeed,A,'=1+1,", "\nfeed,B,\"Say \"\"hi\"\", then\",", "\nfeed,'@id,-12.5,",
                    "\nfeed,escape,a\\x1b[2Jb,");
    write_file("points.csv", "id,lat,lon\n+cmd|x,43,-79\n\"a,b\",43,-79\n");
    expect_output("bynine matrix feed --origins points.csv" MORNING " | sed -n 3p", "'+cmd|x,\"a,b\",0\n");
}

Test(output, messages_state_the_assumptions_unless_quiet) {
    g_autoptr(Shell) usual = run_shell("bynine times feed --from A --walk-speed 4.5" MORNING);
    expect_contains(usual->err, "4.5 km/h", "straight", "stops.txt");
    g_autoptr(Shell) quiet = run_shell("bynine times feed --from A --walk-speed 4.5 --quiet" MORNING);
    cr_expect_str_empty(quiet->err, "%s", quiet->err);
    cr_expect_str_eq(quiet->out, usual->out);
}

Test(output, timings_are_one_json_object_whose_stages_fit_in_the_total) {
    static const char *const stages[] = {"load", "walk", "plan", "upload", "route", "write"};
    g_autoptr(Shell) run =
        run_shell("bynine matrix feed --origins stops --backend cpu --timings --quiet" MORNING);
    json_t *timings = json_loads(run->err, 0, NULL);
    cr_assert_eq(json_object_size(timings), G_N_ELEMENTS(stages) + 1, "%s", run->err);
    double sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        cr_expect(json_is_number(json_object_get(timings, stages[i])), "no %s in %s", stages[i], run->err);
        sum += json_number_value(json_object_get(timings, stages[i]));
    }
    const double rounding = 0.004;
    cr_expect(sum > 0 && sum <= json_number_value(json_object_get(timings, "total")) + rounding, "%s",
              run->err);
    json_decref(timings);
}
