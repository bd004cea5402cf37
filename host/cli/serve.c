#include "base/report.h"
#include "cli/job.h"
#include "server/server.h"

#include <glib-unix.h>

static gboolean note_signal(void *signalled) {
    *(bool *)signalled = true;
    return G_SOURCE_CONTINUE;
}

// Once it returns, signals have their usual effect: a second one ends the process at once.
static bool announce_and_wait(const Server *server, BynineReport *report) {
    bool signalled = false;
    const guint sources[] = {g_unix_signal_add(SIGINT, note_signal, &signalled),
                             g_unix_signal_add(SIGTERM, note_signal, &signalled)};
    printf("%s\n", server_url(server));
    bool announced = report_written(report, stdout);
    if (announced)
        report_note(report, "serving", "Open that address in a browser. Ctrl-C stops the server.");
    while (announced && !signalled)
        g_main_context_iteration(NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        g_source_remove(sources[i]);
    return announced;
}

bool run_serve(Job *job) {
    bynine_network_keep_plans(job->network);
    g_autoptr(Server) server = server_start(job->network, job->arguments->options, job->report);
    return server && announce_and_wait(server, job->report);
}
