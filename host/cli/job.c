#include "cli/job.h"

#include "base/report.h"
#include "cli/outputs.h"

#include <signal.h>

static BynineFile *volatile unfinished_output;

static void discard_and_die(int number) {
    bynine_file_discard(unfinished_output);
    (void)raise(number);
}

static void discard_output_on_signals(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) // nohup stays in force
            sigaction(fatal[i], &(struct sigaction){.sa_handler = discard_and_die, .sa_flags = SA_RESETHAND},
                      NULL);
    }
    (void)signal(SIGXFSZ, SIG_IGN); // the write fails instead, and says why
}

bool job_write(Job *job, const char *path, JobWriter *write, void *subject) {
    if (is_standard_output(path))
        return write(job, subject, stdout);
    BynineFile *file = unfinished_output = bynine_file_open(path, job->report);
    bool done =
        file && write(job, subject, bynine_file_stream(file)) && bynine_file_commit(file, job->report);
    bynine_file_discard(file);
    unfinished_output = NULL;
    bynine_file_free(file);
    return done;
}

static bool write_frame(Job *job, void *frame, FILE *stream) {
    (void)fwrite(g_bytes_get_data(frame, NULL), 1, g_bytes_get_size(frame),
                 stream); // the stream keeps its error
    return report_written(job->report, stream);
}

// A sweep to by-nine.png makes by-nine-0815.png and so on.
bool job_save_frame(void *user, const char *time, const void *bytes, size_t count) {
    Job *job = user;
    const char *output = job->arguments->output, *extension = strrchr(output, '.');
    g_autofree char *path =
        time ? g_strdup_printf("%.*s-%s%s", (int)(extension - output), output, time, extension)
             : g_strdup(output);
    g_autoptr(GBytes) frame = g_bytes_new_static(bytes, count);
    return job_write(job, path, write_frame, frame);
}

static bool load_network(const Job *job, char **feeds, BynineNetwork **network) {
    return !feeds || (*network = bynine_network_open((const char *const *)feeds, g_strv_length(feeds),
                                                     job->arguments->options, job->report));
}

// Each changes what the one before has left. In a comparison, they change the other side.
static bool load_scenarios(Job *job, char **paths) {
    BynineNetwork **side =
        arguments_ask_for(job->arguments, BYNINE_COMPARE) ? &job->other_network : &job->network;
    for (char **path = paths; path && *path; path++) {
        BynineNetwork *changed = bynine_scenario_read(*side ?: job->network, *path, job->report);
        bynine_network_free(*side);
        if (!(*side = changed))
            return false;
    }
    return true;
}

static bool load_points(const Job *job, const char *source, ByninePoints **points) {
    return !source ||
           (*points = bynine_points_read(source, job->network, job->arguments->options, job->report));
}

bool job_init(Job *job, const Arguments *arguments, BynineReport *report) {
    *job = (Job){.arguments = arguments, .report = report};
    discard_output_on_signals();
    return arguments_ask_for(arguments, BYNINE_MERGE) ||
           (load_network(job, arguments->feeds, &job->network) &&
            load_network(job, arguments->other_feeds, &job->other_network) &&
            load_scenarios(job, arguments->scenarios) &&
            load_points(job, arguments->origins, &job->origins) &&
            load_points(job, arguments->destinations, &job->destinations));
}

void job_clear(Job *job) {
    bynine_points_free(job->origins);
    bynine_points_free(job->destinations);
    bynine_network_free(job->other_network);
    bynine_network_free(job->network);
}
