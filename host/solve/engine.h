// A question's device and the plan that it has in hand, which a network may keep for its next question.
#pragma once

#include "backend/upload.h"
#include "base/cache.h"

typedef struct {
    Programs programs; // and the device, if one is open
    int device;        // the option that it was opened with

    Plan *plan;
    Gpu *gpu;

    // Of a plan that is to be kept.
    CacheKey key;         // all that it depends on but its sources
    CacheKey sources_key; // unless it serves any source
    bool serves_any_source;
} Engine;

// The one that the question's network has kept, or a new one. Its device is current until it is returned.
Engine *engine_take(const Question *question);
void engine_return(Engine *engine, const Question *question);

// Opens the device of the options, unless it is open.
bool engine_open(Engine *engine, const BynineOptions *options, BynineReport *report);
void engine_close(Engine *engine);

void engine_drop_plan(Engine *engine);

// Drops the plan unless it serves. If only its sources were wrong, more such questions are likely: the next
// plan is then to serve any source, if it `may_widen`.
void engine_match(Engine *engine, CacheKey key, CacheKey sources_key, bool may_widen);
