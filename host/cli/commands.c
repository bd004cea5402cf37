#include "cli/commands.h"

#include <glib.h>

#define PER_POINT (WRITES(CSV) | WRITES(GEOJSON) | WRITES(PNG))

// clang-format off
const Command commands[] = {
    {"info", "FEED...", BYNINE_INFO, WRITES(TEXT) | WRITES(JSON),
     "What feeds hold, when they run and what is wrong with them",
     "city.zip",
     "json output"},
    {"times", "FEED...", BYNINE_TIMES, WRITES(CSV),
     "Travel time from or to one place, for every stop",
     "city.zip --date 2026-07-08 --from 43.6452,-79.3806 --depart 08:00",
     "date from depart to arrive-by window output"},
    {"matrix", "FEED...", BYNINE_MATRIX, WRITES(CSV) | WRITES(NPY),
     "Travel times between all pairs of points",
     "city.zip --date 2026-07-08 --origins tracts.csv --depart 07:00 --window 60 -o matrix.csv",
     "origins destinations date depart arrive-by window percentiles output"},
    {"route", "FEED...", BYNINE_ROUTE, WRITES(TEXT) | WRITES(JSON) | WRITES(GEOJSON),
     "The best journeys between two places",
     "city.zip --date 2026-07-08 --from Airport --to \"City Hall\" --arrive-by 09:00",
     "from to date depart arrive-by window json output"},
    {"map", "FEED...", BYNINE_MAP, WRITES(PNG) | WRITES(TIFF) | WRITES(GEOJSON),
     "Travel time from or to one place, as a picture, raster or isochrones",
     "city.zip --date 2026-07-08 --to \"City Hall\" --arrive-by 09:00 -o by-nine.png",
     "date from depart to arrive-by window output"},
    {"access", "FEED...", BYNINE_ACCESS, PER_POINT,
     "Jobs, people or other opportunities within reach of each origin",
     "city.zip --date 2026-07-08 --origins tracts.csv --opportunities jobs --cutoffs 30,45 --depart 08:00",
     "origins destinations opportunities cutoffs date depart arrive-by window output"},
    {"reach", "FEED...", BYNINE_REACH, PER_POINT,
     "Time from each origin to a share of the city, or some distance away",
     "city.zip --date 2026-07-08 --origins grid:250m --share 70 --depart 08:00 -o reach.png",
     "origins destinations share distance date depart arrive-by window output"},
    {"compare", "FEED...", BYNINE_COMPARE, PER_POINT | WRITES(TIFF),
     "What another network, day or time changes in travel times or access",
     "city.zip --date 2026-07-08 --to \"City Hall\" --arrive-by 09:00 --scenario new-line.json -o change.png",
     "scenario other-feed other-date other-time date from depart to arrive-by origins cutoffs output"},
    {"zones", "FEED...", BYNINE_ZONES, PER_POINT | WRITES(SVG),
     "Fare zones as a map, and fares against distance",
     "region.zip --from \"Union Station\" -o fares.png",
     "from max-distance output"},
    {"serve", "FEED...", BYNINE_SERVE, WRITES(TEXT),
     "A live map in the browser, and a JSON API",
     "city.zip",
     "date port host"},
    {"merge", "SHARD...", BYNINE_MERGE, PER_POINT | WRITES(NPY),
     "Join the shards of a run into what the whole run would write",
     "shards/*.shard -o matrix.csv",
     "output summary"},
    {"verify", "FEED...", BYNINE_VERIFY, WRITES(TEXT),
     "Compare the gpu and cpu backends with the reference on these feeds",
     "city.zip",
     "backend verify date"},
    {"devices", NULL, BYNINE_DEVICES, WRITES(TEXT),
     "List the GL devices, and mark the one that would be used",
     "--device 1",
     "device"},
    {0},
};
// clang-format on

const Command *command_find(const char *name) {
    for (const Command *each = commands; each->name; each++)
        if (g_str_equal(each->name, name))
            return each;
    return NULL;
}
