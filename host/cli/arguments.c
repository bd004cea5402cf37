#include "cli/arguments.h"

#include "base/options.h"
#include "base/report.h"

#include <sys/stat.h>

typedef struct {
    const char *name;
    BynineCommand command;
    unsigned formats; // a bit for each BynineFormat that it writes
    const char *output_help, *summary, *example;
} Command;

#define BIT(format) (1U << BYNINE_##format)
#define PER_POINT (BIT(CSV) | BIT(GEOJSON) | BIT(PNG))
#define PER_POINT_HELP "Write CSV here, or .geojson, or a map if it ends in .png"
#define TO_FILE "Write here instead of standard output"

static const Command commands[] = {
    {"info", BYNINE_INFO, BIT(TEXT) | BIT(JSON), TO_FILE,
     "Describe feeds: what they hold, when they run and what is wrong with them", "city.zip"},
    {"times", BYNINE_TIMES, BIT(CSV), TO_FILE, "Travel time from or to one place, for every stop",
     "city.zip --date 2026-07-08 --from 43.6452,-79.3806 --depart 08:00"},
    {"matrix", BYNINE_MATRIX, BIT(CSV) | BIT(NPY), "Write CSV here, or an array if it ends in .npy",
     "Travel times between all pairs of points",
     "city.zip --date 2026-07-08 --origins tracts.csv --depart 07:00 --window 60 -o matrix.csv"},
    {"route", BYNINE_ROUTE, BIT(TEXT) | BIT(JSON) | BIT(GEOJSON), "Write here: text, .json or .geojson",
     "The best journeys between two places",
     "city.zip --date 2026-07-08 --from Airport --to \"City Hall\" --arrive-by 09:00"},
    {"map", BYNINE_MAP, BIT(PNG) | BIT(TIFF) | BIT(GEOJSON), "The file to write: .png, .tif or .geojson",
     "Travel time from or to one place, as a picture, a raster or isochrones",
     "city.zip --date 2026-07-08 --to \"City Hall\" --arrive-by 09:00 -o by-nine.png"},
    {"access", BYNINE_ACCESS, PER_POINT, PER_POINT_HELP,
     "Jobs, people or other opportunities within reach of each origin",
     "city.zip --date 2026-07-08 --origins tracts.csv --opportunities jobs --cutoffs 30,45 --depart 08:00"},
    {"reach", BYNINE_REACH, PER_POINT, PER_POINT_HELP,
     "Time from each origin to a share of the city, or to some distance away",
     "city.zip --date 2026-07-08 --origins grid:250m --share 70 --depart 08:00 -o reach.png"},
    {"compare", BYNINE_COMPARE, PER_POINT | BIT(TIFF), "Write CSV here, or .geojson, or a map: .png or .tif",
     "What another network, day or time changes in travel times or in access",
     "city.zip --date 2026-07-08 --to \"City Hall\" --arrive-by 09:00 --scenario new-line.json -o "
     "change.png"},
    {"zones", BYNINE_ZONES, BIT(CSV) | BIT(PNG) | BIT(SVG) | BIT(GEOJSON),
     "The file to write: .png, .svg, .geojson, or .csv for the table",
     "Fare zones as a map, and fares against distance", "region.zip --from \"Union Station\" -o fares.png"},
    {"serve", BYNINE_SERVE, BIT(TEXT), NULL, "A live map in the browser, and a JSON API",
     "city.zip --date 2026-07-08"},
    {"merge", BYNINE_MERGE, PER_POINT | BIT(NPY), "Write CSV here, or .npy, .geojson or .png",
     "Join the shards of a run into what the whole run would write", "shards/*.shard -o matrix.csv"},
    {"verify", BYNINE_VERIFY, BIT(TEXT), TO_FILE,
     "Compare the gpu and cpu backends with the reference on these feeds", "city.zip"},
    {"devices", BYNINE_DEVICES, BIT(TEXT), TO_FILE,
     "List the GL devices, and mark the one that would be used", ""},
};

