#include "base/units.h"
#include "load/table.h"

enum { ID, LAT, LON, NAME, TYPE, PARENT, FARE_ZONE };
enum { PLAIN_STOP, STATION, LAST_LOCATION_TYPE = 4 };

// The result moves at the next call.
static StopName *stop_name(Loader *loader, const char *id) {
    uint32_t number = ids_number(&loader->stop_ids, id);
    if (number == loader->stop_names->len)
        g_array_append_vals(loader->stop_names, &(StopName){.stop = NONE, .station = NONE}, 1);
    return &g_array_index(loader->stop_names, StopName, number);
}

static uint32_t station_named(Loader *loader, const char *id) {
    StopName *name = stop_name(loader, id);
    if (name->station == NONE) {
        name->station = loader->draft.stations->len;
        g_array_append_vals(loader->draft.stations, &(FeedStation){.id = loader_text(loader, id)}, 1);
    }
    return name->station;
}

static bool read_coordinate(const char *const *field, Coordinate *at) {
    return parse_number(field[LAT], "", &at->lat) && parse_number(field[LON], "", &at->lon) &&
           geo_is_valid(*at) && (at->lat != 0 || at->lon != 0);
}

static void add_stop(Loader *loader, StopName *name) {
    name->stop = loader->draft.stops->len;
    g_array_append_val(loader->draft.stops, name->row);
}

static bool read_stop(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    if (!*field[ID])
        return loader_note(loader, PROBLEM_MISSING_ID, field[NAME]);
    if (stop_name(loader, field[ID])->has_row)
        return loader_note(loader, PROBLEM_DUPLICATE_STOP, field[ID]);
    stop_name(loader, field[ID])->has_row = true;
    uint32_t type = loader_choice(loader, field[TYPE], LAST_LOCATION_TYPE);
    if (type != PLAIN_STOP && type != STATION)
        return true;

    FeedStop row = {.is_station = type == STATION};
    bool located = read_coordinate(field, &row.at);
    if (!located && type == PLAIN_STOP)
        return loader_note(loader, PROBLEM_STOP_WITHOUT_COORDINATES, field[ID]);
    row.id = loader_text(loader, field[ID]);
    row.name = loader_text(loader, field[NAME]);
    row.fare_zone = loader_zone_text(loader, field[FARE_ZONE]);
    row.station = *field[PARENT] ? station_named(loader, field[PARENT]) : NONE;
    if (type == STATION) {
        uint32_t station = station_named(loader, field[ID]);
        g_array_index(loader->draft.stations, FeedStation, station).name = row.name;
    }
    StopName *name = stop_name(loader, field[ID]);
    name->row = row;
    name->may_become_stop = located;
    if (type == PLAIN_STOP)
        add_stop(loader, name);
    return true;
}

bool load_stops(Loader *loader) {
    static const Table table = {
        "stops.txt",
        {"stop_id", "stop_lat", "stop_lon", "stop_name", "location_type", "parent_station", "zone_id"},
        .required_columns = 3,
        .on_row = read_stop};
    return table_read(loader, &table, NULL);
}

uint32_t loader_called_stop(Loader *loader, uint32_t stop_id_number) {
    StopName *name = &g_array_index(loader->stop_names, StopName, stop_id_number);
    if (name->stop == NONE && name->may_become_stop)
        add_stop(loader, name);
    return name->stop;
}
