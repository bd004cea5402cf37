#include "base/machine.h"
#include "base/option_kinds.h"
#include "base/report.h"

static bool read_preset(const Declaration *declaration, const char *text, void *field);
static const Kind PRESET = {read_preset, "r5r"};

enum {
    // A server takes the options of its questions as their defaults.
    TALLIED = BYNINE_ACCESS | BYNINE_REACH | BYNINE_COMPARE,
    PLACED = BYNINE_TIMES | BYNINE_MAP | BYNINE_ROUTE | BYNINE_COMPARE,
    SWEPT = BYNINE_TIMES | BYNINE_MAP | BYNINE_MATRIX | BYNINE_VERIFY | TALLIED | BYNINE_SERVE,
    ROUTED = SWEPT | BYNINE_ROUTE,
    MAPPED = BYNINE_MAP | TALLIED,
    DRAWN = MAPPED | BYNINE_ZONES,
    LOADED = ROUTED | BYNINE_INFO | BYNINE_ZONES,
    SUMMED = BYNINE_ACCESS | BYNINE_COMPARE,
};

#define LOCAL .is_local = true
#define FIELD(type, name)                                                                                    \
    .kind = &KIND_##type, .offset = offsetof(BynineOptions, name),                                           \
    .size = G_SIZEOF_MEMBER(BynineOptions, name)
#define RANGE(low, high) .least = (low), .most = (high)

