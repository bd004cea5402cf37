#include "timetable/seats.h"

enum { SEATED_OUT = 1, SEATED_IN = 2 };

struct SeatRules {
    const Feed *feed;
    GHashTable *rows; // the last FeedTransfer of each pair of trips
    uint8_t *named;   // by trip: whether a type 4 row leads out of it, or into it
};

static guint hash_pair(const void *key) {
    const FeedTransfer *row = key;
    return row->from.trip * 0x9e3779b1U + row->to.trip;
}

static gboolean same_pair(const void *one, const void *other) {
    const FeedTransfer *a = one, *b = other;
    return a->from.trip == b->from.trip && a->to.trip == b->to.trip;
}

static bool is_seated_row(const SeatRules *rules, const FeedTransfer *row) {
    return row->type == TRANSFER_SEATED && g_hash_table_lookup(rules->rows, row) == row;
}

SeatRules *seat_rules_new(const Feed *feed) {
    SeatRules *rules = g_new(SeatRules, 1);
    *rules = (SeatRules){feed, g_hash_table_new(hash_pair, same_pair), g_new0(uint8_t, feed->trip_count + 1)};
    for (uint32_t i = 0; i < feed->transfer_count; i++)
        if (feed->transfers[i].type >= TRANSFER_SEATED)
            g_hash_table_add(rules->rows, (void *)&feed->transfers[i]);
    for (uint32_t i = 0; i < feed->transfer_count; i++) {
        if (is_seated_row(rules, &feed->transfers[i])) {
            rules->named[feed->transfers[i].from.trip] |= SEATED_OUT;
            rules->named[feed->transfers[i].to.trip] |= SEATED_IN;
        }
    }
    return rules;
}

void seat_rules_free(SeatRules *rules) {
    if (!rules)
        return;
    g_hash_table_unref(rules->rows);
    g_free(rules->named);
    g_free(rules);
}

static int32_t last_arrival(const Feed *feed, uint32_t trip) {
    return feed->trips[trip].start_seconds + trip_duration(feed, &feed->trips[trip]);
}

static int compare_in_block(const void *one, const void *other, void *context) {
    const Feed *feed = context;
    uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return COMPARE(feed->trips[a].block, feed->trips[b].block)                     ?:
           COMPARE(feed->trips[a].start_seconds, feed->trips[b].start_seconds)     ?:
           COMPARE(last_arrival(feed, a), last_arrival(feed, b))                   ?: COMPARE(a, b);
}

// The day's trips that are in a block and could come between two of the listed ones, in block order.
static GArray *list_blocks(const Feed *feed, const bool *service_runs, const GArray *listed) {
    int32_t earliest = listed ? INT32_MAX : INT32_MIN, latest = listed ? INT32_MIN : INT32_MAX;
    for (guint i = 0; listed && i < listed->len; i++) {
        const FeedTrip *trip = &feed->trips[g_array_index(listed, uint32_t, i)];
        if (trip->block != NONE) {
            earliest = MIN(earliest, trip->start_seconds);
            latest = MAX(latest, trip->start_seconds);
        }
    }
    GArray *trips = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < feed->trip_count && earliest <= latest; i++) {
        const FeedTrip *trip = &feed->trips[i];
        if (trip->block != NONE && !trip->frequency_count && service_runs[trip->service] &&
            trip->start_seconds >= earliest && trip->start_seconds <= latest)
            g_array_append_val(trips, i);
    }
    g_array_sort_with_data(trips, compare_in_block, (void *)feed);
    return trips;
}

static bool block_continues(const SeatRules *rules, uint32_t from, uint32_t to) {
    const Feed *feed = rules->feed;
    const FeedPattern *ending = &feed->patterns[feed->trips[from].pattern];
    const FeedPattern *starting = &feed->patterns[feed->trips[to].pattern];
    return feed->trips[from].block == feed->trips[to].block &&
           last_arrival(feed, from) <= feed->trips[to].start_seconds &&
           feed->calls[ending->first_call + ending->call_count - 1].stop ==
               feed->calls[starting->first_call].stop &&
           !(rules->named[from] & SEATED_OUT) && !(rules->named[to] & SEATED_IN) &&
           !g_hash_table_contains(rules->rows, &(FeedTransfer){.from.trip = from, .to.trip = to});
}

GArray *seats_find(const SeatRules *rules, const bool *service_runs, const GArray *trips) {
    const Feed *feed = rules->feed;
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (const FeedTransfer *row = feed->transfers; row < feed->transfers + feed->transfer_count; row++) {
        if (!is_seated_row(rules, row))
            continue;
        const FeedTrip *from = &feed->trips[row->from.trip], *to = &feed->trips[row->to.trip];
        Link link = {row->from.trip, row->to.trip, to->start_seconds < last_arrival(feed, row->from.trip)};
        if (!from->frequency_count && !to->frequency_count && service_runs[from->service] &&
            (link.overnight || service_runs[to->service]))
            g_array_append_val(links, link);
    }
    g_autoptr(GArray) blocks = list_blocks(feed, service_runs, trips);
    const uint32_t *in_order = (uint32_t *)blocks->data;
    for (guint i = 1; i < blocks->len; i++)
        if (block_continues(rules, in_order[i - 1], in_order[i]))
            g_array_append_vals(links, &(Link){in_order[i - 1], in_order[i]}, 1);
    return links;
}
