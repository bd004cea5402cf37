#include "cli/outputs.h"

#include "base/options.h"
#include "base/report.h"

#include <sys/stat.h>

// ---- The format

// Extensions that promise a format. Those that nothing writes are here to be refused.
static const struct {
    const char *extension;
    unsigned format_bit;
} extensions[] = {
    {".csv", WRITES(CSV)},
    {".npy", WRITES(NPY)},
    {".json", WRITES(JSON)},
    {".geojson", WRITES(GEOJSON)},
    {".png", WRITES(PNG)},
    {".tif", WRITES(TIFF)},
    {".tiff", WRITES(TIFF)},
    {".svg", WRITES(SVG)},
    {".jpg", 0},
    {".pdf", 0},
    {".gpkg", 0},
    {".shp", 0},
    {".parquet", 0},
    {".xlsx", 0},
    {".gz", 0},
    {".zip", 0},
};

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
    unsigned format_bit = WRITES(CSV);
    const char *extension = find_extension(arguments->summary, &format_bit);
    return format_bit == WRITES(CSV) ||
           report_usage(report, "bad-option", "--summary writes CSV, not a %s file", extension);
}

// By the output's extension; else text or CSV, whichever the command writes.
static bool choose_format(Arguments *arguments, BynineReport *report) {
    const Command *command = arguments->command;
    unsigned wanted = arguments->options->json ? WRITES(JSON) | WRITES(GEOJSON) : WRITES(TEXT) | WRITES(CSV);
    const char *extension = find_extension(arguments->output, &wanted);
    unsigned formats = command->formats & wanted;
    if (!formats && extension)
        return report_usage(report, "bad-option", "%s cannot write a %s file: see -o in bynine %s --help",
                            command->name, extension, command->name);
    if (!formats)
        return report_usage(report, "missing-option", "%s needs -o FILE, ending in .png, .tif or .geojson",
                            command->name);
    arguments->format = (BynineFormat)g_bit_nth_lsf(formats, -1);
    arguments->options->json = arguments->format == BYNINE_JSON;
    return true;
}

// ---- Files that would be lost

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

static bool check_files(const Arguments *arguments, BynineReport *report) {
    if (arguments->summary && is_standard_output(arguments->summary) && is_standard_output(arguments->output))
        return report_usage(report, "bad-option", "--summary - needs -o FILE for the table");
    return check_harmless(arguments, arguments->output, arguments->snap_report, report) &&
           check_harmless(arguments, arguments->snap_report, arguments->summary, report) &&
           check_harmless(arguments, arguments->summary, arguments->output, report);
}

bool outputs_settle(Arguments *arguments, BynineReport *report) {
    return choose_format(arguments, report) && check_summary_format(arguments, report) &&
           check_files(arguments, report);
}
