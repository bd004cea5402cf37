#include "render/transit/chords.h"

#include "base/heap.h"

#define LEAST_CHORD_M 3000.
#define MOST_DETOUR 1.5
// Ends in one square of this side are one junction, as a station's platforms mostly are.
#define JUNCTION_M 600.

typedef struct {
    uint32_t to;
    double length;
} Link;

typedef struct {
    GArray *links;
    uint32_t visited_by; // the last search
} Junction;

typedef struct {
    double pixel_m;
    GHashTable *numbers;
    GArray *junctions, *heap;
} Web;

static double length_of(const Segment *segment) {
    return hypotf(segment->ends[2] - segment->ends[0], segment->ends[3] - segment->ends[1]);
}

static int compare_lengths(const void *a, const void *b) {
    return COMPARE(length_of(*(Segment *const *)a), length_of(*(Segment *const *)b));
}

static Junction *junction(const Web *web, uint32_t number) {
    return &g_array_index(web->junctions, Junction, number);
}

static void clear_junction(void *cleared) {
    g_array_unref(((Junction *)cleared)->links);
}

static uint32_t junction_at(const Web *web, const float *end, Colour colour) {
    float cell = (float)(JUNCTION_M / web->pixel_m);
    float key[] = {floorf(end[0] / cell), floorf(end[1] / cell), colour.red, colour.green, colour.blue};
    g_autoptr(GBytes) bytes = g_bytes_new(key, sizeof key);
    void *number;
    if (g_hash_table_lookup_extended(web->numbers, bytes, NULL, &number))
        return GPOINTER_TO_UINT(number);
    g_hash_table_insert(web->numbers, g_steal_pointer(&bytes), GUINT_TO_POINTER(web->junctions->len));
    g_array_append_vals(web->junctions, &(Junction){g_array_new(FALSE, FALSE, sizeof(Link)), NONE}, 1);
    return web->junctions->len - 1;
}

static bool is_joined(const Web *web, uint32_t from, uint32_t to, double limit, uint32_t search) {
    heap_push(g_array_set_size(web->heap, 0), 0, from);
    while (web->heap->len) {
        HeapItem nearest = heap_pop(web->heap);
        Junction *here = junction(web, nearest.value);
        if (nearest.value == to)
            return true;
        for (guint i = 0; here->visited_by != search && i < here->links->len; i++) {
            Link link = g_array_index(here->links, Link, i);
            if (nearest.key + link.length <= limit)
                heap_push(web->heap, nearest.key + link.length, link.to);
        }
        here->visited_by = search;
    }
    return false;
}

static bool link_unless_chord(const Web *web, const Segment *segment, uint32_t search) {
    uint32_t from = junction_at(web, segment->ends, segment->colour);
    uint32_t to = junction_at(web, segment->ends + 2, segment->colour);
    double length = length_of(segment);
    if (length * web->pixel_m >= LEAST_CHORD_M && is_joined(web, from, to, MOST_DETOUR * length, search))
        return false;
    g_array_append_vals(junction(web, from)->links, &(Link){to, length}, 1);
    g_array_append_vals(junction(web, to)->links, &(Link){from, length}, 1);
    return true;
}

void chords_remove(GArray *segments, double pixel_m) {
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GArray) junctions = g_array_new(FALSE, FALSE, sizeof(Junction)), heap = heap_new();
    g_array_set_clear_func(junctions, clear_junction);
    Web web = {pixel_m, numbers, junctions, heap};
    Segment *all = (Segment *)segments->data;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < segments->len; i++)
        g_ptr_array_add(sorted, all + i);
    g_ptr_array_sort(sorted, compare_lengths);
    g_autofree bool *is_chord = g_new(bool, segments->len);
    for (guint i = 0; i < sorted->len; i++)
        is_chord[(Segment *)sorted->pdata[i] - all] = !link_unless_chord(&web, sorted->pdata[i], i);
    guint kept = 0; // in their order, or lines that share a track would take turns on top
    for (guint i = 0; i < segments->len; i++)
        if (!is_chord[i])
            all[kept++] = all[i];
    g_array_set_size(segments, kept);
}
