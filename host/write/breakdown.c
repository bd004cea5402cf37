#include "write/breakdown.h"

#include "base/literal.h"
#include "base/report.h"
#include "base/text.h"
#include "io/points.h"
#include "solve/breakdown.h"
#include "solve/matrix.h"
#include "travel/travel_columns.h"
#include "write/matrix.h"

typedef struct {
    const GArray *columns;
    int percentile_count;
    const ByninePoints *origins;
    GPtrArray *destination_ids; // as CSV
    FILE *stream;
    BynineReport *report;
} Writer;

static void append_cell(GString *text, int32_t value) {
    g_string_append_c(text, ',');
    if (value != UNSET)
        literal_append_number(text, value);
}

static bool write_row(void *user, uint32_t origin, const Outcome *travels) {
    const Writer *writer = user;
    g_autoptr(GString) text = g_string_new(NULL), from = g_string_new(NULL);
    if (origin == 0)
        matrix_append_header(text, writer->columns);
    text_append_csv(from, writer->origins->ids[origin]);
    g_string_append_c(from, ',');
    for (guint i = 0; i < writer->destination_ids->len; i++, travels += writer->percentile_count) {
        if (!travel_columns_are_reached(travels, writer->percentile_count))
            continue;
        g_string_append(g_string_append(text, from->str), writer->destination_ids->pdata[i]);
        for (guint k = 0; k < writer->columns->len; k++)
            append_cell(text, travel_column_value(&g_array_index(writer->columns, TravelColumn, k), travels));
        g_string_append_c(text, '\n');
    }
    return fwrite(text->str, 1, text->len, writer->stream) == text->len ||
           report_written(writer->report, writer->stream);
}

bool breakdown_matrix_write(const BynineNetwork *network, const BynineOptions *options,
                            const ByninePoints *origins, const ByninePoints *destinations,
                            BynineFormat format, FILE *stream, BynineReport *report) {
    if (format != BYNINE_CSV)
        return report_usage(report, "bad-option", "--breakdown adds columns, so it writes CSV and not .npy");
    g_autoptr(GArray) columns = travel_columns_of_matrix(options, report);
    g_autoptr(Router) router =
        columns ? matrix_router(network, options, origins, destinations, report) : NULL;
    if (!router)
        return false;
    g_autoptr(GPtrArray) destination_ids = g_ptr_array_new_full(destinations->count, g_free);
    for (uint32_t i = 0; i < destinations->count; i++) {
        GString *id = g_string_new(NULL);
        text_append_csv(id, destinations->ids[i]);
        g_ptr_array_add(destination_ids, g_string_free(id, FALSE));
    }
    Writer writer = {columns, options->percentiles.count, origins, destination_ids, stream, report};
    return breakdown_run(router, write_row, &writer, report) && report_written(report, stream);
}
