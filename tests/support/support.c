#include "support/support.h"

#include <sys/wait.h>

// g_intern_string leaks its table on purpose whenever that grows.
const char *kept(const char *text) {
    static GStringChunk *texts;
    if (!texts)
        texts = g_string_chunk_new(4096);
    return text ? g_string_chunk_insert_const(texts, text) : NULL;
}

void write_file(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    remove(path); // GLib 2.74 does not truncate
    cr_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL),
              "cannot write %s", path);
}

char *read_file(const char *path) {
    char *text;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

char *list_folder(const char *path) {
    g_autoptr(Shell) run = run_shell("LC_ALL=C ls -A '%s' | paste -sd ' '", path);
    cr_assert_eq(run->status, 0, "%s", run->err);
    return g_strchomp(g_steal_pointer(&run->out));
}

const char *shared_path(const char *relative) {
    const char *shared = g_getenv("BYNINE_SHARED");
    if (!shared || !*shared) {
        // Criterion shows a skip's own message only when it is verbose, and fails a run that has warnings.
        fprintf(stderr, "%s::%s: real-data check skipped, because BYNINE_SHARED is not set\n",
                criterion_current_suite->name, criterion_current_test->name);
        cr_skip_test();
    }
    g_autofree char *path = g_build_filename(shared, relative, NULL);
    cr_assert(g_file_test(path, G_FILE_TEST_EXISTS), "%s is missing", path);
    return kept(path);
}

typedef struct {
    BynineLevel level;
    const char *name, *text; // kept
} Message;

static void keep_message(void *user, BynineLevel level, const char *name, const char *text) {
    Message message = {level, kept(name), kept(text)};
    g_array_append_val(user, message);
}

BynineReport *test_report(void) {
    BynineReport *report = g_new(BynineReport, 1);
    *report = (BynineReport){.on_message = keep_message, .user = g_array_new(FALSE, FALSE, sizeof(Message))};
    return report;
}

void test_report_free(BynineReport *report) {
    g_array_unref(report->user);
    g_free(report);
}

const char *message_text(const BynineReport *report, const char *name) {
    const GArray *messages = report->user;
    for (unsigned i = 0; i < messages->len; i++)
        if (g_str_equal(g_array_index(messages, Message, i).name, name))
            return g_array_index(messages, Message, i).text;
    return NULL;
}

char *warning_lines(const BynineReport *report) {
    const GArray *messages = report->user;
    GString *lines = g_string_new("");
    for (unsigned i = 0; i < messages->len; i++) {
        Message message = g_array_index(messages, Message, i);
        if (message.level == BYNINE_WARNING)
            g_string_append_printf(lines, "%s: %s\n", message.name, message.text);
    }
    return g_string_free(lines, FALSE);
}

void expect_fragments(const char *file, int line, const char *text, const char *const *fragments) {
    for (const char *const *fragment = fragments; *fragment; fragment++)
        cr_expect(text && strstr(text, *fragment), "%s:%d: \"%s\" is not in: %.2000s", file, line, *fragment,
                  text ? text : "(nothing)");
}

BynineOptions *test_options(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    BynineOptions *options = bynine_options_new();
    g_auto(GStrv) words = NULL;
    int count = 0;
    cr_assert(!*g_strstrip(line) || g_shell_parse_argv(line, &count, &words, NULL), "cannot split: %s", line);
    for (int i = 0; i < count; i++) {
        cr_assert(g_str_has_prefix(words[i], "--"), "%s is no option, in: %s", words[i], line);
        const char *name = words[i] + strlen("--");
        const char *value = i + 1 < count && !g_str_has_prefix(words[i + 1], "--") ? words[++i] : "true";
        BynineReport report = {0};
        cr_assert(bynine_options_set(options, name, value, &report), "%s", report.error);
    }
    return options;
}

Shell *run_shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    Shell *run = g_new0(Shell, 1);
    char *words[] = {"bash", "-o", "pipefail", "-c", line, NULL};
    int status;
    cr_assert(
        g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out, &run->err, &status, NULL),
        "cannot start bash");
    run->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return run;
}

void shell_free(Shell *run) {
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}
