#include "render/zones/tags.h"

#include "render/zones/leader.h"

// Text sizes and lengths are in pixels at scale 1.
enum { LARGEST_SIZE = 20, SMALLEST_SIZE = 14, STEP = 9, STEPS = 8, DIRECTIONS = 12 };
// More leader lines than this would be a tangle.
enum { MOST_LEADERS = 40 };
// A smaller part is a speck, which the eye takes for a border.
enum { LEAST_PIXELS = 6 };

#define FARE_SHARE 0.85  // of the id's size
#define WIDTH_SHARE 0.62 // of a text's size, for one character

// A polygon of a zone, in the view's pixels.
typedef struct {
    uint32_t zone;
    Point at;    // its roomiest spot
    double room; // from there to its edge
} Part;

typedef struct {
    const Zones *zones;
    const Prices *prices;
    Labels *labels;
    cairo_t *cairo;
    double scale;
} Tagger;

static const GEOSGeometry *in_pixels(Geos *geos, const GEOSGeometry *polygon, const View *view) {
    g_autoptr(GPtrArray) rings = g_ptr_array_new();
    for (GArray *points; (points = geos_ring_points(geos, polygon, (int)rings->len)); g_array_unref(points)) {
        for (Point *at = (Point *)points->data; at < (Point *)points->data + points->len; at++)
            *at = view_point(view, (Coordinate){.lat = at->y, .lon = at->x});
        g_ptr_array_add(rings, geos_ring(geos, points));
    }
    return geos_keep(geos, GEOSGeom_createPolygon_r(geos->context, rings->pdata[0],
                                                    (GEOSGeometry **)rings->pdata + 1, rings->len - 1));
}

// Less the room that the place's mark or the scale bar has taken, unless that is most of it.
static const GEOSGeometry *free_room(Geos *geos, const GEOSGeometry *polygon, double pixels,
                                     const Labels *labels) {
    for (guint i = 0; i < labels->taken->len; i++) {
        Rectangle box = g_array_index(labels->taken, Rectangle, i);
        if (pixels < 2. * box.width * box.height)
            continue;
        const GEOSGeometry *taken =
            geos_rectangle(geos, (Point){box.x, box.y}, (Point){box.x + box.width, box.y + box.height});
        polygon = geos_keep(geos, GEOSDifference_r(geos->context, polygon, taken)) ?: polygon;
    }
    return polygon;
}

static void add_part(Geos *geos, GArray *parts, uint32_t zone, const GEOSGeometry *polygon,
                     const Labels *labels) {
    GEOSContextHandle_t context = geos->context;
    double pixels;
    if (!polygon || !GEOSArea_r(context, polygon, &pixels) || pixels < LEAST_PIXELS)
        return;
    polygon = free_room(geos, polygon, pixels, labels);
    // From the centre of the largest circle inside to its rim.
    const GEOSGeometry *radius =
        geos_keep(geos, GEOSMaximumInscribedCircle_r(context, polygon, 1 + sqrt(pixels) / 100));
    Point ends[2];
    if (radius && GEOSCoordSeq_copyToBuffer_r(context, GEOSGeom_getCoordSeq_r(context, radius),
                                              (double *)ends, false, false))
        g_array_append_vals(parts,
                            &(Part){zone, ends[0], hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y)}, 1);
}

static int compare_room(const void *a, const void *b) {
    return COMPARE(((const Part *)b)->room, ((const Part *)a)->room);
}

// The roomiest first. Specks are counted, but not listed.
static GArray *list_parts(const Zones *zones, const Areas *areas, const View *view, const Labels *labels,
                          uint32_t *count) {
    Geos *geos = areas->geos;
    Coordinate north_west = view_coordinate(view, (Point){0, 0});
    Coordinate south_east = view_coordinate(view, (Point){view->width, view->height});
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        const GEOSGeometry *seen =
            geos_keep(geos, GEOSClipByRect_r(geos->context, areas->of_zone[zone], north_west.lon,
                                             south_east.lat, south_east.lon, north_west.lat));
        g_autoptr(GPtrArray) polygons = geos_polygons(geos, seen ?: areas->of_zone[zone]);
        *count += polygons->len;
        for (guint i = 0; i < polygons->len; i++)
            add_part(geos, parts, zone, in_pixels(geos, polygons->pdata[i], view), labels);
    }
    g_array_sort(parts, compare_room);
    return parts;
}

