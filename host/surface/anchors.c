#include "surface/anchors.h"

#include "base/heap.h"
#include "surface/rank.h"

// Where a last walk begins.
typedef struct {
    Coordinate at;
    uint32_t stop; // NONE at the place
    const int32_t *seconds;
} Start;

// An anchor, and the way there from a start.
typedef struct {
    Anchor anchor;
    const int32_t *seconds; // of the start
    double walk_seconds;
} Lead;

typedef struct {
    Surface *surface;
    const Walking *walking;
    size_t sample_count;
    double detour;
    double limit_m; // of the last walk, its detour included
    const int32_t *at_stops;
    GArray *leads; // each makes one anchor
    // With --walk-hop, by stop: the best times of the walks that get there with a whole hop left. May be
    // NULL.
    float **passing;
} Build;

static void fill_unreached(float *seconds, size_t count) {
    for (size_t i = 0; i < count; i++)
        seconds[i] = INFINITY;
}

static inline float seconds_after(int32_t seconds, double walk_seconds) {
    return seconds == NEVER ? INFINITY : (float)(seconds + walk_seconds);
}

WIDEST static void lower(float *best, const Lead *lead, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float seconds = seconds_after(lead->seconds[i], lead->walk_seconds);
        best[i] = MIN(best[i], seconds);
    }
}

static bool ever_beats(const Lead *lead, const float *best, size_t count, float margin_seconds) {
    for (size_t i = 0; i < count; i++)
        if (seconds_after(lead->seconds[i], lead->walk_seconds) < best[i] + margin_seconds)
            return true;
    return false;
}

// The least of the times above `floor_seconds`, or NEVER.
static int32_t least_above(const int32_t *seconds, size_t count, int32_t floor_seconds) {
    int32_t least = NEVER;
    for (size_t i = 0; i < count; i++)
        least = seconds[i] > floor_seconds ? MIN(least, seconds[i]) : least;
    return least;
}

static GArray *find_starts(Surface *surface, const int32_t *at_stops, const int32_t *zeros) {
    size_t count = (size_t)surface->sample_count;
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(Start));
    for (uint32_t i = 0; i < surface->place->count; i++)
        g_array_append_vals(starts, &(Start){surface->place->at[i], NONE, zeros}, 1);
    // The times of a SURFACE_STOPS do not tell rides from walks.
    surface->has_rides = surface->kind == SURFACE_STOPS;
    for (uint32_t stop = 0; stop < surface->network->stop_count; stop++) {
        Start start = {surface->network->stop_at[stop], stop, at_stops + stop * count};
        if (surface->kind == SURFACE_STOPS || least_above(start.seconds, count, -1) != NEVER)
            g_array_append_val(starts, start);
        surface->has_rides = surface->has_rides || least_above(start.seconds, count, 0) != NEVER;
    }
    return starts;
}

static Lead lead_to(const Build *build, const Start *start, Coordinate at, double walked_m) {
    const Walking *walking = build->walking;
    double left_m = fmin(build->limit_m - walked_m, walking->hop_stops ? walking->hop_m : INFINITY);
    return (Lead){
        {at, left_m / build->detour, start->stop}, start->seconds, walked_m * walking->seconds_per_m};
}

static bool has_whole_hop_left(const Build *build, const Hit *hit) {
    return build->limit_m - hit->metres >= build->walking->hop_m;
}

// The walks that get to a stop with a whole hop left share one anchor there.
static void pass(Build *build, const Hit *hit, const Lead *lead) {
    float **best = &build->passing[hit->id];
    if (!has_whole_hop_left(build, hit))
        return;
    if (!*best)
        fill_unreached(*best = g_new(float, build->sample_count), build->sample_count);
    lower(*best, lead, build->sample_count);
}

// Any other walk needs its own, if it is ever quicker. A shared anchor cannot tell whose journey it goes on
// with, so for outcomes every walk does that is ever in the same second.
static void branch(Build *build, const Hit *hit, const Lead *lead) {
    const float *best = build->passing[hit->id];
    bool shares = !build->surface->outcomes;
    if (!(shares && has_whole_hop_left(build, hit)) &&
        (!best || ever_beats(lead, best, build->sample_count, shares ? 0 : 1)))
        g_array_append_vals(build->leads, lead, 1);
}

// Whether the walk to a stop is ever in time, and sooner than the stop's own journey. If not, neither is
// anything that follows it, since that journey has all of its last walk left.
static bool is_of_use(const Build *build, const Lead *lead, uint32_t stop) {
    const int32_t *own = build->at_stops + stop * build->sample_count;
    int32_t limit = surface_limit_seconds(build->surface), tie_seconds = build->surface->outcomes != NULL;
    for (size_t i = 0; i < build->sample_count; i++)
        if (lead->seconds[i] + lead->walk_seconds < MIN(own[i], limit + 1) + tie_seconds)
            return true;
    return false;
}

// Dijkstra's algorithm, from stop to stop.
typedef struct {
    GArray *heap;
    double *metres; // by stop, where it is `found_from` the start in hand
    uint32_t *found_from;
    uint32_t start;
    Hit *hits;
} Search;

static void hop_from(const Build *build, Search *search, Coordinate at, double walked_m) {
    const Walking *walking = build->walking;
    double stretch_m = fmin(build->limit_m - walked_m, walking->hop_m);
    uint32_t count = walks_straight(walking, at, stretch_m, walking->hop_stops, search->hits);
    for (const Hit *hit = search->hits; hit < search->hits + count; hit++) {
        if (search->found_from[hit->id] == search->start && search->metres[hit->id] <= walked_m + hit->metres)
            continue;
        search->found_from[hit->id] = search->start;
        search->metres[hit->id] = walked_m + hit->metres;
        heap_push(search->heap, walked_m + hit->metres, hit->id);
    }
}

