#include "scenario/names.h"

static bool find_in(Edit *edit, bool is_route, const char *id, Named *found) {
    Named named = {edit};
    bool has_it = false;
    for (IdKind kind = 0; kind < ID_KIND_COUNT; kind++) {
        named.index[kind] = (kind == ID_ROUTE) == is_route ? edit_find(edit, kind, id) : NONE;
        has_it |= named.index[kind] != NONE;
    }
    if (has_it)
        *found = named;
    return has_it;
}

bool names_is_taken(const Edits *edits, bool is_route, const char *id) {
    for (uint32_t i = 0; i < edits->count; i++)
        if (find_in(&edits->at[i], is_route, id, &(Named){0}))
            return true;
    return false;
}

// People know a route by its number, and a stop by its name.
static const char *id_called(Edit *edit, bool is_route, const char *name) {
    const Feed *feed = edit->original;
    for (uint32_t i = 0; i < (is_route ? feed->route_count : feed->stop_count); i++) {
        const char *id = feed_text(feed, is_route ? feed->routes[i].id : feed->stops[i].id);
        if (g_str_equal(name, feed_text(feed, is_route ? feed->routes[i].short_name : feed->stops[i].name)) &&
            find_in(edit, is_route, id, &(Named){0}))
            return id;
    }
    return NULL;
}

static bool fail_as_unknown(const Edits *edits, bool is_route, const Value *id) {
    const char *meant = NULL;
    for (uint32_t i = 0; !meant && i < edits->count; i++)
        meant = id_called(&edits->at[i], is_route, value_text(id));
    g_autofree char *remedy =
        meant ? g_strdup_printf("the one of that name has the id \"%.100s\"", meant)
              : g_strdup(is_route ? "give a route_id of routes.txt that has not been removed"
                                  : "give a stop_id of stops.txt");
    return value_fail(id, is_route ? "unknown-route" : "unknown-stop",
                      "is \"%.100s\", which is no %s's id; %s", value_text(id), is_route ? "route" : "stop",
                      remedy);
}

static bool find(const Edits *edits, bool is_route, const Value *id, Named *found) {
    *found = (Named){0};
    const char *text = value_text(id);
    if (!value_expect(id, *text, "an id in quotes"))
        return false;
    bool is_found = false;
    for (uint32_t i = 0; i < edits->count; i++) {
        const Edit *earlier = found->edit;
        if (!find_in(&edits->at[i], is_route, text, found))
            continue;
        if (is_found)
            return value_fail(id, "ambiguous-id",
                              "is an id in several feeds; give \"%s:%.100s\" or \"%s:%.100s\"",
                              earlier->original->name, text, found->edit->original->name, text);
        is_found = true;
    }
    for (uint32_t i = 0; !is_found && i < edits->count; i++) {
        const char *feed = edits->at[i].original->name;
        if (g_str_has_prefix(text, feed) && text[strlen(feed)] == ':')
            is_found = find_in(&edits->at[i], is_route, text + strlen(feed) + 1, found);
    }
    if (!is_found)
        return fail_as_unknown(edits, is_route, id);
    edit_open(found->edit);
    return true;
}

bool names_stop(const Edits *edits, const Value *id, Named *stop) {
    if (!find(edits, false, id, stop))
        return false;
    // A plain stop stands for itself, even if others name it as their parent.
    if (stop->index[ID_STOP] != NONE && !edit_stop(stop->edit, stop->index[ID_STOP])->is_station)
        stop->index[ID_STATION] = NONE;
    return true;
}

bool names_each_route(const Edits *edits, const Value *change, RouteFunction *function, void *context) {
    Value ids = value_member(change, "routes");
    if (!value_expect_list(&ids, 1, MAX_LISTED_IDS, "route ids"))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL); // a route's list of trips stands for it
    for (size_t i = 0; i < json_array_size(ids.json); i++) {
        Value id = value_item(&ids, i);
        Named named;
        if (!find(edits, true, &id, &named))
            return false;
        const GArray *trips = edit_route_trips(named.edit, named.index[ID_ROUTE]);
        if (!g_hash_table_add(seen, (void *)trips))
            return value_expect(&id, false, "each route once");
        if (!trips->len)
            return value_fail(&id, "no-effect", "is \"%.100s\", which has no trips", value_text(&id));
        if (!function(named.edit, named.index[ID_ROUTE], &id, context) || !edit_check_growth(named.edit, &id))
            return false;
    }
    return true;
}
