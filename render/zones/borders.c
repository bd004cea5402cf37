#include "render/zones/borders.h"

#include "render/zones/sphere.h"
#include "render/zones/voronoi.h"

// A great circle bends in degrees, by 2 cm over this length at latitude 45 and by 20 cm at 84.
#define STEP_M 1000.
// How far a side may cut into the circle of a site's reach.
#define SAG_M 1.

enum { LEAST_CIRCLE_SIDES = 64 };

// Where the outline of a site's cell, followed anticlockwise, crosses the circle of its reach.
typedef struct {
    uint32_t site;
    bool leaves;
    double angle; // anticlockwise from east
    Position at;
} Crossing;

typedef struct {
    Geos *geos;
    const Zones *zones;
    double reach; // in radians
    GPtrArray *lines;
    GArray *points; // of the line being made
    GArray *crossings, *neighbours;
    bool *touches; // for each site, whether its cell's outline comes within reach
} Tracer;

// Corners that rounding errors alone keep apart become one.
static void add_point(Tracer *tracer, Position position) {
    Coordinate at = sphere_coordinate(position);
    double turns = round((tracer->zones->centre_lon - at.lon) / 360);
    Point point = geos_on_grid(at.lon + 360 * turns, at.lat);
    g_array_append_val(tracer->points, point);
}

static void end_line(Tracer *tracer, Position last) {
    GEOSContextHandle_t context = tracer->geos->context;
    add_point(tracer, last);
    GEOSCoordSequence *points = GEOSCoordSeq_copyFromBuffer_r(context, (double *)tracer->points->data,
                                                              tracer->points->len, false, false);
    g_ptr_array_add(tracer->lines, GEOSGeom_createLineString_r(context, points));
    g_array_set_size(tracer->points, 0);
}

// Lines that meet there must use this very position.
static Position cross_reach(Tracer *tracer, const VoronoiEdge *edge, Position at, bool leaves_first_site) {
    for (int i = 0; i < 2; i++) {
        Tangent plane = sphere_tangent(tracer->zones->site_position[edge->sites[i]]);
        Crossing crossing = {edge->sites[i], leaves_first_site == (i == 0),
                             atan2(sphere_dot(at, plane.north), sphere_dot(at, plane.east)), at};
        g_array_append_val(tracer->crossings, crossing);
    }
    return at;
}

// A point of the edge is middle * cos(angle) + along * sin(angle), which runs anticlockwise round the first
// site.
static void trace_edge(Tracer *tracer, const VoronoiEdge *edge) {
    const Zones *zones = tracer->zones;
    Position a = zones->site_position[edge->sites[0]], b = zones->site_position[edge->sites[1]];
    double half2 = geo_chord2(a, b) / 4, spare = pow(sin(tracer->reach), 2) - half2;
    if (spare <= 0)
        return;
    Position middle = sphere_unit(sphere_mix(a, 1, b, 1)),
             along = sphere_unit(sphere_cross(a, sphere_mix(b, 1, a, -1)));
    double limit = asin(sqrt(spare / (1 - half2))), angles[2];
    for (int i = 0; i < 2; i++)
        angles[i] = atan2(sphere_dot(edge->corners[i], along), sphere_dot(edge->corners[i], middle));
    int low = angles[0] > angles[1];
    double from = fmax(angles[low], -limit), to = fmin(angles[!low], limit);
    if (from > to)
        return;
    tracer->touches[edge->sites[0]] = tracer->touches[edge->sites[1]] = true;
    Position first = edge->corners[low], last = edge->corners[!low];
    if (from > angles[low])
        first = cross_reach(tracer, edge, sphere_mix(middle, cos(from), along, sin(from)), false);
    if (to < angles[!low])
        last = cross_reach(tracer, edge, sphere_mix(middle, cos(to), along, sin(to)), true);

    Neighbours pair = {{zones->site_zone[edge->sites[0]], zones->site_zone[edge->sites[1]]}};
    if (pair.zones[0] == pair.zones[1])
        return;
    g_array_append_val(tracer->neighbours, pair);
    add_point(tracer, first);
    int steps = (int)ceil((to - from) * EARTH_RADIUS_M / STEP_M);
    for (int i = 1; i < steps; i++) {
        double angle = from + (to - from) * i / steps;
        add_point(tracer, sphere_mix(middle, cos(angle), along, sin(angle)));
    }
    end_line(tracer, last);
}

static Position on_circle(const Tracer *tracer, const Tangent *plane, double angle) {
    return sphere_in_plane(plane, cos(angle), sin(angle), 1 / tan(tracer->reach));
}

static void trace_arc(Tracer *tracer, const Crossing *from, const Crossing *to, double sweep) {
    Tangent plane = sphere_tangent(tracer->zones->site_position[from->site]);
    double step = fmin(2 * G_PI / LEAST_CIRCLE_SIDES, sqrt(8 * SAG_M / tracer->zones->reach_m));
    int steps = (int)ceil(sweep / step);
    add_point(tracer, from->at);
    for (int i = 1; i < steps; i++)
        add_point(tracer, on_circle(tracer, &plane, from->angle + sweep * i / steps));
    end_line(tracer, to->at);
}

static int compare_crossings(const void *first, const void *second) {
    const Crossing *a = first, *b = second;
    return COMPARE(a->site, b->site) ?: COMPARE(a->angle, b->angle) ?: COMPARE(b->leaves, a->leaves);
}

// The circle is the border from where the cell's outline leaves it to where that comes back.
static void trace_arcs(Tracer *tracer) {
    g_array_sort(tracer->crossings, compare_crossings);
    const Crossing *crossings = (Crossing *)tracer->crossings->data;
    for (guint i = 0, first = 0; i < tracer->crossings->len; i++) {
        first = crossings[first].site == crossings[i].site ? first : i;
        bool wraps = i + 1 == tracer->crossings->len || crossings[i + 1].site != crossings[i].site;
        const Crossing *next = &crossings[wraps ? first : i + 1];
        // Rounding may swap two crossings that all but coincide. A line too many does no harm.
        if (crossings[i].leaves || !next->leaves)
            trace_arc(tracer, &crossings[i], next, next->angle - crossings[i].angle + (wraps ? 2 * G_PI : 0));
    }
}

static void trace_circle(Tracer *tracer, uint32_t site) {
    Tangent plane = sphere_tangent(tracer->zones->site_position[site]);
    Crossing east = {.site = site, .at = on_circle(tracer, &plane, 0)};
    trace_arc(tracer, &east, &east, 2 * G_PI);
}

GEOSGeometry *borders_trace(Geos *geos, const Zones *zones, GArray *neighbours) {
    g_autoptr(GArray) edges = voronoi_edges(geos, zones);
    if (!edges)
        return NULL;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(Crossing));
    g_autofree bool *touches = g_new0(bool, zones->site_count);
    Tracer tracer = {
        geos,       zones,  zones->reach_m / EARTH_RADIUS_M, g_ptr_array_new(), points, crossings,
        neighbours, touches};
    for (guint i = 0; i < edges->len; i++)
        trace_edge(&tracer, &g_array_index(edges, VoronoiEdge, i));
    trace_arcs(&tracer);
    for (uint32_t site = 0; site < zones->site_count; site++)
        if (!touches[site])
            trace_circle(&tracer, site);
    return geos_collect(geos, GEOS_MULTILINESTRING, tracer.lines);
}
