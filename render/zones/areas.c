// The borders divide the plane into faces, each of which is wholly in one zone or in none. So neighbours
// share their borders point for point, and no cell inside a zone is ever made.
#include "render/zones/areas.h"

#include "base/report.h"
#include "render/geometry/clip.h"

static const GEOSGeometry *find_faces(Areas *areas, const Zones *zones) {
    Geos *geos = areas->geos;
    const GEOSGeometry *lines = geos_keep(geos, borders_trace(geos, zones, areas->neighbours));
    // Rounding can make the shortest lines cross, and their union splits them there.
    lines = lines ? geos_keep(geos, GEOSUnaryUnion_r(geos->context, lines)) : NULL;
    return lines ? geos_keep(geos, GEOSPolygonize_r(geos->context, &lines, 1)) : NULL;
}

// Borders are rounded, so a point in a narrow neck of the face may truly be in another zone.
static const GEOSGeometry *point_well_inside(Geos *geos, const GEOSGeometry *face) {
    const double clear_degrees = 2e-5;
    GEOSContextHandle_t context = geos->context;
    const GEOSGeometry *point = geos_keep(geos, GEOSPointOnSurface_r(context, face));
    GEOSGeometry *border = GEOSBoundary_r(context, face);
    bool is_close = point && border && GEOSDistanceWithin_r(context, point, border, clear_degrees);
    GEOSGeom_destroy_r(context, border);
    const GEOSGeometry *core =
        is_close ? geos_keep(geos, GEOSBuffer_r(context, face, -clear_degrees, 1)) : NULL;
    return core && !GEOSisEmpty_r(context, core) ? geos_keep(geos, GEOSPointOnSurface_r(context, core))
                                                 : point;
}

static uint32_t zone_of_face(Geos *geos, const Zones *zones, const GEOSGeometry *face) {
    const GEOSGeometry *inside = point_well_inside(geos, face);
    Coordinate at;
    if (!inside || !GEOSGeomGetX_r(geos->context, inside, &at.lon) ||
        !GEOSGeomGetY_r(geos->context, inside, &at.lat))
        return NONE;
    uint32_t site = zones_nearest_site(zones, at);
    return site == NONE ? NONE : zones->site_zone[site];
}

static bool gather_faces(Areas *areas, const Zones *zones) {
    Geos *geos = areas->geos;
    const GEOSGeometry *all = find_faces(areas, zones);
    if (!all)
        return false;
    g_autoptr(GPtrArray) faces = geos_polygons(geos, all);
    g_autofree GPtrArray **of_zone = g_new(GPtrArray *, zones->count);
    for (uint32_t zone = 0; zone < zones->count; zone++)
        of_zone[zone] = g_ptr_array_new();
    for (guint i = 0; i < faces->len; i++) {
        uint32_t zone = zone_of_face(geos, zones, faces->pdata[i]);
        if (zone != NONE)
            g_ptr_array_add(of_zone[zone], GEOSGeom_clone_r(geos->context, faces->pdata[i]));
    }
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        const GEOSGeometry *parts = geos_keep(geos, geos_collect(geos, GEOS_MULTIPOLYGON, of_zone[zone]));
        areas->of_zone[zone] = parts ? geos_keep(geos, GEOSUnaryUnion_r(geos->context, parts)) : NULL;
    }
    return !*geos->error;
}

static bool cut_to(Areas *areas, const Zones *zones, const GEOSGeometry *mask) {
    Geos *geos = areas->geos;
    const GEOSPreparedGeometry *prepared = GEOSPrepare_r(geos->context, mask);
    for (const GEOSGeometry **area = areas->of_zone; area < areas->of_zone + zones->count && !*geos->error;
         area++)
        if (!GEOSPreparedContainsProperly_r(geos->context, prepared, *area))
            *area = geos_keep(geos, GEOSIntersection_r(geos->context, *area, mask));
    GEOSPreparedGeom_destroy_r(geos->context, prepared);
    return !*geos->error;
}

static const GEOSGeometry *box_area(Geos *geos, Box box, double near_lon) {
    double width = box.east - box.west + (box.east < box.west ? 360 : 0);
    double west = box.west + 360 * round((near_lon - box.west - width / 2) / 360);
    return geos_rectangle(geos, (Point){west, box.south}, (Point){west + width, box.north});
}

// False if there is nothing to bound.
static bool find_bounds(Areas *areas, const Zones *zones) {
    Box *all = &areas->bounds;
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        g_autoptr(GPtrArray) parts = geos_polygons(areas->geos, areas->of_zone[zone]);
        for (guint i = 0; i < parts->len; i++) {
            Box box = geos_box(areas->geos, parts->pdata[i]);
            *all = !all->given ? box
                               : (Box){true, fmin(all->west, box.west), fmin(all->south, box.south),
                                       fmax(all->east, box.east), fmax(all->north, box.north)};
        }
    }
    return all->given;
}

Areas *areas_new(const Zones *zones, const BynineOptions *options, Box box, BynineReport *report) {
    g_autoptr(Areas) areas = g_new(Areas, 1);
    *areas = (Areas){.geos = geos_new(),
                     .of_zone = g_new(const GEOSGeometry *, zones->count),
                     .neighbours = g_array_new(FALSE, FALSE, sizeof(Neighbours))};
    if (options->clip_path &&
        !(areas->clip = clip_read(areas->geos, options->clip_path, zones->centre_lon, report)))
        return NULL;
    if (!gather_faces(areas, zones) || (areas->clip && !cut_to(areas, zones, areas->clip)) ||
        (box.given && !cut_to(areas, zones, box_area(areas->geos, box, zones->centre_lon)))) {
        geos_fail(areas->geos, report);
        return NULL;
    }
    if (!find_bounds(areas, zones)) {
        report_fail(report, "no-zone-inside",
                    "no zone is inside %s; check that longitude comes before latitude",
                    !box.given    ? "--clip"
                    : areas->clip ? "both --clip and --bbox"
                                  : "--bbox");
        return NULL;
    }
    return g_steal_pointer(&areas);
}

void areas_free(Areas *areas) {
    if (!areas)
        return;
    geos_free(areas->geos);
    g_free(areas->of_zone);
    g_array_unref(areas->neighbours);
    g_free(areas);
}