// Extensions that promise a format. Those that nothing writes are here to be refused.
static const struct {
    const char *extension;
    unsigned format_bit;
} extensions[] = {{".csv", BIT(CSV)}, {".npy", BIT(NPY)},  {".json", BIT(JSON)}, {".geojson", BIT(GEOJSON)},
                  {".png", BIT(PNG)}, {".tif", BIT(TIFF)}, {".tiff", BIT(TIFF)}, {".svg", BIT(SVG)},
                  {".jpg", 0},        {".pdf", 0},         {".gpkg", 0},         {".shp", 0},
                  {".parquet", 0},    {".xlsx", 0},        {".gz", 0},           {".zip", 0}};

typedef struct {
    Arguments *arguments;
    BynineReport *report;
    gboolean help;
} Parse;

static char *overview(void) {
    GString *text = g_string_new("bynine: exact public-transit travel times from GTFS feeds\n\n"
                                 "Usage: bynine COMMAND FEED... [OPTION...]\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-8s %s\n", commands[i].name, commands[i].summary);
    g_string_append(text,
                    "\nA FEED is a GTFS zip or folder. `bynine COMMAND --help` lists a command's options.\n");
    return g_string_free(text, FALSE);
}

// These lists add up when they repeat. Of any other option but a place, the last counts.
static const char *const growing_lists[] = {"opportunities", "cutoffs", "delays", NULL};

static gboolean set_option(const char *flag, const char *value, void *data, G_GNUC_UNUSED GError **error) {
    const Parse *parse = data;
    BynineOptions *options = parse->arguments->options;
    const char *name = flag + strlen("--"),
               *earlier = g_strv_contains(growing_lists, name) ? bynine_options_get(options, name) : NULL;
    g_autofree char *joined = earlier ? g_strjoin(",", earlier, value, NULL) : NULL;
    return bynine_options_set(options, name, joined ?: value ?: "true", parse->report);
}

// Values are taken as file names, that is as bytes: GLib would refuse other text in the C locale.
static void add_library_options(GOptionGroup *group, BynineCommand command, GStringChunk *texts) {
    const BynineOption *option;
    for (size_t i = 0; (option = bynine_option(i)); i++) {
        g_autofree char *help = option->fallback
                                    ? g_strdup_printf("%s (default: %s)", option->help, option->fallback)
                                    : g_strdup(option->help);
        GOptionEntry entries[] = {
            {option->name, 0, option->placeholder ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
             G_OPTION_ARG_CALLBACK, set_option, g_string_chunk_insert(texts, help), option->placeholder},
            G_OPTION_ENTRY_NULL};
        if (option->commands & command)
            g_option_group_add_entries(group, entries);
    }
}

