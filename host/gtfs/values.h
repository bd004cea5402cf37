// GTFS's field types. Each function takes the whole text or returns false. The first two run for every stop
// time, where the C library's conversions would double the time to load.
#pragma once

#include "gtfs/feed_limits.h"

// Tools that hold a column as floats write 3 as 3.0.
static inline bool read_whole(const char *text, uint32_t *value) {
    uint64_t sum = 0;
    const char *at = text;
    for (; *at >= '0' && *at <= '9' && sum <= UINT32_MAX; at++)
        sum = sum * 10 + (*at - '0');
    *value = (uint32_t)sum;
    return at > text && sum <= UINT32_MAX && (!*at || (*at == '.' && !at[1 + strspn(at + 1, "0")]));
}

static inline bool read_sixtieths(const char *text, int32_t *value) {
    if (text[0] != ':' || text[1] < '0' || text[1] > '5' || text[2] < '0' || text[2] > '9')
        return false;
    *value = (text[1] - '0') * 10 + (text[2] - '0');
    return true;
}

// H:MM:SS, or H:MM as a spreadsheet saves it.
static inline bool read_time(const char *text, int32_t *seconds) {
    int32_t hour = 0, minute, second = 0;
    const char *at = text;
    for (; *at >= '0' && *at <= '9' && at < text + 3; at++)
        hour = hour * 10 + (*at - '0');
    if (at == text || !read_sixtieths(at, &minute) || (at[3] && (!read_sixtieths(at + 3, &second) || at[6])))
        return false;
    *seconds = hour * HOUR + minute * MINUTE + second;
    return *seconds <= MAX_FEED_SECONDS;
}

// YYYYMMDD, to GLib's Julian day.
static inline bool read_day(const char *text, uint32_t *day) {
    uint32_t digits;
    if (strcspn(text, ".") != 8 || !read_whole(text, &digits) ||
        !g_date_valid_dmy(digits % 100, digits / 100 % 100, digits / 10000))
        return false;
    GDate date = {0};
    g_date_set_dmy(&date, digits % 100, digits / 100 % 100, digits / 10000);
    *day = g_date_get_julian(&date);
    return true;
}

// As 0xRRGGBB, or NONE.
static inline uint32_t read_colour(const char *text) {
    guint64 colour;
    text += *text == '#';
    return strlen(text) == 6 && g_ascii_string_to_unsigned(text, 16, 0, 0xffffff, &colour, NULL) ? colour
                                                                                                 : NONE;
}
