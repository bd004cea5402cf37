// Stands in for functions that are being written.
#include "base/report.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool bynine_compare_map(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                        BynineFormat format, BynineFrameFunction *on_frame, void *user,
                        BynineReport *report) {
    report_fail(report, "pending", "bynine_compare_map is not written yet");
    return 0;
}
