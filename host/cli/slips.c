#include "cli/slips.h"

#include "base/report.h"
#include "cli/flags.h"
#include "io/names.h"

// One letter is like too many names to choose between them.
static const char *nearest(const char *word, const GPtrArray *names) {
    g_autofree char *text = g_utf8_make_valid(word, -1);
    return g_utf8_strlen(text, -1) > 1 ? name_nearest(text, names) : NULL;
}

bool slip_in_command(const char *word, BynineReport *report) {
    if (*word == '-')
        return report_usage(report, "unknown-command", "name a command before %.100s: see bynine --help",
                            word);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *each = commands; each->name; each++)
        g_ptr_array_add(names, (char *)each->name);
    const char *meant = nearest(word, names);
    return meant ? report_usage(report, "unknown-command", "there is no command \"%.100s\": did you mean %s?",
                                word, meant)
                 : report_usage(report, "unknown-command",
                                "there is no command \"%.100s\": see bynine --help", word);
}

static bool refuse_as_foreign(const Command *command, const BynineOption *option, BynineReport *report) {
    g_autoptr(GString) takers = g_string_new(NULL);
    for (const Command *each = commands; each->name; each++)
        if (option->commands & each->command)
            g_string_append_printf(takers, "%s%s", takers->len ? ", " : "", each->name);
    return report_usage(report, "unknown-option", "%s takes no --%s, which is for %s", command->name,
                        option->name, takers->str);
}

bool slip_in_flag(const Command *command, const char *word, BynineReport *report) {
    if (g_ascii_isdigit(word[1]))
        return report_usage(report, "unknown-option",
                            "%.100s belongs to no option: write lat,lon and other lists without spaces",
                            word);
    const char *start = word + strspn(word, "-");
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    const Declaration *exact = flag_find(name);
    if (exact && !(exact->option.commands & command->command))
        return refuse_as_foreign(command, &exact->option, report);

    g_autoptr(GPtrArray) flags = flags_of(command->command);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < flags->len; i++)
        g_ptr_array_add(names, (char *)((const Declaration *)flags->pdata[i])->option.name);
    const char *meant = nearest(name, names);
    return meant ? report_usage(report, "unknown-option", "there is no option %.100s: did you mean --%s?",
                                word, meant)
                 : report_usage(report, "unknown-option", "there is no option %.100s: see bynine %s --help",
                                word, command->name);
}

bool slip_check_switches(char **words, BynineReport *report) {
    for (; *words && !g_str_equal(*words, "--"); words++) {
        g_auto(GStrv) sides = g_strsplit(*words, "=", 2);
        const Declaration *flag = g_str_has_prefix(*words, "--") ? flag_find(sides[0] + strlen("--")) : NULL;
        if (flag && !flag->option.placeholder && sides[1] && !g_str_equal(sides[1], "true"))
            return report_usage(report, "bad-option", "%s takes no value: give it alone, or leave it out",
                                sides[0]);
    }
    return true;
}

bool slip_check_operands(char **operands, BynineReport *report) {
    for (size_t i = 1; operands && operands[i]; i++)
        if (!strpbrk(operands[i], "./") && !g_file_test(operands[i], G_FILE_TEST_EXISTS))
            return report_fail(
                report, "stray-word",
                "there is no file \"%.100s\"; if it is part of a name with spaces, put the name "
                "in quotes",
                operands[i]);
    return true;
}
