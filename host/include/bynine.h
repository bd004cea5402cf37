// bynine: exact public-transit travel times, for one place, a matrix or every pixel of a map.
//
// Open a network once, describe a question in options, and ask. The library never prints or exits: every
// call that can fail takes a BynineReport, returns false or NULL, and leaves the reason there.
//
// Ownership: a returned pointer that is not const is yours until its `_free`, which accepts NULL. A const one
// lasts as long as the object that it came from. Streams stay yours, and no argument is kept.
//
// Threads: queries only read networks, options, points and tables, so concurrent calls may share them while
// nothing changes them (`_set`, `_add_`). Each call needs a report of its own, which keeps its first error.
//
// ABI: structs keep their layout within a major.minor version, which names the shared library.
#ifndef BYNINE_H
#define BYNINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BYNINE_API __attribute__((visibility("default")))

BYNINE_API const char *bynine_version(void);

// ---- Reports ---------------------------------------------------------------------------------------------

typedef enum {
    BYNINE_OK,
    BYNINE_FAILED, // the input, the machine or a check let the call down
    BYNINE_USAGE,  // the options make no question
    BYNINE_CANCELLED,
} BynineStatus;

typedef enum { BYNINE_NOTE, BYNINE_WARNING } BynineLevel;

typedef enum {
    BYNINE_STAGE_LOAD,   // reading feeds and points
    BYNINE_STAGE_WALK,   // walks between stops, and to the destinations
    BYNINE_STAGE_PLAN,   // the span's timetable and its plan
    BYNINE_STAGE_UPLOAD, // opening the device, compiling shaders, sending the plan
    BYNINE_STAGE_ROUTE,
    BYNINE_STAGE_WRITE, // drawing and writing, or the time spent in your row callback
    BYNINE_STAGE_COUNT,
} BynineStage;

BYNINE_API const char *bynine_stage_name(BynineStage stage);

// What the calls that used a report have cost so far.
typedef struct {
    double seconds[BYNINE_STAGE_COUNT];
    double cpu_seconds[BYNINE_STAGE_COUNT]; // of the whole process
    uint64_t plans;                         // built, each for one region
    uint64_t plan_bytes;
    uint64_t uploaded_plan_bytes;
    uint64_t uploaded_origin_bytes;
    uint64_t downloaded_bytes;
    uint64_t swept_bytes;         // the least that the sweep must move through memory
    uint64_t scanned_connections; // by the reference
} BynineCosts;

// Start from zeros. Callbacks may be NULL, and run on the calling thread.
typedef struct {
    // `name` identifies the kind of message, such as "duplicate-stop"; `text` is one printable line.
    void (*on_message)(void *user, BynineLevel level, const char *name, const char *text);
    // `share` grows from 0 to 1. Return false to cancel.
    bool (*on_progress)(void *user, double share);
    void *user;

    BynineStatus status;
    const char *error_name; // such as "unknown-place"
    char error[2048];       // one printable line
    BynineCosts costs;
} BynineReport;

// ---- Options ---------------------------------------------------------------------------------------------

typedef enum {
    BYNINE_INFO = 1 << 0,
    BYNINE_DEVICES = 1 << 1,
    BYNINE_TIMES = 1 << 2,
    BYNINE_MATRIX = 1 << 3,
    BYNINE_MAP = 1 << 4,
    BYNINE_VERIFY = 1 << 5,
    BYNINE_ROUTE = 1 << 6,
    BYNINE_ZONES = 1 << 7,
    BYNINE_ACCESS = 1 << 8,
    BYNINE_REACH = 1 << 9,
    BYNINE_COMPARE = 1 << 10,
    BYNINE_SERVE = 1 << 11,
    BYNINE_MERGE = 1 << 12,
} BynineCommand;

