// Stands in for functions that are being written.
#include "base/report.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool bynine_table_write(const BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                        BynineFormat format, FILE *stream, BynineReport *report) {
    report_fail(report, "pending", "bynine_table_write is not written yet");
    return 0;
}
