#include "walk/tree.h"

enum { LEAF_SIZE = 16, CELL_SIZE = 64 };

// Stored at the index where a range is cut.
typedef struct TreeSplit {
    double value;
    int axis;
} Split;

static uint32_t middle_of(uint32_t first, uint32_t end) {
    uint32_t count = end - first;
    return first + (count > CELL_SIZE ? (count + CELL_SIZE) / (2 * CELL_SIZE) * CELL_SIZE : count / 2);
}

Extent tree_widest_extent(const TreeEntry *entries, uint32_t count) {
    Position low = entries[0].position, high = low;
    for (uint32_t i = 1; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            low.axis[axis] = MIN(low.axis[axis], entries[i].position.axis[axis]);
            high.axis[axis] = MAX(high.axis[axis], entries[i].position.axis[axis]);
        }
    }
    int widest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (high.axis[axis] - low.axis[axis] > high.axis[widest] - low.axis[widest])
            widest = axis;
    return (Extent){widest, low.axis[widest], high.axis[widest]};
}

// Hoare's selection: no entry before `middle` is above it on the axis, and none after it below.
static void select_middle(TreeEntry *entries, int64_t low, int64_t high, int64_t middle, int axis) {
    while (low < high) {
        double pivot = entries[low + (high - low) * 5 / 11].position.axis[axis];
        int64_t left = low, right = high;
        while (left <= right) {
            while (entries[left].position.axis[axis] < pivot)
                left++;
            while (entries[right].position.axis[axis] > pivot)
                right--;
            if (left <= right) {
                TreeEntry swapped = entries[left];
                entries[left++] = entries[right];
                entries[right--] = swapped;
            }
        }
        if (right < middle)
            low = left;
        if (middle < left)
            high = right;
    }
}

static void split(Tree *tree, uint32_t first, uint32_t end) {
    if (end - first <= LEAF_SIZE)
        return;
    uint32_t middle = middle_of(first, end);
    int axis = tree_widest_extent(tree->entries + first, end - first).axis;
    select_middle(tree->entries, first, end - 1, middle, axis);
    tree->splits[middle] = (Split){tree->entries[middle].position.axis[axis], axis};
    split(tree, first, middle);
    split(tree, middle, end);
}

Tree *tree_new(const Coordinate *at, const uint32_t *ids, uint32_t count) {
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){.count = count, .entries = g_new(TreeEntry, count), .splits = g_new(Split, count)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = ids ? ids[i] : i;
        tree->entries[i] = (TreeEntry){geo_position(at[id]), id};
        tree->id_bound = MAX(tree->id_bound, id + 1);
    }
    cache_key_add(&tree->key, tree->entries, count * sizeof(TreeEntry));
    split(tree, 0, count);
    return tree;
}

void tree_free(Tree *tree) {
    if (!tree)
        return;
    g_free(tree->entries);
    g_free(tree->splits);
    g_free(tree);
}

// Returns the end of the hits.
static Hit *search(const Tree *tree, uint32_t first, uint32_t end, const Position *centre, double chord,
                   Hit *hits) {
    while (end - first > LEAF_SIZE) {
        uint32_t middle = middle_of(first, end);
        double beyond = centre->axis[tree->splits[middle].axis] - tree->splits[middle].value;
        if (beyond < -chord) {
            end = middle;
            continue;
        }
        if (beyond <= chord)
            hits = search(tree, first, middle, centre, chord, hits);
        first = middle;
    }
    for (uint32_t i = first; i < end; i++) {
        double chord2 = geo_chord2(*centre, tree->entries[i].position);
        *hits = (Hit){chord2, i};
        hits += chord2 <= chord * chord;
    }
    return hits;
}

uint32_t tree_find_entries(const Tree *tree, Position centre, double radius_m, Hit *hits) {
    // A chord is never longer than its arc; the margin covers rounding.
    double chord = radius_m / EARTH_RADIUS_M * (1 + 1e-9);
    return (uint32_t)(search(tree, 0, tree->count, &centre, chord, hits) - hits);
}

uint32_t tree_find(const Tree *tree, Position centre, double radius_m, Hit *hits) {
    uint32_t count = tree_find_entries(tree, centre, radius_m, hits);
    for (uint32_t i = 0; i < count; i++)
        hits[i] = (Hit){geo_chord2_to_m(hits[i].metres), tree->entries[hits[i].id].id};
    return count;
}