typedef struct {
    const char *name;        // "max-walk"
    const char *placeholder; // "LENGTH"; NULL for a switch, which takes "true" or "false"
    const char *fallback;    // the default, as it would be typed; NULL if `help` explains it
    const char *help;
    unsigned commands; // the BynineCommand bits that it bears on
    bool is_local;     // it names a file or bears on the machine, so a server must not take it from a request
} BynineOption;

// The declared options, for index 0, 1, ... until NULL.
BYNINE_API const BynineOption *bynine_option(size_t index);

typedef struct BynineOptions BynineOptions;

BYNINE_API BynineOptions *bynine_options_new(void);
BYNINE_API BynineOptions *bynine_options_copy(const BynineOptions *options);
BYNINE_API void bynine_options_free(BynineOptions *options);
// Sets an option by its command-line name and spelling: ("max-walk", "400m"). "from" and "to" add up; for
// the others the last value counts. A "preset" never overrides what is set by name, before or after.
BYNINE_API bool bynine_options_set(BynineOptions *options, const char *name, const char *value,
                                   BynineReport *report);
// The text that the option was last set to; NULL if it never was.
BYNINE_API const char *bynine_options_get(const BynineOptions *options, const char *name);
// The percentiles that questions will answer with, set or not: for index 0, 1, ... until 0.
BYNINE_API int bynine_options_percentile(const BynineOptions *options, size_t index);

// ---- Networks --------------------------------------------------------------------------------------------

typedef struct BynineNetwork BynineNetwork;

// Loads GTFS feeds, each a zip or a folder. Reads the options "threads" and "no-cache".
BYNINE_API BynineNetwork *bynine_network_open(const char *const *paths, size_t count,
                                              const BynineOptions *options, BynineReport *report);
BYNINE_API void bynine_network_free(BynineNetwork *network);

// From now on the network keeps its last plan, on the device if it ran there, for the next question that
// differs only in its sources: the origins, or the place. Call this before threads share the network.
BYNINE_API void bynine_network_keep_plans(BynineNetwork *network);

// The network as a scenario changes it, from a JSON file or from its text. Free the two in any order.
BYNINE_API BynineNetwork *bynine_scenario_read(const BynineNetwork *network, const char *path,
                                               BynineReport *report);
BYNINE_API BynineNetwork *bynine_scenario_parse(const BynineNetwork *network, const char *json,
                                                BynineReport *report);

// Describes the feeds as text or JSON: what they hold, when they run, and what is wrong with them.
BYNINE_API bool bynine_info_write(const BynineNetwork *network, const BynineOptions *options, FILE *stream,
                                  BynineReport *report);

// Lists the GL devices, and marks the one that these options would use.
BYNINE_API bool bynine_devices_write(const BynineOptions *options, FILE *stream, BynineReport *report);

// ---- Points ----------------------------------------------------------------------------------------------

typedef struct BynineCoordinate {
    double lat, lon; // WGS 84 degrees
} BynineCoordinate;

typedef struct ByninePoints ByninePoints;

// Copies the arrays. Ids are UTF-8 and distinct.
BYNINE_API ByninePoints *bynine_points_new(const char *const *ids, const BynineCoordinate *coordinates,
                                           size_t count, BynineReport *report);
// `source` is a CSV or GeoJSON file, "stops", or a grid such as "grid:250m".
BYNINE_API ByninePoints *bynine_points_read(const char *source, const BynineNetwork *network,
                                            const BynineOptions *options, BynineReport *report);
// Fails if most points are near the stops only with latitude and longitude swapped. Reading a file checks it.
BYNINE_API bool bynine_points_check(const ByninePoints *points, const BynineNetwork *network,
                                    BynineReport *report);
BYNINE_API void bynine_points_free(ByninePoints *points);
BYNINE_API size_t bynine_points_count(const ByninePoints *points);
BYNINE_API const char *bynine_points_id(const ByninePoints *points, size_t index);
BYNINE_API BynineCoordinate bynine_points_coordinate(const ByninePoints *points, size_t index);
// These copy one value for each point: a column for options such as "opportunities" and "group-by" to name,
// or GeoJSON geometries for maps and GeoJSON output. NAN and NULL are blank.
BYNINE_API bool bynine_points_add_numbers(ByninePoints *points, const char *name, const double *numbers,
                                          BynineReport *report);