// clang-format off
static const Declaration declarations[] = {
    {{"date", "YYYY-MM-DD", NULL, "Day of travel, in the first feed's time zone", ROUTED},
     FIELD(DATE, day)},
    {{"depart", "HH:MM", NULL, "Leave at this time", ROUTED},
     FIELD(TIME, depart_seconds)},
    {{"arrive-by", "HH:MM", NULL, "Be there by this time", ROUTED},
     FIELD(TIME, arrive_by_seconds)},
    {{"from", "PLACE", NULL, "Where journeys or fares start: a stop id, a stop name or lat,lon; may repeat", PLACED | BYNINE_ZONES | BYNINE_SERVE},
     FIELD(PLACE, from)},
    {{"to", "PLACE", NULL, "Where to get to: a stop id, a stop name or lat,lon; may repeat", PLACED | BYNINE_SERVE},
     FIELD(PLACE, to)},
    {{"window", "MINUTES", NULL, "Ask for each of this many minutes (default: 10 for many origins, 60 to compare, else 1)", ROUTED},
     FIELD(MINUTES, window_minutes), RANGE(1, MAX_WINDOW_MINUTES)},
    {{"percentiles", "P,...", "50", "Percentiles of the window's travel times", SWEPT},
     FIELD(PERCENTILES, percentiles)},
    {{"max-duration", "MINUTES", "120", "Longest travel time that counts", ROUTED},
     FIELD(MINUTES, max_minutes), RANGE(0, MAX_DURATION_MINUTES)},
    {{"max-rides", "N", "none", "Most vehicles to board; staying seated is free", ROUTED},
     FIELD(RIDES, max_rides), RANGE(0, MAX_RIDES)},
    {{"walk-speed", "KMH", "4", "Walking speed in km/h", ROUTED},
     FIELD(SPEED, walk_kmh)},
    {{"detour", "FACTOR", "1.3", "A walk is this many times the straight line", ROUTED},
     FIELD(FACTOR, detour)},
    {{"max-walk", "LIMIT", "2km", "Longest first, last or only walk: 400m, 30min or none", ROUTED},
     FIELD(WALK_LIMIT, max_walk)},
    {{"max-transfer-walk", "LIMIT", "500m", "Longest walk between two rides", ROUTED},
     FIELD(WALK_LIMIT, max_transfer_walk)},
    {{"walk-hop", "LENGTH", "off", "Walk only from stop to stop, in hops of at most this length", ROUTED},
     FIELD(HOP, walk_hop_m)},
    {{"osm", "FILE", NULL, "Walk along the streets of this .osm.pbf extract", ROUTED, LOCAL},
     FIELD(PATH, osm_path)},
    {{"transfer-slack", "TIME", "60s", "Margin at every change of vehicle", ROUTED},
     FIELD(SLACK, transfer_slack_seconds)},
    {{"board-slack", "TIME", "0s", "Margin at the first boarding", ROUTED},
     FIELD(SLACK, board_slack_seconds)},
    {{"preset", "r5r", NULL, "Take r5r's defaults for the walking, slack and ride options not given", ROUTED},
     .kind = &PRESET},
    {{"allow-expired", NULL, NULL, "Go on without feeds that do not cover the date", ROUTED},
     FIELD(SWITCH, allow_expired)},
    {{"draws", "N", NULL, "Simulate N days, with trips on a headway at a random phase (default: the timetable)", SWEPT},
     FIELD(INTEGER, draw_count), RANGE(1, MAX_DRAWS)},
    {{"delays", "MODE=TIME,...", NULL, "With --draws: delay trips at random by these means, as in bus=3min,subway=30s", SWEPT},
     FIELD(DELAYS, delays)},
    {{"seed", "N", "1", "With --draws: the same seed draws the same days", SWEPT},
     FIELD(INTEGER, seed), RANGE(0, INT_MAX)},
    {{"show", "NAME", "time", "time, spread, felt, wait, walk, ride or rides", BYNINE_TIMES | BYNINE_MAP | BYNINE_ROUTE | BYNINE_MATRIX | BYNINE_REACH},
     FIELD(SHOW, show)},
    {{"wait-weight", "FACTOR", "2", "With --show felt: a minute's wait feels like this many", BYNINE_TIMES | BYNINE_MAP | BYNINE_ROUTE},
     FIELD(FACTOR, wait_weight)},
    {{"opportunities", "COLUMN,...", NULL, "The destinations' columns to add up (default: each destination counts 1)", TALLIED},
     FIELD(TEXT, opportunities)},
    {{"cutoffs", "MIN,...", NULL, "Count what is within each of these many minutes", SUMMED},
     FIELD(CUTOFFS, cutoffs)},
    {{"decay", "NAME", "step", "How time discounts: step, linear:WIDTH, exponential or logistic:DEVIATION", SUMMED},
     FIELD(DECAY, decay)},
    {{"share", "PERCENT", NULL, "Time to reach this much of the destinations", BYNINE_REACH},
     FIELD(PERCENT, share_percent)},
    {{"distance", "LENGTH", NULL, "Time to reach any destination this far away", BYNINE_REACH},
     FIELD(DISTANCE, distance_m)},
    {{"weight", "COLUMN", NULL, "The column that counts each point's people, for a summary or for --share", TALLIED},
     FIELD(TEXT, weight)},
    {{"group-by", "COLUMN", NULL, "Give the summary for each value of this column too", TALLIED},
     FIELD(TEXT, group_by)},
    {{"other-date", "YYYY-MM-DD", NULL, "Compare with this day", BYNINE_COMPARE},
     FIELD(DATE, other_day)},
    {{"other-time", "HH:MM", NULL, "Compare with leaving at, or arriving by, this time", BYNINE_COMPARE},
     FIELD(TIME, other_seconds)},
    {{"host", "ADDRESS", "127.0.0.1", "Address to listen on", BYNINE_SERVE, LOCAL},
     FIELD(TEXT, host)},
    {{"port", "N", "8900", "Port to listen on; 0 takes a free one", BYNINE_SERVE, LOCAL},
     FIELD(INTEGER, port), RANGE(0, 65535)},
    {{"allow-hosts", "NAME,...", NULL, "More names by which browsers may call this server", BYNINE_SERVE, LOCAL},
     FIELD(TEXT, allowed_hosts)},
    {{"tiles", "URL", NULL, "Base map for the page, with {z}, {x} and {y} in it (default: none)", BYNINE_SERVE, LOCAL},
     FIELD(TEXT, tiles)},
    {{"max-queue", "N", "64", "Most requests that may wait their turn", BYNINE_SERVE, LOCAL},
     FIELD(INTEGER, max_queue), RANGE(0, 10000)},
    {{"max-pairs", "N", "1000000", "Most pairs in the matrix of one request", BYNINE_SERVE, LOCAL},
     FIELD(INTEGER, max_pairs), RANGE(1, INT_MAX)},
    {{"size", "WxH", "2000x1500", "Size of the picture in pixels", DRAWN | BYNINE_MERGE},
     FIELD(SIZE, size)},
    {{"title", "TEXT", NULL, "Title of the picture (default: what it shows)", DRAWN | BYNINE_MERGE},
     FIELD(TEXT, title)},
    {{"credit", "TEXT", NULL, "Credit for the timetables, in the caption (default: the feeds' names)", DRAWN | BYNINE_SERVE},
     FIELD(TEXT, credit)},
    {{"style", "NAME", NULL, "surface, bands or dots (default: bands, or dots with --walk-hop)", BYNINE_MAP},
     FIELD(STYLE, style)},
    {{"palette", "NAME", NULL, "Colours: sunset, viridis, blues or greys (default: sunset)", MAPPED | BYNINE_SERVE | BYNINE_MERGE},
     FIELD(TEXT, palette)},
    {{"breaks", "MIN,...", NULL, "Minutes at which the bands and isochrones end (default: even steps)", BYNINE_MAP | BYNINE_REACH | BYNINE_COMPARE | BYNINE_MERGE},
     FIELD(BREAKS, breaks)},
    {{"bbox", "W,S,E,N", NULL, "Area to show, in degrees (default: all there is to see)", DRAWN | BYNINE_MERGE},
     FIELD(BOX, box)},
    {{"clip", "FILE", NULL, "Colour only what is inside the polygons of this GeoJSON file", DRAWN | BYNINE_MERGE, LOCAL},
     FIELD(PATH, clip_path)},
    {{"transparent", NULL, NULL, "Draw only the colours, on nothing, to lay over another map", DRAWN | BYNINE_MERGE},
     FIELD(SWITCH, transparent)},
    {{"sweep", "FROM-TO/MIN", NULL, "Draw a frame for each of these times, such as 07:00-10:00/5", BYNINE_MAP},
     FIELD(TIME_RANGE, sweep)},
    {{"max-distance", "LENGTH", "5km", "How far a zone reaches from its stops", BYNINE_ZONES},
     FIELD(DISTANCE, max_distance_m)},
    {{"breakdown", NULL, NULL, "Add the time spent walking, waiting and riding, and the rides", BYNINE_TIMES | BYNINE_MATRIX},
     FIELD(SWITCH, breakdown)},
    {{"json", NULL, NULL, "Write JSON", BYNINE_INFO | BYNINE_ROUTE},
     FIELD(SWITCH, json)},
    {{"backend", "NAME", "auto", "Where to route: auto, gpu, cpu or reference", SWEPT, LOCAL},
     FIELD(BACKEND, backend)},
    {{"device", "N", NULL, "GL device, as numbered by `bynine devices` (default: the best)", SWEPT | BYNINE_ZONES | BYNINE_DEVICES, LOCAL},
     FIELD(INTEGER, device), RANGE(0, 255)},
    {{"threads", "N", NULL, "Threads to use (default: one per core)", LOADED, LOCAL},
     FIELD(INTEGER, threads), RANGE(1, 1024)},
    {{"memory", "SIZE", NULL, "Memory to stay within, such as 8G (default: half of what is free)", ROUTED, LOCAL},
     FIELD(BYTES, memory_bytes)},
    {{"verify", "N", NULL, "Recheck N origins against the reference (default: a few, on a GPU)", SWEPT, LOCAL},
     FIELD(INTEGER, verify_count), RANGE(0, INT_MAX)},
    {{"no-cache", NULL, NULL, "Neither read nor write the cache", LOADED, LOCAL},
     FIELD(SWITCH, no_cache)},
};
// clang-format on

