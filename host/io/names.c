#include "io/names.h"

enum { MAX_SUGGESTIONS = 5, MAX_COMPARED_BYTES = 64 };

static void append_without_accent(GString *folded, gunichar c) {
    bool is_accent = c >= 0x300 && c <= 0x36f;
    if (c >= 0x80 && g_unichar_get_script(c) == G_UNICODE_SCRIPT_LATIN) {
        // Letters such as ø and ł do not decompose.
        char letter[8] = {0};
        g_unichar_to_utf8(c, letter);
        g_autofree char *plain = g_str_to_ascii(letter, "C");
        g_string_append(folded, *plain == '?' ? letter : plain);
    } else if (!is_accent) {
        g_string_append_unichar(folded, c);
    }
}

char *name_fold(const char *name) {
    bool is_ascii = g_str_is_ascii(name);
    g_autofree char *decomposed = is_ascii ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFKD);
    g_autofree char *lower = is_ascii ? g_ascii_strdown(name, -1) : g_utf8_casefold(decomposed, -1);
    GString *folded = g_string_sized_new(strlen(lower));
    for (const char *at = g_strstrip(lower); *at; at = g_utf8_next_char(at))
        if (at[0] != ' ' || at[1] != ' ')
            append_without_accent(folded, g_utf8_get_char(at));
    return g_string_free(folded, FALSE);
}

// The fewest edits that make the text a part of the name.
static size_t edits_to_fit(const char *text, size_t length, const char *name) {
    size_t edits[MAX_COMPARED_BYTES + 1], fewest = length;
    for (size_t i = 0; i <= length; i++)
        edits[i] = i;
    for (; *name; name++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (text[i - 1] != *name);
            diagonal = edits[i];
            edits[i] = MIN(replaced, MIN(edits[i], edits[i - 1]) + 1);
        }
        fewest = MIN(fewest, edits[length]);
    }
    return fewest;
}

typedef struct {
    const char *name;
    size_t edits, length;
} Suggestion;

static int compare_suggestions(const void *left, const void *right) {
    const Suggestion *a = left, *b = right;
    if (a->edits != b->edits)
        return COMPARE(a->edits, b->edits);
    return a->length != b->length ? COMPARE(a->length, b->length) : strcmp(a->name, b->name);
}

static GArray *rank_close_names(const char *text, const GPtrArray *names) {
    g_autofree char *wanted = name_fold(text);
    size_t length = strnlen(wanted, MAX_COMPARED_BYTES);
    GArray *close = g_array_new(FALSE, FALSE, sizeof(Suggestion));
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = name_fold(names->pdata[i]);
        Suggestion suggestion = {names->pdata[i], edits_to_fit(wanted, length, name), strlen(name)};
        if (2 * suggestion.edits < length)
            g_array_append_val(close, suggestion);
    }
    g_array_sort(close, compare_suggestions);
    return close;
}

const char *name_nearest(const char *text, const GPtrArray *names) {
    g_autoptr(GArray) close = rank_close_names(text, names);
    return close->len ? g_array_index(close, Suggestion, 0).name : NULL;
}

char *names_nearest(const char *text, const GPtrArray *names) {
    g_autoptr(GArray) close = rank_close_names(text, names);
    GString *list = g_string_new("");
    const Suggestion *sorted = (const Suggestion *)close->data;
    for (guint i = 0, listed = 0; i < close->len && listed < MAX_SUGGESTIONS; i++)
        if (i == 0 || !g_str_equal(sorted[i].name, sorted[i - 1].name))
            g_string_append_printf(list, "%s\"%.100s\"", listed++ ? ", " : "", sorted[i].name);
    return g_string_free(list, FALSE);
}
