// The kinds of vehicle that route types stand for.
#pragma once

#include "base/common.h"

typedef enum {
    MODE_TRAM,
    MODE_SUBWAY,
    MODE_RAIL,
    MODE_BUS,
    MODE_FERRY,
    MODE_CABLE,
    MODE_OTHER,
    MODE_COUNT
} Mode;

const char *mode_name(Mode mode);
