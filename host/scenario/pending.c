// Stands in for functions that are being written.
#include "base/report.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

BynineNetwork *bynine_scenario_read(const BynineNetwork *network, const char *path, BynineReport *report) {
    report_fail(report, "pending", "bynine_scenario_read is not written yet");
    return 0;
}

BynineNetwork *bynine_scenario_parse(const BynineNetwork *network, const char *json, BynineReport *report) {
    report_fail(report, "pending", "bynine_scenario_parse is not written yet");
    return 0;
}
