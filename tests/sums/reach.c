#include "sums/line.h"

#define HEADER "id,travel_time_p50\n"

TestSuite(reach, .init = line_write);

// Of 2,000 jobs, A has 111 within 35 minutes, B has 110, and all but D need 50 minutes for more.
Test(reach, a_share_that_is_met_exactly_is_reached) {
    expect_rows(bynine_reach, AT_EIGHT "--opportunities jobs --share 5.55", HEADER "A,35\nB,50\nC,50\nD,0\n");
    expect_rows(bynine_reach, AT_EIGHT "--opportunities schools --share 30",
                HEADER "A,35\nB,35\nC,50\nD,0\n");
}

Test(reach, a_share_counts_points_by_default_and_leaves_out_origins_that_never_get_there) {
    expect_rows(bynine_reach, BY_NINE "--share 60", HEADER "A,55\nB,40\n");
    expect_rows(bynine_reach, AT_EIGHT "--share 60 --max-duration 49", HEADER "A,35\n");
    expect_rows(bynine_reach, AT_EIGHT "--share 100", HEADER);
}

Test(reach, a_share_is_of_the_weight_unless_there_are_opportunities) {
    expect_rows(bynine_reach, AT_EIGHT "--share 50 --weight people", HEADER "A,35\nB,35\nC,50\n");
    expect_rows(bynine_reach, AT_EIGHT "--share 50 --weight people --opportunities jobs",
                HEADER "A,50\nB,50\nC,50\nD,0\n");
}

Test(reach, a_weight_may_be_at_either_end_alone) {
    assert_shell("sed -i '1s/people/residents/' destinations.csv");
    expect_rows(bynine_reach, AT_EIGHT "--share 50 --weight residents", HEADER "A,35\nB,35\nC,50\n");
    expect_rows(bynine_reach, AT_EIGHT "--share 50 --weight people", HEADER "A,35\nB,50\n");
    g_autoptr(BynineReport) report = test_report();
    cr_expect_null(line_ask(bynine_reach, AT_EIGHT "--share 50 --weight nobody", report));
    expect_contains(report->error, "nobody", "--weight");
}

Test(reach, a_distance_is_to_the_quickest_destination_that_far_away) {
    expect_rows(bynine_reach, AT_EIGHT "--distance 9.9km", HEADER "A,20\nB,35\nC,50\n");
    expect_rows(bynine_reach, AT_EIGHT "--distance 10.1km", HEADER "A,35\nB,50\n");
    expect_rows(bynine_reach, BY_NINE "--distance 10.1km", HEADER "A,55\nB,40\n");
}

// Without "far", only A and D have a destination 25 km away, and no bus leaves D.
Test(reach, tells_origins_with_nothing_that_far_from_those_that_are_too_slow) {
    assert_shell("sed -i /^far/d destinations.csv");
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineTable) table = line_ask(bynine_reach, AT_EIGHT "--distance 25km", report);
    cr_expect_eq(table->row_count, 1);
    expect_message(report, "nothing-that-far", "2 of 4 origins have no destination 25 km away");
    expect_message(report, "out-of-reach", "1 of 4 origins");
}

Test(reach, a_distance_with_opportunities_looks_only_where_there_are_some) {
    assert_shell("sed -i 's/10,0.1/10,0/' destinations.csv");
    expect_rows(bynine_reach, AT_EIGHT "--distance 5km --opportunities schools", HEADER "A,35\nB,35\nC,50\n");
}

// From 08:00 to 08:09 the next stop is 15 to 20 minutes from A, unless the bus has gone, 26 to 35 from B and
// 41 to 50 from C.
Test(reach, the_spread_is_from_the_lowest_percentile_to_the_highest) {
    expect_rows(bynine_reach,
                "--date 2026-07-08 --depart 08:00 --distance 5km --percentiles 90,10,50 --show spread",
                "id,travel_time_p90,travel_time_p10,travel_time_p50,travel_time_spread\n"
                "A,,15,19,\nB,34,26,30,8\nC,49,41,45,8\n");
}

// 10 people need 20 minutes, 20 need 35, 30 need 50, and 40 get nowhere.
Test(reach, the_summary_keeps_the_unreached_out_of_the_mean_but_not_the_deciles) {
    expect_summary(bynine_reach, AT_EIGHT "--distance 5km --weight people",
                   "measure,people,mean,p10,p20,p30,p40,p50,p60,p70,p80,p90,unreached\n"
                   "travel_time_p50,100,40,20,35,35,50,50,50,,,,40\n");
}

Test(reach, refuses_what_makes_no_question) {
    expect_refused(bynine_reach, AT_EIGHT, "missing-option", "--share", "--distance");
    expect_refused(bynine_reach, AT_EIGHT "--share 50 --distance 5km", "missing-option", "either");
    expect_refused(bynine_reach, AT_EIGHT "--share 50 --show felt", "bad-option", "felt");
    expect_refused(bynine_reach, AT_EIGHT "--share 50 --show spread --percentiles 50", "bad-option",
                   "--percentiles");
    expect_refused(bynine_reach, AT_EIGHT "--share 50 --opportunities jobs,schools", "bad-option",
                   "one column");
    write_file("destinations.csv", "id,lat,lon,jobs\na,43,-79,\n");
    expect_refused(bynine_reach, AT_EIGHT "--share 50 --opportunities jobs", "no-opportunities", "\"jobs\"");
}
