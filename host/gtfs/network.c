#include "gtfs/network.h"

#include "base/options.h"
#include "base/report.h"
#include "gtfs/columns.h"
#include "gtfs/recall.h"
#include "gtfs/zone.h"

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

static void list_stops(BynineNetwork *network) {
    network->first_stop = g_new0(uint32_t, network->feed_count + 1);
    for (uint32_t feed = 0; feed < network->feed_count; feed++)
        network->first_stop[feed + 1] = network->stop_count += network->feeds[feed]->stop_count;
    network->stop_at = g_new(Coordinate, network->stop_count);
    network->stop_feed = g_new(uint32_t, network->stop_count);
    for (uint32_t feed = 0; feed < network->feed_count; feed++) {
        for (uint32_t stop = network->first_stop[feed]; stop < network->first_stop[feed + 1]; stop++) {
            network->stop_feed[stop] = feed;
            network->stop_at[stop] = network_stop(network, stop)->at;
        }
    }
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
    list_stops(network);
    stopwatch_lap(&watch, report, BYNINE_STAGE_LOAD);
    return g_steal_pointer(&network);
}

BynineNetwork *network_derive(const BynineNetwork *original, Feed *const *feeds, const char *scenario) {
    BynineNetwork *network = g_new0(BynineNetwork, 1);
    network->feed_count = original->feed_count;
    network->feeds = g_memdup2(feeds, original->feed_count * sizeof(Feed *));
    for (uint32_t i = 0; i < original->feed_count; i++) {
        feeds[i]->name = g_strdup(original->feeds[i]->name);
        feeds[i]->path = g_strdup(original->feeds[i]->path);
        feeds[i]->zone = g_time_zone_ref(original->feeds[i]->zone);
    }
    network->scenario =
        original->scenario ? g_strconcat(original->scenario, " + ", scenario, NULL) : g_strdup(scenario);
    list_stops(network);
    return network;
}

void bynine_network_keep_plans(BynineNetwork *network) {
    if (!network->shelf)
        network->shelf = shelf_new();
}

void bynine_network_free(BynineNetwork *network) {
    if (!network)
        return;
    shelf_free(network->shelf);
    for (uint32_t i = 0; i < network->feed_count; i++)
        feed_free(network->feeds[i]);
    g_free(network->feeds);
    g_free(network->first_stop);
    g_free(network->stop_at);
    g_free(network->stop_feed);
    g_free(network->scenario);
    g_free(network);
}
