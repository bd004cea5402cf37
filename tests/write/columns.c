// The spread's column, and the tables behind `times` and a matrix's breakdown.
#include "route/replay.h"
#include "table/table.h"

// From 8:00, 8:01, ... 8:09, B takes 15, 14, 13, 12, 11, 10, 29, 28, 27 and 26 minutes. C is reached until
// 8:05.
static const char FEED[] = "trip first: A 8:05, B 8:15, C 8:20; trip second: A 8:25, B 8:35";

static void expect_table(const char *command, const char *expected) {
    g_autoptr(TestFeed) feed = test_feed(FEED);
    g_autoptr(Shell) run = run_shell("%s", command);
    cr_expect_str_eq(run->out, expected, "%s:\n%s%s", command, run->out, run->err);
}

Test(spread, is_the_gap_between_the_outer_percentiles_on_every_backend) {
    for (int i = 0; i < BACKEND_COUNT; i++) {
        g_autofree char *times = g_strdup_printf("bynine times feed --date 2026-07-08 --from A --depart 8:00 "
                                                 "--show spread --backend %s | cut -d, -f2,6-",
                                                 BACKENDS[i]);
        expect_table(times, "stop_id,travel_time_p10,travel_time_p50,travel_time_p90,travel_time_spread\n"
                            "A,0,0,0,0\nB,10,14,28,18\nC,15,19,,\n");
        g_autofree char *matrix = g_strdup_printf("bynine matrix feed --date 2026-07-08 --origins stops "
                                                  "--depart 8:00 --show spread --percentiles 100,20,50 "
                                                  "--backend %s | grep -v '^[BC]'",
                                                  BACKENDS[i]);
        expect_table(matrix,
                     "from_id,to_id,travel_time_p100,travel_time_p20,travel_time_p50,travel_time_spread\n"
                     "A,A,0,0,0,0\nA,B,29,11,14,18\nA,C,,16,19,\n");
    }
}

Test(spread, comes_after_a_breakdown) {
    expect_table(
        "bynine matrix feed --date 2026-07-08 --origins stops --depart 8:00 --show spread --breakdown "
        "--percentiles 10,90 | grep '^A,[BC]'",
        "A,B,10,28,600,0,0,600,1,1680,0,1080,600,1,18\nA,C,15,,900,0,0,900,1,,,,,,\n");
}

Test(tables, times_has_typed_columns) {
    g_autoptr(TestFeed) feed = test_feed(FEED);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineOptions) options = test_options("--date 2026-07-08 --to B --arrive-by 8:20");
    g_autoptr(BynineTable) table = bynine_times(network, options, &(BynineReport){0});
    cr_assert_eq(bynine_table_row_count(table), 2);
    cr_expect_str_eq(bynine_table_zone(table), "America/Toronto");
    const BynineColumn *ids = bynine_table_column(table, 1), *departures = bynine_table_column(table, 5),
                       *seconds = bynine_table_column(table, 7);
    cr_expect_str_eq(ids->texts[ids->codes[0]], "A");
    cr_expect_eq(departures->type, BYNINE_INSTANTS);
    cr_expect_eq(departures->numbers[0], 1783512300); // 12:05 UTC
    cr_expect_eq(seconds->type, BYNINE_INTEGERS);
    cr_expect_eq(seconds->numbers[0], 900);
    cr_expect_null(bynine_table_column(table, 8));
}

Test(tables, a_breakdown_is_its_csv) {
    g_autoptr(TestFeed) feed = test_feed(FEED);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(ByninePoints) points = test_points(network->stop_at, network->stop_count);
    const char *question = "--date 2026-07-08 --depart 8:00 --percentiles 10,90";
    g_autoptr(BynineOptions) options = test_options("%s", question);
    BynineReport report = {0};
    g_autoptr(BynineTable) table = bynine_breakdown(network, options, points, points, &report);
    cr_assert(table, "%s", report.error);
    g_autofree char *text = NULL, *expected = ask_breakdown(network, question, points, points);
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    cr_assert(bynine_table_write(table, NULL, NULL, BYNINE_CSV, stream, &report));
    fclose(stream);
    cr_expect_eq(bynine_table_row_count(table), 6);
    cr_expect_str_eq(text, expected);
}
