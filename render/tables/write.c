// Sends a table to the writer of its format.
#include "table/write.h"
#include "base/report.h"
#include "render/tables/choropleth.h"

static bool check_points(const BynineTable *table, const ByninePoints *points, BynineReport *report) {
    if (table->measures->len == 0)
        return report_usage(report, "bad-format", "only results for points are written as GeoJSON or PNG");
    return (points && points->count == table->point_count) ||
           report_usage(report, "wrong-points", "GeoJSON and PNG need the %u points that the table is about",
                        table->point_count);
}

static bool write_as(const BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                     BynineFormat format, FILE *stream, BynineReport *report) {
    if ((format == BYNINE_GEOJSON || format == BYNINE_PNG) && !check_points(table, points, report))
        return false;
    switch (format) {
    case BYNINE_CSV:
        table_write_csv(table, stream);
        return true;
    case BYNINE_JSON:
        table_write_json(table, stream);
        return true;
    case BYNINE_TEXT:
        table_write_text(table, stream);
        return true;
    case BYNINE_GEOJSON:
        table_write_geojson(table, points, stream, report);
        return true;
    case BYNINE_PNG:
        return choropleth_write(table, points, options, stream, report);
    default:
        return report_usage(report, "bad-format", "a table is written as CSV, JSON, text, GeoJSON or PNG");
    }
}

bool bynine_table_write(const BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                        BynineFormat format, FILE *stream, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    g_autoptr(BynineOptions) defaults = options ? NULL : bynine_options_new();
    bool written = write_as(table, points, options ?: defaults, format, stream, report) &&
                   report_written(report, stream);
    stopwatch_lap(&watch, report, BYNINE_STAGE_WRITE);
    return written;
}
