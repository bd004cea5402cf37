#include "city.h"

#include "base/report.h"
#include "city/service.h"

enum { DEFAULT_STOPS = 9000, DEFAULT_CONNECTIONS_PER_STOP = 122 };
enum { FEWEST_CITY_STOPS = 100, MOST_STOPS = 5000000, MOST_CITIES = 1000, MOST_POINTS = 50000000 };
enum { FEWEST_CONNECTIONS_PER_STOP = 10, MOST_CONNECTIONS_PER_STOP = 400 };

// In the open Atlantic, where nobody will take it for a real place.
static const Coordinate FIRST_CITY = {40, -45};
static const double AREA_PER_STOP_M2 = 70000;

// Of the whole country, by a flattened rank-size rule.
static double city_share(const CityParams *params, int city) {
    double total = 0;
    for (int rank = 1; rank <= params->cities; rank++)
        total += pow(rank, -0.6);
    return pow(city, -0.6) / total;
}

static double expected_radius_m(const CityParams *params, int city) {
    return sqrt(params->stops * city_share(params, city) * AREA_PER_STOP_M2 / G_PI);
}

static int country_columns(const CityParams *params) {
    return (int)ceil(sqrt(params->cities));
}

// On a loose grid, row by row.
static Coordinate draw_centre(const CityParams *params, int city, GRand *random) {
    double pitch_m = fmax(135000, 4 * expected_radius_m(params, 1));
    int row = (city - 1) / country_columns(params), column = (city - 1) % country_columns(params);
    double east = column + g_rand_double_range(random, -0.18, 0.18);
    double south = row + g_rand_double_range(random, -0.18, 0.18);
    return coordinate_moved(FIRST_CITY, east * pitch_m, -south * pitch_m);
}

// Adjusts the terrain's radius until the system has about that many stops.
static System *fitted_system(Terrain *terrain, int city, uint32_t seed, double stops) {
    for (int attempt = 0; attempt < 4; attempt++) {
        g_autoptr(System) trial = city_system(terrain, city, seed);
        terrain->radius_m *= pow(stops / trial->stops->len, 0.4);
    }
    return city_system(terrain, city, seed);
}

// A stream for each city, and 0 for what joins them, so that a city is the same with or without the others.
static GRand *random_for(const CityParams *params, int city) {
    return g_rand_new_with_seed_array((guint32[]){(guint32)params->seed, (guint32)city}, 2);
}

// The points of the cities before this one, so that rounding loses none.
static int points_before(const CityParams *params, int city) {
    double share = 0;
    for (int earlier = 1; earlier < city; earlier++)
        share += city_share(params, earlier);
    return (int)lround(params->points * share);
}

// Returns its central station.
static Stop write_city(const Tables *tables, const CityParams *params, int city) {
    g_autoptr(GRand) random = random_for(params, city);
    double share = city_share(params, city);
    Terrain terrain = terrain_new(random, draw_centre(params, city, random), expected_radius_m(params, city));
    g_autoptr(System) system =
        fitted_system(&terrain, params->cities > 1 ? city : 0, g_rand_int(random), params->stops * share);
    fit_service(system, params->connections * share);
    write_system(tables, system);
    write_service(tables, system, params->skipped_percent, random);
    write_points(tables, system, &terrain, points_before(params, city + 1) - points_before(params, city),
                 random);
    return *system_stop(system, 0);
}

static void write_country(const Tables *tables, const CityParams *params) {
    g_autofree Stop *central_stations = g_new(Stop, params->cities);
    for (int city = 1; city <= params->cities; city++)
        central_stations[city - 1] = write_city(tables, params, city);
    g_autoptr(System) railway = intercity_system(central_stations, params->cities, country_columns(params));
    g_autoptr(GRand) random = random_for(params, 0);
    write_system(tables, railway);
    write_service(tables, railway, params->skipped_percent, random);
}

static bool check_range(const char *name, int value, int least, int most, BynineReport *report) {
    return (value >= least && value <= most) ||
           report_usage(report, "bad-option", "--%s needs a number from %d to %d here, not %d", name, least,
                        most, value);
}

static bool complete_params(CityParams *params, BynineReport *report) {
    params->cities = params->cities ? params->cities : 1;
    params->stops = params->stops ? params->stops : DEFAULT_STOPS;
    if (!check_range("cities", params->cities, 1, MOST_CITIES, report))
        return false;
    int fewest_stops = (int)ceil(FEWEST_CITY_STOPS / city_share(params, params->cities));
    if (!check_range("stops", params->stops, fewest_stops, MOST_STOPS, report))
        return false;
    params->connections =
        params->connections ? params->connections : params->stops * DEFAULT_CONNECTIONS_PER_STOP;
    params->points = params->points ? params->points : params->stops * 2 / 5;
    return check_range("connections", params->connections, params->stops * FEWEST_CONNECTIONS_PER_STOP,
                       params->stops * MOST_CONNECTIONS_PER_STOP, report) &&
           check_range("points", params->points, 1, MOST_POINTS, report) &&
           check_range("only-city", params->only_city, 0, params->cities, report);
}

bool city_write(const CityParams *params, const char *folder, BynineReport *report) {
    CityParams complete = *params;
    if (!complete_params(&complete, report))
        return false;
    Tables tables = {0};
    bool opened = tables_open(&tables, folder, complete.cities > 1, report);
    if (opened && complete.only_city)
        write_city(&tables, &complete, complete.only_city);
    else if (opened)
        write_country(&tables, &complete);
    return tables_close(&tables, report) && opened;
}
