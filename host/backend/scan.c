#include "backend/scan.h"

#include "base/groups.h"

typedef struct {
    uint32_t from, to;
    int32_t arrival;
    uint32_t run;
    uint32_t hop : 28; // within the run
    uint32_t no_pickup : 1, no_drop_off : 1;
    uint32_t has_seats : 1; // it ends a run that riders may stay on
    uint32_t has_rules : 1; // some change at its end depends on the vehicles
} Connection;

typedef struct {
    uint32_t run, hop;
    int32_t seconds;
} Boarding;

struct Connections {
    const Timetable *timetable;
    uint32_t *first; // by second of departure
    Connection *connections;
    uint32_t *first_boarding; // by stop; only where some change has rules
    Boarding *boardings;
};

// What is known before some ride.
typedef struct {
    int32_t *ready;        // by stop: the earliest time to board there
    uint32_t *boarded_hop; // by run: the first hop on which one can be aboard, or NONE
} State;

struct Scanner {
    const Connections *connections; // of the run in hand
    const Timetable *timetable;
    int32_t *arrived; // by stop
    State states[2];
};

// Counts until the lists are allocated, and fills them then.
static void add_run(Connections *all, uint32_t index, bool any_rules) {
    const Timetable *timetable = all->timetable;
    const Run *run = &timetable->runs[index];
    const FeedCall *calls = timetable->calls + run->first_call;
    const FeedTiming *timings = timetable->timings + run->first_timing;
    const uint32_t *first_ruled = timetable->changes.first_ruled;
    for (uint32_t hop = 0; hop + 1 < run->call_count; hop++) {
        int32_t departure = timings[hop].departure;
        if (departure < 0 || timings[hop + 1].arrival > timetable->question->span_seconds)
            continue;
        uint32_t from = calls[hop].stop, to = calls[hop + 1].stop;
        bool no_pickup = calls[hop].bans & CALL_NO_PICKUP;
        if (!all->connections) {
            groups_count(all->first, departure);
            if (any_rules && !no_pickup)
                groups_count(all->first_boarding, from);
            continue;
        }
        all->connections[groups_place(all->first, departure)] =
            (Connection){from,
                         to,
                         timings[hop + 1].arrival,
                         index,
                         hop,
                         no_pickup,
                         .no_drop_off = (calls[hop + 1].bans & CALL_NO_DROP_OFF) != 0,
                         .has_seats = hop + 2 == run->call_count &&
                                      timetable->first_seat[index] < timetable->first_seat[index + 1],
                         .has_rules = first_ruled[to] < first_ruled[to + 1]};
        if (any_rules && !no_pickup)
            all->boardings[groups_place(all->first_boarding, from)] = (Boarding){index, hop, departure};
    }
}

static bool has_rules(const Timetable *timetable) {
    return timetable->changes.first_ruled[timetable->stop_count] > 0;
}

uint64_t connections_bytes(const Timetable *timetable) {
    return timetable->connection_count * (sizeof(Connection) + has_rules(timetable) * sizeof(Boarding)) +
           sizeof(uint32_t) * (timetable->question->span_seconds + timetable->stop_count);
}

Connections *connections_new(const Timetable *timetable) {
    bool any_rules = has_rules(timetable);
    size_t second_count = timetable->question->span_seconds + 1;
    Connections *all = g_new(Connections, 1);
    *all = (Connections){timetable, groups_new(second_count),
                         .first_boarding = groups_new(timetable->stop_count)};
    for (uint32_t run = 0; run < timetable->run_count; run++)
        add_run(all, run, any_rules);
    all->connections = g_new(Connection, groups_seal(all->first, second_count) + 1);
    all->boardings = g_new(Boarding, groups_seal(all->first_boarding, timetable->stop_count) + 1);
    for (uint32_t run = 0; run < timetable->run_count; run++)
        add_run(all, run, any_rules);
    return all;
}

void connections_free(Connections *connections) {
    if (!connections)
        return;
    g_free(connections->first);
    g_free(connections->connections);
    g_free(connections->first_boarding);
    g_free(connections->boardings);
    g_free(connections);
}

Scanner *scanner_new(uint32_t stop_count, uint32_t most_runs) {
    Scanner *scanner = g_new(Scanner, 1);
    *scanner = (Scanner){.arrived = g_new(int32_t, stop_count + 1)};
    for (int i = 0; i < 2; i++)
        scanner->states[i] = (State){g_new(int32_t, stop_count + 1), g_new(uint32_t, most_runs + 1)};
    return scanner;
}

