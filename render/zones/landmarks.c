#include "render/zones/landmarks.h"

#include "render/zones/leader.h"
#include "table/phrases.h"

enum { MOST_NAMES = 20, MOST_TRIES = 60, LONGEST_NAME = 24 };
// Lengths are in pixels at scale 1.
enum { LEAST_SPACING = 110, STEP = 12, STEPS = 12, DIRECTIONS = 16 };

static const TextStyle name_style = {19, false, FAINT_INK_RGB};

typedef struct {
    const char *name;
    Point at;
    double spacing; // from the nearest that has been tried
} Landmark;

typedef struct {
    const Zones *zones;
    Geos *geos;
    const GEOSPreparedGeometry *clip; // may be NULL
    const View *view;
    Labels *labels;
    cairo_t *cairo;
} Namer;

static bool is_coloured(const Namer *namer, Point pixel) {
    GEOSContextHandle_t context = namer->geos->context;
    Coordinate at = view_coordinate(namer->view, pixel);
    GEOSGeometry *point = GEOSGeom_createPointFromXY_r(context, at.lon, at.lat);
    bool inside = !namer->clip || GEOSPreparedIntersects_r(context, namer->clip, point);
    GEOSGeom_destroy_r(context, point);
    return inside && zones_nearest_site(namer->zones, at) != NONE;
}

static bool is_bare(const Namer *namer, Point middle, double width, double height) {
    enum { COLUMNS = 16, ROWS = 3 };
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        div_t sample = div(i, ROWS);
        Point at = {middle.x + width * (sample.quot / (COLUMNS - 1.) - 0.5),
                    middle.y + height * (sample.rem / (ROWS - 1.) - 0.5)};
        if (is_coloured(namer, at))
            return false;
    }
    return true;
}

static bool draw_name(const Namer *namer, const Landmark *landmark) {
    double scale = namer->labels->typesetter->scale;
    g_autofree char *name = phrase_name(landmark->name);
    g_autoptr(PangoLayout) text = text_new(namer->labels->typesetter, name, name_style);
    double width = text_width(text) + STEP * scale, height = text_height(text) + STEP * scale / 2;
    for (int i = 0; i < STEPS * DIRECTIONS; i++) {
        div_t place = div(i, DIRECTIONS);
        double gap = (place.quot + 1) * STEP * scale, angle = 2 * G_PI * place.rem / DIRECTIONS;
        double x = cos(angle), y = sin(angle), to_edge = fmax(fabs(x), fabs(y));
        Point middle = {landmark->at.x + x * (gap + width / 2 / to_edge),
                        landmark->at.y + y * (gap + height / 2 / to_edge)};
        if (is_bare(namer, middle, width, height) &&
            leader_draw(namer->labels, namer->cairo, name, name_style,
                        leader_emerge(namer->labels, landmark->at, middle), middle))
            return true;
    }
    return false;
}

// Long names and street corners tell a stranger little.
static bool is_telling(const char *name) {
    return *name && g_utf8_strlen(name, -1) <= LONGEST_NAME && !strpbrk(name, "@&");
}

static GArray *list_landmarks(const Namer *namer) {
    const Zones *zones = namer->zones;
    const View *view = namer->view;
    GArray *landmarks = g_array_new(FALSE, FALSE, sizeof(Landmark));
    for (const Zone *zone = zones->zones; zone < zones->zones + zones->count; zone++) {
        Point at = view_point(view, zone->landmark_at);
        // The first is the outermost.
        Landmark landmark = {zone->landmark, at,
                             view->width + view->height +
                                 hypot(at.x - view->width / 2., at.y - view->height / 2.)};
        if (is_telling(zone->landmark) && at.x >= 0 && at.y >= 0 && at.x <= view->width &&
            at.y <= view->height && is_coloured(namer, at))
            g_array_append_val(landmarks, landmark);
    }
    return landmarks;
}

// Each is the one that is furthest from all before it.
static void draw_names(const Namer *namer) {
    g_autoptr(GArray) landmarks = list_landmarks(namer);
    Landmark *first = (Landmark *)landmarks->data;
    for (int tries = 0, names = 0; landmarks->len && tries < MOST_TRIES && names < MOST_NAMES; tries++) {
        Landmark *next = first;
        for (Landmark *other = first; other < first + landmarks->len; other++)
            next = other->spacing > next->spacing ? other : next;
        if (next->spacing < LEAST_SPACING * namer->labels->typesetter->scale)
            return;
        names += draw_name(namer, next);
        for (Landmark *other = first; other < first + landmarks->len; other++)
            other->spacing = fmin(other->spacing, hypot(other->at.x - next->at.x, other->at.y - next->at.y));
    }
}

void landmarks_draw(const Zones *zones, const Areas *areas, const View *view, Labels *labels,
                    cairo_t *cairo) {
    GEOSContextHandle_t context = areas->geos->context;
    const GEOSPreparedGeometry *clip = areas->clip ? GEOSPrepare_r(context, areas->clip) : NULL;
    draw_names(&(Namer){zones, areas->geos, clip, view, labels, cairo});
    GEOSPreparedGeom_destroy_r(context, clip);
}
