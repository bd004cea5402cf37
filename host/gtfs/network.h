// Several feeds side by side. Stops are numbered through the whole network, feed after feed.
#pragma once

#include "base/shelf.h"
#include "gtfs/feed.h"

struct BynineNetwork {
    uint32_t feed_count;
    Feed **feeds;
    uint32_t *first_stop; // for each feed, and the total after the last
    uint32_t stop_count;
    Coordinate *stop_at;
    uint32_t *stop_feed;
    char *scenario; // the name of the one that changed it, or NULL
    Shelf *shelf;   // NULL unless it keeps plans
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BynineNetwork, bynine_network_free)

// Once it has all of its feeds.
void network_list_stops(BynineNetwork *network);

// Takes one feed for each of the original's, and gives it that one's name, path and zone.
BynineNetwork *network_derive(const BynineNetwork *original, Feed *const *feeds, const char *scenario);

static inline const Feed *network_feed_of(const BynineNetwork *network, uint32_t stop) {
    return network->feeds[network->stop_feed[stop]];
}

static inline const FeedStop *network_stop(const BynineNetwork *network, uint32_t stop) {
    uint32_t feed = network->stop_feed[stop];
    return &network->feeds[feed]->stops[stop - network->first_stop[feed]];
}
