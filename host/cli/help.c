#include "cli/help.h"

#include "cli/flags.h"

#include <sys/ioctl.h>

enum { HELP_COLUMN = 30, LEAST_WIDTH = 60 };

static const char *const headings[TOPIC_COUNT] = {
    [ON_QUESTION] = "The question", [ON_COUNTING] = "Counting", [ON_WALKING] = "Walking and changing",
    [ON_DRAWS] = "Simulated days",  [ON_MAPS] = "Maps",         [ON_SERVING] = "The server",
    [ON_RUNNING] = "The run"};

static size_t width_of(FILE *stream) {
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col >= LEAST_WIDTH ? size.ws_col
                                                                                       : SIZE_MAX;
}

// Starts at the help's column, and wraps to it.
static void write_wrapped(const char *text, FILE *stream) {
    size_t room = width_of(stream) - HELP_COLUMN - 1;
    for (const char *space; strlen(text) > room && (space = memrchr(text, ' ', room + 1)); text = space + 1)
        (void)fprintf(stream, "%.*s\n%*s", (int)(space - text), text, HELP_COLUMN, "");
    (void)fprintf(stream, "%s\n", text);
}

static char *describe(const Declaration *flag, BynineCommand command) {
    const char *help = flag->option.help;
    for (size_t i = 0; i < MAX_VARIANTS; i++)
        if (flag->variants[i].commands & command)
            help = flag->variants[i].help;
    return flag->option.fallback && !strstr(help, "(default")
               ? g_strdup_printf("%s (default: %s)", help, flag->option.fallback)
               : g_strdup(help);
}

static void write_flag(const Declaration *flag, BynineCommand command, FILE *stream) {
    g_autoptr(GString) tag = g_string_new("  ");
    if (flag->letter)
        g_string_append_printf(tag, "-%c, ", flag->letter);
    g_string_append_printf(tag, "--%s", flag->option.name);
    if (flag->option.placeholder)
        g_string_append_printf(tag, "=%s", flag->option.placeholder);
    (void)fprintf(stream, "%-*s  ", HELP_COLUMN - 2, tag->str);
    g_autofree char *help = describe(flag, command);
    write_wrapped(help, stream);
}

static void write_topic(Topic topic, const GPtrArray *flags, BynineCommand command, FILE *stream) {
    for (guint i = 0, written = 0; i < flags->len; i++) {
        const Declaration *flag = flags->pdata[i];
        if (flag->topic != topic)
            continue;
        if (!written++)
            (void)fprintf(stream, "\n%s:\n", headings[topic]);
        write_flag(flag, command, stream);
    }
}

static void write_command(const Command *command, FILE *stream) {
    (void)fprintf(stream, "%s\n\nUsage: bynine %s%s%s [OPTION...]\nExample: bynine %s %s\n\nMain options:\n",
                  command->summary, command->name, command->operands ? " " : "", command->operands ?: "",
                  command->name, command->example);
    g_autoptr(GPtrArray) flags = flags_of(command->command);
    g_auto(GStrv) names = g_strsplit(command->main_options, " ", -1);
    for (char **name = names; *name; name++) {
        const Declaration *flag = flag_find(*name);
        write_flag(flag, command->command, stream);
        g_ptr_array_remove(flags, (void *)flag);
    }
    for (int topic = 0; topic < TOPIC_COUNT; topic++)
        write_topic(topic, flags, command->command, stream);
}

static void write_overview(FILE *stream) {
    (void)fputs("bynine: exact public-transit travel times from GTFS feeds\n\n"
                "Usage: bynine COMMAND FEED... [OPTION...]\n\n",
                stream);
    for (const Command *each = commands; each->name; each++)
        (void)fprintf(stream, "  %-8s %s\n", each->name, each->summary);
    (void)fputs("\nA FEED is a GTFS zip or folder. Start with `bynine info FEED`, which says on\n"
                "which dates it runs. `bynine COMMAND --help` gives an example and the options.\n",
                stream);
}

void help_write(const Command *command, FILE *stream) {
    if (command)
        write_command(command, stream);
    else
        write_overview(stream);
}
