#include "gtfs/network.h"

#include "gtfs/columns.h"

void network_list_stops(BynineNetwork *network) {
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
    network_list_stops(network);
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
