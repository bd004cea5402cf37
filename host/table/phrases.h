// A question in words, for titles and captions. Each text is one printable line, in English whatever the
// locale.
#pragma once

#include "table/table.h"
#include "timetable/question.h"

#define PHRASE_ISOLATE "\xe2\x81\xa8"     // U+2068
#define PHRASE_END_ISOLATE "\xe2\x81\xa9" // U+2069

// A name from a feed or a user, such that one that runs from right to left does not take its neighbours
// along.
char *phrase_name(const char *name);

// "09:00"
char *phrase_clock(GDateTime *time);
// "by 09:00", or "between 07:00 and 07:59"
char *phrase_window(GDateTime *time, int window_minutes, bool arriving);
// "Wednesday 8 July 2026"
char *phrase_date(GDateTime *time);
// "leaving at 08:00 on Wednesday 8 July 2026"
char *phrase_when(const Question *question);

// The option "credit", or the feeds' names.
char *phrase_credit(const BynineNetwork *network, const BynineOptions *options);
// The credits and the assumptions.
char *phrase_caption(const char *credit, const BynineOptions *options, const char *assumptions);

// A measure's title, with its percentile unless that is 0, or the median and the only one.
char *phrase_title(const BynineOptions *options, int percentile, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Gives a table of results for points its subtitle and caption.
void phrase_table(BynineTable *table, const Question *question);
