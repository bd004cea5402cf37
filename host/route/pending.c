// Stands in for functions that are being written.
#include "base/report.h"
#include "route/errands.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

int32_t *errand_felt_seconds(Errand *errand, WalkLimit last_limit, BynineReport *report) {
    report_fail(report, "pending", "errand_felt_seconds is not written yet");
    return 0;
}

Outcome *errand_outcomes(Errand *errand, WalkLimit last_limit, BynineReport *report) {
    report_fail(report, "pending", "errand_outcomes is not written yet");
    return 0;
}
