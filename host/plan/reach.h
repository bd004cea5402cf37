// Which stops some sources could reach at all, if no one ever had to wait. Plans leave out the rest.
#pragma once

#include "plan/lines.h"
#include "walk/spots.h"

enum { OUT_OF_REACH = INT32_MAX };

typedef struct {
    const Lines *lines;     // of each draw
    int32_t *least_seconds; // by stop: no journey gets there sooner; 0 wherever a first walk may end
    GArray *stops;          // those in reach

    uint32_t *connection_counts; // by stop, in all draws
    WalkTable rides;             // by stop: the quickest time of each hop and seat
    // Dijkstra's queue, as a doubly linked list of stops for each second.
    uint32_t *first_waiting, *next_waiting, *previous_waiting;
} Reach;

Reach *reach_new(const Lines *lines);
void reach_free(Reach *reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

// Finds the reach of the listed sources, quickest if neighbours come together. Returns the number of
// connections in it.
uint64_t reach_find(Reach *reach, Spots sources, const uint32_t *list, uint32_t count);

// Takes every stop to be in reach, and a first walk to end at any.
void reach_all(Reach *reach);

// The ascending ids of the sinks that may be within a walk of those sources, or of the stops that they reach.
GArray *reach_sinks(const Reach *reach, Spots sources, const uint32_t *list, uint32_t count,
                    const Tree *sinks);
