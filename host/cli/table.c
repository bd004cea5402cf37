// The commands that answer with a row for each point: access, reach and compare.
#include "base/relay.h"
#include "base/report.h"
#include "cli/flags.h"
#include "cli/job.h"
#include "render/tables/backdrop.h"
#include "render/tables/choropleth.h"
#include "sums/compare.h"
#include "sums/summary.h"

static bool write_table(Job *job, void *table, FILE *stream) {
    return bynine_table_write(table, job->origins, job->arguments->options, job->arguments->format, stream,
                              job->report);
}

static bool write_summary(Job *job, void *summary, FILE *stream) {
    return bynine_table_write(summary, NULL, NULL, BYNINE_CSV, stream, job->report);
}

static bool save_summary(Job *job, const BynineTable *table) {
    const Arguments *arguments = job->arguments;
    const BynineTable *summary = bynine_table_summary(table);
    if (!summary)
        return true;
    if (arguments->summary)
        return job_write(job, arguments->summary, write_summary, (void *)summary);
    return arguments->quiet || bynine_table_write(summary, NULL, NULL, BYNINE_TEXT, stderr, job->report);
}

bool job_save_table(Job *job, BynineTable *table) {
    return job_write(job, job->arguments->output, write_table, table) && save_summary(job, table);
}

static BynineTable *ask(const Job *job) {
    const BynineOptions *options = job->arguments->options;
    const ByninePoints *destinations = job->destinations ?: job->origins;
    if (arguments_ask_for(job->arguments, BYNINE_COMPARE))
        return bynine_compare(job->network, job->other_network ?: job->network, options, job->origins,
                              destinations, job->report);
    return (arguments_ask_for(job->arguments, BYNINE_ACCESS) ? bynine_access : bynine_reach)(
        job->network, options, job->origins, destinations, job->report);
}

// Asking with the output open finds a path that cannot be written before the work, not after it.
static bool ask_and_write(Job *job, void *answer, FILE *stream) {
    const Arguments *arguments = job->arguments;
    bool is_map = arguments->format == BYNINE_PNG;
    if (is_map &&
        !choropleth_check(arguments->options, arguments_ask_for(arguments, BYNINE_COMPARE), job->report))
        return false;
    BynineTable *table = *(BynineTable **)answer = ask(job);
    if (!table)
        return false;
    if (is_map)
        bynine_table_add_routes(table, job->network, arguments->options);
    if (is_map && job->other_network)
        bynine_table_add_routes(table, job->other_network, arguments->options);
    return write_table(job, table, stream);
}

static bool answer_in_rows(Job *job) {
    g_autoptr(BynineTable) table = NULL;
    return job_write(job, job->arguments->output, ask_and_write, &table) && save_summary(job, table);
}

// The points, if there are any, are for the summary alone.
static bool answer_in_pixels(Job *job) {
    const Arguments *arguments = job->arguments;
    g_auto(Relay) relay;
    relay_init(&relay, job->origins ? 2 : 1, job->report);
    g_autoptr(BynineTable) table = NULL;
    if (job->origins && !(table = ask(job)))
        return false;
    relay.part = relay.part_count - 1;
    return bynine_compare_map(job->network, job->other_network ?: job->network, arguments->options,
                              arguments->format, job_save_frame, job, job->report) &&
           (!table || save_summary(job, table));
}

static bool is_picture(BynineFormat format) {
    return format == BYNINE_PNG || format == BYNINE_TIFF;
}

// The other end of a place's journeys becomes the job's origins, whichever way they go.
static bool compare_place_times(Job *job) {
    const Arguments *arguments = job->arguments;
    if (job->origins && job->destinations)
        return report_usage(
            job->report, "bad-option",
            "the place is one end of each journey: give --origins or --destinations, not both");
    if (!job->origins)
        job->origins = g_steal_pointer(&job->destinations);
    bool needs_points = !is_picture(arguments->format) || arguments->summary || arguments->options->weight ||
                        arguments->options->group_by;
    if (!job->origins && needs_points &&
        !(job->origins = bynine_points_read("stops", job->network, arguments->options, job->report)))
        return false;
    return is_picture(arguments->format) ? answer_in_pixels(job) : answer_in_rows(job);
}

bool run_table(Job *job) {
    const Arguments *arguments = job->arguments;
    const BynineOptions *options = arguments->options;
    BynineReport *report = job->report;
    if (!arguments_ask_for(arguments, BYNINE_COMPARE))
        return !arguments->summary || summary_is_wanted(job->origins, options)
                   ? answer_in_rows(job)
                   : report_usage(report, "missing-option",
                                  "--summary needs --weight or --group-by, with a column of the origins");
    if (!compare_check(job->network, job->other_network ?: job->network, options, report))
        return false;
    if (compare_has_place(options))
        return compare_place_times(job);
    if (!job->origins)
        return report_usage(report, "missing-option", "comparing access needs --origins: " POINTS_FORMS);
    return arguments->format != BYNINE_TIFF
               ? answer_in_rows(job)
               : report_usage(report, "bad-option",
                              "access is compared at points: write .csv, .geojson or .png, not .tif");
}
