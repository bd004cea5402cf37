#include "base/units.h"
#include "support/support.h"

Test(units, lengths_and_times_need_their_unit) {
    double value;
    cr_expect(parse_metres("1.1km", &value) && value == 1100);
    cr_expect(parse_metres("400 M", &value) && value == 400);
    cr_expect(parse_seconds("1.5h", &value) && value == 5400);
    const char *const refused[] = {"400",   "m",    "-1m",  "30min",  "1,5km",
                                   "0x10m", "infm", "nanm", "1e400m", "4m "};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        cr_expect_not(parse_metres(refused[i], &value), "%s", refused[i]);
}

Test(units, decimals_round_as_the_c_library_rounds_them) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double value;
    for (int i = 0; i < 20000; i++) {
        char text[40];
        g_snprintf(text, sizeof text, "%.*f", i % 19, g_rand_double_range(random, -200, 200));
        cr_assert(parse_number(text, "", &value) && value == g_ascii_strtod(text, NULL), "%s", text);
    }
    cr_expect(parse_number("-.5", "", &value) && value == -0.5);
    const char *const refused[] = {"", "-", ".", "-.", "1.2.3", "1-", "--1"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        cr_expect_not(parse_number(refused[i], "", &value), "%s", refused[i]);
}

Test(units, sizes_are_binary_unless_they_say_otherwise) {
    uint64_t bytes;
    cr_expect(parse_bytes("512M", &bytes) && bytes == 512 << 20);
    cr_expect(parse_bytes("1.5GB", &bytes) && bytes == 1500000000);
    cr_expect_not(parse_bytes("1e30T", &bytes));
}

Test(units, a_date_must_exist) {
    int day, next;
    cr_expect(parse_date("2028-02-29", &day) && parse_date("2028-03-01", &next) && next == day + 1);
    const char *const refused[] = {"2026-02-29", "2026-13-01", "2026-00-10",
                                   "2026-7-8",   "08/07/2026", "2026-07-08x"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        cr_expect_not(parse_date(refused[i], &day), "%s", refused[i]);
}

Test(units, a_time_may_pass_midnight_but_not_the_second) {
    int seconds;
    cr_expect(parse_wall_clock("9:08", &seconds) && seconds == 9 * HOUR + 8 * MINUTE);
    cr_expect(parse_wall_clock("47:59:59", &seconds) && seconds == 2 * DAY - 1);
    const char *const refused[] = {"48:00", "08:60", "08:00:60", "8", "8:0", "008:00", "8:00pm", "-1:00", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        cr_expect_not(parse_wall_clock(refused[i], &seconds), "%s", refused[i]);
}
