#include "table/results.h"

#include "gtfs/network.h"

ByninePoints *results_points(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    write_file("points", quoted);
    BynineNetwork network = {.stop_count = 1, .stop_at = &(Coordinate){43, -79}};
    g_autoptr(BynineOptions) options = test_options("--max-walk 1km");
    BynineReport report = {0};
    ByninePoints *points =
        bynine_points_read(g_str_has_prefix(text, "grid:") ? text : "points", &network, options, &report);
    cr_assert_not_null(points, "%s", report.error);
    return points;
}

BynineTable *results_add(BynineTable *table, const char *name, MeasureKind kind, uint32_t count,
                         const double *values, const double *before) {
    table = table ?: table_new(0);
    table->point_count = count;
    size_t bytes = count * sizeof *values;
    Measure measure = {g_strdup(name), g_strdup(name), g_strdup(name), kind,
                       .values = g_memdup2(values, bytes)};
    if (before) {
        measure.before = g_memdup2(before, bytes);
        measure.after = g_memdup2(values, bytes);
        for (uint32_t i = 0; i < count; i++)
            measure.values[i] -= before[i];
    }
    g_array_append_val(table->measures, measure);
    return table;
}

bool results_write(const BynineTable *table, const ByninePoints *points, const char *options,
                   const char *path, BynineReport *report) {
    g_autoptr(BynineOptions) parsed = test_options("%s", options);
    FILE *stream = fopen(path, "wbe");
    bool written = bynine_table_write(
        table, points, parsed, g_str_has_suffix(path, ".png") ? BYNINE_PNG : BYNINE_GEOJSON, stream, report);
    fclose(stream);
    return written;
}
