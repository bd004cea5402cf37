// Best journeys by brute force: every ride is listed, and tried after every other, for each number of rides.
#pragma once

#include "route/rulebook.h"

enum { BRUTE_RIDES = 32 };

// Times run the way of the question, from its instant. The fields are in the order in which they decide.
typedef struct {
    int end_seconds, rides, minus_start_seconds, walk_seconds, ride_seconds;
} Score;

#define NO_SCORE ((Score){.end_seconds = INT_MAX})

int score_compare(const void *one, const void *other);

// In hundredths of a second, for a rider who is ready at that time: the travel time unless --show is felt.
int64_t score_felt(const Rulebook *book, Score score, int start_seconds);

// Keeps the one that feels shorter, and of equals the one that compares lower but for its end.
void score_lower(const Rulebook *book, Score *best, Score score);

typedef struct Brute Brute;

// The source is the origin, or the destination when arriving.
Brute *brute_new(const Rulebook *book, Coordinate source);
void brute_free(Brute *brute);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Brute, brute_free)

// Each time at which one can set out just in time for a vehicle, as ints.
GArray *brute_outsets(const Brute *brute);

// Unless `start_counts`, every Score has 0 for its start.
void brute_search(Brute *brute, int start_seconds, bool start_counts);

// After a search, the best journey with exactly so many rides, within --max-duration; or NO_SCORE.
Score brute_best(const Brute *brute, Coordinate sink, int rides);
// The same with any number.
Score brute_best_of_all(const Brute *brute, Coordinate sink);
