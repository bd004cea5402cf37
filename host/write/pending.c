// Stands in for functions that are being written.
#include "base/report.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

BynineTable *bynine_times(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    report_fail(report, "pending", "bynine_times is not written yet");
    return 0;
}
