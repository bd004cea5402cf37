// From what --origins or --destinations names to points: a file, the stops or a grid.
#include "base/file.h"
#include "base/machine.h"
#include "base/report.h"
#include "base/text.h"
#include "gtfs/network.h"
#include "io/point_list.h"

#include <errno.h>

enum {
    MAX_POINT_FILE_BYTES = 1 << 30,
    // What a byte of the file can take up once it is parsed: most as JSON numbers or very short rows.
    PARSED_BYTES_PER_BYTE = 16,
};

static GString *read_file(const char *path, BynineReport *report) {
    uint64_t most_bytes = MIN(MAX_POINT_FILE_BYTES, machine_free_bytes() / PARSED_BYTES_PER_BYTE), bytes;
    GString *text = file_read_text(path, most_bytes, &bytes);
    if (bytes > MAX_POINT_FILE_BYTES)
        report_fail(report, "input-limit", "%s is over the limit of 1 GiB for a file of points", path);
    else if (bytes > most_bytes)
        report_fail(report, "out-of-memory", "too little memory is left to read %s; free some or split it",
                    path);
    else if (!text)
        report_fail(
            report, "unreadable-points",
            "cannot read %s: %s; points are a CSV or GeoJSON file, stops, or a grid such as grid:250m", path,
            g_strerror(errno));
    return text;
}

static bool add_file(PointList *list) {
    g_autoptr(GString) file = read_file(list->source, list->report);
    if (!file)
        return false;
    if (g_str_has_prefix(file->str, "PK\3\4"))
        return report_fail(list->report, "not-utf8",
                           "%s is a zip or a workbook; points are a CSV or GeoJSON file", list->source);
    const char *invalid;
    if (!g_utf8_validate_len(file->str, file->len, &invalid))
        return point_list_fail(list, 1 + text_count(file->str, invalid - file->str, '\n'), "not-utf8",
                               "this is not UTF-8 text; save the file as \"CSV UTF-8\" or as GeoJSON");
    if (file->str[strspn(file->str, " \t\r\n")] != '{')
        return points_from_csv(list, file->str, file->len);
    list->unit = "feature";
    return points_from_geojson(list, file->str, file->len);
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
