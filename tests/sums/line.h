// One bus along four stops, with a point at each, for answers that can be worked out by hand.
//
//                 A     B     C     D     far
//   bus           8:05  8:20  8:35  8:50
//   jobs          1     10    100   1000  889
//   schools             0.1   0.2   0.4   0.3
//   people        10    20    30    40
//   class         10    10    2     2
//
// The stops are 10 km apart. "far" is a destination that nobody reaches.
#pragma once

#include "support/ask.h"
#include "table/table.h"

#define LINE "trip t: A 8:05, B 8:20, C 8:35, D 8:50"
#define AT_EIGHT "--date 2026-07-08 --window 1 --depart 08:00 "
#define BY_NINE "--date 2026-07-08 --window 1 --arrive-by 09:00 "

// Writes the feed to "feed", and the points to origins.csv and destinations.csv.
void line_write(void);

typedef BynineTable *Asker(const BynineNetwork *network, const BynineOptions *options,
                           const ByninePoints *origins, const ByninePoints *destinations,
                           BynineReport *report);

// Expect these lines of CSV from every backend, sweeping from either end.
#define expect_rows(ask, options, expected) line_expect(G_STRLOC, ask, options, false, expected)
#define expect_summary(ask, options, expected) line_expect(G_STRLOC, ask, options, true, expected)
void line_expect(const char *where, Asker *ask, const char *options, bool of_summary, const char *expected);

// NULL, with the reason in the report, on failure.
BynineTable *line_ask(Asker *ask, const char *options, BynineReport *report);

#define expect_refused(ask, options, ...)                                                                    \
    do {                                                                                                     \
        g_autoptr(BynineReport) refusal = test_report();                                                     \
        cr_expect_null(line_ask(ask, options, refusal));                                                     \
        expect_error(refusal, __VA_ARGS__);                                                                  \
    } while (0)
