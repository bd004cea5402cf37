#include "render/transit/lines.h"

#include "render/transit/routes.h"
#include "table/phrases.h"

// More than this are a new timetable, or new ids, and would hide the map.
enum { MOST_LINES = 12 };

static gboolean is_in(void *id, G_GNUC_UNUSED void *name, void *others) {
    return g_hash_table_contains(others, id);
}

Lines lines_compare(const Surface *surface) {
    if (!surface->before || surface->before->network == surface->network)
        return (Lines){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    Lines lines = {routes_running(surface), routes_running(surface->before)};
    g_autoptr(GHashTable) after = routes_running(surface);
    g_hash_table_foreach_remove(lines.added, is_in, lines.removed);
    g_hash_table_foreach_remove(lines.removed, is_in, after);
    if (g_hash_table_size(lines.added) + g_hash_table_size(lines.removed) > MOST_LINES) {
        g_hash_table_remove_all(lines.added);
        g_hash_table_remove_all(lines.removed);
    }
    return lines;
}

void lines_clear(Lines *lines) {
    g_clear_pointer(&lines->added, g_hash_table_unref);
    g_clear_pointer(&lines->removed, g_hash_table_unref);
}

static void explain(GHashTable *lines, const char *lead, GString *subtitle) {
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_values(lines), (GCompareFunc)strcmp);
    if (names)
        g_string_append_printf(subtitle, ". %s: route%s ", lead, names->next ? "s" : "");
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *isolated = phrase_name(name->data);
        g_string_append_printf(subtitle, "%s%s", name == names ? "" : ", ", isolated);
    }
}

void lines_explain(const Lines *lines, GString *subtitle) {
    explain(lines->added, "Added, in black", subtitle);
    explain(lines->removed, "Removed, in outline", subtitle);
}
