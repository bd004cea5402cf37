#include "gtfs/values.h"
#include "load/table.h"

enum { ID, SHORT_NAME, LONG_NAME, TYPE, COLOUR };

// The basic route types, then the extended ones.
static Mode mode_of(const char *text) {
    static const struct {
        uint32_t first, last;
        Mode mode;
    } types[] = {
        {0, 0, MODE_TRAM},        {1, 1, MODE_SUBWAY},      {2, 2, MODE_RAIL},     {3, 3, MODE_BUS},
        {4, 4, MODE_FERRY},       {5, 5, MODE_TRAM},        {6, 7, MODE_CABLE},    {11, 11, MODE_BUS},
        {12, 12, MODE_SUBWAY},    {100, 199, MODE_RAIL},    {200, 299, MODE_BUS},  {300, 399, MODE_RAIL},
        {400, 699, MODE_SUBWAY},  {700, 899, MODE_BUS},     {900, 999, MODE_TRAM}, {1000, 1099, MODE_FERRY},
        {1200, 1299, MODE_FERRY}, {1300, 1499, MODE_CABLE},
    };
    uint32_t type;
    if (read_whole(text, &type))
        for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
            if (types[i].first <= type && type <= types[i].last)
                return types[i].mode;
    return MODE_OTHER;
}

static bool read_route(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    if (!*field[ID])
        return loader_note(loader, PROBLEM_MISSING_ID, field[SHORT_NAME]);
    if (!ids_add(&loader->route_ids, field[ID]))
        return loader_note(loader, PROBLEM_DUPLICATE_ROUTE, field[ID]);
    FeedRoute route = {.mode = mode_of(field[TYPE]), .colour = read_colour(field[COLOUR])};
    route.id = loader_text(loader, field[ID]);
    route.short_name = loader_text(loader, field[SHORT_NAME]);
    route.long_name = loader_text(loader, field[LONG_NAME]);
    g_array_append_val(loader->draft.routes, route);
    return true;
}

bool load_routes(Loader *loader) {
    static const Table table = {
        "routes.txt",
        {"route_id", "route_short_name", "route_long_name", "route_type", "route_color"},
        .required_columns = 1,
        .on_row = read_route};
    return table_read(loader, &table, NULL);
}
