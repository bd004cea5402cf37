#include "base/units.h"

#include <math.h>

#define DIGITS "0123456789"

typedef struct {
    const char *suffix;
    double factor;
} Unit;

bool parse_integer(const char *text, int least, int most, int *value) {
    gint64 parsed;
    if (!g_ascii_string_to_signed(text, 10, least, most, &parsed, NULL))
        return false;
    *value = (int)parsed;
    return true;
}

// Feeds and points hold millions of these. Up to 15 digits and their power of ten are exact, so that one
// division rounds as strtod does.
static bool parse_short_decimal(const char *text, double *value) {
    const char *first = text + (*text == '-'), *at = first, *point = NULL;
    uint64_t digits = 0, scale = 1;
    for (; *at && at < first + 15; at++) {
        if (*at == '.' && !point) {
            point = at;
        } else if (*at >= '0' && *at <= '9') {
            digits = 10 * digits + (*at - '0');
            scale *= point ? 10 : 1;
        } else {
            return false;
        }
    }
    *value = copysign((double)digits / (double)scale, first == text ? 1 : -1);
    return !*at && at - first > (point != NULL);
}

bool parse_number(const char *text, const char *unit, double *value) {
    if (!*unit && parse_short_decimal(text, value))
        return true;
    char *end;
    *value = g_ascii_strtod(text, &end);
    if (end == text || end > text + strspn(text, "+-.eE" DIGITS) || !isfinite(*value))
        return false;
    return g_ascii_strcasecmp(end + strspn(end, " "), unit) == 0;
}

static bool parse_quantity(const char *text, const Unit *units, double *value) {
    for (const Unit *unit = units; unit->suffix; unit++) {
        if (parse_number(text, unit->suffix, value) && *value >= 0) {
            // Rounding makes 1.1km the same limit as 1100m.
            *value = round(*value * unit->factor * 1e6) / 1e6;
            return isfinite(*value);
        }
    }
    return false;
}

bool parse_metres(const char *text, double *metres) {
    return parse_quantity(text, (Unit[]){{"m", 1}, {"km", 1000}, {NULL, 0}}, metres);
}

bool parse_seconds(const char *text, double *seconds) {
    return parse_quantity(text, (Unit[]){{"s", 1}, {"min", MINUTE}, {"h", HOUR}, {NULL, 0}}, seconds);
}

bool parse_bytes(const char *text, uint64_t *bytes) {
    static const Unit units[] = {{"M", 0x1p20},   {"MiB", 0x1p20}, {"MB", 1e6},   {"G", 0x1p30},
                                 {"GiB", 0x1p30}, {"GB", 1e9},     {"T", 0x1p40}, {"TiB", 0x1p40},
                                 {"TB", 1e12},    {NULL, 0}};
    double value;
    if (!parse_quantity(text, units, &value) || value > 0x1p60)
        return false;
    *bytes = (uint64_t)value;
    return true;
}

// Whether the text has this shape, where 0 stands for any digit.
static bool has_shape(const char *text, const char *shape) {
    for (; *shape; text++, shape++)
        if (*shape == '0' ? !g_ascii_isdigit(*text) : *text != *shape)
            return false;
    return !*text;
}

static int leading_number(const char *text) {
    return (int)g_ascii_strtoll(text, NULL, 10);
}

bool parse_date(const char *text, int *day) {
    if (!has_shape(text, "0000-00-00"))
        return false;
    GDateYear year = leading_number(text);
    GDateMonth month = leading_number(text + 5);
    GDateDay day_of_month = leading_number(text + 8);
    if (year < 1900 || year > 9000 || !g_date_valid_dmy(day_of_month, month, year))
        return false;
    GDate date = {0};
    g_date_set_dmy(&date, day_of_month, month, year);
    *day = (int)g_date_get_julian(&date);
    return true;
}

bool parse_wall_clock(const char *text, int *seconds) {
    size_t hour_digits = strspn(text, DIGITS);
    const char *rest = text + hour_digits;
    if (hour_digits < 1 || hour_digits > 2 || !(has_shape(rest, ":00") || has_shape(rest, ":00:00")))
        return false;
    int hour = leading_number(text), minute = leading_number(rest + 1);
    int second = rest[3] ? leading_number(rest + 4) : 0;
    *seconds = hour * HOUR + minute * MINUTE + second;
    return hour < 48 && minute < 60 && second < 60;
}