BYNINE_API bool bynine_points_add_texts(ByninePoints *points, const char *name, const char *const *texts,
                                        BynineReport *report);
BYNINE_API bool bynine_points_set_shapes(ByninePoints *points, const char *const *geometries,
                                         BynineReport *report);

// ---- Tables ----------------------------------------------------------------------------------------------

typedef enum {
    BYNINE_TEXT,
    BYNINE_CSV,
    BYNINE_NPY,
    BYNINE_JSON,
    BYNINE_GEOJSON,
    BYNINE_PNG,
    BYNINE_TIFF,
    BYNINE_SVG
} BynineFormat;

typedef enum {
    BYNINE_TEXTS,
    BYNINE_INTEGERS,
    BYNINE_NUMBERS,
    BYNINE_INSTANTS, // seconds since 1970 in UTC
} BynineColumnType;

// Lasts as long as its table.
typedef struct {
    const char *name;
    BynineColumnType type;
    const double *numbers; // by row, NAN where empty; NULL for texts
    const uint32_t *codes; // by row: an index into `texts`
    const char *const *texts;
    size_t text_count;
} BynineColumn;

typedef struct BynineTable BynineTable;

BYNINE_API void bynine_table_free(BynineTable *table);
BYNINE_API size_t bynine_table_row_count(const BynineTable *table);
// For index 0, 1, ... until NULL.
BYNINE_API const BynineColumn *bynine_table_column(const BynineTable *table, size_t index);
// The time zone of its instants, such as "America/Toronto"; NULL if it has none.
BYNINE_API const char *bynine_table_zone(const BynineTable *table);
// Part of the table; NULL if it has none.
BYNINE_API const BynineTable *bynine_table_summary(const BynineTable *table);

// Gives a table's maps the rail lines that run on the "date", and some names of stops. Call it for each side
// of a comparison.
BYNINE_API void bynine_table_add_routes(BynineTable *table, const BynineNetwork *network,
                                        const BynineOptions *options);

// As CSV, JSON or aligned TEXT. A table of results for points may also be written as GEOJSON or drawn as PNG,
// given those points; otherwise they and the options may be NULL.
BYNINE_API bool bynine_table_write(const BynineTable *table, const ByninePoints *points,
                                   const BynineOptions *options, BynineFormat format, FILE *stream,
                                   BynineReport *report);

// ---- Questions -------------------------------------------------------------------------------------------

#define BYNINE_UNREACHED UINT16_MAX

// One origin's travel times. Destinations that are not listed are unreached.
typedef struct {
    size_t origin;
    size_t count;
    size_t percentile_count;
    const uint32_t *destinations; // `count` indexes, ascending
    const uint16_t *minutes;      // [percentile * count + i]: whole minutes, or BYNINE_UNREACHED
} BynineRow;

// Gets each origin's row in order, on the calling thread; the row dies on return. Return false to cancel.
typedef bool BynineRowFunction(void *user, const BynineRow *row);

BYNINE_API bool bynine_matrix(const BynineNetwork *network, const BynineOptions *options,
                              const ByninePoints *origins, const ByninePoints *destinations,
                              BynineRowFunction *on_row, void *user, BynineReport *report);

// As CSV or NPY.
BYNINE_API bool bynine_matrix_write(const BynineNetwork *network, const BynineOptions *options,
                                    const ByninePoints *origins, const ByninePoints *destinations,
                                    BynineFormat format, FILE *stream, BynineReport *report);

// The same with the columns of the option "breakdown", as a table of the pairs that are reached.
BYNINE_API BynineTable *bynine_breakdown(const BynineNetwork *network, const BynineOptions *options,
                                         const ByninePoints *origins, const ByninePoints *destinations,
                                         BynineReport *report);

