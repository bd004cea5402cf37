// The Connection Scan Algorithm as textbooks give it: one departure time, one pass over the connections in
// order. It knows nothing of the plan, which makes it a second opinion on the fast backends.
#pragma once

#include "timetable/timetable.h"

enum { NEVER = 1 << 30 };

static inline int32_t *nevers_new(size_t count) {
    int32_t *seconds = g_new(int32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        seconds[i] = NEVER;
    return seconds;
}

// The timetable's connections, in order of departure.
typedef struct Connections Connections;

uint64_t connections_bytes(const Timetable *timetable);
Connections *connections_new(const Timetable *timetable);
void connections_free(Connections *connections);

// One thread's scratch memory.
typedef struct Scanner Scanner;

Scanner *scanner_new(uint32_t stop_count, uint32_t most_runs);
void scanner_free(Scanner *scanner);

// The earliest arrival by vehicle at each stop, or NEVER, for someone who sets out on these walks at
// `start_seconds`. Exact up to --max-duration. Adds the connections that it scans to `scanned`.
const int32_t *scanner_run(Scanner *scanner, const Connections *connections, const Walk *first_walks,
                           uint32_t count, int32_t start_seconds, uint64_t *scanned);
