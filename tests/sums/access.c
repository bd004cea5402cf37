#include "sums/line.h"

#include "sums/decay.h"

#define HEADER "id,opportunity,percentile,cutoff,accessibility\n"

TestSuite(access, .init = line_write);

Test(access, counts_what_is_under_the_cutoff_and_not_what_is_on_it) {
    expect_rows(bynine_access, AT_EIGHT "--opportunities jobs --cutoffs 36,35",
                HEADER "A,jobs,50,36,111\nA,jobs,50,35,11\nB,jobs,50,36,110\nB,jobs,50,35,10\n"
                       "C,jobs,50,36,100\nC,jobs,50,35,100\nD,jobs,50,36,1000\nD,jobs,50,35,1000\n");
}

// By nine, A needs 55 minutes to anywhere, B 40 and C 25.
Test(access, counts_back_from_a_deadline_in_several_columns) {
    expect_rows(bynine_access, BY_NINE "--opportunities 'schools, jobs' --cutoffs 45",
                HEADER "A,schools,50,45,0\nA,jobs,50,45,1\nB,schools,50,45,0.7\nB,jobs,50,45,1110\n"
                       "C,schools,50,45,0.6\nC,jobs,50,45,1100\nD,schools,50,45,0.4\nD,jobs,50,45,1000\n");
}

// Over 08:00 to 08:09, the best times to B, C and D are 15, 30 and 45 minutes from A, and 26 and 41
// otherwise. The four last starts from A miss the bus.
Test(access, has_a_row_for_each_percentile_and_counts_destinations_by_default) {
    expect_rows(bynine_access, "--date 2026-07-08 --depart 08:00 --percentiles 10,70 --cutoffs 42",
                HEADER "A,destinations,10,42,3\nA,destinations,70,42,1\nB,destinations,10,42,3\n"
                       "B,destinations,70,42,2\nC,destinations,10,42,2\nC,destinations,70,42,1\n"
                       "D,destinations,10,42,1\nD,destinations,70,42,1\n");
}

// 35 minutes weigh 0.625, and 50 weigh 0.25.
Test(access, a_linear_decay_reaches_past_its_cutoff) {
    expect_rows(bynine_access, AT_EIGHT "--opportunities jobs --cutoffs 40 --decay linear:40",
                HEADER "A,jobs,50,40,323.5\nB,jobs,50,40,322.5\nC,jobs,50,40,350\nD,jobs,50,40,1000\n");
}

// 20, 35 and 50 minutes weigh 1/16, 1/128 and 1/1024.
Test(access, an_exponential_decay_halves_at_each_cutoff) {
    expect_rows(bynine_access, AT_EIGHT "--opportunities jobs --cutoffs 5 --decay exponential",
                HEADER
                "A,jobs,50,5,3.3828125\nB,jobs,50,5,11.7578125\nC,jobs,50,5,100.9765625\nD,jobs,50,5,1000\n");
}

// With a deviation of 10π/√3, g(t) = 1 + exp((t - c) / 10).
Test(access, a_logistic_decay_starts_from_one) {
    Decay decay = {DECAY_LOGISTIC, 10 * G_PI / sqrt(3)};
    cr_expect_eq(decay_weight(decay, 20, 0), 1);
    cr_expect_float_eq(decay_weight(decay, 20, 20), 1.135335283 / 2, 1e-9);
    cr_expect_float_eq(decay_weight(decay, 20, 30), 1.135335283 / 3.718281828, 1e-9);
    Decay steep = {DECAY_LOGISTIC, 1e-9};
    cr_expect(decay_weight(steep, 20, 19) == 1 && decay_weight(steep, 20, 20) == 0.5 &&
              decay_weight(steep, 20, 1440) == 0);
}

Test(access, the_duration_covers_the_cutoffs_and_the_tail_or_is_warned_of) {
    static const struct {
        const char *options;
        int minutes;
        bool warned;
    } cases[] = {{"--cutoffs 200,30", 199, false},
                 {"--cutoffs 30 --decay linear:15", 37, false},
                 {"--cutoffs 30 --decay exponential", 298, false},
                 {"--cutoffs 30 --decay logistic:4", 120, false},
                 {"--cutoffs 30 --max-duration 29", 29, false},
                 {"--cutoffs 30 --max-duration 90", 29, false},
                 {"--cutoffs 30 --max-duration 28", 28, true},
                 {"--cutoffs 30 --decay exponential --max-duration 400", 400, false},
                 {"--cutoffs 30 --decay exponential --max-duration 120", 120, true},
                 {"--cutoffs 200 --decay exponential", 1440, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BynineOptions) options = test_options("%s", cases[i].options);
        g_autoptr(BynineReport) report = test_report();
        cr_expect_eq(decay_max_minutes(options, report), cases[i].minutes, "%s", cases[i].options);
        cr_expect_eq(message_text(report, "cutoff-cut-short") != NULL, cases[i].warned, "%s",
                     cases[i].options);
    }
    expect_rows(bynine_access,
                "--date 2026-07-08 --window 1 --depart 06:00 --opportunities jobs --cutoffs 160",
                HEADER "A,jobs,50,160,111\nB,jobs,50,160,110\nC,jobs,50,160,100\nD,jobs,50,160,1000\n");
}

