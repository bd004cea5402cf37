#include "base/ids.h"

Ids ids_new(void) {
    return (Ids){g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(), g_string_chunk_new(1 << 14)};
}

void ids_clear(Ids *ids) {
    g_hash_table_unref(ids->numbers);
    g_ptr_array_unref(ids->texts);
    g_clear_pointer(&ids->storage, g_string_chunk_free);
}

// The table holds each number plus 1, so that its NULL becomes NONE.
uint32_t ids_find(const Ids *ids, const char *id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(ids->numbers, id)) - 1;
}

uint32_t ids_number(Ids *ids, const char *id) {
    uint32_t number = ids_find(ids, id);
    if (number != NONE)
        return number;
    char *copy = g_string_chunk_insert(ids->storage, id);
    g_ptr_array_add(ids->texts, copy);
    g_hash_table_insert(ids->numbers, copy, GUINT_TO_POINTER(ids_count(ids)));
    return ids_count(ids) - 1;
}

bool ids_add(Ids *ids, const char *id) {
    uint32_t next = ids_count(ids);
    return ids_number(ids, id) == next;
}
