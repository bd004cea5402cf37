// The input is a command line, one argument to a line.
#include "cli/outputs.h"
#include "fuzz.h"

static void check_options(const BynineOptions *options) {
    assert(options->walk_kmh > 0 && options->detour >= 1 && options->threads >= 1);
    assert(options->max_walk.metres >= 0 && options->max_walk.seconds >= 0);
    assert(options->transfer_slack_seconds >= 0 && options->board_slack_seconds >= 0);
    assert(options->window_minutes <= MAX_WINDOW_MINUTES && options->max_minutes <= MAX_DURATION_MINUTES);
    assert(options->percentiles.count >= 1 && options->percentiles.count <= MAX_PERCENTILES);
}

// As a program that embeds the library would, going on after a refusal.
static void set_options(char **arguments) {
    g_autoptr(BynineOptions) options = bynine_options_new();
    for (; arguments[0] && arguments[1]; arguments++) {
        BynineReport report = fuzz_report();
        const char *name = arguments[0] + strspn(arguments[0], "-");
        fuzz_check_outcome(&report, bynine_options_set(options, name, arguments[1], &report));
        check_options(options);
    }
}

static void parse_command_line(char **words) {
    BynineReport report = fuzz_report();
    g_auto(Arguments) arguments = {0};
    bool parsed = arguments_parse(&arguments, words, &report) &&
                  (arguments.help || arguments.version || outputs_settle(&arguments, &report));
    fuzz_check_outcome(&report, parsed);
    if (parsed)
        check_options(arguments.options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) arguments = g_strsplit(text, "\n", -1);
    set_options(arguments);
    parse_command_line(arguments);
    return 0;
}
