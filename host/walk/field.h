// The last walks that matter to any coordinate at all, when they follow the streets: a map's pixels.
#pragma once

#include "base/budget.h"
#include "walk/walks.h"

typedef struct {
    const Walking *walking; // with streets, after walking_cover; must outlive the field
    uint32_t start_count;
    const Coordinate *starts; // where last walks begin: the stops that are reached, and the place itself
    const float *seconds;     // [start * sample_count + sample]: whole, or INFINITY where unreached
    int sample_count;
    int32_t limit_seconds; // the longest travel time that counts
    bool keeps_ties;       // whether a walk that may end in the same second as the best matters too
} FieldRequest;

typedef struct Field Field;

Field *field_new(const FieldRequest *request, Budget *budget, BynineReport *report);
void field_free(Field *field);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Field, field_free)

// The seconds keep their fractions: rounded up, they are the model's. Of several walks from one start, the
// shortest counts.
typedef void FieldWalkFunction(void *context, size_t point, uint32_t start, float seconds);

// Gives the walks to each coordinate that are best in some sample, among others. Longitudes need not be
// wrapped. Any number of threads may call this at once; it is quickest for hundreds of coordinates that each
// lie near the one before.
void field_walks(const Field *field, const Coordinate *at, size_t count, FieldWalkFunction *on_walk,
                 void *context);
