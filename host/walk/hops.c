#include "walk/hops.h"

enum { MOST_KEPT_HITS = 1 << 19 };

typedef struct {
    uint32_t first, count;
    uint32_t era; // it is known only in that one
} List;

struct Hops {
    const Walking *walking;
    const Tree *targets;
    CacheKey targets_key;
    double longest_m;
    List *lists; // by stop
    uint32_t era;
    Hit *hits;
    size_t kept_count, room;
};

Hops *hops_new(const Walking *walking) {
    Hops *hops = g_new(Hops, 1);
    *hops = (Hops){walking, .longest_m = NAN, .lists = g_new0(List, walking->stop_count)};
    return hops;
}

void hops_free(Hops *hops) {
    if (!hops)
        return;
    g_free(hops->lists);
    g_free(hops->hits);
    g_free(hops);
}

void hops_aim(Hops *hops, const Tree *targets, double longest_m) {
    if (!cache_keys_equal(hops->targets_key, targets->key) || hops->longest_m != longest_m ||
        hops->kept_count > MOST_KEPT_HITS) {
        hops->era++;
        hops->kept_count = 0;
    }
    hops->targets = targets;
    hops->targets_key = targets->key;
    hops->longest_m = longest_m;
}

uint32_t hops_from(Hops *hops, uint32_t stop, double limit_m, const Hit **hits) {
    List *list = &hops->lists[stop];
    if (list->era != hops->era) {
        if (hops->room <= hops->kept_count + hops->targets->count) {
            hops->room = 2 * hops->kept_count + hops->targets->count + 1;
            hops->hits = g_renew(Hit, hops->hits, hops->room);
        }
        bool keeps = hops->kept_count <= MOST_KEPT_HITS;
        uint32_t count =
            walks_straight(hops->walking, hops->walking->stop_at[stop], keeps ? hops->longest_m : limit_m,
                           hops->targets, hops->hits + hops->kept_count);
        *list = (List){hops->kept_count, count, keeps ? hops->era : 0};
        hops->kept_count += keeps ? count : 0;
    }
    *hits = hops->hits + list->first;
    return list->count;
}
