// Scenarios on tiny feeds. `changes` are the items of that list, with ' for ".
#pragma once

#include "support/ask.h"

// NULL on failure, with the reason in the report.
BynineNetwork *try_changes(const char *statements, const char *changes, BynineReport *report);
// The original is freed first, and the result has kept the invariants.
BynineNetwork *changed_network(const char *statements, const char *changes);

// When passengers can board at the stop, on that service day's clock: "08:00>C 08:10:30>B", with each trip's
// last stop. It lasts as long as the test.
const char *departures(const BynineNetwork *network, const char *stop, const char *date);

// On 2026-07-08 and on every backend, leaving at `depart` and arriving by `arrive` both take the time between
// the two.
void expect_ride(const BynineNetwork *network, const char *from, const char *depart, const char *to,
                 const char *arrive);

// Every stop to every stop, on every backend and in both directions, for each minute from 07:00 to 10:00.
// `edited` is a feed with the change made in its GTFS. The original must answer differently.
void expect_as_edited(const char *statements, const char *changes, const char *edited);
