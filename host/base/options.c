#include "base/machine.h"
#include "base/option_kinds.h"
#include "base/report.h"

static bool holds_text(const Declaration *declaration) {
    return declaration->kind == &KIND_TEXT || declaration->kind == &KIND_PATH;
}

const char *bynine_version(void) {
    return BYNINE_VERSION;
}

BynineOptions *bynine_options_new(void) {
    BynineOptions *options = g_new(BynineOptions, 1);
    *options = (BynineOptions){.day = UNSET,
                               .depart_seconds = UNSET,
                               .arrive_by_seconds = UNSET,
                               .window_minutes = UNSET,
                               .from = g_ptr_array_new_with_free_func(g_free),
                               .to = g_ptr_array_new_with_free_func(g_free),
                               .device = UNSET,
                               .style = UNSET,
                               .threads = (int)machine_cores(),
                               .verify_count = UNSET,
                               .draw_count = UNSET,
                               .share_percent = UNSET,
                               .distance_m = UNSET,
                               .other_day = UNSET,
                               .other_seconds = UNSET,
                               .settings = g_ptr_array_new_with_free_func(g_free)};
    for (const Declaration *each = option_table; each->option.name; each++)
        if (each->option.fallback)
            options_set_default(options, each->option.name, each->option.fallback);
    return options;
}

BynineOptions *bynine_options_copy(const BynineOptions *options) {
    BynineOptions *copy = bynine_options_new();
    for (guint i = 0; i < options->settings->len; i += 2)
        bynine_options_set(copy, options->settings->pdata[i], options->settings->pdata[i + 1],
                           &(BynineReport){0});
    return copy;
}

void bynine_options_free(BynineOptions *options) {
    if (!options)
        return;
    g_ptr_array_unref(options->from);
    g_ptr_array_unref(options->to);
    g_ptr_array_unref(options->settings);
    for (const Declaration *each = option_table; each->option.name; each++)
        if (holds_text(each))
            g_free(G_STRUCT_MEMBER(char *, options, each->offset));
    g_free(options);
}

void options_set_default(BynineOptions *options, const char *name, const char *value) {
    if (!bynine_options_get(options, name))
        declaration_read(declaration_find(option_table, name), value, options, &(BynineReport){0});
}

bool bynine_options_set(BynineOptions *options, const char *name, const char *value, BynineReport *report) {
    const Declaration *declaration = declaration_find(option_table, name);
    if (!declaration)
        return report_usage(report, "unknown-option", "there is no option --%s", name);
    BynineOptions changed = *options; // a reader that fails may leave its field half written
    if (!declaration_read(declaration, value, &changed, report))
        return false;
    *options = changed;
    g_ptr_array_add(options->settings, g_strdup(name));
    g_ptr_array_add(options->settings, g_strdup(value));
    options_set_default(options, "percentiles", options->show == SHOW_SPREAD ? "10,50,90" : "50");
    return true;
}

const char *bynine_options_get(const BynineOptions *options, const char *name) {
    for (guint end = options->settings->len; end; end -= 2)
        if (g_str_equal(options->settings->pdata[end - 2], name))
            return options->settings->pdata[end - 1];
    return NULL;
}

int bynine_options_percentile(const BynineOptions *options, size_t index) {
    return index < (size_t)options->percentiles.count ? options->percentiles.values[index] : 0;
}

void options_add_to_key(const BynineOptions *options, BynineCommand command, CacheKey *key) {
    for (const Declaration *each = option_table; each->option.name; each++) {
        const void *field = (const char *)options + each->offset;
        const char *text = holds_text(each) ? *(char *const *)field ?: "" : NULL;
        if (each->option.commands & command)
            cache_key_add(key, text ?: field, text ? strlen(text) + 1 : each->size);
    }
}

BynineOptions options_for_other_side(const BynineOptions *options) {
    BynineOptions other = *options;
    if (options->other_day != UNSET)
        other.day = options->other_day;
    if (options->other_seconds != UNSET)
        *(options->arrive_by_seconds != UNSET ? &other.arrive_by_seconds : &other.depart_seconds) =
            options->other_seconds;
    return other;
}
