#include "scenario/edit.h"

enum { MAX_GROWTH_MIB = 256 };

static void name(Edit *edit, IdKind kind, const char *id, uint32_t index) {
    g_hash_table_insert(edit->ids[kind], g_strdup(id), GUINT_TO_POINTER(index + 1));
}

uint32_t edit_find(const Edit *edit, IdKind kind, const char *id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(edit->ids[kind], id)) - 1;
}

Edit edit_new(const Feed *feed) {
    Edit edit = {.original = feed};
    for (IdKind kind = 0; kind < ID_KIND_COUNT; kind++)
        edit.ids[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < feed->route_count; i++)
        name(&edit, ID_ROUTE, feed_text(feed, feed->routes[i].id), i);
    for (uint32_t i = 0; i < feed->stop_count; i++)
        name(&edit, ID_STOP, feed_text(feed, feed->stops[i].id), i);
    for (uint32_t i = 0; i < feed->station_count; i++)
        name(&edit, ID_STATION, feed_text(feed, feed->stations[i].id), i);
    return edit;
}

void edit_clear(Edit *edit) {
    for (IdKind kind = 0; kind < ID_KIND_COUNT; kind++)
        g_hash_table_unref(edit->ids[kind]);
    if (!edit->route_trips)
        return;
    draft_clear(&edit->draft);
    pattern_index_clear(&edit->index);
    g_ptr_array_unref(edit->route_trips);
}

static void list_route(Edit *edit) {
    g_ptr_array_add(edit->route_trips, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
}

static void list_trip(Edit *edit, uint32_t trip) {
    g_array_append_val(edit->route_trips->pdata[edit_trip(edit, trip)->route], trip);
}

Edit *edit_open(Edit *edit) {
    if (edit->route_trips)
        return edit;
    edit->draft = draft_new(edit->original);
    edit->bytes_at_start = draft_bytes(&edit->draft);
    edit->index = pattern_index_new(&edit->draft);
    edit->route_trips = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t route = 0; route < edit->original->route_count; route++)
        list_route(edit);
    for (uint32_t trip = 0; trip < edit->original->trip_count; trip++)
        list_trip(edit, trip);
    return edit;
}

const GArray *edit_route_trips(const Edit *edit, uint32_t route) {
    GArray *list = edit->route_trips->pdata[route];
    uint32_t *trips = (uint32_t *)list->data, kept = 0;
    for (guint i = 0; i < list->len; i++)
        if (edit_trip(edit, trips[i])->pattern != NONE)
            trips[kept++] = trips[i];
    return g_array_set_size(list, kept);
}

uint32_t edit_add_route(Edit *edit, FeedRoute route) {
    name(edit, ID_ROUTE, edit_text(edit, route.id), edit->draft.routes->len);
    list_route(edit);
    return g_array_append_val(edit->draft.routes, route)->len - 1;
}

uint32_t edit_add_stop(Edit *edit, FeedStop stop) {
    name(edit, ID_STOP, edit_text(edit, stop.id), edit->draft.stops->len);
    return g_array_append_val(edit->draft.stops, stop)->len - 1;
}

uint32_t edit_add_service(Edit *edit) {
    return g_array_append_vals(edit->draft.services, &(FeedService){.has_dates = true}, 1)->len - 1;
}

uint32_t edit_add_trip(Edit *edit, FeedTrip trip, FeedFrequency row) {
    trip.block = NONE;
    trip.start_seconds = row.start_seconds;
    trip.first_frequency = g_array_append_val(edit->draft.frequencies, row)->len - 1;
    trip.frequency_count = 1;
    uint32_t index = g_array_append_val(edit->draft.trips, trip)->len - 1;
    list_trip(edit, index);
    return index;
}

void edit_remove_trip(Edit *edit, uint32_t trip) {
    edit_trip(edit, trip)->pattern = NONE;
}

void edit_remove_route(Edit *edit, uint32_t route) {
    const GArray *trips = edit_route_trips(edit, route);
    for (guint i = 0; i < trips->len; i++)
        edit_remove_trip(edit, g_array_index(trips, uint32_t, i));
    FeedRoute *row = EDIT_AT(edit, routes, FeedRoute, route);
    row->mode = NONE;
    g_hash_table_remove(edit->ids[ID_ROUTE], edit_text(edit, row->id));
}

bool edit_check_growth(const Edit *edit, const Value *place) {
    return draft_bytes(&edit->draft) - edit->bytes_at_start <= (uint64_t)MAX_GROWTH_MIB << 20 ||
           value_fail(place, "input-limit",
                      "takes %s past the limit of %d MiB that a scenario may add to a feed",
                      edit->original->name, MAX_GROWTH_MIB);
}

// These two return each old index's new one, or NONE.
static uint32_t *close_up_routes(GArray *array) {
    FeedRoute *routes = (FeedRoute *)array->data;
    uint32_t *moved_to = nones_new(array->len), kept = 0;
    for (guint i = 0; i < array->len; i++)
        if (routes[i].mode != NONE)
            routes[moved_to[i] = kept++] = routes[i];
    g_array_set_size(array, kept);
    return moved_to;
}

static uint32_t *close_up_trips(GArray *array, const uint32_t *route_moved_to) {
    FeedTrip *trips = (FeedTrip *)array->data;
    uint32_t *moved_to = nones_new(array->len), kept = 0;
    for (guint i = 0; i < array->len; i++) {
        trips[i].route = route_moved_to[trips[i].route];
        if (trips[i].pattern != NONE)
            trips[moved_to[i] = kept++] = trips[i];
    }
    g_array_set_size(array, kept);
    return moved_to;
}

// False if what it names is gone.
static bool follow(uint32_t *index, const uint32_t *moved_to) {
    return *index == NONE || (*index = moved_to[*index]) != NONE;
}

static void close_up(Draft *draft) {
    g_autofree uint32_t *routes = close_up_routes(draft->routes);
    g_autofree uint32_t *trips = close_up_trips(draft->trips, routes);
    FeedTransfer *rules = (FeedTransfer *)draft->transfers->data;
    guint kept = 0;
    for (guint i = 0; i < draft->transfers->len; i++)
        if (follow(&rules[i].from.route, routes) && follow(&rules[i].to.route, routes) &&
            follow(&rules[i].from.trip, trips) && follow(&rules[i].to.trip, trips))
            rules[kept++] = rules[i];
    g_array_set_size(draft->transfers, kept);
}

Feed *edit_finish(Edit *edit) {
    if (!edit->route_trips)
        return feed_share(edit->original);
    close_up(&edit->draft);
    draft_survey(&edit->draft);
    // A date on which the scenario leaves nothing running is still one that the feed speaks for.
    draft_summary(&edit->draft)->first_day = edit->original->first_day;
    draft_summary(&edit->draft)->last_day = edit->original->last_day;
    return draft_finish(&edit->draft, edit->original);
}
