#include "cli/arguments.h"

#include "base/report.h"
#include "cli/flags.h"
#include "cli/slips.h"

typedef struct {
    Arguments *arguments;
    GPtrArray *flags;
    BynineReport *report;
} Parse;

// `spelling` is "--output" or "-o".
static const Declaration *flag_spelled(const Parse *parse, const char *spelling) {
    for (guint i = 0; i < parse->flags->len; i++)
        if (((const Declaration *)parse->flags->pdata[i])->letter == spelling[1])
            return parse->flags->pdata[i];
    return flag_find(spelling + strlen("--"));
}

static gboolean take_flag(const char *spelling, const char *value, void *data, G_GNUC_UNUSED GError **error) {
    const Parse *parse = data;
    const Declaration *flag = flag_spelled(parse, spelling);
    const char *name = flag->option.name;
    if (declaration_find(own_flags, name))
        return declaration_read(flag, value ?: "true", parse->arguments, parse->report);
    BynineOptions *options = parse->arguments->options;
    const char *earlier = flag->adds_up ? bynine_options_get(options, name) : NULL;
    g_autofree char *joined = earlier ? g_strjoin(",", earlier, value, NULL) : NULL;
    return bynine_options_set(options, name, joined ?: value ?: "true", parse->report);
}

// Values are taken as file names, that is as bytes: GLib would refuse other text in the C locale.
static GOptionGroup *group_of(Parse *parse) {
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, parse, NULL);
    for (guint i = 0; i < parse->flags->len; i++) {
        const Declaration *flag = parse->flags->pdata[i];
        GOptionFlags takes = flag->option.placeholder ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG;
        g_option_group_add_entries(group, (GOptionEntry[]){{flag->option.name, flag->letter, takes,
                                                            G_OPTION_ARG_CALLBACK, take_flag},
                                                           G_OPTION_ENTRY_NULL});
    }
    g_option_group_add_entries(group, (GOptionEntry[]){{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
                                                        &parse->arguments->feeds},
                                                       G_OPTION_ENTRY_NULL});
    return group;
}

// `words` starts with the command's name.
static bool read_flags(Arguments *arguments, char **words, BynineReport *report) {
    const Command *command = arguments->command;
    g_autoptr(GPtrArray) flags = flags_of(command->command);
    Parse parse = {arguments, flags, report};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_main_group(context, group_of(&parse));
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE); // which leaves them in `rest`

    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error))
        return report_usage(report, "bad-option", "%s: see bynine %s --help", error ? error->message : "",
                            command->name);
    for (char **word = rest + 1; *word && !arguments->help; word++)
        if (**word == '-' && !g_str_equal(*word, "--"))
            return slip_in_flag(command, *word, report);
    return slip_check_switches(words, report);
}

static bool check_complete(const Arguments *arguments, BynineReport *report) {
    const Command *command = arguments->command;
    if (!command->operands && arguments->feeds)
        return report_usage(report, "bad-option", "%s takes no feed, and got \"%.100s\"", command->name,
                            arguments->feeds[0]);
    if (command->operands && !arguments->feeds)
        return report_usage(report, "missing-option", "%s needs %s, as in: bynine %s %s", command->name,
                            command->command == BYNINE_MERGE ? "the shards' files" : "a GTFS zip or folder",
                            command->name, command->example);
    if (command->command & FOR_ORIGINS && !arguments->origins)
        return report_usage(report, "missing-option", "%s needs --origins: " POINTS_FORMS, command->name);
    return !arguments->snap_report || arguments->options->osm_path ||
           report_usage(report, "missing-option", "--snap-report needs --osm");
}

bool arguments_parse(Arguments *arguments, char **words, BynineReport *report) {
    *arguments = (Arguments){.options = bynine_options_new()};
    if (!words[0] || !words[1])
        return report_usage(report, "unknown-command", "name a command: see bynine --help");
    arguments->version = g_strv_contains((const char *[]){"--version", "version", NULL}, words[1]);
    arguments->help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, words[1]);
    words += arguments->help ? 2 : 1;
    if (arguments->version || !*words)
        return true;
    if (!(arguments->command = command_find(*words)))
        return slip_in_command(*words, report);
    return read_flags(arguments, words, report) && (arguments->help || check_complete(arguments, report));
}

void arguments_clear(Arguments *arguments) {
    bynine_options_free(arguments->options);
    g_strfreev(arguments->feeds);
    g_strfreev(arguments->other_feeds);
    g_strfreev(arguments->scenarios);
    g_free(arguments->origins);
    g_free(arguments->destinations);
    g_free(arguments->shard);
    g_free(arguments->output);
    g_free(arguments->summary);
    g_free(arguments->snap_report);
}
