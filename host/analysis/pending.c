// Stands in for functions that are being written.
#include "base/report.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

BynineTable *bynine_access(const BynineNetwork *network, const BynineOptions *options,
                           const ByninePoints *origins, const ByninePoints *destinations,
                           BynineReport *report) {
    report_fail(report, "pending", "bynine_access is not written yet");
    return 0;
}

BynineTable *bynine_reach(const BynineNetwork *network, const BynineOptions *options,
                          const ByninePoints *origins, const ByninePoints *destinations,
                          BynineReport *report) {
    report_fail(report, "pending", "bynine_reach is not written yet");
    return 0;
}

BynineTable *bynine_compare(const BynineNetwork *before, const BynineNetwork *after,
                            const BynineOptions *options, const ByninePoints *points,
                            const ByninePoints *destinations, BynineReport *report) {
    report_fail(report, "pending", "bynine_compare is not written yet");
    return 0;
}
