#include "cli/command.h"

static void write_feed(void) {
    test_feed_free(test_feed("calendar july 20260701 20260731; stop B at B stop_name=Harbourfront;"
                             "trip t service_id=july: A 8:10, B 8:30"));
}

TestSuite(errors, .init = write_feed);

#define NO_DRIVER "__EGL_VENDOR_LIBRARY_FILENAMES=none.json "

Test(errors, a_missing_file_is_named) {
    expect_refusal("bynine times absent.zip --from A" MORNING, 1, "absent.zip");
    expect_refusal("bynine matrix feed --origins absent.csv" MORNING, 1, "absent.csv");
}

Test(errors, an_unknown_place_gets_the_nearest_names) {
    expect_refusal("bynine times feed --from Harborfront" MORNING, 1, "Harborfront", "Harbourfront");
    expect_refusal("bynine map feed --from Harborfront" MORNING, 1, "Harborfront", "Harbourfront");
}

Test(errors, a_date_without_service_gets_the_dates_that_have_it) {
    expect_refusal("bynine matrix feed --origins stops --date 2026-08-01 --depart 08:00", 1, "2026-08-01",
                   "2026-07-01", "2026-07-31");
}

Test(errors, a_missing_driver_names_its_package_and_gpu_never_falls_back) {
    expect_refusal(NO_DRIVER "bynine matrix feed --origins stops --backend gpu" MORNING, 1, "libegl-mesa0");
    expect_refusal(NO_DRIVER "bynine times feed --from A --backend gpu" MORNING, 1, "libegl-mesa0");
    expect_refusal(NO_DRIVER "bynine map feed --from A" MORNING, 1, "libegl-mesa0");
}

Test(errors, tables_need_no_driver_by_default) {
    g_autoptr(Shell) run = run_shell(NO_DRIVER "bynine matrix feed --origins stops" MORNING);
    cr_expect_eq(run->status, 0, "%s", run->err);
    expect_contains(run->out, "A,B,25\n");
}

Test(errors, an_output_folder_that_is_missing_is_named) {
    g_autoptr(Shell) run = run_shell("bynine times feed --from A -o absent/times.csv" MORNING);
    cr_expect_eq(run->status, 1);
    expect_contains(run->err, "absent/times.csv");
}

Test(errors, wrong_usage_has_exit_status_2) {
    expect_refusal("bynine timse feed --from A" MORNING, 2, "timse");
    expect_refusal("bynine times --from A" MORNING, 2, "GTFS");
    expect_refusal("bynine times feed --from A --walk-sped 5" MORNING, 2, "--walk-sped");
    expect_refusal("bynine times feed --from A --max-walk 400" MORNING, 2, "--max-walk", "400m");
    expect_refusal("bynine times feed --from A --depart 08:00", 2, "--date", "runs from 2026-07-01");
    expect_refusal("bynine times feed --from A --arrive-by 09:00" MORNING, 2, "--depart", "--arrive-by");
    expect_refusal("bynine times feed --to A" MORNING, 2, "--from", "goes with --arrive-by");
    expect_refusal("bynine times feed --from A --to B" MORNING, 2, "use route");
    expect_refusal("bynine matrix feed" MORNING, 2, "--origins");
}

Test(errors, control_codes_in_an_argument_do_not_reach_the_terminal) {
    expect_refusal("bynine times feed --from $'x\\e[2J\\ny'" MORNING, 1, "x\\x1b[2J\\x0ay");
    expect_refusal("bynine times feed $'--x\\e[2J\\ny'" MORNING, 2, "x\\x1b[2J\\x0ay");
    expect_refusal("bynine $'x\\e[2J\\ny'", 2, "x\\x1b[2J\\x0ay");
}
