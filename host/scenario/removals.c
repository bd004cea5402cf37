// Removes routes and stops. A removed stop stays in its patterns with both bans, so that vehicles keep their
// way, their times and their blocks.
#include "scenario/changes.h"

static bool remove_route(Edit *edit, uint32_t route, G_GNUC_UNUSED const Value *place,
                         G_GNUC_UNUSED void *context) {
    edit_remove_route(edit, route);
    return true;
}

bool scenario_remove_routes(const Edits *edits, const Value *change) {
    return names_each_route(edits, change, remove_route, NULL);
}

enum { PASSES_THROUGH = CALL_NO_PICKUP | CALL_NO_DROP_OFF };

// `closing` leads from the address of a FeedStop or FeedStation to a flag that says that it was served.
static bool closes(GHashTable *closing, const void *row) {
    bool *was_served = g_hash_table_lookup(closing, row);
    return was_served && (*was_served = true);
}

static uint32_t close_pattern(Edit *edit, uint32_t pattern, GHashTable *closing) {
    uint32_t first = edit->draft.calls->len;
    for (uint32_t i = 0; i < edit_call_count(edit, pattern); i++) {
        FeedCall call = edit_calls(edit, pattern)[i];
        const FeedStop *stop = edit_stop(edit, call.stop);
        bool is_served = call.bans != PASSES_THROUGH;
        if (is_served && closes(closing, stop))
            call.bans = PASSES_THROUGH;
        if (is_served && stop->station != NONE &&
            closes(closing, EDIT_AT(edit, stations, FeedStation, stop->station)))
            call.bans = PASSES_THROUGH;
        g_array_append_val(edit->draft.calls, call);
    }
    return patterns_keep_calls(&edit->index, &edit->draft, first);
}

// Returns whether any trip changed.
static bool close_route(Edit *edit, uint32_t route, GHashTable *closing) {
    g_autoptr(GHashTable) closed = g_hash_table_new(NULL, NULL);
    const GArray *trips = edit_route_trips(edit, route);
    bool changed = false;
    for (guint i = 0; i < trips->len; i++) {
        FeedTrip *trip = edit_trip(edit, g_array_index(trips, uint32_t, i));
        void *before = GUINT_TO_POINTER(trip->pattern), *after;
        if (!g_hash_table_lookup_extended(closed, before, NULL, &after)) {
            after = GUINT_TO_POINTER(close_pattern(edit, trip->pattern, closing));
            g_hash_table_insert(closed, before, after);
        }
        trip->pattern = GPOINTER_TO_UINT(after);
        changed |= after != before;
    }
    return changed;
}

static bool close_named_route(Edit *edit, uint32_t route, const Value *place, void *closing) {
    return close_route(edit, route, closing) ||
           value_fail(place, "no-effect", "is \"%.100s\", which calls at none of these stops",
                      value_text(place));
}

static bool close_all_routes(GHashTable *named_edits, GHashTable *closing, const Value *change) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, named_edits);
    for (Edit *edit; g_hash_table_iter_next(&each, (void **)&edit, NULL);) {
        for (guint route = 0; route < edit->draft.routes->len; route++)
            close_route(edit, route, closing);
        if (!edit_check_growth(edit, change))
            return false;
    }
    return true;
}

// False if it is there already.
static bool add_closing(GHashTable *closing, Named named, bool *was_served) {
    uint32_t stop = named.index[ID_STOP], station = named.index[ID_STATION];
    return (stop == NONE ||
            g_hash_table_insert(closing, EDIT_AT(named.edit, stops, FeedStop, stop), was_served)) &&
           (station == NONE ||
            g_hash_table_insert(closing, EDIT_AT(named.edit, stations, FeedStation, station), was_served));
}

bool scenario_remove_stops(const Edits *edits, const Value *change) {
    Value ids = value_member(change, "stops");
    if (!value_expect_list(&ids, 1, MAX_LISTED_IDS, "stop ids"))
        return false;
    size_t count = json_array_size(ids.json);
    g_autofree bool *was_served = g_new0(bool, count);
    g_autoptr(GHashTable) closing = g_hash_table_new(NULL, NULL), named_edits = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        Value id = value_item(&ids, i);
        Named named;
        if (!names_stop(edits, &id, &named) ||
            !value_expect(&id, add_closing(closing, named, &was_served[i]), "each stop once"))
            return false;
        g_hash_table_add(named_edits, named.edit);
    }
    bool is_by_route = value_member(change, "routes").json;
    if (!(is_by_route ? names_each_route(edits, change, close_named_route, closing)
                      : close_all_routes(named_edits, closing, change)))
        return false;
    for (size_t i = 0; i < count; i++) {
        Value id = value_item(&ids, i);
        if (!was_served[i])
            return value_fail(&id, "no-effect", "is \"%.100s\", where %s calls", value_text(&id),
                              is_by_route ? "none of these routes" : "nothing");
    }
    return true;
}
