// Keeps results between runs, in $BYNINE_CACHE_DIR or the user's cache folder. Nothing here fails: what
// cannot be stored is computed again. Any number of processes may share the folder, and it may be deleted at
// any time.
#pragma once

#include "base/common.h"

#define MAX_CACHE_BYTES (UINT64_C(2) << 30)

typedef struct {
    uint64_t hash[2];
} CacheKey;

// A key for one kind of result of this very build. Add everything else that the result depends on.
CacheKey cache_key(const char *kind);
void cache_key_add(CacheKey *key, const void *bytes, size_t size);

// Maps the `count` parts stored under the key, each aligned for any type. False unless they are intact.
bool cache_get(CacheKey key, GBytes **parts, size_t count);
// Stores the parts, and removes the least recently used entries beyond MAX_CACHE_BYTES.
void cache_put(CacheKey key, GBytes *const *parts, size_t count);

static inline bool cache_keys_equal(CacheKey one, CacheKey other) {
    return one.hash[0] == other.hash[0] && one.hash[1] == other.hash[1];
}
