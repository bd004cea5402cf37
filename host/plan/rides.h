// The graph of who can be aboard what: one vertex for each run and hop, fed by the hop before it, by changes
// from other runs and by riders who stay seated.
#pragma once

#include "plan/boards.h"
#include "plan/circuit.h"

typedef struct {
    const Reach *reach;
    const Lines *lines;     // of one draw
    uint32_t *first_vertex; // by line; NONE out of reach
    Boards boards;          // their rows are the first vertices
    uint32_t pass_size;     // vertices; a ride limit repeats them for each ride
    uint32_t pass_count;
    Graph graph;
} Rides;

// False if planning would take more than these bytes. Clear the rides even then.
bool rides_init(Rides *rides, const Reach *reach, const Lines *lines, unsigned threads, uint64_t most_bytes);
void rides_clear(Rides *rides);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rides, rides_clear)

// The vertex at which riders board run k of a line at a call.
static inline uint32_t rides_boarding(const Rides *rides, Hop hop, uint32_t k) {
    return rides->first_vertex[hop.line] + hop.call * rides->lines->lines[hop.line].run_count + k;
}

// Riders who came in seated cannot join a queue, so they are kept apart: the line's vertices for riders who
// boarded are followed by as many for all who are aboard.
static inline bool line_has_two_layers(const Line *line) {
    return line->seated_in && line->has_queue;
}

// The vertex of everyone aboard run k of a line on a hop.
static inline uint32_t rides_aboard(const Rides *rides, Hop hop, uint32_t k) {
    const Line *line = &rides->lines->lines[hop.line];
    return rides_boarding(rides, hop, k) + line_has_two_layers(line) * line->call_count * line->run_count;
}
