// Departure boards, for stops with very many lines. A change to such a stop needs no edge for each line: it
// joins those who wait for the next departure, who may all wait for the one after it.
#pragma once

#include "plan/reach.h"

typedef struct {
    Hop hop;
    uint32_t k;
} BoardedRun;

typedef struct {
    uint32_t count;
    uint32_t *first;  // by stop; most have none
    int32_t *seconds; // ascending for each stop, and one more after the last
    BoardedRun *runs;
} Boards;

void boards_init(Boards *boards, const Reach *reach, const Lines *lines);
void boards_clear(Boards *boards);
