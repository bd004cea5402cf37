#include "support/support.h"

#include <math.h>

Test(options, a_preset_never_overrides_what_is_set_by_name) {
    g_autoptr(BynineOptions) options = test_options("--max-rides 1 --preset r5r --board-slack 5s");
    cr_expect_eq(options->max_rides, 1);
    cr_expect_eq(options->board_slack_seconds, 5);
    cr_expect_eq(options->walk_kmh, 3.6);
    cr_expect_eq(options->max_walk.metres, 2500);
    cr_expect_eq(options->max_transfer_walk.metres, 1000);
}

Test(options, a_walk_limit_is_a_length_a_time_or_none) {
    g_autoptr(BynineOptions) options = test_options("--max-walk 30min --max-transfer-walk 1.1km");
    cr_expect(options->max_walk.seconds == 1800 && isinf(options->max_walk.metres));
    cr_expect(options->max_transfer_walk.metres == 1100 && isinf(options->max_transfer_walk.seconds));
    g_autoptr(BynineOptions) unlimited = test_options("--max-walk none");
    cr_expect(isinf(unlimited->max_walk.seconds) && isinf(unlimited->max_walk.metres));
}

Test(options, a_leading_zero_is_not_octal) {
    g_autoptr(BynineOptions) options = test_options("--window 060");
    cr_expect_eq(options->window_minutes, 60);
}

Test(options, a_bad_value_is_named_with_its_option) {
    static const char *const refused[][2] = {{"max-walk", "400"},      {"transfer-slack", "60"},
                                             {"detour", "nan"},        {"walk-speed", "0"},
                                             {"date", "2026-02-30"},   {"depart", "08:60"},
                                             {"window", "0"},          {"window", "1441"},
                                             {"percentiles", "50,50"}, {"backend", "cuda"},
                                             {"size", "20000x1"},      {"memory", "8"},
                                             {"delays", "bus=3"},      {"delays", "bus=1min,bus=2min"},
                                             {"delays", "bus=1min,"},  {"delays", "boat=1min"},
                                             {"delays", "bus=2h"},     {"decay", "linear"},
                                             {"decay", "step:5"},      {"decay", "logistic:0"},
                                             {"cutoffs", "30,30"},     {"share", "0.7"}};
    g_autoptr(BynineOptions) options = bynine_options_new();
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(BynineReport) report = test_report();
        cr_expect_not(bynine_options_set(options, refused[i][0], refused[i][1], report));
        expect_error(report, "bad-option", refused[i][0], refused[i][1]);
        cr_expect_eq(report->status, BYNINE_USAGE);
    }
}

Test(options, a_copy_is_whole_and_independent) {
    g_autoptr(BynineOptions) options = test_options("--to A --to B --title T --max-rides 1 --preset r5r");
    g_autoptr(BynineOptions) copy = bynine_options_copy(options);
    cr_assert(bynine_options_set(options, "title", "U", &(BynineReport){0}));
    cr_expect(copy->to->len == 2 && copy->max_rides == 1 && copy->walk_kmh == 3.6);
    cr_expect_str_eq(bynine_options_get(copy, "title"), "T");
    cr_expect_str_eq(bynine_options_get(options, "title"), "U");
    cr_expect_null(bynine_options_get(copy, "walk-speed"));
}
