// Each vertex lists the starts that can be best in some sample, with the length walked from them. A start is
// left out where another has walked no further and is never later.
#include "walk/field.h"

#include "osm/search.h"
#include "walk/sites.h"

// Walks are in ticks, rounded up: few enough to a second that a float holds a day of them exactly.
enum { TICKS = 128 };

typedef struct {
    Position position;
    Link link;
    float least_seconds;
    uint32_t next_on_edge; // or NONE
} Start;

typedef struct {
    uint32_t start;
    int32_t mm;
    uint32_t next; // at its vertex; 0 at the end
} Label;

struct Field {
    const Walking *walking;
    Start *starts;
    Tree *all, *unlinked;    // of starts
    uint32_t *first_on_edge; // each edge's first start plus 1
    uint32_t *first_label;   // by vertex
    GArray *labels;          // from 1
};

// The longer walk from one start that makes it useless beside another, in millimetres.
typedef struct {
    uint32_t of;            // the start in hand for which these were found, or NONE
    float own_mm, other_mm; // where that one is the useless one, and where the other is
} Handicap;

typedef struct {
    Field *field;
    const FieldRequest *request;
    uint32_t start;
    Handicap *handicaps; // by the other start
} Spread;

// The most by which one start is later than another, in the samples that reach the other.
static int32_t most_lag_seconds(const float *one, const float *other, size_t count) {
    const int32_t never = 1 << 24;
    int32_t most = -never;
    for (size_t i = 0; i < count; i++) {
        int32_t lag = (int32_t)MIN(one[i], (float)never) - (int32_t)MIN(other[i], (float)(2 * never));
        most = MAX(most, lag);
    }
    return most;
}

static float handicap_mm(const Spread *spread, uint32_t useless, uint32_t better) {
    const FieldRequest *request = spread->request;
    size_t count = (size_t)request->sample_count;
    double lag =
        most_lag_seconds(request->seconds + better * count, request->seconds + useless * count, count) +
        request->keeps_ties;
    // A millimetre more covers the rounding of floats.
    return lag <= 0 ? 0 : (float)ceil(lag * 1000 / request->walking->seconds_per_m) + 1;
}

static const Handicap *handicap_beside(const Spread *spread, uint32_t other) {
    Handicap *handicap = &spread->handicaps[other];
    if (handicap->of != spread->start)
        *handicap = (Handicap){spread->start, handicap_mm(spread, spread->start, other),
                               handicap_mm(spread, other, spread->start)};
    return handicap;
}

static bool add_label(void *context, uint32_t vertex, int32_t mm) {
    const Spread *spread = context;
    Field *field = spread->field;
    Label *labels = (Label *)field->labels->data;
    for (uint32_t *at = &field->first_label[vertex]; *at;) {
        const Handicap *handicap = handicap_beside(spread, labels[*at].start);
        if ((float)(mm - labels[*at].mm) >= handicap->own_mm)
            return false;
        if ((float)(labels[*at].mm - mm) >= handicap->other_mm)
            *at = labels[*at].next;
        else
            at = &labels[*at].next;
    }
    Label label = {spread->start, mm, field->first_label[vertex]};
    field->first_label[vertex] = field->labels->len;
    g_array_append_val(field->labels, label);
    return true;
}

static void add_starts(Field *field, const FieldRequest *request) {
    g_autofree uint32_t *unlinked = g_new(uint32_t, request->start_count + 1);
    uint32_t unlinked_count = 0;
    const float *seconds = request->seconds;
    for (uint32_t i = 0; i < request->start_count; i++) {
        Start *start = &field->starts[i];
        *start = (Start){geo_position(request->starts[i]),
                         sites_link(field->walking->sites, request->starts[i]), INFINITY, NONE};
        for (int sample = 0; sample < request->sample_count; sample++, seconds++)
            start->least_seconds = MIN(start->least_seconds, *seconds);
        if (start->link.edge == NONE) {
            unlinked[unlinked_count++] = i;
        } else {
            start->next_on_edge = field->first_on_edge[start->link.edge] - 1;
            field->first_on_edge[start->link.edge] = i + 1;
        }
    }
    field->all = tree_new(request->starts, NULL, request->start_count);
    field->unlinked = tree_new(request->starts, unlinked, unlinked_count);
}

static int compare_starts(const void *left, const void *right, void *starts) {
    return COMPARE(((Start *)starts)[*(const uint32_t *)left].least_seconds,
                   ((Start *)starts)[*(const uint32_t *)right].least_seconds);
}

