// A feed while it is being read. Each table has a loader of its own, and may use the tables before it.
#pragma once

#include "base/ids.h"
#include "gtfs/draft.h"
#include "load/source.h"

// What a stop_id stands for.
typedef struct {
    uint32_t stop, station; // each may be NONE
    FeedStop row;           // of a station, which becomes a stop once a trip calls there
    bool has_row, may_become_stop;
} StopName;

// What a trip_id stands for, beside its FeedTrip.
typedef struct {
    uint32_t line;
    uint32_t kept_as; // its index among the trips that are kept, or NONE
    bool has_calls, is_flex, is_in_frequencies;
} TripName;

typedef struct {
    Source *source;
    unsigned threads;
    BynineReport *report;
    uint64_t resident_bytes_at_start;

    // The row being read.
    const char *file;
    uint32_t line;

    Draft draft;
    Ids stop_ids, route_ids, service_ids, trip_ids, block_ids;
    GArray *stop_names, *trip_names; // by the number of the id
    GHashTable *shared_texts;
    Ids files_read;
} Loader;

// Reads every table of the subject. The feed has no name or zone yet.
Feed *feed_load(Source *source, Subject subject, unsigned threads, BynineReport *report);

// Counts a problem in the row being read. Returns true, for a row function to go on with.
bool loader_note(Loader *loader, ProblemKind kind, const char *example);

Text loader_text(Loader *loader, const char *text);
// For text that many rows repeat.
Text loader_shared_text(Loader *loader, const char *text);
// For the id of a fare zone. One that is not UTF-8 is spelled with escapes, which keeps it distinct.
Text loader_zone_text(Loader *loader, const char *id);

// An optional number from 0 to `most`, where blank means 0.
uint32_t loader_choice(Loader *loader, const char *text, uint32_t most);

// Lists a column that is not used, or with "" a file.
void loader_list_unused(Loader *loader, const char *file, const char *column);

bool load_agency(Loader *loader);
bool load_stops(Loader *loader);
bool load_routes(Loader *loader);
bool load_calendar(Loader *loader);
bool load_trips(Loader *loader);
bool load_stop_times(Loader *loader);
bool load_frequencies(Loader *loader);
// Removes the trips that cannot run, and counts the rest for their services.
void settle_trips(Loader *loader);
bool load_transfers(Loader *loader);
bool load_fares(Loader *loader);

// The stop that a call at this id stands for, or NONE.
uint32_t loader_called_stop(Loader *loader, uint32_t stop_id_number);
