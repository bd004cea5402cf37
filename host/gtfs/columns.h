// All that is kept of a feed: the public view, and the columns that only loading, scenarios, fares and `info`
// read.
#pragma once

#include "gtfs/feed.h"
#include "gtfs/problems.h"

typedef struct {
    uint32_t trips, lost_trips;      // in loading
    uint32_t has_dates, has_bad_row; // in the calendars
    uint64_t runs;                   // of its trips in one day, frequencies expanded
} FeedService;

// A row of calendar.txt.
typedef struct {
    uint32_t service, first_day, last_day;
    uint32_t weekdays; // bit 0 is Monday
} FeedPeriod;

// A row of calendar_dates.txt. They are sorted by day, and no two share their day and service.
typedef struct {
    uint32_t day, service, runs;
} FeedException;

typedef struct {
    double price;  // not negative
    Text currency; // three letters, in upper case
} Fare;

// Equal ids are equal texts, and a blank is 0. A feed without rules gets a blank one for each fare.
typedef struct {
    uint32_t fare;
    Text route, origin, destination, contains;
} FareRule;

// A column of a file, or the whole file where the column is empty.
typedef struct {
    Text file, column;
} FeedPart;

typedef struct {
    Text zone;
    uint32_t first_day, last_day, busiest_day, days_with_service;
    int32_t latest_seconds;
    Problems problems;
} FeedSummary;

#define FEED_COLUMNS(COLUMN)                                                                                 \
    COLUMN(summary, FeedSummary)                                                                             \
    COLUMN(text, char)                                                                                       \
    COLUMN(agencies, Text)                                                                                   \
    COLUMN(unused_parts, FeedPart)                                                                           \
    COLUMN(stops, FeedStop)                                                                                  \
    COLUMN(stations, FeedStation)                                                                            \
    COLUMN(routes, FeedRoute)                                                                                \
    COLUMN(services, FeedService)                                                                            \
    COLUMN(periods, FeedPeriod)                                                                              \
    COLUMN(exceptions, FeedException)                                                                        \
    COLUMN(calls, FeedCall)                                                                                  \
    COLUMN(patterns, FeedPattern)                                                                            \
    COLUMN(timings, FeedTiming)                                                                              \
    COLUMN(trips, FeedTrip)                                                                                  \
    COLUMN(frequencies, FeedFrequency)                                                                       \
    COLUMN(transfers, FeedTransfer)                                                                          \
    COLUMN(fares, Fare)                                                                                      \
    COLUMN(fare_rules, FareRule)

#define NUMBER_COLUMN(name, Type) COLUMN_##name,
enum { FEED_COLUMNS(NUMBER_COLUMN) COLUMN_COUNT };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DECLARE_COLUMN(name, Type)                                                                           \
    struct {                                                                                                 \
        const Type *at;                                                                                      \
        uint32_t count;                                                                                      \
    } name;
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    Feed feed;
    FEED_COLUMNS(DECLARE_COLUMN)
    GBytes *bytes[COLUMN_COUNT]; // own the columns
} Columns;

static inline const Columns *feed_columns(const Feed *feed) {
    return (const Columns *)feed;
}

// Takes the bytes. The feed has no name or zone yet.
Feed *feed_new(GBytes *bytes[COLUMN_COUNT]);
// Another feed of the same bytes. It has no name or zone yet.
Feed *feed_share(const Feed *feed);
void feed_free(Feed *feed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Feed, feed_free)

// Warns of each kind of problem that loading met.
void feed_warn(const Feed *feed, BynineReport *report);

// Julian day 1 is a Monday.
static inline unsigned weekday_of(uint32_t day) {
    return (day + 6) % 7;
}

// How often the trip runs in a day.
uint64_t feed_run_count(const FeedTrip *trip, const FeedFrequency *frequencies);

static inline uint32_t frequency_run_count(const FeedFrequency *frequency) {
    return (frequency->end_seconds - frequency->start_seconds - 1) / frequency->headway_seconds + 1;
}

static inline int32_t frequency_last_start(const FeedFrequency *frequency) {
    return frequency->start_seconds +
           (int32_t)(frequency_run_count(frequency) - 1) * frequency->headway_seconds;
}