static const Declaration *find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(declarations); i++)
        if (g_str_equal(declarations[i].option.name, name))
            return &declarations[i];
    return NULL;
}

static bool holds_text(const Declaration *declaration) {
    return declaration->kind == &KIND_TEXT || declaration->kind == &KIND_PATH;
}

static bool assign(BynineOptions *options, const Declaration *declaration, const char *text) {
    return declaration->kind->read(declaration, text, (char *)options + declaration->offset);
}

// Its field is the whole of the options.
READER(read_preset) {
    static const char *const r5r[][2] = {{"walk-speed", "3.6"},
                                         {"max-rides", "3"},
                                         {"board-slack", "60s"},
                                         {"max-transfer-walk", "1km"},
                                         {"max-walk", "2.5km"}};
    BynineOptions *options = field;
    if (!g_str_equal(text, "r5r"))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(r5r); i++)
        if (!bynine_options_get(options, r5r[i][0]))
            assign(options, find(r5r[i][0]), r5r[i][1]);
    return true;
}

const char *bynine_version(void) {
    return BYNINE_VERSION;
}

const BynineOption *bynine_option(size_t index) {
    return index < G_N_ELEMENTS(declarations) ? &declarations[index].option : NULL;
}

BynineOptions *bynine_options_new(void) {
    BynineOptions *options = g_new(BynineOptions, 1);
    *options = (BynineOptions){.day = UNSET,
                               .depart_seconds = UNSET,
                               .arrive_by_seconds = UNSET,
                               .window_minutes = UNSET,
                               .from = g_ptr_array_new_with_free_func(g_free),
                               .to = g_ptr_array_new_with_free_func(g_free),
                               .device = UNSET,
                               .style = UNSET,
                               .threads = (int)machine_cores(),
                               .verify_count = UNSET,
                               .draw_count = UNSET,
                               .share_percent = UNSET,
                               .distance_m = UNSET,
                               .other_day = UNSET,
                               .other_seconds = UNSET,
                               .settings = g_ptr_array_new_with_free_func(g_free)};
    for (size_t i = 0; i < G_N_ELEMENTS(declarations); i++)
        if (declarations[i].option.fallback)
            assign(options, &declarations[i], declarations[i].option.fallback);
    return options;
}

