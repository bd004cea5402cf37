// The options as the library reads them. option_table.c declares each one.
#pragma once

#include "base/cache.h"
#include "base/mode.h"

enum { MAX_WINDOW_MINUTES = 1440, MAX_DURATION_MINUTES = 1440, MAX_RIDES = 32, MAX_PERCENTILES = 100 };
enum { MAX_DRAWS = 1000, MAX_SAMPLES = 30000, MAX_CUTOFFS = 64 };
enum { MAX_IMAGE_SIDE = 16384, MAX_BREAKS = 24, UNSET = -1 };

// The last cannot be asked for: it is the search in host/route, which breakdowns run on.
typedef enum { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU, BACKEND_REFERENCE, BACKEND_SEARCH } Backend;

// A limit on a walk, given as a length or as a time. What is not limited is INFINITY.
typedef struct {
    double metres, seconds;
} WalkLimit;

typedef struct {
    int count;
    int values[MAX_PERCENTILES];
} Percentiles;

typedef struct {
    int width, height;
} ImageSize;

typedef enum { STYLE_SURFACE, STYLE_BANDS, STYLE_DOTS } Style;

// In degrees. Across the antimeridian, west > east.
typedef struct {
    bool given;
    double west, south, east, north;
} Box;

// Ascending minutes; none if not given.
typedef struct {
    int count;
    int minutes[MAX_BREAKS];
} Breaks;

// Wall-clock times from `first_seconds` up to and including `last_seconds`. The step is 0 if not given.
typedef struct {
    int first_seconds, last_seconds, step_seconds;
} TimeRange;

typedef enum { SHOW_TIME, SHOW_SPREAD, SHOW_FELT, SHOW_WAIT, SHOW_WALK, SHOW_RIDE, SHOW_RIDES } Show;

// Distinct minutes, in the order given; none if not given.
typedef struct {
    int count;
    int minutes[MAX_CUTOFFS];
} Cutoffs;

typedef struct {
    enum { DECAY_STEP, DECAY_LINEAR, DECAY_EXPONENTIAL, DECAY_LOGISTIC } kind;
    double minutes; // a linear decay's width, or a logistic one's standard deviation
} Decay;

typedef struct {
    bool given;
    double mean_seconds[MODE_COUNT];
} Delays;

// Numbers that have no default, or one that depends on the command, are UNSET until given.
struct BynineOptions {
    int day;                               // GLib's Julian day
    int depart_seconds, arrive_by_seconds; // on the wall clock, from that day's midnight
    int window_minutes;
    Percentiles percentiles;
    GPtrArray *from, *to;
    bool allow_expired;

    double walk_kmh, detour;
    WalkLimit max_walk, max_transfer_walk;
    double walk_hop_m;
    char *osm_path;
    int transfer_slack_seconds, board_slack_seconds;
    int max_rides;
    int max_minutes;

    int draw_count, seed;
    Delays delays;
    Show show;
    double wait_weight;

    char *opportunities, *weight, *group_by; // names of columns; the first is a list, with commas
    Cutoffs cutoffs;
    Decay decay;
    double share_percent, distance_m;
    int other_day, other_seconds;

    char *host, *allowed_hosts, *tiles;
    int port, max_queue, max_pairs;

    Backend backend;
    int device;
    int threads;
    uint64_t memory_bytes; // 0: a share of what is free
    int verify_count;
    bool no_cache;

    bool json, breakdown;
    ImageSize size;
    char *title, *credit, *palette, *clip_path;
    int style; // a Style
    Box box;
    Breaks breaks;
    TimeRange sweep;
    bool transparent;
    double max_distance_m;

    GPtrArray *settings; // each name and value that was set, in turn
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BynineOptions, bynine_options_free)

const char *backend_name(Backend backend);
const char *show_name(Show show);

// Whether the answer needs more of a journey than its time, which only the search in host/route knows.
static inline bool options_need_search(const BynineOptions *options) {
    return options->breakdown || options->show >= SHOW_FELT;
}

// Gives an option this value, unless it has been set by name.
void options_set_default(BynineOptions *options, const char *name, const char *value);

// Adds the value of each option that a command takes. Equal values may still make different keys.
void options_add_to_key(const BynineOptions *options, BynineCommand command, CacheKey *key);

// The options for the other side of a comparison. They share their texts with these, and are not freed.
BynineOptions options_for_other_side(const BynineOptions *options);
