// What a feed may hold; docs/limits.md states these. They keep every index within 32 bits.
#pragma once

#include "base/common.h"

#define MAX_FILE_BYTES (UINT64_C(32) << 30)

enum {
    // Timetables pack about 10 to 40 times; a file that is built to exhaust its reader packs 1,000 times.
    MAX_PACKING_RATIO = 250,
    MAX_BYTES_AT_ANY_RATIO = 64 << 20,

    MAX_STOP_TIME_ROWS = 1000 * 1000 * 1000,
    MAX_TABLE_ROWS = 50 * 1000 * 1000,
    MAX_TEXT_BYTES = INT32_MAX,
    MAX_FEED_SECONDS = 30 * DAY,
    MAX_PRICE = 1000 * 1000 * 1000,
};
