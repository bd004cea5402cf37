#include "cli/command.h"

static void write_feed(void) {
    test_feed_free(test_feed("trip t: A 8:10, B 8:30"));
}

TestSuite(help, .init = write_feed);

Test(help, lists_every_option_of_its_command_once) {
    g_autoptr(Shell) run = run_shell("bynine matrix --help");
    cr_expect_eq(run->status, 0);
    for (size_t i = 0; bynine_option(i); i++) {
        const BynineOption *option = bynine_option(i);
        g_autofree char *flag = g_strdup_printf("\n  --%s%c", option->name, option->placeholder ? '=' : ' ');
        cr_expect_eq(strstr(run->out, flag) != NULL, (option->commands & BYNINE_MATRIX) != 0, "%s", flag);
        cr_expect_eq(strstr(run->out, flag), g_strrstr(run->out, flag), "%s", flag);
    }
}

Test(help, starts_with_main_options_that_the_command_takes) {
    g_autoptr(Shell) run = run_shell(
        "for command in $(bynine --help | grep -oP '^  \\K\\w+'); do"
        "  bynine help $command | sed -n '/^Main/,/^$/p' | grep -oP '^  (-., )?\\K--[\\w-]+' |"
        "  while read -r flag; do echo $command $flag; bynine $command $flag 2>&1 | grep 'takes no --'; done;"
        "done");
    expect_contains(run->out, "matrix --origins\n", "zones --from\n", "devices --device\n");
    cr_expect_null(strstr(run->out, "takes no"), "%s", run->out);
}

Test(help, gives_the_window_that_each_command_uses) {
    static const char *const runs[][2] = {{"matrix", "--origins stops"},
                                          {"access", "--origins stops --cutoffs 30"},
                                          {"reach", "--origins stops --share 50"},
                                          {"compare", "--from A --other-time 08:05"}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(Shell) help =
            run_shell("bynine %s -h | grep -oP '^  --window.*default: \\K\\d+'", runs[i][0]);
        g_autoptr(Shell) run = run_shell("bynine %s feed %s" MORNING, runs[i][0], runs[i][1]);
        g_autofree char *assumption = g_strdup_printf("window of %s min", g_strchomp(help->out));
        expect_contains(run->err, assumption);
    }
}

Test(help, a_slip_gets_what_was_meant) {
    expect_refusal("bynine mtarix feed", 2, "did you mean matrix?");
    expect_refusal("bynine zzzz feed", 2, "see bynine --help");
    expect_refusal("bynine --date 2026-07-08 times feed", 2, "name a command before --date");
    expect_refusal("bynine times feed --walk-sped=5", 2, "did you mean --walk-speed?");
    expect_refusal("bynine times feed --arrive 09:00", 2, "did you mean --arrive-by?");
    expect_refusal("bynine times feed -date 2026-07-08", 2, "did you mean --date?");
    expect_refusal("bynine times feed --zzzz", 2, "see bynine times --help");
    expect_refusal("bynine times feed --cutoffs 30", 2,
                   "times takes no --cutoffs, which is for access, compare");
    expect_refusal("bynine times feed --no-cache=yes", 2, "--no-cache takes no value");
    expect_refusal("bynine times feed --from 43.6, -79.4" MORNING, 2, "-79.4", "without spaces");
    expect_refusal("bynine times feed --from Union Station" MORNING, 1, "\"Station\"", "in quotes");
}

Test(help, an_option_that_would_change_nothing_is_named) {
    static const char *const runs[][2] = {
        {"map feed --from A" MORNING "--style dots -o a.tif", "--style is for a picture"},
        {"map feed --from A" MORNING "--title T -o a.geojson", "--title is for a picture"},
        {"map feed --from A" MORNING "--title T --transparent -o a.png", "--title is not drawn"},
        {"compare feed --from A" MORNING "--other-time 8:05 --transparent -o a.tif", "--transparent is for"},
        {"zones feed --bbox 1,2,3,4", "--bbox is for a map"},
        {"zones feed --size 300x300 -o a.geojson", "--size is for a picture"},
        {"zones feed --device 0 -o a.svg", "--device is for"},
        {"zones feed --max-distance 1km", "--max-distance is for"}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(Shell) run = run_shell("bynine %s", runs[i][0]);
        cr_expect_eq(run->status == 2, g_str_has_prefix(runs[i][0], "compare"), "%s", runs[i][0]);
        expect_contains(run->err, runs[i][1]);
    }
}

Test(help, options_that_may_be_left_from_another_run_get_a_warning) {
    write_file("less.json", "{\"changes\": [{\"type\": \"remove-stops\", \"stops\": [\"B\"]}]}");
    g_autoptr(Shell) zones = run_shell("bynine zones feed --scenario less.json");
    expect_contains(zones->err, "warning: --scenario changes trips");
    g_autoptr(Shell) run = run_shell(
        "bynine map feed --from A --breaks 9 --backend cpu --device 0 --size 200x200 -o a.tif" MORNING);
    cr_expect_eq(run->status, 0);
    expect_contains(run->err, "--device is not used", "--breaks is not used");
}
