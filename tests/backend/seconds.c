// Travel times to the second for every minute of a window and every draw, which maps are made of.
#include "solve/errand.h"
#include "support/journey.h"

static int32_t *seconds_on(const BynineNetwork *network, const char *options, const char *backend) {
    g_autoptr(BynineOptions) parsed = test_options(
        "--date 2026-07-08 --depart 08:00 --from A --verify 0 %s --backend %s", options, backend);
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(Errand) errand = errand_new(network, parsed, report);
    cr_assert(errand, "%s", report->error);
    int32_t *seconds = errand_seconds(errand, errand->router->question->walking->end_limit, report);
    cr_assert(seconds, "%s", report->error);
    return seconds;
}

// Whichever of the two walks comes first, the other is the quicker for some late minute.
Test(seconds, each_minute_takes_its_own_run_and_its_own_last_walk) {
    enum { WINDOW = 40 };
    g_autoptr(TestFeed) feed =
        test_feed("stop near at B+100; trip a: A 8:09, B 8:30; trip b: A 8:19, near 8:40;"
                  "trip c: A 8:19, B 8:43; trip d: A 8:39, near 9:00;"
                  "trip e: A 8:39, B 9:00:07");
    g_autoptr(BynineNetwork) network = test_network(feed);
    for (int i = 0; i < BACKEND_COUNT; i++) {
        g_autofree int32_t *seconds = seconds_on(network, METRE_A_SECOND "--window 40", BACKENDS[i]);
        for (int minute = 0; minute < WINDOW; minute++) {
            int arrival = minute < 10 ? 30 * MINUTE : minute < 20 ? 40 * MINUTE + 100 : HOUR + 7;
            cr_expect_eq(seconds[stop_named(network, "B") * WINDOW + minute], arrival - minute * MINUTE,
                         "%s, minute %d", BACKENDS[i], minute);
        }
    }
}

Test(seconds, each_draw_has_its_own) {
    enum { SAMPLES = 3 * 4 };
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:20; frequency t 6:00 12:00 600");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autofree int32_t *expected = seconds_on(network, "--window 3 --draws 4", BACKENDS[0]);
    size_t first = (size_t)stop_named(network, "B") * SAMPLES;
    cr_expect_neq(expected[first], expected[first + 3], "the draws are alike");
    for (int i = 1; i < BACKEND_COUNT; i++) {
        g_autofree int32_t *seconds = seconds_on(network, "--window 3 --draws 4", BACKENDS[i]);
        cr_expect_arr_eq(seconds + first, expected + first, SAMPLES * sizeof *seconds, "%s", BACKENDS[i]);
    }
}
