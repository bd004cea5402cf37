// A journey as a rider makes it: forwards in time and in the feeds' own terms, whichever way it was asked.
#pragma once

#include "route/front.h"

typedef enum {
    LEG_WALK,
    LEG_WAIT,
    LEG_RIDE,
    LEG_STAY_SEATED, // from the end of one trip to the start of the next
} LegKind;

typedef struct {
    uint32_t stop; // NONE at the place where the journey starts or ends
    Coordinate at;
    int64_t instant;
} Waypoint;

// Each leg starts when the one before it ends.
typedef struct {
    LegKind kind;
    Waypoint from, to;
    // Of a ride.
    const Feed *feed;
    const FeedTrip *trip;
    uint32_t first_call, last_call; // within the trip's pattern
} Leg;

typedef struct {
    GArray *legs; // at least one
    int64_t departure, arrival;
    Cost cost;
    int32_t start_seconds; // of its Trail
} Itinerary;

// One end of the journeys.
typedef struct {
    Spot spot;
    Tree *tree; // of its coordinates
} Terminus;

typedef struct {
    const Timetable *timetable; // running the way of the question
    const Runs *runs;
    Walker *walker;
    Terminus origin, destination;
} ItinerarySetting;

Itinerary itinerary_of_trail(const ItinerarySetting *setting, const Trail *trail);
// Walking all the way: IMPOSSIBLE if it is too far, and otherwise at one of the window's starts.
int32_t itinerary_seconds_on_foot(const ItinerarySetting *setting);
Itinerary itinerary_on_foot(const ItinerarySetting *setting, int32_t start_seconds);
void itinerary_clear(Itinerary *itinerary);

// A call of a ride's trip: its stop, and the instant at which the vehicle arrives.
Waypoint leg_call(const BynineNetwork *network, const Leg *ride, uint32_t call);

static inline int32_t leg_seconds(const Leg *leg) {
    return (int32_t)(leg->to.instant - leg->from.instant);
}