// The earliest first, since those cut the others' searches short.
static bool spread_starts(Field *field, const FieldRequest *request, Budget budget, BynineReport *report) {
    const Walking *walking = field->walking;
    uint32_t count = request->start_count;
    g_autofree uint32_t *order = g_new(uint32_t, count + 1);
    g_autofree Handicap *handicaps = g_new(Handicap, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        handicaps[i].of = NONE;
    }
    g_qsort_with_data(order, (int)count, sizeof *order, compare_starts, field->starts);
    g_autoptr(StreetSearch) search = street_search_new(walking->sites->streets);
    for (uint32_t i = 0; i < count; i++) {
        const Start *start = &field->starts[order[i]];
        double left_m = (request->limit_seconds + 1. / TICKS - start->least_seconds) / walking->seconds_per_m;
        if (start->link.edge == NONE || left_m < 0)
            continue;
        guint label_count = field->labels->len;
        street_search_run(search, &start->link, street_limit_mm(fmin(left_m, walking->end_limit.metres)),
                          add_label, &(Spread){field, request, order[i], handicaps});
        if (!budget_take(&budget, 2 * sizeof(Label) * (field->labels->len - label_count), "the map's walks",
                         "shorten --window or --max-walk", report))
            return false;
    }
    return true;
}

Field *field_new(const FieldRequest *request, Budget *budget, BynineReport *report) {
    const Streets *streets = request->walking->sites->streets;
    g_autoptr(Field) field = g_new(Field, 1);
    *field = (Field){.walking = request->walking,
                     .starts = g_new(Start, request->start_count + 1),
                     .first_on_edge = g_new0(uint32_t, streets->edge_count),
                     .first_label = g_new0(uint32_t, streets->vertex_count),
                     .labels = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Label)), 1)};
    add_starts(field, request);
    return spread_starts(field, request, *budget, report) ? g_steal_pointer(&field) : NULL;
}

void field_free(Field *field) {
    if (!field)
        return;
    g_free(field->starts);
    tree_free(field->all);
    tree_free(field->unlinked);
    g_free(field->first_on_edge);
    g_free(field->first_label);
    g_array_unref(field->labels);
    g_free(field);
}

// The walks to one coordinate.
typedef struct {
    const Field *field;
    FieldWalkFunction *on_walk;
    void *context;
    Hit *hits;
    size_t point;
    Position position;
} Offers;

static void offer(const Offers *offers, uint32_t start, double metres) {
    const Walking *walking = offers->field->walking;
    int32_t ticks = walk_fractions(walking, metres, TICKS);
    if (metres <= walking->end_limit.metres && ticks <= walking->end_limit.seconds * TICKS)
        offers->on_walk(offers->context, offers->point, start, (float)ticks / TICKS);
}

static void offer_streets(const Offers *offers, const Link *link) {
    const Field *field = offers->field;
    const Label *labels = (Label *)field->labels->data;
    for (const StreetArc *exit = link->exits; exit < link->exits + 2; exit++)
        for (uint32_t label = field->first_label[exit->to]; label; label = labels[label].next)
            offer(offers, labels[label].start, (labels[label].mm + exit->mm) / 1000.);
    for (uint32_t i = field->first_on_edge[link->edge] - 1; i != NONE; i = field->starts[i].next_on_edge) {
        const Start *start = &field->starts[i];
        bool is_here =
            start->link.along_mm == link->along_mm && geo_chord2(start->position, offers->position) == 0;
        offer(offers, i, is_here ? 0 : link_along_mm(&start->link, link) / 1000.);
    }
}

static void offer_straight(const Offers *offers, const Tree *starts) {
    const Walking *walking = offers->field->walking;
    double radius_m = walking->end_limit.metres / walking->detour;
    for (uint32_t i = starts->count ? tree_find(starts, offers->position, radius_m, offers->hits) : 0; i--;)
        offer(offers, offers->hits[i].id, offers->hits[i].metres * walking->detour);
}

void field_walks(const Field *field, const Coordinate *at, size_t count, FieldWalkFunction *on_walk,
                 void *context) {
    g_autofree Hit *hits = g_new(Hit, field->all->count + 1);
    Link link = {.edge = NONE};
    for (size_t i = 0; i < count; i++) {
        Coordinate here = {at[i].lat, fabs(at[i].lon) > 180 ? remainder(at[i].lon, 360) : at[i].lon};
        Offers offers = {field, on_walk, context, hits, i, geo_position(here)};
        link = link_find(field->walking->sites->streets, here, link.edge);
        if (link.edge != NONE)
            offer_streets(&offers, &link);
        offer_straight(&offers, link.edge == NONE ? field->all : field->unlinked);
    }
}
