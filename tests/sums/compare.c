#include "sums/line.h"

#define HEADER "id,before,after,change\n"
#define CHANGES "measure,people,gain,lose,unchanged,mean_gain,mean_loss,mean_change"
#define ONE_SIDE ",places_only_before,people_only_before,places_only_after,people_only_after\n"

// The other bus is slower to B, quicker to C, and goes on to a new stop instead of D.
static void write_sides(void) {
    line_write();
    test_feed_free(test_feed("feed other; trip t: A 8:05, B 8:25, C 8:30, E 8:40"));
}

TestSuite(compare, .init = write_sides);

static BynineTable *with_itself(const BynineNetwork *network, const BynineOptions *options,
                                const ByninePoints *points, const ByninePoints *destinations,
                                BynineReport *report) {
    return bynine_compare(network, network, options, points, destinations, report);
}

static BynineTable *with_other(const BynineNetwork *network, const BynineOptions *options,
                               const ByninePoints *points, const ByninePoints *destinations,
                               BynineReport *report) {
    g_autoptr(BynineNetwork) other = bynine_network_open((const char *[]){"other"}, 1, options, report);
    return bynine_compare(network, other, options, points, destinations, report);
}

Test(compare, times_from_a_place_keep_what_one_side_reaches_apart) {
    expect_rows(with_other, AT_EIGHT "--from A", HEADER "A,0,0,0\nB,20,25,5\nC,35,30,-5\nD,50,,\n");
    expect_summary(with_other, AT_EIGHT "--from A --weight people",
                   CHANGES ONE_SIDE "travel_time_p50,100,30,20,10,5,5,-0.833333333333333,1,40,0,0\n");
}

Test(compare, times_to_a_place_leave_out_what_neither_side_reaches) {
    expect_rows(with_other, BY_NINE "--to C", HEADER "A,55,55,0\nB,40,35,-5\nC,0,0,0\n");
    expect_rows(with_other, BY_NINE "--to B --to D", HEADER "A,55,55,0\nB,0,0,0\nC,25,,\nD,0,0,0\n");
}

Test(compare, a_place_may_be_a_stop_of_either_side_alone) {
    expect_rows(with_other, BY_NINE "--to D", HEADER "A,55,,\nB,40,,\nC,25,,\nD,0,0,0\n");
    expect_rows(with_other, BY_NINE "--to E", HEADER "A,,55,\nB,,35,\nC,,30,\n");
    expect_summary(with_other, BY_NINE "--to E --weight people",
                   CHANGES ONE_SIDE "travel_time_p50,100,0,0,0,,,,0,0,3,60\n");
    expect_refused(with_other, BY_NINE "--to nowhere", "unknown-place", "nowhere");
}

Test(compare, a_stop_that_has_moved_is_the_same_place_on_both_sides) {
    test_feed_free(test_feed("feed other; stop A at B; stop S at A; trip t: S 8:05, C 8:30"));
    expect_rows(with_other, AT_EIGHT "--from A", HEADER "A,0,0,0\nB,20,,\nC,35,30,-5\nD,50,,\n");
}

// From 07:00 to 07:59, D is 51 to 110 minutes from C.
Test(compare, the_window_is_an_hour_and_several_percentiles_get_a_column) {
    expect_rows(with_itself,
                "--date 2026-07-08 --depart 07:00 --other-time 06:50 --from C --percentiles 1,50",
                "id,percentile,before,after,change\nC,1,0,0,0\nC,50,0,0,0\nD,1,51,61,10\nD,50,80,90,10\n");
}

Test(compare, another_date_has_its_own_trips) {
    test_feed_free(test_feed("trip t on 2026-07-08: A 8:05, B 8:20; trip u on 2026-07-09: A 8:00, B 8:12"));
    expect_rows(with_itself, AT_EIGHT "--from A --other-date 2026-07-09", HEADER "A,0,0,0\nB,20,12,-8\n");
    expect_refused(with_itself, AT_EIGHT "--from A --other-date 2030-01-01", "date-not-covered",
                   "2030-01-01");
}

Test(compare, more_access_is_a_gain) {
    expect_rows(with_other, AT_EIGHT "--opportunities schools --cutoffs 31",
                HEADER "A,0.1,0.3,0.2\nB,0.1,0.3,0.2\nC,0.2,0.2,0\nD,0.4,0.4,0\n");
    expect_rows(with_other, BY_NINE "--opportunities jobs --cutoffs 36,56",
                "id,opportunity,percentile,cutoff,before,after,change\n"
                "A,jobs,50,36,1,1,0\nA,jobs,50,56,1111,111,-1000\nB,jobs,50,36,10,110,100\nB,jobs,50,56,1110,"
                "110,-1000\n"
                "C,jobs,50,36,1100,100,-1000\nC,jobs,50,56,1100,100,-1000\nD,jobs,50,36,1000,1000,0\nD,jobs,"
                "50,56,1000,1000,0\n");
    expect_summary(with_other, BY_NINE "--opportunities jobs --cutoffs 36 --weight people",
                   CHANGES "\njobs_p50_36,100,20,30,50,100,1000,-280\n");
}

static bool keep_share(void *user, double share) {
    double *last = user;
    cr_expect_geq(share, *last);
    *last = share;
    return true;
}

Test(compare, progress_runs_once_over_both_sides) {
    double last = 0;
    BynineReport report = {.on_progress = keep_share, .user = &last};
    g_autoptr(BynineTable) table = line_ask(with_other, AT_EIGHT "--cutoffs 30", &report);
    cr_expect(table && last == 1 && report.user == &last && report.on_progress == keep_share);
}

Test(compare, refuses_what_makes_no_question) {
    expect_refused(with_itself, AT_EIGHT "--from A", "nothing-to-compare", "--scenario");
    expect_refused(with_itself, BY_NINE "--to A --other-time 09:00 --other-date 2026-07-08",
                   "nothing-to-compare", "same");
    expect_refused(with_other, AT_EIGHT, "missing-option", "--from", "--cutoffs");
    expect_refused(with_other, AT_EIGHT "--to A", "missing-option", "--arrive-by");
    expect_refused(with_other, AT_EIGHT "--from A --cutoffs 30", "bad-option", "--cutoffs");
    expect_refused(with_other, AT_EIGHT "--from A --decay exponential", "bad-option", "--decay");
}
