// The percentiles of all draws, from their tallies. An invocation takes one quad of a percentile and column.
layout(std430, binding = 0) readonly buffer Tallies { uvec4 tallies[]; };
layout(std430, binding = 3) writeonly buffer Tiles { uvec4 tiles[]; };

const uint FIELD_ONES = 0x00010001u;

void main() {
    uint item = gl_GlobalInvocationID.x / quad_count, quad = gl_GlobalInvocationID.x - item * quad_count;
    if (item >= item_count)
        return;
    uint p = (first_item + item) / sink_count, column = first_item + item - p * sink_count;
    // This carries a count into its field's top bit once it has reached the rank.
    uint lift = (0x8000u - ranks[p / 4u][p % 4u]) * FIELD_ONES;
    uvec4 result = ZEROS;
    for (uint part = 0u; part < TALLY_PARTS; part++) {
        uvec4 taking = ZEROS, within = ZEROS;
        for (uint minutes = 0u; minutes <= max_minutes; minutes++) {
            taking += tallies[tally_index(column, minutes, part, quad)];
            within += taking;
            result += (~(within + lift) >> 15 & FIELD_ONES) << 8u * part;
        }
    }
    tiles[tile_index(p, column, quad)] = result;
}
