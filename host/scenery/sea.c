// Each stretch of coast that crosses the box is closed along the box's sides, whichever way round. Together
// the rings then enclose either the sea or the land, and one probe tells which.
#include "scenery/sea.h"

static bool box_holds(OsmBox box, OsmPoint at) {
    return at.lat >= box.low.lat && at.lat <= box.high.lat && at.lon >= box.low.lon && at.lon <= box.high.lon;
}

static GPtrArray *stretches_within(const GPtrArray *coastlines, OsmBox box) {
    g_autoptr(GPtrArray) lines = chains_new();
    for (guint i = 0; i < coastlines->len; i++) {
        const GArray *line = coastlines->pdata[i];
        const OsmNode *nodes = (OsmNode *)line->data;
        for (guint first = 0, end = 0; first < line->len; first = ++end) {
            while (end < line->len && box_holds(box, nodes[end].at))
                end++;
            if (end - first >= 2)
                g_ptr_array_add(lines, g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(OsmNode)),
                                                           nodes + first, end - first));
        }
    }
    return chains_join(lines);
}

// Side i runs from corner i to corner i + 1.
static OsmNode corner_of(OsmBox box, int corner) {
    return (OsmNode){
        .at = {corner & 2 ? box.high.lat : box.low.lat, (corner + 1) & 2 ? box.high.lon : box.low.lon}};
}

// Moves the node onto the nearest side, and returns that side.
static int move_to_side(OsmBox box, OsmNode *node) {
    int64_t lat = node->at.lat, lon = node->at.lon;
    int64_t gaps[] = {lat - box.low.lat, box.high.lon - lon, box.high.lat - lat, lon - box.low.lon};
    int nearest = 0;
    for (int side = 1; side < 4; side++)
        nearest = gaps[side] < gaps[nearest] ? side : nearest;
    if (nearest % 2)
        node->at.lon = corner_of(box, nearest).at.lon;
    else
        node->at.lat = corner_of(box, nearest).at.lat;
    return nearest;
}

static void close_along_sides(GArray *chain, OsmBox box) {
    OsmNode first = g_array_index(chain, OsmNode, 0), entry = first,
            exit = g_array_index(chain, OsmNode, chain->len - 1);
    int entry_side = move_to_side(box, &entry), side = move_to_side(box, &exit);
    g_array_append_val(chain, exit);
    while (side != entry_side) {
        OsmNode corner = corner_of(box, side = (side + 1) % 4);
        g_array_append_val(chain, corner);
    }
    g_array_append_val(chain, entry);
    g_array_append_val(chain, first);
}

// Just off the middle of the longest chain, in an OsmPoint's units.
static Coordinate point_at_sea(const GPtrArray *chains) {
    const GArray *longest = chains->pdata[0];
    for (guint i = 1; i < chains->len; i++)
        longest = ((GArray *)chains->pdata[i])->len > longest->len ? chains->pdata[i] : longest;
    OsmPoint a = g_array_index(longest, OsmNode, longest->len / 2 - 1).at,
             b = g_array_index(longest, OsmNode, longest->len / 2).at;
    double north = (double)b.lat - a.lat, east = (double)b.lon - a.lon;
    return (Coordinate){a.lat + north / 2 - east / 1e4, a.lon + east / 2 + north / 1e4};
}

static bool rings_hold(const GPtrArray *rings, Coordinate at) {
    bool holds = false;
    for (guint i = 0; i < rings->len; i++) {
        const GArray *ring = rings->pdata[i];
        for (guint k = 1; k < ring->len; k++) {
            OsmPoint a = g_array_index(ring, OsmNode, k - 1).at, b = g_array_index(ring, OsmNode, k).at;
            holds ^= (a.lat > at.lat) != (b.lat > at.lat) &&
                     at.lon < a.lon + (at.lat - a.lat) * ((double)b.lon - a.lon) / ((double)b.lat - a.lat);
        }
    }
    return holds;
}

GPtrArray *sea_rings(const GPtrArray *coastlines, OsmBox box) {
    GPtrArray *rings = stretches_within(coastlines, box);
    if (!rings->len)
        return rings;
    Coordinate probe = point_at_sea(rings);
    for (guint i = 0; i < rings->len; i++)
        if (!chain_is_closed(rings->pdata[i]))
            close_along_sides(rings->pdata[i], box);
    if (!rings_hold(rings, probe)) {
        OsmNode sides[] = {corner_of(box, 0), corner_of(box, 1), corner_of(box, 2), corner_of(box, 3),
                           corner_of(box, 0)};
        g_ptr_array_add(rings, g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(OsmNode)), sides, 5));
    }
    return rings;
}
