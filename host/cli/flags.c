#include "cli/flags.h"

#include "base/option_kinds.h"
#include "cli/arguments.h"

READER(read_paths) {
    char ***paths = field;
    guint count = *paths ? g_strv_length(*paths) : 0;
    *paths = g_renew(char *, *paths, count + 2);
    (*paths)[count] = g_strdup(text);
    (*paths)[count + 1] = NULL;
    return *text;
}

static const Kind KIND_PATHS = {read_paths, "a file"};

#define FIELD(type, name) FIELD_OF(Arguments, type, name)

// clang-format off
const Declaration own_flags[] = {
    {{"origins", "POINTS", NULL, "Where journeys start: " POINTS_FORMS, FOR_ORIGINS | BYNINE_COMPARE},
     ON_QUESTION, FIELD(PATH, origins),
     BUT({BYNINE_COMPARE, "The points to compare at: " POINTS_FORMS " (default with a place: stops)"})},
    {{"destinations", "POINTS", NULL, "Where journeys end, in the same forms (default: the origins)", FOR_ORIGINS | BYNINE_COMPARE},
     ON_QUESTION, FIELD(PATH, destinations)},
    {{"scenario", "FILE", NULL, "Change the network as this JSON file says; may repeat", FOR_FEEDS},
     ON_QUESTION, FIELD(PATHS, scenarios),
     BUT({BYNINE_COMPARE, "Compare with the network as this JSON file changes it; may repeat"})},
    {{"other-feed", "FEED", NULL, "Compare with this feed; may repeat", BYNINE_COMPARE},
     ON_QUESTION, FIELD(PATHS, other_feeds)},
    {{"summary", "FILE", NULL, "Write the summary here as CSV, instead of printing it", FOR_TALLIES | BYNINE_MERGE},
     ON_COUNTING, FIELD(PATH, summary)},
    {{"snap-report", "FILE", NULL, "With --osm: write CSV of where each point meets the streets", FOR_ORIGINS | BYNINE_TIMES | BYNINE_MAP | BYNINE_ROUTE},
     ON_WALKING, FIELD(PATH, snap_report)},
    {{"shard", "I/N", NULL, "Do only the I-th of N parts of the origins, for `bynine merge`", FOR_ORIGINS},
     ON_RUNNING, FIELD(TEXT, shard)},
    {{"output", "FILE", NULL, "Write here instead of standard output", FOR_ALL & ~BYNINE_SERVE},
     ON_RUNNING, FIELD(PATH, output), .letter = 'o',
     BUT({BYNINE_MATRIX, "Write .csv, or an array as .npy (default: CSV on standard output)"},
         {BYNINE_ROUTE, "Write text, .json or .geojson (default: text on standard output)"},
         {BYNINE_MAP, "The file to write: a .png picture, a .tif raster or .geojson isochrones"},
         {BYNINE_ACCESS | BYNINE_REACH, "Write .csv, .geojson or a .png map (default: CSV on standard output)"},
         {BYNINE_COMPARE, "Write .csv, .geojson, a .png map or a .tif raster (default: CSV on standard output)"},
         {BYNINE_ZONES, "Write .csv, .geojson, or a .png or .svg map (default: CSV on standard output)"},
         {BYNINE_MERGE, "Write .csv, .npy, .geojson or .png, as the whole run would (default: CSV on standard output)"})},
    {{"quiet", NULL, NULL, "Print no messages but errors", FOR_ALL},
     ON_RUNNING, FIELD(SWITCH, quiet), .letter = 'q'},
    {{"timings", NULL, NULL, "Print the seconds of each stage, as JSON", FOR_ALL & ~BYNINE_SERVE},
     ON_RUNNING, FIELD(SWITCH, timings)},
    {{"help", NULL, NULL, "Show this help", FOR_ALL},
     ON_RUNNING, FIELD(SWITCH, help), .letter = 'h'},
    {{0}},
};
// clang-format on

const Declaration *flag_find(const char *name) {
    return declaration_find(own_flags, name) ?: declaration_find(option_table, name);
}

GPtrArray *flags_of(unsigned command_bits) {
    const Declaration *tables[] = {option_table, own_flags};
    GPtrArray *flags = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Declaration *each = tables[i]; each->option.name; each++)
            if (each->option.commands & command_bits)
                g_ptr_array_add(flags, (void *)each);
    return flags;
}
