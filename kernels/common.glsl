// What every kernel starts with, after the host's LANE_BITS, ROW_COUNT, FLIPPED and TALLIED. See host/plan/plan.h for
// the terms.
//
// GLSL ES has no bytes, so each word of a uvec4, a *quad*, packs several sources' lanes. The top bit of each
// lane stays clear, which lets one subtraction compare them all.
precision highp int;
layout(local_size_x = 64) in;

const uint LANES_PER_WORD = 32u / uint(LANE_BITS);
const uint TOP_SHIFT = uint(LANE_BITS) - 1u;
const uint LANE_MAX = (1u << TOP_SHIFT) - 1u;
const uvec4 ZEROS = uvec4(0u);
const uvec4 ONES = uvec4(0xffffffffu / (2u * LANE_MAX + 1u));
const uvec4 TOPS = ONES << TOP_SHIFT;

layout(std140, binding = 0) uniform Shape {
    // Where the plan's tables start in the buffer that holds them all, as pairs: an event is (node, seconds),
    // and a range (first, end).
    uint entries_at, departures_at, exits_at, arrivals_at, sinks_at, columns_at, nodes_at;
    uint node_count, exit_count, sink_count;
    uint start_count, max_minutes, first_window_row, first_exit_row;
    uint percentile_count, walks_per_slice, bounding_rank;
    uvec4 ranks[25];
};

// This dispatch covers `item_count` items from `first_item` on, each with `quad_count` quads.
layout(location = 0) uniform uint first_item;
layout(location = 1) uniform uint item_count;
layout(location = 2) uniform uint quad_count;
// The index in its whole buffer of the first element that is bound.
layout(location = 3) uniform uint window_start;

// The labels' buffer holds a row of quads for each node, then these rows for each exit, then spilled rows.
const uint LEAST = 0u, MOST = 1u, STEPS = 2u, EXIT_ROWS = 3u;

uint exit_index(uint exit, uint row, uint quad) {
    return (node_count + exit * EXIT_ROWS + row) * quad_count + quad;
}

const uint TILE_QUADS = 4u;

uint tile_index(uint percentile, uint column, uint quad) {
    return ((quad / TILE_QUADS * percentile_count + percentile) * sink_count + column) * TILE_QUADS + quad % TILE_QUADS;
}

// With several draws, each adds to a *tally* for every column and lane: by how much the number of samples that
// take so many minutes exceeds the number that take one less. Those are 16-bit fields, which borrow from each
// other until they are summed. Narrow lanes take two parts: the even bytes, and the odd ones.
const uint TALLY_PARTS = 16u / uint(LANE_BITS);

uint tally_index(uint column, uint minutes, uint part, uint quad) {
    return ((column * (max_minutes + 1u) + minutes) * TALLY_PARTS + part) * quad_count + quad;
}

// Rounds a number of invocations up, so that those that run in lockstep share an item and its loops.
uint in_lockstep(uint count) {
    return (count + 15u) & ~15u;
}

// Turns each lane's top bit into all of its other bits.
uvec4 spread(uvec4 tops) {
    return tops - (tops >> TOP_SHIFT);
}

// a - b, or 0.
uvec4 excess(uvec4 a, uvec4 b) {
    uvec4 difference = (a | TOPS) - b;
    return difference & spread(difference & TOPS);
}

uvec4 lanes_max(uvec4 a, uvec4 b) {
    return b + excess(a, b);
}

uvec4 lanes_min(uvec4 a, uvec4 b) {
    return a - excess(a, b);
}

// All bits of each lane that is not 0.
uvec4 nonzero(uvec4 a) {
    uvec4 tops = (a + ~TOPS) & TOPS;
    return tops | spread(tops);
}

// Lowers the lanes that have grown into their top bit to LANE_MAX.
uvec4 capped(uvec4 a) {
    return (a | spread(a & TOPS)) & ~TOPS;
}

uint least_lane(uvec4 a) {
    a = lanes_min(a, a.zwxy);
    a = lanes_min(a, a.yxwz);
    for (uint shift = 16u; shift >= uint(LANE_BITS); shift /= 2u)
        a = lanes_min(a, a >> shift);
    return a.x & LANE_MAX;
}

uvec4 bar_between(uvec4 low, uvec4 high) {
    return ((low + high + ONES) >> 1) & ~TOPS;
}

// One step of each lane's search for the least time that `rank` of the window's minutes fit within, given how
// many of them are quicker than the bar.
void bisect(inout uvec4 low, inout uvec4 high, uvec4 quicker, uint rank) {
    uvec4 bar = bar_between(low, high), missing = nonzero(excess(rank * ONES, quicker));
    high = (high & missing) | (lanes_max(low, excess(bar, ONES)) & ~missing);
    low = (bar & missing) | (low & ~missing);
}
