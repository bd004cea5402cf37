// The last walk, and the percentiles or one draw's part in them. An invocation takes one quad of a sink.
//
// The work of one invocation is bounded, so a sink's walks may come in several slices, one for each dispatch.
layout(std430, binding = 0) buffer Labels { uvec4 labels[]; };
layout(std430, binding = 1) readonly buffer Tables { uvec2 tables[]; };
layout(std430, binding = 2) readonly buffer Walks { uvec2 walks[]; }; // exit, seconds
#if TALLIED
layout(std430, binding = 3) buffer Tallies { uint tallies[]; };
#else
layout(std430, binding = 3) writeonly buffer Tiles { uvec4 tiles[]; };
#endif

layout(location = 4) uniform uint slice;
layout(location = 5) uniform uvec2 percentiles; // first and end; none until the last slice

uint quad;
uvec4 least, most; // bounds on the answer
uint first_row, end_row;

// First the best label that arrives in each row. Then ramps: `counts[i]` consecutive minutes of the window take
// `rows[i]`, `rows[i] + 1`, ... minutes.
uvec4 rows[ROW_COUNT];
uvec4 counts[ROW_COUNT];
uint ramp_count = 0u;

uvec4 quickest_by(uvec2 walk) {
    return capped(labels[exit_index(walk.x, LEAST, quad)] + walk.y / 60u * ONES);
}

void find_bounds(uvec2 range) {
    least = most = (max_minutes + 1u) * ONES;
    for (uint i = range.x; i < min(range.y, range.x + walks_per_slice); i++) {
        uvec2 walk = walks[i];
        most = lanes_min(most, capped(labels[exit_index(walk.x, MOST, quad)] + (walk.y + 59u) / 60u * ONES));
        least = lanes_min(least, quickest_by(walk));
    }
    least = range.y - range.x > walks_per_slice ? ZEROS : lanes_min(least, most);

    // Only the lanes that the bounds leave open need rows.
    uvec4 settled = ~nonzero(most - least) & ~TOPS;
    first_row = FLIPPED == 1 ? first_window_row : least_lane(least | settled);
    end_row = least == most ? 0u : min(LANE_MAX - least_lane(~most & ~TOPS | settled) + start_count, uint(ROW_COUNT));
}

void fill_rows(uint first_walk, uint end_walk) {
    for (uint i = first_walk; i < end_walk; i++) {
        uvec2 walk = walks[i];
        if (excess(most, quickest_by(walk)) == ZEROS)
            continue;
        uvec2 steps = labels[exit_index(walk.x, STEPS, quad)].xy;
        for (uint step = steps.x; step < steps.y; step++) {
            uvec2 arrival = tables[arrivals_at + step];
            uint row = max((arrival.y + walk.y) / 60u, first_row);
            if (row >= end_row)
                break;
            rows[row] = lanes_max(rows[row], labels[arrival.x * quad_count + quad]);
        }
    }
}

void make_ramps() {
    uvec4 best = ZEROS;
    for (uint row = first_row; row < end_row; row++) {
        uvec4 gain = excess(rows[row], best);
        best += gain;
        if (gain != ZEROS || (FLIPPED == 1 && row == first_row)) {
            rows[ramp_count] = capped((row + 1u) * ONES - best);
            counts[ramp_count++] = FLIPPED == 1 ? ONES : gain;
        } else if (FLIPPED == 1) {
            counts[ramp_count - 1u] += ONES;
        }
    }
}

#if TALLIED
// In each lane, `amounts` more samples take each number of minutes from `from` up to `to`.
void tally(uint column, uvec4 from, uvec4 to, uvec4 amounts) {
    for (uint lane = 0u; lane < 4u * LANES_PER_WORD; lane++) {
        uint word = lane / LANES_PER_WORD, place = lane % LANES_PER_WORD, shift = place * uint(LANE_BITS);
        uint first = from[word] >> shift & LANE_MAX, end = to[word] >> shift & (2u * LANE_MAX + 1u);
        uint amount = (amounts[word] >> shift & LANE_MAX) << (shift & 16u);
        if (first != end && first <= max_minutes)
            tallies[4u * tally_index(column, first, place % TALLY_PARTS, quad) + word] += amount;
        if (first != end && end <= max_minutes)
            tallies[4u * tally_index(column, end, place % TALLY_PARTS, quad) + word] -= amount;
    }
}

// Without a bounding rank, no sample takes more than `most`: all that the ramps leave take just that.
void write_results(uint column) {
    uvec4 left = (uint(ROW_COUNT) - max_minutes) * ONES;
    for (uint i = 0u; i < ramp_count; i++) {
        uvec4 quicker = lanes_min(excess(most, rows[i]), counts[i]);
        if (quicker != ZEROS)
            tally(column, rows[i], rows[i] + quicker, ONES);
        left -= quicker;
    }
    tally(column, most, most + ONES, left);
}
#else
uvec4 percentile(uint rank) {
    uvec4 low = least, high = most;
    while (low != high) {
        uvec4 bar = bar_between(low, high), quicker = ZEROS;
        for (uint i = 0u; i < ramp_count; i++)
            quicker += lanes_min(excess(bar, rows[i]), counts[i]);
        bisect(low, high, quicker, rank);
    }
    return low;
}

void write_results(uint column) {
    for (uint p = percentiles.x; p < percentiles.y; p++)
        tiles[tile_index(p, column, quad)] = percentile(ranks[p / 4u][p % 4u]);
}
#endif

void main() {
    uint item = gl_GlobalInvocationID.x / in_lockstep(quad_count);
    quad = gl_GlobalInvocationID.x - item * in_lockstep(quad_count);
    if (item >= item_count || quad >= quad_count)
        return;
    uint sink = first_item + item, spill = exit_index(exit_count, item * uint(ROW_COUNT), quad);
    uvec2 range = tables[sinks_at + sink] - window_start;

    find_bounds(range);
    if (slice == 0u) {
        for (uint row = first_row; row < end_row; row++)
            rows[row] = ZEROS;
    } else {
        for (uint row = first_row; row < end_row; row++)
            rows[row] = labels[spill + row * quad_count];
    }
    uint first_walk = range.x + slice * walks_per_slice;
    fill_rows(first_walk, min(range.y, first_walk + walks_per_slice));
    if (percentiles.x == percentiles.y) {
        for (uint row = first_row; row < end_row; row++)
            labels[spill + row * quad_count] = rows[row];
        return;
    }

    make_ramps();
    write_results(tables[columns_at + sink / 2u][sink % 2u]);
}
