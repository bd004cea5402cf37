#include "base/machine.h"
#include "base/report.h"
#include "base/text.h"
#include "gtfs/network.h"
#include "io/figures.h"
#include "io/point_list.h"

#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>

enum {
    MAX_POINT_FILE_BYTES = 1 << 30,
    // What a byte of the file can take up once it is parsed: most as JSON numbers or very short rows.
    PARSED_BYTES_PER_BYTE = 16,
};

ByninePoints *bynine_points_new(const char *const *ids, const BynineCoordinate *coordinates, size_t count,
                                BynineReport *report) {
    g_auto(PointList) list = point_list_new("the array", "index", report);
    for (size_t i = 0; i < count; i++) {
        bool added = g_utf8_validate(ids[i], -1, NULL)
                         ? point_list_add(&list, i, ids[i], coordinates[i])
                         : point_list_fail(&list, i, "not-utf8", "the id is not in UTF-8");
        if (!added)
            return NULL;
    }
    return point_list_finish(&list);
}

static bool check_size(const char *path, uint64_t bytes, uint64_t free_bytes, BynineReport *report) {
    if (bytes > MAX_POINT_FILE_BYTES)
        return report_fail(report, "input-limit", "%s is over the limit of 1 GiB for a file of points", path);
    return bytes <= free_bytes / PARSED_BYTES_PER_BYTE ||
           report_fail(report, "out-of-memory", "too little memory is left to read %s; free some or split it",
                       path);
}

static bool fail_to_read(const char *path, BynineReport *report) {
    return report_fail(
        report, "unreadable-points",
        "cannot read %s: %s; points are a CSV or GeoJSON file, stops, or a grid such as grid:250m", path,
        g_strerror(errno));
}

// A pipe tells its size only as it is read.
static bool read_file(const char *path, GString *text, BynineReport *report) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rbe") : NULL;
    if (!file)
        return fail_to_read(path, report);
    uint64_t free_bytes = machine_free_bytes();
    char block[1 << 16];
    bool fits;
    while ((fits = check_size(path, MAX(text->len, (size_t)status.st_size), free_bytes, report)) &&
           !feof(file) && !ferror(file))
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    bool read = fits && (!ferror(file) || fail_to_read(path, report));
    fclose(file);
    return read;
}

static bool add_file(PointList *list) {
    g_autoptr(GString) file = g_string_new("");
    if (!read_file(list->source, file, list->report))
        return false;
    if (g_str_has_prefix(file->str, "PK\3\4"))
        return report_fail(list->report, "not-utf8",
                           "%s is a zip or a workbook; points are a CSV or GeoJSON file", list->source);
    const char *invalid;
    if (!g_utf8_validate_len(file->str, file->len, &invalid))
        return point_list_fail(list, 1 + text_count(file->str, invalid - file->str, '\n'), "not-utf8",
                               "this is not UTF-8 text; save the file as \"CSV UTF-8\" or as GeoJSON");
    const char *text = file->str + (g_str_has_prefix(file->str, "\ufeff") ? strlen("\ufeff") : 0);
    size_t length = file->len - (text - file->str);
    if (text[strspn(text, " \t\r\n")] != '{')
        return points_from_csv(list, text, length);
    list->unit = "feature";
    return points_from_geojson(list, text, length);
}

// Whole degrees of latitude and longitude.
typedef struct {
    bool has_stop[181][361];
} Squares;

static bool is_near_stops(const Squares *squares, Coordinate at) {
    return geo_is_valid(at) && squares->has_stop[(int)(at.lat + 90)][(int)(at.lon + 180)];
}

// Where both numbers are below 90, only the feeds can tell that they are the wrong way round.
bool bynine_points_check(const ByninePoints *points, const BynineNetwork *network, BynineReport *report) {
    g_autofree Squares *squares = g_new0(Squares, 1);
    for (uint32_t i = 0; i < network->stop_count; i++)
        squares->has_stop[(int)(network->stop_at[i].lat + 90)][(int)(network->stop_at[i].lon + 180)] = true;
    guint swapped = 0;
    for (guint i = 0; i < points->count; i++) {
        Coordinate at = points->at[i];
        swapped += !is_near_stops(squares, at) && is_near_stops(squares, (Coordinate){at.lon, at.lat});
    }
    return 2 * swapped <= points->count ||
           report_fail(report, "swapped-coordinates",
                       "%s: %u of %u points are near the stops only with latitude and longitude swapped; "
                       "exchange the two",
                       points->source, swapped, points->count);
}

