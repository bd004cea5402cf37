// Stands in for functions that are being written.
#include "base/report.h"
#include "cli/job.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool run_shard(Job *job) {
    report_fail(job->report, "pending", "run_shard is not written yet");
    return 0;
}

bool run_merge(Job *job) {
    report_fail(job->report, "pending", "run_merge is not written yet");
    return 0;
}
