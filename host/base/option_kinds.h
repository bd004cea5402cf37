// The kinds of value that options take.
#pragma once

#include "base/option_table.h"

#define READER(name)                                                                                         \
    static bool name(G_GNUC_UNUSED const Declaration *declaration, const char *text, void *field)

extern const Kind KIND_INTEGER, KIND_MINUTES, KIND_RIDES, KIND_FACTOR, KIND_SPEED, KIND_WALK_LIMIT, KIND_HOP,
    KIND_SLACK, KIND_DATE, KIND_TIME, KIND_BYTES, KIND_SWITCH, KIND_TEXT, KIND_PLACE, KIND_BACKEND,
    KIND_PERCENTILES, KIND_SIZE, KIND_PATH, KIND_STYLE, KIND_DISTANCE, KIND_BOX, KIND_BREAKS, KIND_TIME_RANGE,
    KIND_DELAYS, KIND_SHOW, KIND_CUTOFFS, KIND_DECAY, KIND_PERCENT, KIND_PRESET;
