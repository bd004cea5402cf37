#include "plan/circuit.h"
#include "support/support.h"

// One vertex has all the others as inputs: more than two levels of nodes can take.
Test(circuit, bounds_the_inputs_of_every_node_and_loses_none) {
    enum { SEEDS = MAX_NODE_INPUTS * MAX_NODE_INPUTS + 5 };
    g_autofree uint32_t *first_input = g_new0(uint32_t, SEEDS + 2), *inputs = g_new(uint32_t, SEEDS);
    g_autoptr(GArray) departures = g_array_new(FALSE, FALSE, sizeof(Event));
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(Event));
    for (uint32_t i = 0; i < SEEDS; i++) {
        inputs[i] = i;
        g_array_append_vals(departures, &(Event){i}, 1);
    }
    first_input[SEEDS + 1] = SEEDS;
    g_array_append_vals(arrivals, &(Event){SEEDS}, 1);
    Circuit circuit;
    circuit_init(&circuit, &(Graph){SEEDS + 1, first_input, inputs}, departures, arrivals);

    g_autofree uint32_t *seeds_behind = g_new0(uint32_t, circuit.node_count);
    for (uint32_t i = 0; i < SEEDS; i++)
        seeds_behind[g_array_index(departures, Event, i).node]++;
    for (uint32_t node = 0; node < circuit.node_count; node++) {
        uint32_t first = circuit.first_input[node], end = circuit.first_input[node + 1];
        if (end - first > MAX_NODE_INPUTS)
            cr_assert_fail("node %u has %u inputs", node, end - first);
        for (uint32_t i = first; i < end; i++)
            seeds_behind[node] += seeds_behind[circuit.inputs[i]];
    }
    cr_expect_eq(seeds_behind[g_array_index(arrivals, Event, 0).node], SEEDS);
    circuit_clear(&circuit);
}