BynineOptions *bynine_options_copy(const BynineOptions *options) {
    BynineOptions *copy = bynine_options_new();
    for (guint i = 0; i < options->settings->len; i += 2)
        bynine_options_set(copy, options->settings->pdata[i], options->settings->pdata[i + 1],
                           &(BynineReport){0});
    return copy;
}

void bynine_options_free(BynineOptions *options) {
    if (!options)
        return;
    g_ptr_array_unref(options->from);
    g_ptr_array_unref(options->to);
    g_ptr_array_unref(options->settings);
    for (size_t i = 0; i < G_N_ELEMENTS(declarations); i++)
        if (holds_text(&declarations[i]))
            g_free(G_STRUCT_MEMBER(char *, options, declarations[i].offset));
    g_free(options);
}

bool bynine_options_set(BynineOptions *options, const char *name, const char *value, BynineReport *report) {
    const Declaration *declaration = find(name);
    if (!declaration)
        return report_usage(report, "unknown-option", "there is no option --%s", name);
    BynineOptions changed = *options;
    if (assign(&changed, declaration, value)) {
        *options = changed;
        g_ptr_array_add(options->settings, g_strdup(name));
        g_ptr_array_add(options->settings, g_strdup(value));
        if (!bynine_options_get(options, "percentiles"))
            assign(options, find("percentiles"), options->show == SHOW_SPREAD ? "10,50,90" : "50");
        return true;
    }
    if (declaration->kind->expected)
        return report_usage(report, "bad-option", "--%s needs %s, not \"%.100s\"", name,
                            declaration->kind->expected, value);
    return report_usage(report, "bad-option", "--%s needs a whole number%s from %d to %d, not \"%.100s\"",
                        name, declaration->kind == &KIND_MINUTES ? " of minutes" : "", declaration->least,
                        declaration->most, value);
}

const char *bynine_options_get(const BynineOptions *options, const char *name) {
    for (guint end = options->settings->len; end; end -= 2)
        if (g_str_equal(options->settings->pdata[end - 2], name))
            return options->settings->pdata[end - 1];
    return NULL;
}

int bynine_options_percentile(const BynineOptions *options, size_t index) {
    return index < (size_t)options->percentiles.count ? options->percentiles.values[index] : 0;
}

void options_add_to_key(const BynineOptions *options, BynineCommand command, CacheKey *key) {
    for (const Declaration *each = declarations; each < declarations + G_N_ELEMENTS(declarations); each++) {
        const void *field = (const char *)options + each->offset;
        const char *text = holds_text(each) ? *(char *const *)field ?: "" : NULL;
        if (each->option.commands & command)
            cache_key_add(key, text ?: field, text ? strlen(text) + 1 : each->size);
    }
}

BynineOptions options_for_other_side(const BynineOptions *options) {
    BynineOptions other = *options;
    if (options->other_day != UNSET)
        other.day = options->other_day;
    if (options->other_seconds != UNSET)
        *(options->arrive_by_seconds != UNSET ? &other.arrive_by_seconds : &other.depart_seconds) =
            options->other_seconds;
    return other;
}
