#include "render/transit/stations.h"

#include "table/phrases.h"
#include "walk/tree.h"

// Stops this close are one station to a reader.
#define STATION_RADIUS_M 300.
// In pixels at scale 1.
#define LEAST_GAP 100.
#define AREA_PER_LABEL 140e3
#define MARK_RADIUS 5.5

enum { MAX_LABELS = 14, LEAST_RAIL_LABELS = 4, MAX_NAME_CHARACTERS = 28 };

// A stop has a merit of one for each other route there, and these.
enum { MOST_ROUTES = 16, END_MERIT = 3, PLACE_MERIT = 100 };

static const TextStyle style = {19, false, INK_RGB};

typedef struct {
    const Halt *halt;
    int merit;
} Candidate;

typedef struct {
    const Halt *halts;
    const Tree *tree; // of those that may be named
    Hit *hits;
    GHashTable *names; // that have been tried
} Search;

// The bytes of the whole words with which both begin.
static size_t shared_length(const char *name, size_t length, const char *other) {
    size_t shared = 0;
    for (size_t i = 0; i <= length; i++) {
        if ((i == length || name[i] == ' ') && (other[i] == ' ' || !other[i]))
            shared = i;
        if (i == length || name[i] != other[i])
            break;
    }
    return shared;
}

// What is cut from the shorter name must be little, or "St George" and "St Clair" would be "St".
char *stations_shared_name(const char *name, const char *const *neighbours, size_t count) {
    size_t length = strlen(name);
    for (size_t i = 0; i < count; i++) {
        size_t shared = shared_length(name, length, neighbours[i]);
        if (shared && MIN(strlen(name), strlen(neighbours[i])) - shared <= MAX(shared / 2, strlen(" NB")))
            length = shared;
    }
    while (length && strchr(" -,/@&", name[length - 1]))
        length--;
    return g_strndup(name, length);
}

static uint32_t find_around(const Search *search, const Halt *halt) {
    return tree_find(search->tree, geo_position(halt->at), STATION_RADIUS_M, search->hits);
}

static int merit_of(const Search *search, const Halt *halt, const Place *place) {
    const FeedRoute *routes[MOST_ROUTES];
    int count = 0;
    for (uint32_t i = find_around(search, halt); i-- && count < MOST_ROUTES;) {
        int known = 0;
        for (routes[count] = search->halts[search->hits[i].id].route; routes[known] != routes[count];)
            known++;
        count += known == count;
    }
    bool is_place = geo_distance_m(halt->at, place->at[0]) < STATION_RADIUS_M;
    return count - 1 + halt->is_end * END_MERIT + is_place * PLACE_MERIT;
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    return COMPARE(b->merit, a->merit) ?: COMPARE(a->halt, b->halt);
}

// NULL if it is too long to draw, or is also that of a stop that came before.
static char *name_of(const Search *search, const Halt *halt) {
    uint32_t count = find_around(search, halt);
    g_autofree const char **neighbours = g_new(const char *, count);
    for (uint32_t i = 0; i < count; i++)
        neighbours[i] = search->halts[search->hits[i].id].name;
    g_autofree char *name = stations_shared_name(halt->name, neighbours, count);
    bool fits = *name && g_utf8_strlen(name, -1) <= MAX_NAME_CHARACTERS;
    return fits && g_hash_table_add(search->names, g_strdup(name)) ? phrase_name(name) : NULL;
}

static bool is_crowded(const GArray *named, Point at, double scale) {
    for (const Point *other = (Point *)named->data; other < (Point *)named->data + named->len; other++)
        if (hypot(other->x - at.x, 1.5 * (other->y - at.y)) < LEAST_GAP * scale)
            return true;
    return false;
}

static void draw_mark(cairo_t *cairo, Point at, double scale) {
    cairo_arc(cairo, at.x, at.y, MARK_RADIUS * scale, 0, 2 * G_PI);
    set_colour(cairo, colour_from_hex(WHITE_RGB), 1);
    cairo_fill_preserve(cairo);
    set_colour(cairo, colour_from_hex(INK_RGB), 1);
    cairo_set_line_width(cairo, 1.8 * scale);
    cairo_stroke(cairo);
}

static void shun_rails(Labels *labels, const Routes *routes, const View *view) {
    double spacing = 8 * labels->typesetter->scale;
    for (int layer = LAYER_TRAM; layer < LAYER_COUNT; layer++)
        for (guint i = 0; i < routes->segments[layer]->len; i++) {
            const float *ends = g_array_index(routes->segments[layer], Segment, i).ends;
            double x = ends[2] - ends[0], y = ends[3] - ends[1];
            for (int steps = 1 + (int)fmin(hypot(x, y) / spacing, 1000), step = 0; step < steps; step++) {
                Point at = {ends[0] + x * step / steps, ends[1] + y * step / steps};
                if (view_shows(view, at))
                    labels_shun(labels, rectangle_around(at, 1));
            }
        }
}

// Adds the Points that it names.
static void label_best(Labels *labels, cairo_t *cairo, const Search *search, const View *view,
                       const Place *place, GArray *named) {
    double scale = labels->typesetter->scale;
    g_autofree Candidate *candidates = g_new(Candidate, search->tree->count + 1);
    for (uint32_t i = 0; i < search->tree->count; i++) {
        const Halt *halt = &search->halts[search->tree->entries[i].id];
        candidates[i] = (Candidate){halt, merit_of(search, halt, place)};
    }
    qsort(candidates, search->tree->count, sizeof *candidates, compare_candidates);
    double most = fmin(MAX_LABELS, (double)view->width * view->height / (scale * scale * AREA_PER_LABEL));
    for (uint32_t i = 0; i < search->tree->count && named->len < most / (candidates[i].merit ? 1 : 2); i++) {
        Point at = view_point(view, candidates[i].halt->at);
        Rectangle mark = rectangle_around(at, MARK_RADIUS * scale);
        bool has_room = candidates[i].merit >= PLACE_MERIT || labels_leave_free(labels, mark);
        g_autofree char *name =
            has_room && !is_crowded(named, at, scale) ? name_of(search, candidates[i].halt) : NULL;
        if (name && (labels_draw_beside(labels, cairo, name, style, at, (MARK_RADIUS + 2) * scale) ||
                     labels_draw_beside(labels, cairo, name, style, at, 3 * MARK_RADIUS * scale))) {
            g_array_append_val(named, at);
            labels_avoid(labels, mark);
        }
    }
}

void stations_label(Labels *labels, cairo_t *cairo, const Routes *routes, const View *view,
                    const Place *place, bool marks) {
    const Halt *halts = (const Halt *)routes->halts->data;
    uint32_t halt_count = routes->halts->len;
    g_autofree Coordinate *at = g_new(Coordinate, halt_count + 1);
    g_autofree uint32_t *ids = g_new(uint32_t, halt_count + 1);
    g_autofree Hit *hits = g_new(Hit, halt_count + 1);
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    shun_rails(labels, routes, view);
    for (int on_rails = true; on_rails >= false && named->len < LEAST_RAIL_LABELS; on_rails--) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < halt_count; i++) {
            at[i] = halts[i].at;
            ids[count] = i;
            count += halts[i].on_rails == on_rails;
        }
        g_autoptr(Tree) tree = tree_new(at, ids, count);
        label_best(labels, cairo, &(Search){halts, tree, hits, names}, view, place, named);
    }
    for (guint i = 0; marks && i < named->len; i++)
        draw_mark(cairo, g_array_index(named, Point, i), labels->typesetter->scale);
}
