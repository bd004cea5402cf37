#include "cli/unused.h"

#include "base/option_table.h"
#include "base/report.h"

#define PICTURE_ONLY "size title credit palette breaks bbox clip transparent"

static const struct {
    unsigned commands, formats;
    const char *names, *reason;
} by_format[] = {
    {FOR_TALLIES | BYNINE_MERGE, ~(WRITES(PNG) | WRITES(TIFF)), PICTURE_ONLY,
     "is for a map: add -o FILE.png"},
    {BYNINE_ZONES, WRITES(CSV), PICTURE_ONLY, "is for a map: add -o FILE.png"},
    {BYNINE_ZONES, WRITES(GEOJSON), "size transparent", "is for a picture: write .png or .svg"},
    {BYNINE_ZONES, ~WRITES(PNG), "device", "is for drawing a .png"},
    {BYNINE_MAP | BYNINE_COMPARE, WRITES(TIFF) | WRITES(GEOJSON), "style palette title transparent",
     "is for a picture: write .png"},
};

// A map or zones is the file that was asked for all the same, and scripts write several with one set of
// options.
static bool object_to_given(const Arguments *arguments, const char *names, const char *reason,
                            BynineReport *report) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        if (!bynine_options_get(arguments->options, *name))
            continue;
        if (!arguments_ask_for(arguments, BYNINE_MAP | BYNINE_ZONES))
            return report_usage(report, "bad-option", "--%s %s", *name, reason);
        report_warn(report, "unused-option", "--%s %s", *name, reason);
    }
    return true;
}

// A shard has no format of its own: what shapes the output is said when merging.
static bool check_shard(const Arguments *arguments, BynineReport *report) {
    const char *name = arguments->summary ? "summary" : NULL;
    for (const Declaration *each = option_table; each->option.name; each++)
        if (each->option.commands & BYNINE_MERGE && bynine_options_get(arguments->options, each->option.name))
            name = each->option.name;
    return !name ||
           report_usage(report, "bad-option", "--%s is for the whole result: give it to bynine merge", name);
}

static bool check_format(const Arguments *arguments, BynineReport *report) {
    const BynineOptions *options = arguments->options;
    for (size_t i = 0; i < G_N_ELEMENTS(by_format); i++)
        if (arguments_ask_for(arguments, by_format[i].commands) &&
            by_format[i].formats & 1U << arguments->format &&
            !object_to_given(arguments, by_format[i].names, by_format[i].reason, report))
            return false;
    if (arguments->format == BYNINE_CSV && !options->from->len &&
        !object_to_given(arguments, "max-distance", "is for a map, or for the fares --from a place", report))
        return false;
    return !options->transparent ||
           object_to_given(arguments, "title credit", "is not drawn on a --transparent overlay: leave it out",
                           report);
}

// A table's map is drawn without GL.
static bool needs_no_device(const Arguments *arguments) {
    const BynineOptions *options = arguments->options;
    bool draws = arguments->format == BYNINE_PNG && options->from->len + options->to->len > 0;
    return (options->backend == BACKEND_CPU || options->backend == BACKEND_REFERENCE) && !draws &&
           !arguments_ask_for(arguments, BYNINE_SERVE);
}

static void warn_of_leftovers(const Arguments *arguments, BynineReport *report) {
    const BynineOptions *options = arguments->options;
    if (arguments_ask_for(arguments, BYNINE_MAP) && arguments->format == BYNINE_TIFF && options->breaks.count)
        report_warn(report, "unused-option", "--breaks is not used: a GeoTIFF holds the minutes themselves");
    if (arguments_ask_for(arguments, BYNINE_ZONES) && arguments->scenarios)
        report_warn(report, "unused-option", "--scenario changes trips, and no zone or fare");
    if (options->device != UNSET && needs_no_device(arguments))
        report_warn(report, "unused-option", "--device is not used with --backend %s",
                    backend_name(options->backend));
}

bool unused_check(const Arguments *arguments, BynineReport *report) {
    if (!(arguments->shard ? check_shard : check_format)(arguments, report))
        return false;
    warn_of_leftovers(arguments, report);
    return true;
}
