// Synthetic cities and countries of any size, as a GTFS feed with points. Equal parameters give equal bytes.
#pragma once

#include "base/common.h"

// The service is the same on every day from 2026 to 2035, such as this one.
#define CITY_DATE "2026-07-08"
// The id of the station where a lone city's rail lines meet. In a country every id starts with its city's
// number, as in "c3-central".
#define CITY_CENTRE "central"
// In the feed's folder, with the columns id,lat,lon,population,jobs.
#define CITY_POINTS "points.csv"

// Zero means the default. Sizes are totals over all cities; stops and connections are met within a few
// percent.
typedef struct {
    int seed;
    int stops;           // 9,000
    int connections;     // a day; 122 for each stop
    int points;          // 2 for every 5 stops
    int cities;          // 1; more make a country joined by intercity rail, numbered from 1 by falling size
    int only_city;       // writes just this city of the country, with the same ids, local service and points
    int skipped_percent; // of each trip's calls, at random, so that hardly two trips call alike
} CityParams;

// `folder` must be new or empty.
bool city_write(const CityParams *params, const char *folder, BynineReport *report);
