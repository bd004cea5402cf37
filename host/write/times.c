#include "table/table.h"

bool bynine_times_write(const BynineNetwork *network, const BynineOptions *options, FILE *stream,
                        BynineReport *report) {
    g_autoptr(BynineTable) table = bynine_times(network, options, report);
    return table && bynine_table_write(table, NULL, options, BYNINE_CSV, stream, report);
}
