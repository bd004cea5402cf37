// Opens the feeds that a user names, as one network.
#include "gtfs/network.h"
#include "base/report.h"
#include "gtfs/columns.h"
#include "load/recall.h"
#include "load/zone.h"

static bool is_name_taken(const BynineNetwork *network, const char *name) {
    for (uint32_t i = 0; i < network->feed_count; i++)
        if (g_str_equal(network->feeds[i]->name, name))
            return true;
    return false;
}

// The file name without .zip; "gtfs", "gtfs-2", ... where that is not enough.
static char *name_feed(const BynineNetwork *network, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *file = g_path_get_basename(absolute);
    g_autofree char *stem = g_utf8_make_valid(file, -1);
    char *extension = strrchr(stem, '.');
    if (extension && extension > stem && g_ascii_strcasecmp(extension, ".zip") == 0)
        *extension = '\0';
    char *name = g_strdup(stem);
    for (unsigned copy = 2; is_name_taken(network, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", stem, copy);
    }
    return name;
}

static bool add_feed(BynineNetwork *network, const char *path, const BynineOptions *options,
                     BynineReport *report) {
    g_autoptr(Feed) feed = feed_recall(path, SUBJECT_TIMETABLE, options, report);
    if (!feed ||
        !(feed->zone = zone_find(feed_text(feed, feed_columns(feed)->summary.at->zone), path, report)))
        return false;
    feed->name = name_feed(network, path);
    feed->path = g_strdup(path);
    feed_warn(feed, report);
    network->feeds[network->feed_count++] = g_steal_pointer(&feed);
    return true;
}

BynineNetwork *bynine_network_open(const char *const *paths, size_t count, const BynineOptions *options,
                                   BynineReport *report) {
    if (count == 0) {
        report_usage(report, "no-feed", "name at least one GTFS feed, as a zip or a folder");
        return NULL;
    }
    Stopwatch watch = stopwatch_start();
    g_autoptr(BynineNetwork) network = g_new0(BynineNetwork, 1);
    network->feeds = g_new(Feed *, count);
    for (size_t i = 0; i < count; i++)
        if (!add_feed(network, paths[i], options, report))
            return NULL;
    network_list_stops(network);
    stopwatch_lap(&watch, report, BYNINE_STAGE_LOAD);
    return g_steal_pointer(&network);
}