static void add_own_options(GOptionGroup *group, const Command *command, Parse *parse) {
    enum {
        SHARDED = BYNINE_MATRIX | BYNINE_ACCESS | BYNINE_REACH,
        SUMMARISED = BYNINE_ACCESS | BYNINE_REACH | BYNINE_COMPARE,
        SNAPPED = SHARDED | BYNINE_TIMES | BYNINE_MAP | BYNINE_ROUTE,
        ALL = ~0,
    };
    Arguments *arguments = parse->arguments;
#define TEXT(name, field, help, placeholder)                                                                 \
    { name, 0, 0, G_OPTION_ARG_FILENAME, &arguments->field, help, placeholder }
    const struct {
        int commands;
        GOptionEntry entries[2];
    } options[] = {
        {SHARDED | BYNINE_COMPARE,
         {TEXT("origins", origins, "A CSV or GeoJSON file, stops, or grid:250m", "POINTS")}},
        {SHARDED | BYNINE_COMPARE,
         {TEXT("destinations", destinations, "The same (default: the origins)", "POINTS")}},
        {~BYNINE_SERVE,
         {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output, command->output_help, "FILE"}}},
        {SUMMARISED | BYNINE_MERGE,
         {TEXT("summary", summary, "Write the summary here as CSV, instead of printing it", "FILE")}},
        {~(BYNINE_DEVICES | BYNINE_MERGE),
         {{"scenario", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->scenarios,
           "Change the network as this JSON file says; may repeat", "FILE"}}},
        {BYNINE_COMPARE,
         {{"other-feed", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->other_feeds,
           "Compare with this feed instead; may repeat", "FEED"}}},
        {SHARDED,
         {TEXT("shard", shard, "Do only the I-th of N parts of the origins, for bynine merge", "I/N")}},
        {SNAPPED,
         {TEXT("snap-report", snap_report, "With --osm: write CSV of where each point meets the streets",
               "FILE")}},
        {ALL,
         {{"quiet", 'q', 0, G_OPTION_ARG_NONE, &arguments->quiet, "Print no messages but errors", NULL}}},
        {ALL,
         {{"timings", 0, 0, G_OPTION_ARG_NONE, &arguments->timings,
           "Print the seconds of each stage, as JSON", NULL}}},
        {ALL, {{"help", 'h', 0, G_OPTION_ARG_NONE, &parse->help, "Show this help", NULL}}},
        {ALL, {{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->feeds, NULL, NULL}}}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (options[i].commands & command->command)
            g_option_group_add_entries(group, options[i].entries);
}

// NULL unless the path ends in one of the extensions. Then gives it as it is spelled, and sets its bit.
static const char *find_extension(const char *path, unsigned *format_bit) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < G_N_ELEMENTS(extensions); i++) {
        if (g_ascii_strcasecmp(dot, extensions[i].extension) == 0) {
            *format_bit = extensions[i].format_bit;
            return dot;
        }
    }
    return NULL;
}

static bool check_summary_format(const Arguments *arguments, BynineReport *report) {
    unsigned format_bit = BIT(CSV);
    const char *extension = find_extension(arguments->summary, &format_bit);
    return format_bit == BIT(CSV) ||
           report_usage(report, "bad-option", "--summary writes CSV, not a %s file", extension);
}

// By the output's extension; else text or CSV, whichever the command writes.
static bool choose_format(Arguments *arguments, const Command *command, BynineReport *report) {
    unsigned wanted = arguments->options->json ? BIT(JSON) | BIT(GEOJSON) : BIT(TEXT) | BIT(CSV);
    const char *extension = find_extension(arguments->output, &wanted);
    unsigned formats = command->formats & wanted;
    if (!formats && extension)
        return report_usage(report, "bad-option", "%s cannot write a %s file: see bynine %s --help",
                            command->name, extension, command->name);
    if (!formats)
        return report_usage(report, "missing-option", "%s needs -o FILE, ending in .png, .tif or .geojson",
                            command->name);
    arguments->format = (BynineFormat)g_bit_nth_lsf(formats, -1);
    arguments->options->json = arguments->format == BYNINE_JSON;
    return true;
}

static bool is_same_file(const char *one, const char *other) {
    struct stat a, b;
    if (!one || !other)
        return false;
    if (stat(one, &a) == 0 && stat(other, &b) == 0)
        return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    g_autofree char *one_path = g_canonicalize_filename(one, NULL),
                    *other_path = g_canonicalize_filename(other, NULL);
    return g_str_equal(one_path, other_path);
}

// A feed that is a folder counts with its tables.
static bool is_part_of_feed(const char *output, const char *feed) {
    g_autofree char *name = g_path_get_basename(output), *table = g_build_filename(feed, name, NULL);
    return is_same_file(output, feed) ||
           (g_str_has_suffix(name, ".txt") && g_file_test(table, G_FILE_TEST_EXISTS) &&
            is_same_file(output, table));
}

