// The answer of `route`: the journeys worth taking between the places "from" and "to".
#pragma once

#include "io/place.h"
#include "route/itinerary.h"

typedef struct {
    Question *question;
    Place *from, *to;
    // Of Itinerary: the earliest arrival first, or the latest departure when arriving; then the fewest rides.
    // By felt time, they follow the starts of the window.
    GArray *itineraries;
    char *obstacle; // why there are none; else NULL
} Directions;

Directions *directions_new(const BynineNetwork *network, const BynineOptions *options, BynineReport *report);
void directions_free(Directions *directions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directions, directions_free)

// Counted from the time that was asked, as in every other command.
static inline int32_t directions_travel_seconds(const Directions *directions, const Itinerary *itinerary) {
    const Question *question = directions->question;
    return (int32_t)(question->arriving ? question->instant - itinerary->departure
                                        : itinerary->arrival - question->instant);
}

// The start from which a journey's felt time counts.
static inline int64_t directions_felt_from(const Directions *directions, const Itinerary *itinerary) {
    const Question *question = directions->question;
    return question->instant + (question->arriving ? -itinerary->start_seconds : itinerary->start_seconds);
}

// The travel time from that start, and its cost.
static inline Outcome directions_felt_travel(const Directions *directions, const Itinerary *itinerary) {
    return (Outcome){directions_travel_seconds(directions, itinerary) - itinerary->start_seconds,
                     itinerary->cost};
}
