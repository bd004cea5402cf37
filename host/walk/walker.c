// Finds the walks from one spot: straight, in hops, or along the streets.
#include "base/heap.h"
#include "walk/hops.h"
#include "walk/streets.h"

// The shortest length found so far for each id, and the ids that have one.
typedef struct {
    uint32_t capacity, count;
    double *metres; // by id; INFINITY where there is none
    uint32_t *ids;
} Shortest;

struct Walker {
    const Walking *walking;
    uint32_t capacity;
    Hit *hits;
    Walk *walks;
    Shortest to_targets, to_stops;
    GArray *heap;
    Hops *hops_to_targets, *hops_to_stops; // NULL without --walk-hop
    StreetWalker *on_streets;              // made when it is first needed
};

Walker *walker_new(const Walking *walking) {
    Walker *walker = g_new(Walker, 1);
    *walker = (Walker){.walking = walking, .heap = heap_new()};
    if (walking->hop_stops) {
        walker->hops_to_targets = hops_new(walking);
        walker->hops_to_stops = hops_new(walking);
    }
    return walker;
}

void walker_free(Walker *walker) {
    if (!walker)
        return;
    g_free(walker->hits);
    g_free(walker->walks);
    g_free(walker->to_targets.metres);
    g_free(walker->to_targets.ids);
    g_free(walker->to_stops.metres);
    g_free(walker->to_stops.ids);
    g_array_unref(walker->heap);
    hops_free(walker->hops_to_targets);
    hops_free(walker->hops_to_stops);
    street_walker_free(walker->on_streets);
    g_free(walker);
}

GPtrArray *walkers_new(const Walking *walking, unsigned count) {
    GPtrArray *walkers = g_ptr_array_new_full(count, (GDestroyNotify)walker_free);
    while (walkers->len < count)
        g_ptr_array_add(walkers, walker_new(walking));
    return walkers;
}

static void shortest_reset(Shortest *shortest, uint32_t id_bound) {
    while (shortest->count)
        shortest->metres[shortest->ids[--shortest->count]] = INFINITY;
    if (id_bound <= shortest->capacity)
        return;
    shortest->metres = g_renew(double, shortest->metres, id_bound);
    shortest->ids = g_renew(uint32_t, shortest->ids, id_bound);
    while (shortest->capacity < id_bound)
        shortest->metres[shortest->capacity++] = INFINITY;
}

static void make_room(Walker *walker, const Tree *targets) {
    if (walker->capacity <= targets->count) {
        walker->capacity = targets->count + 1;
        walker->hits = g_renew(Hit, walker->hits, walker->capacity);
        walker->walks = g_renew(Walk, walker->walks, walker->capacity);
    }
}

static StreetWalker *on_streets(Walker *walker) {
    if (!walker->on_streets)
        walker->on_streets = street_walker_new(walker->walking);
    return walker->on_streets;
}

// Fills the hits with the walks of at most `limit_m` that need no hops.
static uint32_t find_direct(Walker *walker, Coordinate from, double limit_m, const Tree *targets) {
    make_room(walker, targets);
    return walker->walking->sites
               ? street_walker_find(on_streets(walker), from, limit_m, targets, walker->hits)
               : walks_straight(walker->walking, from, limit_m, targets, walker->hits);
}

// Offers each hit within `stretch_m` of a point that took `walked_m` to reach. `heap` may be NULL.
static void offer_hits(Shortest *shortest, const Hit *hits, uint32_t count, double walked_m, double stretch_m,
                       GArray *heap) {
    double *metres = shortest->metres;
    for (const Hit *hit = hits; hit < hits + count; hit++) {
        double total_m = walked_m + hit->metres;
        // One branch, seldom taken, where two would be a toss-up.
        if (!((total_m < metres[hit->id]) & (hit->metres <= stretch_m)))
            continue;
        if (isinf(metres[hit->id]))
            shortest->ids[shortest->count++] = hit->id;
        metres[hit->id] = total_m;
        if (heap)
            heap_push(heap, total_m, hit->id);
    }
}

static const Shortest *walk_directly(Walker *walker, Spot from, double limit_m, const Tree *targets,
                                     Shortest *shortest, GArray *heap) {
    shortest_reset(shortest, targets->id_bound);
    for (uint32_t i = 0; i < from.count; i++) {
        uint32_t count = find_direct(walker, from.at[i], limit_m, targets);
        offer_hits(shortest, walker->hits, count, 0, limit_m, heap);
    }
    return shortest;
}