// With --walk-hop, a last walk goes on from every stop that it passes.
static void follow_hops(Build *build, const GArray *starts,
                        void (*visit)(Build *, const Hit *, const Lead *)) {
    const Walking *walking = build->walking;
    g_autoptr(GArray) heap = heap_new();
    g_autofree double *metres = g_new(double, walking->stop_count);
    g_autofree uint32_t *found_from = nones_new(walking->stop_count);
    g_autofree Hit *hits = g_new(Hit, walking->stop_count + 1);
    for (Search search = {heap, metres, found_from, 0, hits}; search.start < starts->len; search.start++) {
        const Start *start = &g_array_index(starts, Start, search.start);
        hop_from(build, &search, start->at, 0);
        while (heap->len) {
            HeapItem nearest = heap_pop(heap);
            Hit hit = {nearest.key, nearest.value};
            Lead lead = lead_to(build, start, walking->stop_at[hit.id], hit.metres);
            if (hit.metres == 0 || hit.metres != metres[hit.id] || !is_of_use(build, &lead, hit.id))
                continue;
            visit(build, &hit, &lead);
            hop_from(build, &search, lead.anchor.at, hit.metres);
        }
    }
}

static bool make_anchors(const Build *build, Budget *budget, BynineReport *report) {
    Surface *surface = build->surface;
    uint32_t stop_count = surface->network->stop_count, count = build->leads->len;
    for (uint32_t stop = 0; stop < stop_count; stop++)
        count += build->passing[stop] && !surface->outcomes;
    if (!budget_take(budget, (count - MIN(count, stop_count)) * build->sample_count * sizeof(float),
                     "the map's hops", ANCHORS_REMEDY, report))
        return false;
    surface->anchors = g_new(Anchor, count);
    surface->seconds = g_aligned_alloc(count * build->sample_count, sizeof(float), WIDEST_BYTES);
    fill_unreached(surface->seconds, count * build->sample_count);
    for (guint i = 0; i < build->leads->len; i++) {
        const Lead *lead = &g_array_index(build->leads, Lead, i);
        lower(surface_samples(surface, surface->anchor_count), lead, build->sample_count);
        surface->anchors[surface->anchor_count++] = lead->anchor;
    }
    for (uint32_t stop = 0; surface->anchor_count < count; stop++) {
        if (!build->passing[stop])
            continue;
        memcpy(surface_samples(surface, surface->anchor_count), build->passing[stop],
               build->sample_count * sizeof(float));
        surface->anchors[surface->anchor_count++] =
            (Anchor){build->walking->stop_at[stop], build->walking->hop_m / build->detour};
    }
    return true;
}

bool anchors_add(Surface *surface, Question *question, const int32_t *at_stops, BynineReport *report) {
    const Walking *walking = question->walking;
    bool walks_on = surface->kind == SURFACE_EVERYWHERE;
    g_autofree int32_t *zeros = g_new0(int32_t, surface->sample_count);
    g_autoptr(GArray) starts = find_starts(surface, at_stops, zeros);
    g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
    g_autoptr(GPtrArray) passing = g_ptr_array_new_full(surface->network->stop_count, g_free);
    g_ptr_array_set_size(passing, (int)surface->network->stop_count);
    Build build = {surface,
                   walking,
                   (size_t)surface->sample_count,
                   question->options->osm_path ? 1 : walking->detour,
                   walks_on ? walking->end_limit.metres : 0,
                   at_stops,
                   leads,
                   (float **)passing->pdata};
    for (const Start *start = (Start *)starts->data; start < (Start *)starts->data + starts->len; start++) {
        Lead lead = lead_to(&build, start, start->at, 0);
        g_array_append_val(leads, lead);
    }
    if (walks_on && walking->hop_stops) {
        follow_hops(&build, starts, pass);
        follow_hops(&build, starts, branch);
    }
    surface->seconds_per_m = walking->seconds_per_m * build.detour;
    if (!make_anchors(&build, &question->budget, report))
        return false;
    anchors_cap(surface);
    return true;
}

// Returns the rank_bits of the latest time that was reached, or -1.
WIDEST static int32_t cap(float *seconds, size_t count, float most) {
    int32_t latest = -1;
    for (size_t i = 0; i < count; i++) {
        int32_t bits = rank_bits(seconds[i]);
        latest = MAX(latest, bits | -(bits == rank_bits(INFINITY)));
        seconds[i] = MIN(seconds[i], most);
    }
    return latest;
}

void anchors_cap(Surface *surface) {
    const float beyond_ties_seconds = 2;
    size_t count = (size_t)surface->sample_count;
    float guess = 0;
    for (uint32_t i = 0; i < surface->anchor_count; i++) {
        Anchor *anchor = &surface->anchors[i];
        float *seconds = surface_samples(surface, i);
        guess = anchor->top_seconds =
            rank_seconds((Times){seconds, count, surface_limit_seconds(surface)}, surface->top_rank, guess);
        int32_t latest = cap(seconds, count, anchor->top_seconds + beyond_ties_seconds);
        if (latest >= 0)
            surface->longest_seconds = fmax(surface->longest_seconds,
                                            rank_float(latest) + anchor->radius_m * surface->seconds_per_m);
    }
}