void scanner_free(Scanner *scanner) {
    if (!scanner)
        return;
    g_free(scanner->arrived);
    for (int i = 0; i < 2; i++) {
        g_free(scanner->states[i].ready);
        g_free(scanner->states[i].boarded_hop);
    }
    g_free(scanner);
}

static bool board(State state, uint32_t run, uint32_t hop) {
    bool sooner = hop < state.boarded_hop[run];
    if (sooner)
        state.boarded_hop[run] = hop;
    return sooner;
}

// Returns whether anything new can be boarded.
static bool follow_rules(const Scanner *scanner, const Connection *connection, State now, State next) {
    const Timetable *timetable = scanner->timetable;
    bool boarded = false;
    if (connection->has_seats)
        FOR_GROUP (run, timetable->seats, timetable->first_seat, connection->run)
            boarded |= board(now, *run, 0);
    if (connection->no_drop_off)
        return boarded;
    Vehicle from = timetable->runs[connection->run].vehicle;
    FOR_GROUP (change, timetable->changes.ruled, timetable->changes.first_ruled, connection->to) {
        if (!change_binds(&timetable->changes, change, from)) {
            boarded |= connection->arrival + change->seconds < next.ready[change->to];
            next.ready[change->to] = MIN(next.ready[change->to], connection->arrival + change->seconds);
            continue;
        }
        FOR_GROUP (boarding, scanner->connections->boardings, scanner->connections->first_boarding,
                   change->to)
            if (boarding->seconds >= connection->arrival &&
                boarding->seconds - connection->arrival >=
                    change_seconds(&timetable->changes, change, from, timetable->runs[boarding->run].vehicle))
                boarded |= board(next, boarding->run, boarding->hop);
    }
    return boarded;
}

// Scans the connections that leave in one second. Returns whether one of them may have opened the way to
// another.
static bool scan_second(const Scanner *scanner, int32_t second, State now, State next) {
    const WalkTable *changes = &scanner->timetable->changes.plain;
    int32_t *arrived = scanner->arrived;
    bool again = false;
    FOR_GROUP (connection, scanner->connections->connections, scanner->connections->first, second) {
        if (now.boarded_hop[connection->run] > connection->hop) {
            if (now.ready[connection->from] > second || connection->no_pickup)
                continue;
            now.boarded_hop[connection->run] = connection->hop;
        }
        int32_t arrival = connection->arrival;
        if (connection->has_seats || connection->has_rules)
            again |= follow_rules(scanner, connection, now, next) && arrival == second;
        if (arrival >= arrived[connection->to] || connection->no_drop_off)
            continue;
        arrived[connection->to] = arrival;
        FOR_GROUP (change, changes->walks, changes->first, connection->to) {
            next.ready[change->to] = MIN(next.ready[change->to], arrival + change->seconds);
            again |= arrival + change->seconds == second;
        }
    }
    return again;
}

const int32_t *scanner_run(Scanner *scanner, const Connections *connections, const Walk *first_walks,
                           uint32_t count, int32_t start_seconds, uint64_t *scanned) {
    scanner->connections = connections;
    const Timetable *timetable = scanner->timetable = connections->timetable;
    State now = scanner->states[0];
    for (uint32_t stop = 0; stop < timetable->stop_count; stop++)
        scanner->arrived[stop] = now.ready[stop] = NEVER;
    memset(now.boarded_hop, 0xff, timetable->run_count * sizeof *now.boarded_hop);
    for (uint32_t i = 0; i < count; i++)
        now.ready[first_walks[i].to] =
            start_seconds + first_walks[i].seconds + timetable->first_slack_seconds;

    // With a ride limit there is a scan for each ride, whose changes only serve the next.
    int max_rides = timetable->question->options->max_rides;
    int32_t end_seconds = start_seconds + (timetable->question->max_minutes + 1) * MINUTE;
    const uint32_t *first = scanner->connections->first;
    for (int ride = 1; ride <= (max_rides == UNSET ? 1 : max_rides); ride++) {
        State next = max_rides == UNSET ? now : scanner->states[ride % 2];
        if (max_rides != UNSET) {
            memcpy(next.ready, now.ready, timetable->stop_count * sizeof *now.ready);
            memcpy(next.boarded_hop, now.boarded_hop, timetable->run_count * sizeof *now.boarded_hop);
        }
        for (int32_t second = start_seconds; second < end_seconds; second++)
            while (first[second] < first[second + 1] && scan_second(scanner, second, now, next))
                ;
        *scanned += first[end_seconds] - first[start_seconds];
        now = next;
    }
    return scanner->arrived;
}
