// One GTFS feed, checked and repaired by the rules of docs/model.md: read-only columns that hold no pointers,
// so that the cache can map them. Every index is valid, or NONE where its comment allows that.
#pragma once

#include "base/geo.h"
#include "base/mode.h"

// An offset into Feed.text, of valid NUL-terminated UTF-8. 0 is the empty string.
typedef uint32_t Text;

// A place with coordinates where vehicles may call: a plain stop, or a station that trips call at.
typedef struct {
    Coordinate at;
    Text id, name;
    Text fare_zone;
    uint32_t station;    // the parent; may be NONE
    uint32_t is_station; // location_type 1
} FeedStop;

// A station, whether it has a row of its own or is only named as a parent.
typedef struct {
    Text id, name;
} FeedStation;

typedef struct {
    Text id, short_name, long_name;
    uint32_t mode;
    uint32_t colour; // 0xRRGGBB; may be NONE
} FeedRoute;

enum { CALL_NO_PICKUP = 1, CALL_NO_DROP_OFF = 2 };

typedef struct {
    uint32_t stop;
    uint32_t bans;
} FeedCall;

// The calls that some trips share, at least two. No two patterns are equal.
typedef struct {
    uint32_t first_call, call_count;
} FeedPattern;

// Seconds after the trip's departure from its first stop. They never fall along a trip.
typedef struct {
    int32_t arrival, departure;
} FeedTiming;

// A trip that was kept. They are in the order of trips.txt.
typedef struct {
    Text id, headsign;
    uint32_t route, service;
    uint32_t block; // equal for equal block_id; may be NONE
    uint32_t pattern;
    uint32_t first_timing; // one for each call of the pattern; trips may share them
    int32_t start_seconds; // departure from the first stop, on the service day's clock
    uint32_t first_frequency, frequency_count;
} FeedTrip;

// start_seconds < end_seconds, and headway_seconds > 0.
typedef struct {
    int32_t start_seconds, end_seconds, headway_seconds;
    uint32_t exact;
    uint32_t phase_key; // unless it is 0, rows with equal keys get the same phase in a draw
} FeedFrequency;

// One side of a transfer. Each may be NONE. A station that trips call at sets both `stop` and `station`;
// beside a trip, `route` is NONE.
typedef struct {
    uint32_t stop, station, route, trip;
} FeedTransferSide;

typedef enum {
    TRANSFER_WALK, // also type 2 without a time
    TRANSFER_TIMED,
    TRANSFER_MINIMUM,
    TRANSFER_FORBIDDEN,
    TRANSFER_SEATED,
    TRANSFER_NOT_SEATED,
} TransferType;

// In the order of transfers.txt. Types 0 to 3 name a stop or station on both sides, 4 and 5 a trip.
typedef struct {
    FeedTransferSide from, to;
    uint32_t type;
    int32_t minimum_seconds;
} FeedTransfer;

typedef struct {
    char *name, *path;
    GTimeZone *zone;
    uint32_t first_day, last_day; // with service as loaded, as GLib's Julian days; 0 if no trip ever runs
    int32_t latest_seconds;       // no run arrives later than this on its service day's clock

    const char *text;
    const FeedStop *stops;
    const FeedStation *stations;
    const FeedRoute *routes;
    const FeedCall *calls;
    const FeedPattern *patterns;
    const FeedTiming *timings;
    const FeedTrip *trips;
    const FeedFrequency *frequencies;
    const FeedTransfer *transfers;
    uint32_t stop_count, station_count, route_count, pattern_count, trip_count, transfer_count;
    uint32_t service_count;
} Feed;

static inline const char *feed_text(const Feed *feed, Text text) {
    return feed->text + text;
}

// The trip's last arrival, after its first departure.
static inline int32_t trip_duration(const Feed *feed, const FeedTrip *trip) {
    return feed->timings[trip->first_timing + feed->patterns[trip->pattern].call_count - 1].arrival;
}

// Sets runs[service] for each of the feed's services.
void feed_services_on(const Feed *feed, uint32_t day, bool *runs);

// Whether the day is between the feed's first and last day of service.
bool feed_covers(const Feed *feed, uint32_t day);

// For messages, such as "from 2026-06-22 to 2026-09-05". Free it.
char *feed_describe_dates(const Feed *feed);

// Fails if over half of that day's trips were lost in loading.
bool feed_check_losses(const Feed *feed, uint32_t day, BynineReport *report);

// The day with the most runs, the earliest of equals; 0 if no trip ever runs.
uint32_t feed_busiest_day(const Feed *feed);

typedef struct {
    char text[sizeof "YYYY-MM-DD"];
} DayText;

// One of GLib's Julian days.
DayText day_text(uint32_t day);
