#include "base/report.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/job.h"
#include "cli/outputs.h"
#include "cli/slips.h"
#include "cli/unused.h"

enum { EXIT_USAGE = 2 };

static bool write_answer(Job *job, G_GNUC_UNUSED void *subject, FILE *stream) {
    const BynineOptions *options = job->arguments->options;
    BynineFormat format = job->arguments->format;
    switch (job->arguments->command->command) {
    case BYNINE_DEVICES:
        return bynine_devices_write(options, stream, job->report);
    case BYNINE_INFO:
        return bynine_info_write(job->network, options, stream, job->report);
    case BYNINE_TIMES:
        return bynine_times_write(job->network, options, stream, job->report);
    case BYNINE_MATRIX:
        return bynine_matrix_write(job->network, options, job->origins, job->destinations ?: job->origins,
                                   format, stream, job->report);
    case BYNINE_ROUTE:
        return bynine_route_write(job->network, options, format, stream, job->report);
    case BYNINE_ZONES:
        return bynine_zones_write(job->network, options, format, stream, job->report);
    default:
        return bynine_verify(job->network, options, stream, job->report);
    }
}

static bool write_snaps(Job *job, G_GNUC_UNUSED void *subject, FILE *stream) {
    return bynine_snaps_write(job->network, job->arguments->options, job->origins, job->destinations, stream,
                              job->report);
}

static bool answer(Job *job) {
    const Arguments *arguments = job->arguments;
    if (arguments->shard)
        return run_shard(job);
    switch (arguments->command->command) {
    case BYNINE_MAP:
        return bynine_map(job->network, arguments->options, arguments->format, job_save_frame, job,
                          job->report);
    case BYNINE_ACCESS:
    case BYNINE_REACH:
    case BYNINE_COMPARE:
        return run_table(job);
    case BYNINE_MERGE:
        return run_merge(job);
    case BYNINE_SERVE:
        return run_serve(job);
    default:
        return job_write(job, arguments->output, write_answer, NULL);
    }
}

static bool run(Arguments *arguments, BynineReport *report) {
    if (arguments->version)
        printf("bynine %s\n", bynine_version());
    else if (arguments->help)
        help_write(arguments->command, stdout);
    if (arguments->version || arguments->help)
        return report_written(report, stdout);
    if (!outputs_settle(arguments, report) || !unused_check(arguments, report) ||
        !slip_check_operands(arguments->feeds, report))
        return false;
    g_auto(Job) job;
    // The report on the inputs comes first: it fails sooner, and helps to explain a run that fails.
    return job_init(&job, arguments, report) &&
           (!arguments->snap_report || job_write(&job, arguments->snap_report, write_snaps, NULL)) &&
           answer(&job);
}

int main(G_GNUC_UNUSED int count, char **words) {
    Console console = {.started_us = g_get_monotonic_time()};
    BynineReport report = {0};
    g_auto(Arguments) arguments;
    bool parsed = arguments_parse(&arguments, words, &report);
    if (!arguments.quiet)
        console_listen(&console, &report);
    if (!parsed || !run(&arguments, &report)) {
        console_error(&console, &report);
        return report.status == BYNINE_USAGE ? EXIT_USAGE : EXIT_FAILURE;
    }
    if (arguments.timings)
        console_timings(&console, &report);
    return EXIT_SUCCESS;
}
