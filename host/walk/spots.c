#include "walk/spots.h"

#include "base/report.h"
#include "walk/sites.h"

// One place reaches most of so many stops, and would search from each anyway.
enum { CITY_STOPS = 25000 };

static size_t coordinate_count(Spots spots) {
    return (size_t)spots.count * spots.spot_size;
}

static void warn_of_unlinked(const Walking *walking, Spots spots, const char *name, const char *what,
                             BynineReport *report) {
    size_t outside = 0, far = 0;
    for (size_t i = 0; i < coordinate_count(spots); i++) {
        if (!link_is_in_extract(walking->sites->streets, spots.at[i]))
            outside++;
        else
            far += sites_link(walking->sites, spots.at[i]).edge == NONE;
    }
    if (outside + far)
        report_warn(
            report, name,
            "%zu of %zu %s are off the streets (%zu outside the extract, %zu over %d m from a walkable "
            "street): their walks are straight lines times %g; --snap-report lists them",
            outside + far, coordinate_count(spots), what, outside, far, MAX_LINK_M, walking->detour);
}

bool walking_cover(Walking *walking, Spots origins, Spots destinations, Budget *budget,
                   BynineReport *report) {
    if (!walking->options->osm_path)
        return true;
    Spots stops = {walking->stop_at, walking->stop_count, 1};
    g_autoptr(GArray) at = g_array_new(FALSE, FALSE, sizeof(Coordinate));
    g_array_append_vals(at, stops.at, stops.count);
    g_array_append_vals(at, origins.at, coordinate_count(origins));
    g_array_append_vals(at, destinations.at, coordinate_count(destinations));
    walking->sites = sites_new(walking->options, at, stops.count, budget, report);
    if (!walking->sites)
        return false;
    Sites *sites = walking->sites;
    size_t point_count =
        (origins.at == stops.at ? 0 : origins.count) + (destinations.at == stops.at ? 0 : destinations.count);
    // With fewer points than stops, it is quicker to search from the points.
    if (point_count >= stops.count)
        nearby_init(&sites->nearby, sites, sites->count, walking->options, budget);
    else if ((origins.at == stops.at || destinations.at == stops.at) && stops.count <= CITY_STOPS &&
             !walking->options->no_cache)
        nearby_init(&sites->nearby, sites, sites->stop_count, walking->options, budget);

    bool are_same = origins.at == destinations.at;
    warn_of_unlinked(walking, stops, "stops-off-streets", "stops", report);
    if (origins.at != stops.at)
        warn_of_unlinked(walking, origins, "points-off-streets", are_same ? "points" : "origins", report);
    if (destinations.at != stops.at && !are_same)
        warn_of_unlinked(walking, destinations, "points-off-streets", "destinations", report);
    return true;
}
