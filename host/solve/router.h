// A question, with the backend that will answer it and the timetables that it needs.
#pragma once

#include "solve/engine.h"
#include "walk/spots.h"

// One end of a question's journeys.
typedef struct {
    Spots spots;
    const char *const *names;
    uint64_t held_bytes; // by each origin until all destinations are swept; 0 for a row of the matrix
} Ends;

typedef struct {
    Question *question;
    Ends origins, destinations;
    Backend backend;        // never auto
    bool from_destinations; // whether those are the sources
    Engine *engine;         // NULL unless the backend sweeps

    Runs *runs;               // by draw
    Timetable *timetables[2]; // plain and mirrored, as they are needed
} Router;

// Takes the question over, chooses the backend and says so.
Router *router_new(Question *question, Ends origins, Ends destinations, BynineReport *report);
void router_free(Router *router);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Router, router_free)

const Timetable *router_timetable(Router *router, bool mirrored, BynineReport *report);

// The ends from which the question itself runs, and to which.
static inline Ends router_asking_end(const Router *router) {
    return router->question->arriving ? router->destinations : router->origins;
}

static inline Ends router_far_end(const Router *router) {
    return router->question->arriving ? router->origins : router->destinations;
}