// An id is given its feed's name where another feed has it too.
static bool add_stops(PointList *list, const BynineNetwork *network) {
    g_auto(Ids) seen = ids_new(), clashing = ids_new();
    for (uint32_t i = 0; network->feed_count > 1 && i < network->stop_count; i++) {
        const char *id = feed_text(network_feed_of(network, i), network_stop(network, i)->id);
        if (!ids_add(&seen, id))
            ids_add(&clashing, id);
    }
    list->unit = "number";
    for (uint32_t i = 0; i < network->stop_count; i++) {
        const Feed *feed = network_feed_of(network, i);
        const char *id = feed_text(feed, network_stop(network, i)->id);
        bool clashes = ids_find(&clashing, id) != NONE;
        g_autoptr(GString) full_id = g_string_new(clashes ? feed->name : "");
        g_string_append_printf(full_id, "%s%s", clashes ? ":" : "", id);
        // Ids that were not UTF-8 can look alike once repaired.
        while (ids_find(&list->ids, full_id->str) != NONE)
            g_string_append_printf(full_id, "#%u", i + 1);
        if (!point_list_add(list, i + 1, full_id->str, network->stop_at[i]))
            return false;
    }
    return true;
}

ByninePoints *bynine_points_read(const char *source, const BynineNetwork *network,
                                 const BynineOptions *options, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    g_auto(PointList) list = point_list_new(source, "line", report);
    bool are_stops = g_str_equal(source, "stops"), is_grid = g_str_has_prefix(source, "grid:");
    bool read = are_stops ? add_stops(&list, network)
                : is_grid ? points_from_grid(&list, source + strlen("grid:"), network, options)
                          : add_file(&list);
    ByninePoints *points = read ? point_list_finish(&list) : NULL;
    if (points && !are_stops && !is_grid && !bynine_points_check(points, network, report))
        g_clear_pointer(&points, bynine_points_free);
    stopwatch_lap(&watch, report, BYNINE_STAGE_LOAD);
    return points;
}

ByninePoints *points_slice(const ByninePoints *points, uint32_t first, uint32_t count) {
    assert(count > 0 && first < points->count && count <= points->count - first);
    g_auto(PointList) list = point_list_new(points->source, points->unit, NULL);
    list.cell = points->cell;
    for (uint32_t i = first; i < first + count; i++) {
        point_list_add(&list, points->positions[i], points->ids[i], points->at[i]);
        if (points->shapes->len)
            g_ptr_array_add(list.shapes, json_incref(points->shapes->pdata[i]));
    }
    for (guint i = 0; i < points->columns->len; i++) {
        const Column *whole = points->columns->pdata[i];
        Column *part = columns_add(list.columns, whole->name, whole->is_typed);
        part->mark = figures_mark(whole);
        for (Cell cell = {0}; column_next(whole, &cell) && cell.point < first + count;)
            if (cell.point >= first)
                column_append(part, (Cell){cell.point - first, cell.is_json, cell.text});
    }
    return point_list_finish(&list);
}

void bynine_points_free(ByninePoints *points) {
    if (!points)
        return;
    g_string_chunk_free(points->text);
    g_free(points->ids);
    g_free(points->at);
    g_free(points->positions);
    g_ptr_array_unref(points->columns);
    g_ptr_array_unref(points->shapes);
    g_free(points);
}

size_t bynine_points_count(const ByninePoints *points) {
    return points->count;
}

const char *bynine_points_id(const ByninePoints *points, size_t index) {
    assert(index < points->count);
    return points->ids[index];
}

BynineCoordinate bynine_points_coordinate(const ByninePoints *points, size_t index) {
    assert(index < points->count);
    return points->at[index];
}