// The travel time between the place ("from" or "to") and every stop, as a table or written as CSV.
BYNINE_API BynineTable *bynine_times(const BynineNetwork *network, const BynineOptions *options,
                                     BynineReport *report);
BYNINE_API bool bynine_times_write(const BynineNetwork *network, const BynineOptions *options, FILE *stream,
                                   BynineReport *report);

// The destinations' opportunities within reach of each origin.
BYNINE_API BynineTable *bynine_access(const BynineNetwork *network, const BynineOptions *options,
                                      const ByninePoints *origins, const ByninePoints *destinations,
                                      BynineReport *report);

// The time from each origin to a "share" of the destinations, or to one that is a "distance" away.
BYNINE_API BynineTable *bynine_reach(const BynineNetwork *network, const BynineOptions *options,
                                     const ByninePoints *origins, const ByninePoints *destinations,
                                     BynineReport *report);

// Asks `before`, and then `after` at the "other-date" and "other-time"; the two may be one network. With a
// place, compares the travel times between it and the points; otherwise their access to the destinations.
BYNINE_API BynineTable *bynine_compare(const BynineNetwork *before, const BynineNetwork *after,
                                       const BynineOptions *options, const ByninePoints *points,
                                       const ByninePoints *destinations, BynineReport *report);

// Writes the best journeys between "from" and "to", as TEXT, JSON or GEOJSON.
BYNINE_API bool bynine_route_write(const BynineNetwork *network, const BynineOptions *options,
                                   BynineFormat format, FILE *stream, BynineReport *report);

// Gets a finished file. `time` is "0815" for a frame of the option "sweep", and NULL without that option.
// Return false to cancel.
typedef bool BynineFrameFunction(void *user, const char *time, const void *bytes, size_t count);

// The travel time between the place ("from" or "to") and every pixel, as PNG, TIFF or GEOJSON.
BYNINE_API bool bynine_map(const BynineNetwork *network, const BynineOptions *options, BynineFormat format,
                           BynineFrameFunction *on_frame, void *user, BynineReport *report);

// The change in that travel time between the two sides of bynine_compare, as PNG or TIFF.
BYNINE_API bool bynine_compare_map(const BynineNetwork *before, const BynineNetwork *after,
                                   const BynineOptions *options, BynineFormat format,
                                   BynineFrameFunction *on_frame, void *user, BynineReport *report);

// Writes the fare zones as PNG, SVG or GEOJSON, or as CSV of fare against distance.
BYNINE_API bool bynine_zones_write(const BynineNetwork *network, const BynineOptions *options,
                                   BynineFormat format, FILE *stream, BynineReport *report);

// Writes CSV of where the option "osm" links each stop, each of the points, which may be NULL, and the places
// "from" and "to" to the streets.
BYNINE_API bool bynine_snaps_write(const BynineNetwork *network, const BynineOptions *options,
                                   const ByninePoints *origins, const ByninePoints *destinations,
                                   FILE *stream, BynineReport *report);

// Compares the fast backends with the reference, writes a summary, and fails on any difference.
BYNINE_API bool bynine_verify(const BynineNetwork *network, const BynineOptions *options, FILE *stream,
                              BynineReport *report);

// ---- Files that appear whole or not at all ---------------------------------------------------------------

typedef struct BynineFile BynineFile;

// Starts a file that replaces `path` when it is committed. Devices and pipes are written directly.
BYNINE_API BynineFile *bynine_file_open(const char *path, BynineReport *report);
BYNINE_API FILE *bynine_file_stream(const BynineFile *file);
BYNINE_API bool bynine_file_commit(BynineFile *file, BynineReport *report);
// Removes what has been written, unless it is committed. Safe in a signal handler.
BYNINE_API void bynine_file_discard(const BynineFile *file);
// Discards and frees.
BYNINE_API void bynine_file_free(BynineFile *file);

#ifdef __cplusplus
}
#endif

#endif
