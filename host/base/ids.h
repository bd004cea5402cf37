// Numbers the ids of one kind from 0, in the order in which they appear. Ids are compared byte for byte.
#pragma once

#include "base/common.h"

typedef struct {
    GHashTable *numbers;
    GPtrArray *texts;
    GStringChunk *storage;
} Ids;

Ids ids_new(void);
void ids_clear(Ids *ids);

// NONE if the id has no number.
uint32_t ids_find(const Ids *ids, const char *id);
// Gives a new id the next number.
uint32_t ids_number(Ids *ids, const char *id);
// False if the id is not new.
bool ids_add(Ids *ids, const char *id);

static inline uint32_t ids_count(const Ids *ids) {
    return ids->texts->len;
}

static inline const char *ids_text(const Ids *ids, uint32_t number) {
    return ids->texts->pdata[number];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ids, ids_clear)