static bool draw_id(const Tagger *tagger, const Part *part, double size, Point at) {
    return labels_draw_centred(tagger->labels, tagger->cairo, tagger->zones->zones[part->zone].label,
                               (TextStyle){size, true, INK_RGB}, at);
}

// The size at which so many characters and lines fit the part, whose edge is seldom as near as `room` on
// every side.
static double fitting_size(const Tagger *tagger, const Part *part, double characters, double lines) {
    const double allowance = 1.1;
    double size = 2 * allowance * part->room / tagger->scale / hypot(characters * WIDTH_SHARE, lines);
    return floor(fmin(size, LARGEST_SIZE) / 2) * 2;
}

static bool draw_inside(const Tagger *tagger, const Part *part) {
    const Prices *prices = tagger->prices;
    double characters = (double)g_utf8_strlen(tagger->zones->zones[part->zone].label, -1);
    if (prices && isfinite(prices->zones[part->zone].price)) {
        NumberText fare = prices_number_text(prices->zones[part->zone].price, prices->decimals);
        double size =
            fitting_size(tagger, part, fmax(characters, FARE_SHARE * (double)strlen(fare.text)), 1.9);
        if (size >= SMALLEST_SIZE &&
            draw_id(tagger, part, size, (Point){part->at.x, part->at.y - size * tagger->scale / 2})) {
            const GArray *taken = tagger->labels->taken;
            Rectangle id = g_array_index(taken, Rectangle, taken->len - 1);
            labels_draw_centred(tagger->labels, tagger->cairo, fare.text,
                                (TextStyle){size * FARE_SHARE, false, INK_RGB},
                                (Point){part->at.x, id.y + id.height * (1 + FARE_SHARE / 2) + 1});
            return true;
        }
    }
    // The smallest text may overhang its part, but must leave no doubt about which that is.
    double size = fitting_size(tagger, part, characters, 1);
    return size >= SMALLEST_SIZE / 2. && draw_id(tagger, part, fmax(size, SMALLEST_SIZE), part->at);
}

static bool draw_led(const Tagger *tagger, const Part *part, Point at) {
    if (!leader_draw(tagger->labels, tagger->cairo, tagger->zones->zones[part->zone].label,
                     (TextStyle){SMALLEST_SIZE, true, INK_RGB}, part->at, at))
        return false;
    cairo_arc(tagger->cairo, part->at.x, part->at.y, 2.6 * tagger->scale, 0, 2 * G_PI);
    cairo_fill(tagger->cairo);
    return true;
}

// Elsewhere in the part, or outside it with a leader line.
static bool draw_nearby(const Tagger *tagger, const Part *part, bool may_lead) {
    for (int i = 0; i < STEPS * DIRECTIONS; i++) {
        div_t place = div(i, DIRECTIONS);
        double distance = (place.quot + 1) * STEP * tagger->scale, angle = 2 * G_PI * place.rem / DIRECTIONS;
        Point at = {part->at.x + distance * sin(angle), part->at.y - distance * cos(angle)};
        bool leads = distance > part->room;
        if (leads && !may_lead)
            return false;
        if (leads && distance < 2 * SMALLEST_SIZE * tagger->scale) // the label would hide its line
            continue;
        if (leads ? draw_led(tagger, part, at) : draw_id(tagger, part, SMALLEST_SIZE, at))
            return true;
    }
    return false;
}

TagCount tags_draw(const Zones *zones, const Areas *areas, const Prices *prices, const View *view,
                   Labels *labels, cairo_t *cairo) {
    uint32_t part_count = 0;
    g_autoptr(GArray) parts = list_parts(zones, areas, view, labels, &part_count);
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    Tagger tagger = {zones, prices, labels, cairo, labels->typesetter->scale};
    for (guint i = 0; i < parts->len; i++)
        if (!draw_inside(&tagger, &g_array_index(parts, Part, i)))
            g_ptr_array_add(left, &g_array_index(parts, Part, i));
    TagCount count = {part_count, part_count - parts->len};
    for (guint i = 0; i < left->len; i++)
        count.untagged += !draw_nearby(&tagger, left->pdata[i], left->len <= MOST_LEADERS);
    return count;
}
