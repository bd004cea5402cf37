// A system's timetable: trips through the day, run by as few vehicles as keep their layovers.
#pragma once

#include "city/tables.h"

// Stretches or shrinks all headways alike, so that the day has about this many connections.
void fit_service(System *system, double connections);

void write_service(const Tables *tables, const System *system, int skipped_percent, GRand *random);
