// Rechecks a fast backend's answers against the reference, as the option "verify" asks.
#pragma once

#include "solve/solver.h"

// The reference's answers for a sample of the origins, or of the destinations when arriving.
typedef struct Check Check;

// Charges the question's budget.
Check *check_new(Router *router, BynineReport *report);
void check_free(Check *check);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)

// The times between one source and the sinks from `first_sink` up to `end_sink`.
typedef struct {
    bool from_destination;
    uint32_t source, first_sink, end_sink;
    size_t column_count;
    const uint32_t *columns; // ascending, and counted from `first_sink`; the other sinks are unreached
    const uint16_t *minutes; // [percentile][column]
} SourceRow;

// False if the row differs. Several threads may call this at once.
bool check_source(Check *check, const SourceRow *row);

// Fails, and names a difference, if there has been one.
bool check_passed(const Check *check, BynineReport *report);

// Both of those, for a row of the matrix.
bool check_row(Check *check, const BynineRow *row, BynineReport *report);

// Says what was checked, if anything was.
void check_conclude(const Check *check, BynineReport *report);

// The same for the result of solver_seconds.
bool check_seconds(Router *router, const SolverRequest *request, const int32_t *seconds,
                   BynineReport *report);