Test(access, small_amounts_keep_their_digits_beside_large_ones) {
    assert_shell("sed -i 's/889,0.3/9000000000000000,9000000/' destinations.csv");
    expect_rows(bynine_access, AT_EIGHT "--opportunities jobs,schools --cutoffs 36",
                HEADER "A,jobs,50,36,111\nA,schools,50,36,0.3\nB,jobs,50,36,110\nB,schools,50,36,0.3\n"
                       "C,jobs,50,36,100\nC,schools,50,36,0.2\nD,jobs,50,36,1000\nD,schools,50,36,0.4\n");
}

// 10 people reach 111 jobs, 20 reach 110, 30 reach 100 and 40 reach 1000.
Test(access, the_summary_weighs_people_overall_and_by_group) {
    expect_summary(bynine_access,
                   AT_EIGHT "--opportunities jobs --cutoffs 36 --weight people --group-by class",
                   "measure,group,people,mean,p10,p20,p30,p40,p50,p60,p70,p80,p90\n"
                   "jobs_p50_36,(all),100,463.1,100,100,100,110,110,111,1000,1000,1000\n"
                   "jobs_p50_36,2,70,614.285714285714,100,100,100,100,1000,1000,1000,1000,1000\n"
                   "jobs_p50_36,10,30,110.333333333333,110,110,110,110,110,110,111,111,111\n");
}

Test(access, groups_that_look_the_same_are_one_and_count_points_without_a_weight) {
    write_file("origins.csv",
               "id,lat,lon,area\na,0,0,São Jo\nb,0,0,\" São\u00a0Jo\"\nc,0,0,Sa\u0303o Jo\nd,0,0,\n");
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineTable) table = line_ask(bynine_access, AT_EIGHT "--cutoffs 30 --group-by area", report);
    cr_assert(table && table->summary->row_count == 3, "%s", report->error);
    cr_expect_arr_eq(bynine_table_column(table->summary, 2)->numbers, ((double[]){4, 1, 3}),
                     3 * sizeof(double));
}

Test(access, a_column_of_nothing_gives_zeros_and_a_warning) {
    write_file("destinations.csv", "id,lat,lon,jobs\na,43,-79,\nb,43,-79,0\n");
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineTable) table =
        line_ask(bynine_access, AT_EIGHT "--opportunities jobs --cutoffs 30", report);
    cr_assert(table && table->row_count == 4 && !table->summary, "%s", report->error);
    cr_expect_eq(bynine_table_column(table, 4)->numbers[0], 0);
    expect_message(report, "no-opportunities", "\"jobs\"");
}

Test(access, a_stop_that_is_too_far_for_the_cutoff_is_not_blamed_on_the_walking_limit) {
    static const char *const cases[][2] = {{"10", "within a walk of 9 min,"}, {"60", "within --max-walk,"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BynineReport) report = test_report();
        g_autofree char *options = g_strconcat(AT_EIGHT "--cutoffs ", cases[i][0], NULL);
        bynine_table_free(line_ask(bynine_access, options, report));
        expect_message(report, "no-stop-in-range", cases[i][1], ": far");
    }
}

Test(access, refuses_what_makes_no_question) {
    expect_refused(bynine_access, AT_EIGHT, "missing-option", "--cutoffs");
    expect_refused(bynine_access, AT_EIGHT "--cutoffs 30 --opportunities jobs,jobs", "bad-option", "twice");
    expect_refused(bynine_access, AT_EIGHT "--cutoffs 30 --breakdown", "bad-option", "--breakdown");
    write_file("destinations.csv", "id,lat,lon,jobs\na,43,-79,1e308\nb,43,-79,1e308\n");
    expect_refused(bynine_access, AT_EIGHT "--cutoffs 30 --opportunities jobs", "input-limit", "too large");
}

Test(access, gives_the_values_in_r5rs_documentation) {
    g_autoptr(Shell) run = run_shell(
        "cd %s && bynine access bus.zip rail.zip --osm streets.osm.pbf --origins grid.csv --preset r5r "
        "--max-walk 30min "
        "--date 2019-05-13 --depart 14:00 --window 60 --opportunities schools,healthcare --cutoffs 20 | "
        "sed -n 2,7p | cut -d, -f5 | paste -s",
        shared_path("data/porto-alegre"));
    cr_expect_str_eq(run->out, "4\t6\t0\t0\t8\t4\n", "%s%s", run->out, run->err);
}