static bool check_harmless(const Arguments *arguments, const char *output, const char *other_output,
                           BynineReport *report) {
    const char *others[] = {arguments->origins, arguments->destinations, arguments->options->osm_path,
                            arguments->options->clip_path, other_output};
    bool clashes = false;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        clashes |= is_same_file(output, others[i]);
    for (char **scenario = arguments->scenarios; scenario && *scenario; scenario++)
        clashes |= is_same_file(output, *scenario);
    for (char **feed = arguments->feeds; output && feed && *feed; feed++)
        clashes |= is_part_of_feed(output, *feed);
    for (char **feed = arguments->other_feeds; output && feed && *feed; feed++)
        clashes |= is_part_of_feed(output, *feed);
    return !clashes ||
           report_usage(report, "bad-option",
                        "writing %s would replace another file of this run: choose another name", output);
}

static bool check_complete(const Arguments *arguments, const char *name, BynineReport *report) {
    if (arguments->command == BYNINE_DEVICES && arguments->feeds)
        return report_usage(report, "bad-option", "devices takes no feed, and got \"%s\"",
                            arguments->feeds[0]);
    if (arguments->command != BYNINE_DEVICES && !arguments->feeds)
        return report_usage(report, "missing-option", "%s needs %s: see bynine %s --help", name,
                            arguments->command == BYNINE_MERGE ? "the shards' files" : "a GTFS zip or folder",
                            name);
    if (arguments->command & (BYNINE_MATRIX | BYNINE_ACCESS | BYNINE_REACH) && !arguments->origins)
        return report_usage(report, "missing-option",
                            "%s needs --origins: a CSV or GeoJSON file, stops, or grid:250m", name);
    return !arguments->snap_report || arguments->options->osm_path ||
           report_usage(report, "missing-option", "--snap-report needs --osm");
}

static bool parse_command(Arguments *arguments, const Command *command, char **words, BynineReport *report) {
    Parse parse = {arguments, report, FALSE};
    arguments->command = command->command;
    arguments->options = bynine_options_new();
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autofree char *usage = g_strconcat(command->name,
                                         command->command == BYNINE_DEVICES ? ""
                                         : command->command == BYNINE_MERGE ? " SHARD..."
                                                                            : " FEED...",
                                         " [OPTION...]", NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, &parse, NULL);
    add_own_options(group, command, &parse);
    add_library_options(group, command->command, texts);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);

    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error))
        return report_usage(report, "unknown-option", "%s: see bynine %s --help", error ? error->message : "",
                            command->name);
    if (!parse.help)
        return check_complete(arguments, command->name, report) &&
               choose_format(arguments, command, report) && check_summary_format(arguments, report) &&
               check_harmless(arguments, arguments->output, arguments->snap_report, report) &&
               check_harmless(arguments, arguments->snap_report, arguments->summary, report) &&
               check_harmless(arguments, arguments->summary, arguments->output, report);
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    arguments->help = g_strdup_printf("%s\n\nUsage: bynine %s\n\n%sExample: bynine %s %s\n", command->summary,
                                      usage, strstr(help, "  -"), command->name, command->example);
    return true;
}

bool arguments_parse(Arguments *arguments, char **words, BynineReport *report) {
    *arguments = (Arguments){0};
    const char *first = words[0] ? words[1] : NULL;
    if (!first)
        return report_usage(report, "unknown-command", "name a command: see bynine --help");
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, first))
        return (arguments->help = overview());
    if (g_str_equal(first, "--version"))
        return (arguments->help = g_strdup_printf("bynine %s\n", bynine_version()));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(first, commands[i].name))
            return parse_command(arguments, &commands[i], words + 1, report);
    return report_usage(report, "unknown-command", "there is no command \"%.100s\": see bynine --help",
                        first);
}

void arguments_clear(Arguments *arguments) {
    g_free(arguments->help);
    bynine_options_free(arguments->options);
    g_strfreev(arguments->feeds);
    g_free(arguments->origins);
    g_free(arguments->destinations);
    g_free(arguments->output);
    g_free(arguments->snap_report);
    g_free(arguments->summary);
    g_strfreev(arguments->scenarios);
    g_free(arguments->shard);
    g_strfreev(arguments->other_feeds);
}
