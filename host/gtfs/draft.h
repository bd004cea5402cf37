// A feed's columns while they can still change: as it is loaded, or as a scenario is applied to it.
#pragma once

#include "gtfs/columns.h"

#define DECLARE_ARRAY(name, Type) GArray *name;

typedef struct {
    FEED_COLUMNS(DECLARE_ARRAY)
} Draft;

// A copy of the feed's columns, or empty ones if it is NULL.
Draft draft_new(const Feed *feed);
void draft_clear(Draft *draft);

// Takes the columns, but shares those that equal the original's, which may be NULL. The feed has no name or
// zone yet.
Feed *draft_finish(Draft *draft, const Feed *original);

static inline FeedSummary *draft_summary(const Draft *draft) {
    return (FeedSummary *)draft->summary->data;
}

// Stores valid UTF-8.
Text draft_add_text(Draft *draft, const char *text);

uint64_t draft_bytes(const Draft *draft);

// Works out what follows from the trips and the calendar: each service's runs, the latest arrival, and the
// first, last and busiest day. If no trip ever runs, the days are left as they were.
void draft_survey(Draft *draft);
