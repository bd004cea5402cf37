// A k-d tree of positions: finds those near a point, and orders them so that neighbours come together.
#pragma once

#include "base/cache.h"
#include "base/geo.h"

typedef struct {
    Position position;
    uint32_t id;
    uint32_t zero; // in place of padding, which would get into the key
} TreeEntry;

typedef struct {
    uint32_t count;
    uint32_t id_bound;  // above every id
    TreeEntry *entries; // each aligned run of 64 fills one cell of space
    struct TreeSplit *splits;
    CacheKey key; // of its contents
} Tree;

typedef struct {
    double metres;
    uint32_t id;
} Hit;

// Holds at[id] for each of the ids, or for 0 up to `count` if `ids` is NULL.
Tree *tree_new(const Coordinate *at, const uint32_t *ids, uint32_t count);
void tree_free(Tree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

// Finds the entries within the radius, and perhaps some a hair beyond. `hits` has room for the whole tree.
uint32_t tree_find(const Tree *tree, Position centre, double radius_m, Hit *hits);
// The same, but each hit's `id` is its index among the entries, and its `metres` the squared chord.
uint32_t tree_find_entries(const Tree *tree, Position centre, double radius_m, Hit *hits);

typedef struct {
    int axis;
    double low, high;
} Extent;

Extent tree_widest_extent(const TreeEntry *entries, uint32_t count);
