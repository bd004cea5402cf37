#include "scenery/chains.h"

typedef struct {
    int64_t node;
    uint32_t line;
} End;

typedef struct {
    const GPtrArray *lines;
    const GArray *ends;
    bool *is_used;
} Joiner;

GPtrArray *chains_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

bool chains_add_runs(GPtrArray *lines, const int64_t *ids, size_t count, const GArray *nodes) {
    GArray *run = NULL;
    uint32_t before = NONE;
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = osm_find_id(nodes, ids[i]);
        if (node == NONE) {
            run = NULL;
            is_whole = false;
        } else if (before != NONE) {
            if (!run) {
                g_ptr_array_add(lines, run = g_array_new(FALSE, FALSE, sizeof(OsmNode)));
                g_array_append_val(run, g_array_index(nodes, OsmNode, before));
            }
            g_array_append_val(run, g_array_index(nodes, OsmNode, node));
        }
        before = node;
    }
    return is_whole;
}

// Takes an unused line that ends at the node, or returns NULL. More than a few lines never meet in a sound
// file.
static const GArray *take_line_at(Joiner *joiner, int64_t node) {
    enum { MOST_MEETING = 16 };
    const End *ends = (End *)joiner->ends->data;
    uint32_t last = osm_find_id(joiner->ends, node);
    for (uint32_t i = last; i != NONE && last - i < MOST_MEETING && ends[i].node == node; i--) {
        if (!joiner->is_used[ends[i].line]) {
            joiner->is_used[ends[i].line] = true;
            return joiner->lines->pdata[ends[i].line];
        }
    }
    return NULL;
}

static void extend_and_turn(Joiner *joiner, GArray *chain) {
    while (!chain_is_closed(chain)) {
        int64_t tip = g_array_index(chain, OsmNode, chain->len - 1).id;
        const GArray *line = take_line_at(joiner, tip);
        if (!line)
            break;
        bool is_forward = g_array_index(line, OsmNode, 0).id == tip;
        for (guint i = 1; i < line->len; i++)
            g_array_append_val(chain, g_array_index(line, OsmNode, is_forward ? i : line->len - 1 - i));
    }
    for (OsmNode *low = (OsmNode *)chain->data, *high = low + chain->len - 1; low < high; low++, high--) {
        OsmNode swapped = *low;
        *low = *high;
        *high = swapped;
    }
}

GPtrArray *chains_join(const GPtrArray *lines) {
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(End));
    for (guint i = 0; i < lines->len; i++) {
        const GArray *line = lines->pdata[i];
        End both[] = {{g_array_index(line, OsmNode, 0).id, i},
                      {g_array_index(line, OsmNode, line->len - 1).id, i}};
        g_array_append_vals(ends, both, 2);
    }
    osm_sort_by_id(ends);
    g_autofree bool *is_used = g_new0(bool, lines->len + 1);
    Joiner joiner = {lines, ends, is_used};
    GPtrArray *chains = chains_new();
    for (guint i = 0; i < lines->len; i++) {
        if (is_used[i])
            continue;
        is_used[i] = true;
        GArray *chain = g_array_copy(lines->pdata[i]);
        extend_and_turn(&joiner, chain);
        extend_and_turn(&joiner, chain);
        g_ptr_array_add(chains, chain);
    }
    return chains;
}