static void hop_on(Hops *hops, HeapItem from, double stretch_m, Shortest *shortest, GArray *heap) {
    const Hit *hits;
    uint32_t count = hops_from(hops, from.value, stretch_m, &hits);
    offer_hits(shortest, hits, count, from.key, stretch_m, heap);
}

static const Shortest *walk_in_hops(Walker *walker, Spot from, double limit_m, const Tree *targets) {
    const Tree *stops = walker->walking->hop_stops;
    double hop_m = fmin(limit_m, walker->walking->hop_m);
    bool are_stops = cache_keys_equal(targets->key, stops->key);
    if (!are_stops) {
        walk_directly(walker, from, hop_m, targets, &walker->to_targets, NULL);
        hops_aim(walker->hops_to_targets, targets, hop_m);
    }
    walk_directly(walker, from, hop_m, stops, &walker->to_stops, walker->heap);
    hops_aim(walker->hops_to_stops, stops, hop_m);
    while (walker->heap->len) {
        HeapItem nearest = heap_pop(walker->heap);
        if (nearest.key != walker->to_stops.metres[nearest.value])
            continue;
        double stretch_m = MIN(limit_m - nearest.key, hop_m);
        if (!are_stops)
            hop_on(walker->hops_to_targets, nearest, stretch_m, &walker->to_targets, NULL);
        hop_on(walker->hops_to_stops, nearest, stretch_m, &walker->to_stops, walker->heap);
    }
    return are_stops ? &walker->to_stops : &walker->to_targets;
}

static uint32_t find_shortest(Walker *walker, Spot from, double limit_m, const Tree *targets) {
    const Shortest *found = walker->walking->hop_stops
                                ? walk_in_hops(walker, from, limit_m, targets)
                                : walk_directly(walker, from, limit_m, targets, &walker->to_targets, NULL);
    for (uint32_t i = 0; i < found->count; i++)
        walker->hits[i] = (Hit){found->metres[found->ids[i]], found->ids[i]};
    return found->count;
}

uint32_t walker_lengths(Walker *walker, Spot from, double limit_m, const Tree *targets, const Hit **hits) {
    uint32_t count = from.count == 1 && !walker->walking->hop_stops
                         ? find_direct(walker, from.at[0], limit_m, targets)
                         : find_shortest(walker, from, limit_m, targets);
    *hits = walker->hits;
    return count;
}

uint32_t walker_walks(Walker *walker, Spot from, WalkLimit limit, const Tree *targets, const Walk **walks) {
    const Hit *hits;
    uint32_t found = walker_lengths(walker, from, limit.metres, targets, &hits), count = 0;
    for (uint32_t i = 0; i < found; i++) {
        int32_t seconds = walk_seconds(walker->walking, hits[i].metres);
        walker->walks[count] = (Walk){hits[i].id, seconds};
        count += seconds <= limit.seconds;
    }
    *walks = walker->walks;
    return count;
}

// The stop before this point on the shortest chain of hops that was last searched, or NONE at its start.
static uint32_t hop_before(Walker *walker, Coordinate at, double walked_m) {
    const Walking *walking = walker->walking;
    uint32_t count = find_direct(walker, at, walking->hop_m, walking->hop_stops);
    for (const Hit *hit = walker->hits; hit < walker->hits + count; hit++)
        if (walker->to_stops.metres[hit->id] < walked_m && walker->to_stops.metres[hit->id] > 0 &&
            walker->to_stops.metres[hit->id] + hit->metres == walked_m)
            return hit->id;
    return NONE;
}

static void add_hops(Walker *walker, Coordinate from, Coordinate to, double limit_m, GArray *path) {
    g_autoptr(Tree) target = tree_new(&to, NULL, 1);
    if (!find_shortest(walker, (Spot){&from, 1}, limit_m, target))
        return;
    const Coordinate *stop_at = walker->walking->stop_at;
    for (uint32_t stop = hop_before(walker, to, walker->hits[0].metres); stop != NONE;
         stop = hop_before(walker, stop_at[stop], walker->to_stops.metres[stop]))
        g_array_insert_val(path, 1, stop_at[stop]);
}

GArray *walker_path(Walker *walker, Coordinate from, Coordinate to, double limit_m) {
    GArray *path = g_array_new(FALSE, FALSE, sizeof(Coordinate));
    g_array_append_val(path, from);
    if (walker->walking->hop_stops)
        add_hops(walker, from, to, limit_m, path);
    else if (walker->walking->sites)
        street_walker_path(on_streets(walker), from, to, limit_m, path);
    return g_array_append_val(path, to);
}
