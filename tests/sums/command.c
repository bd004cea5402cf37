// access, reach and compare on the command line.
#include "cli/command.h"
#include "sums/line.h"

#define ACCESS "bynine access feed --origins origins.csv --opportunities jobs --cutoffs 36 " AT_EIGHT
#define COMPARE_TIMES "bynine compare feed --other-time 08:01 " AT_EIGHT

TestSuite(table_command, .init = line_write);

Test(table_command, the_summary_goes_to_the_terminal_or_its_file_and_never_into_the_table) {
    g_autoptr(Shell) plain = run_shell(ACCESS), printed = run_shell(ACCESS "--weight people"),
                     quiet = run_shell(ACCESS "--weight people --quiet"),
                     saved = run_shell(ACCESS "--weight people --summary summary.csv");
    expect_contains(plain->out, "\nA,jobs,50,36,111\n");
    cr_expect_str_eq(printed->out, plain->out);
    cr_expect_str_eq(saved->out, plain->out);
    expect_contains(printed->err, "jobs_p50_36  ", " 463.1 ");
    cr_expect(!*quiet->err && !strstr(saved->err, "463.1") && !strstr(plain->err, "mean"));
    g_autofree char *summary = read_file("summary.csv");
    expect_contains(summary, "\njobs_p50_36,100,463.1,");
}

Test(table_command, a_place_is_compared_at_the_stops_or_at_points_given_either_way) {
    static const char *const points[] = {"", "--origins origins.csv", "--destinations origins.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        g_autoptr(Shell) run = run_shell(COMPARE_TIMES "--from C %s", points[i]);
        cr_expect_str_eq(run->out, "id,before,after,change\nC,0,0,0\nD,50,49,-1\n", "%s%s", run->out,
                         run->err);
        expect_contains(run->err, "mean_change");
        cr_expect_eq(strstr(run->err, "Walking"), g_strrstr(run->err, "Walking"), "said twice: %s", run->err);
    }
}

Test(table_command, a_map_still_has_its_summary) {
    assert_shell(ACCESS "--weight people --size 400x300 --summary access.csv -o access.png && " COMPARE_TIMES
                        "--from C --origins origins.csv --size 400x300 --summary change.csv -o change.png && "
                        "grep -q PNG access.png && grep -q PNG change.png");
    g_autofree char *access = read_file("access.csv"), *change = read_file("change.csv");
    expect_contains(access, "\njobs_p50_36,100,463.1,");
    expect_contains(change, "\ntravel_time_p50,4,1,0,1,1,,-0.5,");
}

Test(table_command, lists_add_up_when_they_repeat) {
    g_autoptr(Shell) run = run_shell(ACCESS "--cutoffs 21 --opportunities people");
    expect_contains(run->out, "\nA,jobs,50,36,111\nA,jobs,50,21,11\nA,people,50,36,60\nA,people,50,21,30\n");
    g_autoptr(Shell) late = run_shell(ACCESS "--draws 2 --delays bus=3min --delays subway=30s");
    expect_contains(late->err, "30 s by subway, 180 s by bus");
}

Test(table_command, scenarios_add_up_when_they_repeat) {
    write_file("b.json", "{\"version\": 1, \"changes\": [{\"type\": \"remove-stops\", \"stops\": [\"B\"]}]}");
    write_file("c.json", "{\"version\": 1, \"changes\": [{\"type\": \"remove-stops\", \"stops\": [\"C\"]}]}");
    g_autoptr(Shell) run = run_shell(ACCESS "--cutoffs 51 --scenario b.json --scenario c.json");
    expect_contains(run->out, "\nA,jobs,50,36,1\nA,jobs,50,51,1001\n");
}

Test(table_command, options_that_would_do_nothing_are_refused) {
    expect_refusal(ACCESS "--summary out/summary.csv", 2, "--summary needs --weight");
    expect_refusal(ACCESS "--weight people --summary out/summary.json", 2, "--summary writes CSV");
    expect_refusal(ACCESS "--title Jobs", 2, "--title", ".png");
    expect_refusal(ACCESS "--weight nobody", 1, "nobody");
    expect_refusal(COMPARE_TIMES "--cutoffs 30", 2, "--origins");
    expect_refusal(COMPARE_TIMES "--from A --origins stops --destinations stops", 2, "not both");
    g_autoptr(Shell) raster = run_shell(COMPARE_TIMES "--cutoffs 30 --origins stops -o change.tif");
    cr_expect(raster->status == 2 && strstr(raster->err, "not .tif"), "%s", raster->err);
}
