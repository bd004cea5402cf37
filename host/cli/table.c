// Stands in for functions that are being written.
#include "base/report.h"
#include "cli/job.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool run_table(Job *job) {
    report_fail(job->report, "pending", "run_table is not written yet");
    return 0;
}
