// What is still in doubt about one percentile, for a group of points: the samples that may be it, and the
// anchors that may be best in those. It shrinks with the group, to a few of each.
#pragma once

#include "surface/rank.h"
#include "surface/surface.h"

enum { PATCH_POINTS = 256 };

// An anchor near a patch of points.
typedef struct {
    uint32_t anchor;
    float walks[PATCH_POINTS]; // in seconds; INFINITY where there is none
} Candidate;

// A point's base is the least of the limit and of each anchor's top percentile plus its walk. No answer is
// above that, and most are near it. Adding the point's lift makes its base the `ceiling`, so that what all
// walks to a point have in common does not count as doubt.
typedef struct {
    float bases[PATCH_POINTS], lifts[PATCH_POINTS];
    float ceiling;
    float margin_seconds; // within which times count as equal
    float *least, *most;  // scratch, like a row
} Patch;

typedef struct {
    uint32_t first, count;
} Group;

typedef struct {
    const Candidate *candidate;
    const float *seconds; // in the doubt's samples, padded to whole vectors with INFINITY
} Row;

typedef struct {
    GArray *rows;                      // none if no point is reached
    GArray *samples;                   // their numbers, as uint32_t
    GArray *seconds;                   // room for the rows
    int rank;                          // among those samples
    float least_seconds, most_seconds; // the answers lie between these, once lifted
} Doubt;

Doubt doubt_new(void);
void doubt_clear(Doubt *doubt);

// With everything in doubt.
void doubt_start(Doubt *doubt, const Surface *surface, const GArray *candidates, int rank);
// From that of a larger group.
void doubt_narrow(Doubt *doubt, const Doubt *given, const Patch *patch, Group group);
