#include "base/option_kinds.h"

#include "base/units.h"

#include <math.h>

static const char *const backend_names[] = {"auto", "gpu", "cpu", "reference", "breakdown"};

static const char *const show_names[] = {"time", "spread", "felt", "wait", "walk", "ride", "rides"};

const char *show_name(Show show) {
    return show_names[show];
}

const char *backend_name(Backend backend) {
    return backend_names[backend];
}

READER(read_integer) {
    return parse_integer(text, declaration->least, declaration->most, field);
}

READER(read_minutes) {
    double seconds;
    if (!parse_seconds(text, &seconds))
        return read_integer(declaration, text, field);
    *(int *)field = (int)fmin(seconds / MINUTE, INT_MAX);
    return fmod(seconds, MINUTE) == 0 && *(int *)field >= declaration->least &&
           *(int *)field <= declaration->most;
}

READER(read_rides) {
    *(int *)field = UNSET;
    return g_str_equal(text, "none") || read_integer(declaration, text, field);
}

READER(read_factor) {
    double *factor = field;
    return parse_number(text, "", factor) && *factor >= 1 && *factor <= 10;
}

READER(read_speed) {
    double *kmh = field;
    return (parse_number(text, "", kmh) || parse_number(text, "km/h", kmh)) && *kmh >= 0.1 && *kmh <= 100;
}

READER(read_walk_limit) {
    WalkLimit *limit = field;
    *limit = (WalkLimit){INFINITY, INFINITY};
    double value;
    if (parse_metres(text, &value))
        limit->metres = value;
    else if (parse_seconds(text, &value))
        limit->seconds = floor(value);
    else
        return g_str_equal(text, "none");
    return true;
}

READER(read_hop) {
    *(double *)field = UNSET;
    return g_str_equal(text, "off") || parse_metres(text, field);
}

READER(read_slack) {
    double seconds;
    if (!parse_seconds(text, &seconds) || seconds > DAY || seconds != floor(seconds))
        return false;
    *(int *)field = (int)seconds;
    return true;
}

READER(read_date) {
    return parse_date(text, field);
}

READER(read_time) {
    return parse_wall_clock(text, field);
}

READER(read_bytes) {
    return parse_bytes(text, field) && *(uint64_t *)field > 0;
}

READER(read_switch) {
    *(bool *)field = g_str_equal(text, "true");
    return *(bool *)field || g_str_equal(text, "false");
}

READER(read_text) {
    g_free(*(char **)field);
    *(char **)field = g_utf8_make_valid(text, -1);
    return true;
}

READER(read_path) {
    if (!*text)
        return false;
    g_free(*(char **)field);
    *(char **)field = g_strdup(text);
    return true;
}

READER(read_place) {
    if (*text)
        g_ptr_array_add(*(GPtrArray **)field, g_utf8_make_valid(text, -1));
    return *text;
}

static bool choose(const char *const *names, size_t count, const char *text, int *index) {
    for (*index = 0; *index < (int)count; ++*index)
        if (g_str_equal(text, names[*index]))
            return true;
    return false;
}

READER(read_backend) {
    return choose(backend_names, BACKEND_SEARCH, text, field);
}

READER(read_style) {
    static const char *const names[] = {"surface", "bands", "dots"};
    return choose(names, G_N_ELEMENTS(names), text, field);
}

READER(read_distance) {
    double *metres = field;
    return parse_metres(text, metres) && *metres >= 10 && *metres <= 100000;
}

READER(read_box) {
    Box *box = field;
    double *sides[] = {&box->west, &box->south, &box->east, &box->north};
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    box->given = g_strv_length(parts) == G_N_ELEMENTS(sides);
    for (size_t i = 0; box->given && i < G_N_ELEMENTS(sides); i++)
        box->given =
            parse_number(g_strstrip(parts[i]), "", sides[i]) && fabs(*sides[i]) <= (i % 2 ? 85 : 180);
    return box->given && box->south < box->north && box->west != box->east;
}

READER(read_breaks) {
    Breaks *breaks = field;
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    int least = 1;
    for (breaks->count = 0; parts[breaks->count]; least = breaks->minutes[breaks->count++] + 1)
        if (breaks->count == MAX_BREAKS || least > MAX_DURATION_MINUTES ||
            !parse_integer(g_strstrip(parts[breaks->count]), least, MAX_DURATION_MINUTES,
                           &breaks->minutes[breaks->count]))
            return false;
    return breaks->count > 0;
}

READER(read_time_range) {
    TimeRange *range = field;
    g_auto(GStrv) parts = g_strsplit_set(text, "-/", -1);
    int step_minutes;
    if (g_strv_length(parts) != 3 || !parse_wall_clock(parts[0], &range->first_seconds) ||
        !parse_wall_clock(parts[1], &range->last_seconds) ||
        !parse_integer(parts[2], 1, DAY / MINUTE, &step_minutes))
        return false;
    range->step_seconds = step_minutes * MINUTE;
    return range->first_seconds <= range->last_seconds;
}

// Reads distinct whole numbers from 1 to `most`, and returns how many: 0 on failure.
static int read_distinct(const char *text, int most, int *values, int room) {
    g_autofree bool *seen = g_new0(bool, most + 1);
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    int count = 0;
    for (; parts[count]; seen[values[count++]] = true)
        if (count == room || !parse_integer(g_strstrip(parts[count]), 1, most, &values[count]) ||
            seen[values[count]])
            return 0;
    return count;
}

READER(read_percentiles) {
    Percentiles *percentiles = field;
    percentiles->count = read_distinct(text, MAX_PERCENTILES, percentiles->values, MAX_PERCENTILES);
    return percentiles->count > 0;
}

