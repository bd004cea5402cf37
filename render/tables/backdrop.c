#include "render/tables/backdrop.h"

#include "render/geometry/bounds.h"
#include "render/page/type.h"
#include "timetable/clock.h"

enum { SURVEY_SIDE = 4096, HALT = LAYER_COUNT };

// A segment of a rail line, or a halt that may be named.
typedef struct {
    Coordinate at, to;
    Colour colour;
    uint32_t layer; // or HALT
    uint32_t route; // tells a halt's route from others
    uint8_t on_rails, is_end;
    char name[106];
} Record;

static void add_record(BynineTable *table, const Record *record) {
    g_byte_array_append(table->backdrop, (const guint8 *)record, sizeof *record);
}

static View survey_view(const BynineNetwork *network) {
    double near_x = network->stop_at[0].lon * (G_PI / 180);
    Bounds bounds = {{INFINITY, -INFINITY}, {-INFINITY, INFINITY}};
    for (uint32_t stop = 0; stop < network->stop_count; stop++) {
        Point at = mercator_point(network->stop_at[stop], near_x);
        bounds = bounds_join(bounds, (Bounds){{at.x - 1e-6, at.y + 1e-6}, at});
    }
    return bounds_view(bounds, SURVEY_SIDE, SURVEY_SIDE);
}

void bynine_table_add_routes(BynineTable *table, const BynineNetwork *network, const BynineOptions *options) {
    if (network->stop_count == 0 || options->day == UNSET)
        return;
    View view = survey_view(network);
    g_autoptr(GDateTime) start =
        g_date_time_new_from_unix_utc(clock_service_start(network->feeds[0]->zone, options->day));
    g_autoptr(Routes) routes =
        routes_new(&(Surface){.network = network, .time = start, .max_minutes = DAY / MINUTE}, NULL, &view);
    for (int layer = LAYER_TRAM; layer < LAYER_COUNT; layer++) {
        for (guint i = 0; i < routes->segments[layer]->len; i++) {
            const Segment *segment = &g_array_index(routes->segments[layer], Segment, i);
            add_record(table, &(Record){view_coordinate(&view, (Point){segment->ends[0], segment->ends[1]}),
                                        view_coordinate(&view, (Point){segment->ends[2], segment->ends[3]}),
                                        segment->colour, layer});
        }
    }
    const Halt *halts = (const Halt *)routes->halts->data;
    for (uint32_t i = 0, route = 0; i < routes->halts->len; i++) {
        route += i > 0 && halts[i].route != halts[i - 1].route;
        Record record = {halts[i].at, .layer = HALT, route, halts[i].on_rails, halts[i].is_end};
        if ((record.on_rails || record.is_end) &&
            g_strlcpy(record.name, halts[i].name, sizeof record.name) < sizeof record.name)
            add_record(table, &record);
    }
}

Routes *backdrop_routes(const BynineTable *table, const View *view) {
    Routes *routes = g_new(Routes, 1);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        routes->segments[layer] = segments_new();
    routes->halts = g_array_new(FALSE, FALSE, sizeof(Halt));
    const Record *records = (const Record *)table->backdrop->data;
    for (size_t i = 0; i < table->backdrop->len / sizeof(Record); i++) {
        const Record *record = &records[i];
        Point at = view_point(view, record->at);
        Halt halt = {record->at, record->name, GUINT_TO_POINTER(record->route), record->on_rails,
                     record->is_end};
        if (record->layer < LAYER_COUNT)
            segments_add(routes->segments[record->layer], view, at, view_point(view, record->to),
                         record->colour);
        else if (view_shows(view, at) && memchr(record->name, 0, sizeof record->name))
            g_array_append_val(routes->halts, halt);
    }
    return routes;
}

static void stroke(const GArray *segments, double width, bool is_casing, cairo_t *cairo) {
    cairo_set_line_width(cairo, width);
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        cairo_move_to(cairo, segment->ends[0], segment->ends[1]);
        cairo_line_to(cairo, segment->ends[2], segment->ends[3]);
        set_colour(cairo, is_casing ? colour_from_hex(INK_RGB) : segment->colour, 1);
        cairo_stroke(cairo);
    }
}

void backdrop_draw_lines(const Routes *routes, double scale, cairo_t *cairo) {
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    for (int layer = LAYER_TRAM; layer < LAYER_COUNT; layer++) {
        double width = (layer == LAYER_RAIL ? 5.6 : 3.8) * scale;
        stroke(routes->segments[layer], width, true, cairo);
        stroke(routes->segments[layer], 0.58 * width, false, cairo);
    }
}
