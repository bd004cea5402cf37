#include "scenario/directions.h"

// A direction has at least one in so many of the runs of the route's first.
enum { RARITY = 10 };

// A pattern of the route.
typedef struct {
    const FeedCall *calls;
    uint32_t hop_count;
    uint64_t run_count;
    GArray *trips;
    bool was_left_behind; // by a direction that it runs along
} Variant;

// The variant that a direction is built around.
typedef struct {
    const Edit *edit;
    const Variant *variant;
    GHashTable *calls; // by site: the first call there, plus 1
} Leader;

static void variant_free(void *variant) {
    g_array_unref(((Variant *)variant)->trips);
    g_free(variant);
}

// Those that make the most hops come first.
static int compare_variants(const void *one, const void *other) {
    const Variant *a = *(Variant *const *)one, *b = *(Variant *const *)other;
    return COMPARE(b->run_count * b->hop_count, a->run_count * a->hop_count);
}

static GPtrArray *list_variants(const Edit *edit, uint32_t route) {
    GPtrArray *variants = g_ptr_array_new_with_free_func(variant_free);
    g_autoptr(GHashTable) by_pattern = g_hash_table_new(NULL, NULL);
    const GArray *trips = edit_route_trips(edit, route);
    for (guint i = 0; i < trips->len; i++) {
        uint32_t index = g_array_index(trips, uint32_t, i);
        const FeedTrip *trip = edit_trip(edit, index);
        Variant *variant = g_hash_table_lookup(by_pattern, GUINT_TO_POINTER(trip->pattern));
        if (!variant) {
            variant = g_new(Variant, 1);
            *variant = (Variant){edit_calls(edit, trip->pattern), edit_call_count(edit, trip->pattern) - 1, 0,
                                 g_array_new(FALSE, FALSE, sizeof(uint32_t))};
            g_hash_table_insert(by_pattern, GUINT_TO_POINTER(trip->pattern), variant);
            g_ptr_array_add(variants, variant);
        }
        variant->run_count += feed_run_count(trip, (const FeedFrequency *)edit->draft.frequencies->data);
        g_array_append_val(variant->trips, index);
    }
    g_ptr_array_sort(variants, compare_variants);
    return variants;
}

// A station's platforms are one site, since a train may use any of them.
static void *site_of(const Edit *edit, FeedCall call) {
    uint32_t station = edit_stop(edit, call.stop)->station;
    return GUINT_TO_POINTER(station == NONE ? call.stop : edit->draft.stops->len + station);
}

// NONE if the leader does not call there.
static uint32_t leaders_call(const Leader *leader, FeedCall call) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(leader->calls, site_of(leader->edit, call))) - 1;
}

// Whether the lines from each one's start to its end are under 90 degrees apart.
static bool head_alike(const Edit *edit, const Variant *a, const Variant *b) {
    const FeedCall ends[] = {a->calls[0], a->calls[a->hop_count], b->calls[0], b->calls[b->hop_count]};
    Position at[G_N_ELEMENTS(ends)];
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        at[i] = geo_position(edit_stop(edit, ends[i].stop)->at);
    double product = 0;
    for (int axis = 0; axis < 3; axis++)
        product += (at[1].axis[axis] - at[0].axis[axis]) * (at[3].axis[axis] - at[2].axis[axis]);
    return product > 0;
}

// A few shared hops are not enough by themselves: both directions may go round one loop, as at a mall.
static bool goes_along(const Leader *leader, const Variant *variant) {
    uint32_t previous = NONE, forward = 0;
    for (uint32_t i = 0; i <= variant->hop_count; i++) {
        uint32_t call = leaders_call(leader, variant->calls[i]);
        if (call != NONE) {
            forward += previous < call;
            previous = call;
        }
    }
    return variant == leader->variant || 2 * forward > variant->hop_count ||
           (forward && head_alike(leader->edit, leader->variant, variant));
}

// The leader's call from which the most runs leave; the first of equals.
static uint32_t busiest_call(const Leader *leader, const GPtrArray *along) {
    uint32_t count = leader->variant->hop_count, busiest = 0;
    g_autofree uint64_t *runs = g_new0(uint64_t, count);
    g_autofree uint32_t *last_counted = nones_new(count);
    for (guint v = 0; v < along->len; v++) {
        const Variant *variant = along->pdata[v];
        for (uint32_t i = 0; i < variant->hop_count; i++) {
            uint32_t call = leaders_call(leader, variant->calls[i]);
            if (call < count && last_counted[call] != v) {
                last_counted[call] = v;
                runs[call] += variant->run_count;
            }
        }
    }
    for (uint32_t call = 1; call < count; call++)
        busiest = runs[call] > runs[busiest] ? call : busiest;
    return busiest;
}

// False if the variant does not leave from that call of the leader.
static bool join(Direction *direction, const Leader *leader, uint32_t busiest, const Variant *variant) {
    uint32_t call = 0;
    while (call < variant->hop_count && leaders_call(leader, variant->calls[call]) != busiest)
        call++;
    if (call == variant->hop_count)
        return false;
    direction->run_count += variant->run_count;
    for (guint i = 0; i < variant->trips->len; i++) {
        Member member = {g_array_index(variant->trips, uint32_t, i)};
        uint32_t timing = edit_trip(leader->edit, member.trip)->first_timing + call;
        member.lead_seconds = EDIT_AT(leader->edit, timings, FeedTiming, timing)->departure;
        g_array_append_val(direction->members, member);
    }
    return true;
}

// Removes the first variant from the list, with those that run as it does.
static Direction take_direction(const Edit *edit, GPtrArray *variants) {
    g_autoptr(GHashTable) calls = g_hash_table_new(NULL, NULL);
    Leader leader = {edit, variants->pdata[0], calls};
    for (uint32_t after = leader.variant->hop_count + 1; after > 0; after--)
        g_hash_table_insert(calls, site_of(edit, leader.variant->calls[after - 1]), GUINT_TO_POINTER(after));
    g_autoptr(GPtrArray) along = g_ptr_array_new();
    for (guint i = 0; i < variants->len; i++)
        if (goes_along(&leader, variants->pdata[i]))
            g_ptr_array_add(along, variants->pdata[i]);
    uint32_t busiest = busiest_call(&leader, along);
    Direction direction = {g_array_new(FALSE, FALSE, sizeof(Member)),
                           .overlaps = leader.variant->was_left_behind};
    for (guint i = 0; i < along->len; i++) {
        Variant *variant = along->pdata[i];
        if (join(&direction, &leader, busiest, variant))
            g_ptr_array_remove(variants, variant);
        else
            variant->was_left_behind = true;
    }
    return direction;
}

static void direction_clear(void *direction) {
    g_array_unref(((Direction *)direction)->members);
}

GArray *directions_find(const Edit *edit, uint32_t route) {
    GArray *directions = g_array_new(FALSE, FALSE, sizeof(Direction));
    g_array_set_clear_func(directions, direction_clear);
    for (g_autoptr(GPtrArray) variants = list_variants(edit, route); variants->len;) {
        Direction direction = take_direction(edit, variants);
        g_array_append_val(directions, direction);
        if (direction.run_count * RARITY < g_array_index(directions, Direction, 0).run_count)
            g_array_set_size(directions, directions->len - 1);
    }
    return directions;
}