READER(read_size) {
    ImageSize *size = field;
    g_auto(GStrv) sides = g_strsplit(text, "x", -1);
    return g_strv_length(sides) == 2 && parse_integer(sides[0], 200, MAX_IMAGE_SIDE, &size->width) &&
           parse_integer(sides[1], 200, MAX_IMAGE_SIDE, &size->height);
}

READER(read_show) {
    return choose(show_names, G_N_ELEMENTS(show_names), text, field);
}

READER(read_percent) {
    double *percent = field;
    return (parse_number(text, "", percent) || parse_number(text, "%", percent)) && *percent >= 1 &&
           *percent <= 100;
}

READER(read_cutoffs) {
    Cutoffs *cutoffs = field;
    cutoffs->count = read_distinct(text, MAX_DURATION_MINUTES, cutoffs->minutes, MAX_CUTOFFS);
    return cutoffs->count > 0;
}

READER(read_decay) {
    static const char *const names[] = {"step", "linear", "exponential", "logistic"};
    Decay *decay = field;
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    int kind;
    if (!*text || !choose(names, G_N_ELEMENTS(names), parts[0], &kind))
        return false;
    *decay = (Decay){kind, 0};
    if (kind == DECAY_STEP || kind == DECAY_EXPONENTIAL)
        return !parts[1];
    return parts[1] &&
           (parse_number(parts[1], "", &decay->minutes) || parse_number(parts[1], "min", &decay->minutes)) &&
           decay->minutes > 0 && decay->minutes <= MAX_DURATION_MINUTES;
}

static bool read_delay(const char *text, Delays *delays, bool *seen) {
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    for (Mode mode = 0; *text && sides[1] && mode < MODE_COUNT; mode++) {
        if (seen[mode] || !g_str_equal(g_strstrip(sides[0]), mode_name(mode)))
            continue;
        seen[mode] = true;
        return parse_seconds(g_strstrip(sides[1]), &delays->mean_seconds[mode]) &&
               delays->mean_seconds[mode] <= HOUR;
    }
    return false;
}

READER(read_delays) {
    Delays *delays = field;
    bool seen[MODE_COUNT] = {false};
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    *delays = (Delays){.given = *text};
    for (char **part = parts; *part; part++)
        delays->given &= read_delay(*part, delays, seen);
    return delays->given;
}

// Its field is the whole of the options.
READER(read_preset) {
    static const char *const r5r[][2] = {{"walk-speed", "3.6"},
                                         {"max-rides", "3"},
                                         {"board-slack", "60s"},
                                         {"max-transfer-walk", "1km"},
                                         {"max-walk", "2.5km"}};
    if (!g_str_equal(text, "r5r"))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(r5r); i++)
        options_set_default(field, r5r[i][0], r5r[i][1]);
    return true;
}

const Kind KIND_PRESET = {read_preset, "r5r"};
const Kind KIND_INTEGER = {read_integer, NULL};
const Kind KIND_MINUTES = {read_minutes, NULL};
const Kind KIND_RIDES = {read_rides, NULL};
const Kind KIND_FACTOR = {read_factor, "a factor from 1 to 10"};
const Kind KIND_SPEED = {read_speed, "a speed in km/h from 0.1 to 100"};
const Kind KIND_WALK_LIMIT = {read_walk_limit,
                              "a length or time with its unit (400m, 1.2km, 30min), or none"};
const Kind KIND_HOP = {read_hop, "a length with its unit (100m), or off"};
const Kind KIND_SLACK = {read_slack, "whole seconds up to a day, with a unit (90s, 2min)"};
const Kind KIND_DATE = {read_date, "a date as YYYY-MM-DD"};
const Kind KIND_TIME = {read_time, "a time as HH:MM or HH:MM:SS, before 48:00"};
const Kind KIND_BYTES = {read_bytes, "a size with its unit (512M, 8G)"};
const Kind KIND_SWITCH = {read_switch, "true or false"};
const Kind KIND_TEXT = {read_text, "text"};
const Kind KIND_PLACE = {read_place, "a stop id, a stop name or lat,lon"};
const Kind KIND_BACKEND = {read_backend, "auto, gpu, cpu or reference"};
const Kind KIND_PERCENTILES = {read_percentiles, "distinct whole numbers from 1 to 100, such as 25,50,75"};
const Kind KIND_SIZE = {read_size, "WIDTHxHEIGHT, each from 200 to 16384 pixels"};
const Kind KIND_PATH = {read_path, "a file"};
const Kind KIND_STYLE = {read_style, "surface, bands or dots"};
const Kind KIND_DISTANCE = {read_distance, "a length from 10m to 100km, with its unit"};
const Kind KIND_BOX = {read_box, "WEST,SOUTH,EAST,NORTH in degrees, within 85 of the equator"};
const Kind KIND_BREAKS = {read_breaks, "up to 24 rising whole minutes, each at most 1440, such as 15,30,45"};
const Kind KIND_TIME_RANGE = {read_time_range,
                              "FIRST-LAST/MINUTES with the earlier time first, such as 07:00-10:00/5"};
const Kind KIND_SHOW = {read_show, "time, spread, felt, wait, walk, ride or rides"};
const Kind KIND_PERCENT = {read_percent, "a percentage from 1 to 100, such as 70"};
const Kind KIND_CUTOFFS = {read_cutoffs, "up to 64 distinct whole minutes, each at most 1440, such as 30,45"};
const Kind KIND_DECAY = {read_decay,
                         "step, exponential, or linear or logistic with their minutes, such as linear:10"};
const Kind KIND_DELAYS = {read_delays, "means of up to an hour, such as bus=3min,subway=30s, for tram, "
                                       "subway, rail, bus, ferry, cable or other"};
