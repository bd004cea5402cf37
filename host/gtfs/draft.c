#include "gtfs/draft.h"

static GArray *array_of(GBytes *bytes, size_t element_size) {
    GArray *array = g_array_new(FALSE, TRUE, element_size);
    return bytes ? g_array_append_vals(array, g_bytes_get_data(bytes, NULL),
                                       g_bytes_get_size(bytes) / element_size)
                 : array;
}

Draft draft_new(const Feed *feed) {
#define NEW_ARRAY(name, Type) array_of(feed ? feed_columns(feed)->bytes[COLUMN_##name] : NULL, sizeof(Type)),
    Draft draft = {FEED_COLUMNS(NEW_ARRAY)};
    if (!feed) {
        g_array_set_size(draft.summary, 1);
        g_array_set_size(draft.text, 1);
    }
    return draft;
}

void draft_clear(Draft *draft) {
#define FREE_ARRAY(name, Type) g_clear_pointer(&draft->name, g_array_unref);
    FEED_COLUMNS(FREE_ARRAY)
}

static size_t array_bytes(GArray *array) {
    return (size_t)array->len * g_array_get_element_size(array);
}

static GBytes *take_bytes(GArray *array, GBytes *original) {
    size_t size = array_bytes(array);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_realloc(g_array_free(array, FALSE), size), size);
    return g_bytes_ref(original && g_bytes_equal(bytes, original) ? original : bytes);
}

Feed *draft_finish(Draft *draft, const Feed *original) {
#define TAKE_ARRAY(name, Type)                                                                               \
    take_bytes(g_steal_pointer(&draft->name), original ? feed_columns(original)->bytes[COLUMN_##name] : NULL),
    return feed_new((GBytes *[]){FEED_COLUMNS(TAKE_ARRAY)});
}

Text draft_add_text(Draft *draft, const char *text) {
    if (!*text)
        return 0;
    Text offset = draft->text->len;
    g_array_append_vals(draft->text, text, strlen(text) + 1);
    return offset;
}

uint64_t draft_bytes(const Draft *draft) {
    uint64_t bytes = 0;
#define ADD_BYTES(name, Type) bytes += array_bytes(draft->name);
    FEED_COLUMNS(ADD_BYTES)
    return bytes;
}
