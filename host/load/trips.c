#include "load/table.h"

enum { ID, SERVICE, ROUTE, HEADSIGN, BLOCK };

// A trip can be ridden without its route's row.
static uint32_t route_named(Loader *loader, const char *id) {
    uint32_t route = ids_number(&loader->route_ids, id);
    if (route == loader->draft.routes->len) {
        loader_note(loader, PROBLEM_UNKNOWN_ROUTE, id);
        FeedRoute bare = {.id = loader_text(loader, id), .mode = MODE_OTHER, .colour = NONE};
        g_array_append_val(loader->draft.routes, bare);
    }
    return route;
}

static bool read_trip(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    if (!*field[ID])
        return loader_note(loader, PROBLEM_MISSING_ID, field[ROUTE]);
    if (!ids_add(&loader->trip_ids, field[ID]))
        return loader_note(loader, PROBLEM_DUPLICATE_TRIP, field[ID]);
    FeedTrip trip = {.service = ids_number(&loader->service_ids, field[SERVICE]), .pattern = NONE};
    if (trip.service >= loader->draft.services->len)
        loader_note(loader, PROBLEM_UNKNOWN_SERVICE, field[SERVICE]);
    trip.id = loader_text(loader, field[ID]);
    trip.headsign = loader_shared_text(loader, field[HEADSIGN]);
    trip.route = route_named(loader, field[ROUTE]);
    trip.block = *field[BLOCK] ? ids_number(&loader->block_ids, field[BLOCK]) : NONE;
    g_array_append_val(loader->draft.trips, trip);
    g_array_append_vals(loader->trip_names, &(TripName){.line = loader->line, .kept_as = NONE}, 1);
    return true;
}

bool load_trips(Loader *loader) {
    static const Table table = {"trips.txt",
                                {"trip_id", "service_id", "route_id", "trip_headsign", "block_id"},
                                .required_columns = 3,
                                .on_row = read_trip};
    bool read = table_read(loader, &table, NULL);
    g_array_set_size(loader->draft.services, ids_count(&loader->service_ids));
    return read;
}

void settle_trips(Loader *loader) {
    FeedSummary *summary = draft_summary(&loader->draft);
    FeedTrip *trips = (FeedTrip *)loader->draft.trips->data;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < loader->draft.trips->len; i++) {
        const FeedTrip *trip = &trips[i];
        TripName *name = &g_array_index(loader->trip_names, TripName, i);
        FeedService *service = &g_array_index(loader->draft.services, FeedService, trip->service);
        if (!name->has_calls)
            problems_add(&summary->problems, name->is_flex ? PROBLEM_FLEX_TRIP : PROBLEM_SHORT_TRIP,
                         "trips.txt", name->line, ids_text(&loader->trip_ids, i));
        // The times of a trip in frequencies.txt are a template, even if none of its rows there is usable.
        if (trip->pattern == NONE || (name->is_in_frequencies && !trip->frequency_count)) {
            service->lost_trips += !name->is_flex;
            continue;
        }
        service->trips++;
        name->kept_as = kept;
        trips[kept++] = *trip;
    }
    g_array_set_size(loader->draft.trips, kept);
}
