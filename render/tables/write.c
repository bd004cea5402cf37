// Sends a table to the writer of its format.
#include "table/write.h"
#include "base/report.h"

bool bynine_table_write(const BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                        BynineFormat format, FILE *stream, BynineReport *report) {
    (void)points, (void)options;
    Stopwatch watch = stopwatch_start();
    if (format == BYNINE_CSV)
        table_write_csv(table, stream);
    else if (format == BYNINE_JSON)
        table_write_json(table, stream);
    else if (format == BYNINE_TEXT)
        table_write_text(table, stream);
    else
        return report_usage(report, "bad-format", "a table is written as CSV, JSON or text");
    bool written = report_written(report, stream);
    stopwatch_lap(&watch, report, BYNINE_STAGE_WRITE);
    return written;
}
