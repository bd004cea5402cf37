#include "render/tables/choropleth.h"

#include "base/report.h"
#include "base/text.h"
#include "render/geometry/clip.h"
#include "render/page/marks.h"
#include "render/page/page.h"
#include "render/page/png.h"
#include "render/tables/backdrop.h"
#include "render/tables/classes.h"
#include "render/tables/patches.h"
#include "render/transit/stations.h"

enum { MAX_PANELS = 12, LEAST_PANEL_SIDE = 40 };

static const TextStyle panel_style = {26, true, INK_RGB};

typedef struct {
    const BynineTable *table;
    const BynineOptions *options;
    const Measure *measures; // one for each panel
    size_t count;
    Classes *classes[MAX_PANELS];
    bool shares_key;
    Patches patches;
    Geos *geos;
    const GEOSGeometry *clip;

    Page *page;
    Legend legends[MAX_PANELS]; // unless they share the page's
    size_t column_count;
    ImageSize panel; // with its title and legend
    int title_height, spare_height;
    View view;
} Choropleth;

static void choropleth_clear(Choropleth *map) {
    for (size_t i = 0; i < MAX_PANELS; i++) {
        g_clear_pointer(&map->classes[i], classes_free);
        legend_clear(&map->legends[i]);
    }
    page_free(map->page);
    geos_free(map->geos);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choropleth, choropleth_clear)

// ---- What can be drawn

static bool check_options(const BynineOptions *options, size_t count, MeasureKind kind, bool is_change,
                          BynineReport *report) {
    if (count > (options->transparent ? 1 : MAX_PANELS))
        return report_usage(
            report, "too-many-maps",
            "this makes %zu maps, and %s: give fewer --opportunities, --cutoffs or --percentiles", count,
            options->transparent ? "--transparent draws one" : "a page holds 12");
    if (options->breaks.count && kind != MEASURE_MINUTES)
        return report_usage(report, "bad-option", "--breaks is in minutes, and this map shows opportunities");
    if (options->palette && is_change)
        return report_usage(report, "bad-option", "a change has colours of its own: drop --palette");
    return palette_find(options, report);
}

bool choropleth_check(const BynineOptions *options, bool is_change, BynineReport *report) {
    const char *columns = options->opportunities ?: "";
    size_t count = options->show == SHOW_SPREAD ? 1 : options->percentiles.count;
    if (options->cutoffs.count)
        count *= options->cutoffs.count * (1 + text_count(columns, strlen(columns), ','));
    g_autoptr(Geos) geos = geos_new();
    return check_options(options, count, options->cutoffs.count ? MEASURE_AMOUNT : MEASURE_MINUTES, is_change,
                         report) &&
           (!options->clip_path || clip_read(geos, options->clip_path, 0, report));
}

// A spread is shown without the percentiles that it comes from.
static void choose_measures(Choropleth *map) {
    map->measures = (const Measure *)map->table->measures->data;
    map->count = map->table->measures->len;
    const Measure *last = &map->measures[map->count - 1];
    if (g_str_has_suffix(last->name, "_spread")) {
        map->measures = last;
        map->count = 1;
    }
}

// ---- Layout

static char *title_of(const Choropleth *map) {
    const Measure *first = map->measures;
    if (map->count == 1)
        return classes_heading(first->title);
    bool is_amount = first->kind == MEASURE_AMOUNT;
    g_autofree char *title =
        g_strconcat(first->before ? "change in " : "", is_amount ? "access to " : "travel times",
                    !is_amount        ? ""
                    : map->shares_key ? first->unit
                                      : "opportunities",
                    NULL);
    return classes_heading(title);
}

// The table has the credit that its question was asked with, which need not be this one.
static char *caption_of(const Choropleth *map) {
    GString *caption = g_string_new(map->table->caption);
    g_autofree char *credit = text_printable(map->options->credit ?: "");
    if (!strstr(caption->str, credit))
        g_string_prepend(g_string_prepend(caption, ". "), credit);
    double radius_m =
        map->patches.radius * EARTH_RADIUS_M * cos(map->patches.points->at[0].lat * (G_PI / 180));
    if (radius_m > 0)
        g_string_append_printf(caption, " Each place has the colour of the nearest point within %.0f m.",
                               10 * ceil(radius_m / 10));
    return g_string_free(caption, FALSE);
}

static void make_page(Choropleth *map) {
    assert(map->count > 0);
    const Palette *palette = palette_find(map->options, NULL);
    map->shares_key = true;
    for (size_t i = 0; i < map->count; i++) {
        map->classes[i] = classes_new(map->measures, map->count, map->measures[i].unit,
                                      map->table->point_count, palette, &map->options->breaks);
        map->shares_key &= g_str_equal(map->measures[i].unit, map->measures[0].unit);
    }

    g_autofree char *title = title_of(map), *caption = caption_of(map);

    map->page = page_new(&(PageContent){title, map->table->subtitle ?: "", caption,
                                        map->shares_key ? map->classes[0]->key : (Key){0}},
                         map->options);
}

static double near_lon(const Choropleth *map) {
    return map->patches.points->at[0].lon;
}

static View frame(const Choropleth *map, int width, int height) {
    Box box = map->options->box;
    if (!box.given)
        return bounds_view(map->patches.bounds, width, height);
    return (map->page->bare ? view_trimmed_to_box : view_of_box)(box, near_lon(map), width, height);
}

static void arrange(Choropleth *map, size_t column_count) {
    Page *page = map->page;
    int columns = (int)column_count, rows = (int)((map->count + column_count - 1) / column_count);
    map->column_count = column_count;
    map->panel = (ImageSize){MAX(1, (page->map.width + page->margin) / columns - page->margin),
                             (page->map.height + page->gap) / rows - page->gap};
    int legend_height = 0;
    for (size_t i = 0; i < map->count && !map->shares_key; i++) {
        legend_clear(&map->legends[i]);
        Key key = map->classes[i]->key;
        key.heading.label = NULL; // the title names the unit
        map->legends[i] = legend_lay_out(&page->typesetter, &key, map->panel.width);
        legend_height = MAX(legend_height, map->legends[i].height + page->gap);
    }
    map->view = frame(map, map->panel.width, MAX(1, map->panel.height - map->title_height - legend_height));
}

// Brings a small map's title and legend up close.
static void trim_view(Choropleth *map) {
    Bounds bounds = map->patches.bounds;
    double height = (bounds.north_west.y - bounds.south_east.y) / map->view.step + 3 * map->title_height;
    map->spare_height = (int)fmax(0, map->view.height - height);
    map->view = view_part(&map->view, (Rectangle){0, map->spare_height / 2, map->view.width,
                                                  map->view.height - map->spare_height});
}

// In as many columns as make the maps largest.
static bool lay_out(Choropleth *map, BynineReport *report) {
    map->title_height = map->count > 1 ? (int)ceil(1.5 * panel_style.size * map->page->typesetter.scale) : 0;
    size_t best = 1;
    double best_step = INFINITY;
    for (size_t column_count = 1; column_count <= map->count; column_count++) {
        arrange(map, column_count);
        if (map->view.step < best_step) {
            best = column_count;
            best_step = map->view.step;
        }
    }
    arrange(map, best);
    if (map->count > 1 && !map->options->box.given)
        trim_view(map);
    return map->count == 1 || MIN(map->view.width, map->view.height) >= LEAST_PANEL_SIDE ||
           report_usage(report, "too-many-maps", "%zu maps need a larger --size", map->count);
}

// An empty map is most often a latitude taken for a longitude.
static void narrow(Bounds *bounds, Box box, const char *option, const Choropleth *map, BynineReport *report) {
    if (!bounds_narrow(bounds, box))
        report_warn(report, "nothing-to-see",
                    "no point is within --%s; longitudes come first, and the first point is at %.2f,%.2f",
                    option, near_lon(map), map->patches.points->at[0].lat);
}

static bool prepare(Choropleth *map, BynineReport *report) {
    const BynineOptions *options = map->options;
    if (options->clip_path) {
        if (!(map->clip = clip_read(map->geos, options->clip_path, near_lon(map), report)))
            return false;
        narrow(&map->patches.bounds, geos_box(map->geos, map->clip), "clip", map, report);
    }
    make_page(map);
    if (!lay_out(map, report))
        return false;
    if (options->box.given)
        narrow(&map->patches.bounds, view_unwrapped_box(&map->view), "bbox", map, report);
    page_note_edges(map->page, &map->view, report);
    return true;
}

// ---- Drawing

static void draw_map(const Choropleth *map, size_t index, cairo_t *cairo) {
    Page *page = map->page;
    const View *view = &map->view;
    double line_scale = fmax(0.6, 1 / sqrt((double)map->count));
    g_autofree uint32_t *colours = classes_colour_points(map->classes[index], &map->measures[index],
                                                         map->table->point_count, page->bare);
    cairo_rectangle(cairo, 0, 0, view->width, view->height);
    cairo_clip(cairo);
    cairo_save(cairo);
    if (map->clip) {
        geos_trace(map->geos, map->clip, view, cairo);
        cairo_clip(cairo);
    }
    patches_draw(&map->patches, colours, view, page->typesetter.scale * line_scale, cairo);
    if (!page->bare)
        patches_outline(&map->patches, view, page->typesetter.scale * line_scale, cairo);
    cairo_restore(cairo);
    if (page->bare)
        return;
    g_autoptr(Routes) routes = backdrop_routes(map->table, view);
    backdrop_draw_lines(routes, page->typesetter.scale * line_scale, cairo);
    g_auto(Labels) labels = labels_start(&page->typesetter, view);
    if (index + 1 == map->count)
        labels_avoid(&labels, mark_scale_bar(cairo, view, &page->typesetter));
    // No stop is at the pole, and so none is named for being the place.
    if (map->count == 1 && !patches_name_dots(&map->patches, view, &labels, cairo))
        stations_label(&labels, cairo, routes, view, &(Place){1, &(Coordinate){.lat = 90}}, true);
}

static void draw_panel(const Choropleth *map, size_t index, cairo_t *cairo) {
    Page *page = map->page;
    int left = page->map.x + (int)(index % map->column_count) * (map->panel.width + page->margin),
        top = page->map.y + (int)(index / map->column_count) * (map->panel.height + page->gap) +
              map->spare_height / 2;
    if (map->count > 1) {
        g_autofree char *words = classes_heading(map->measures[index].title);
        g_autoptr(PangoLayout) title = text_new(&page->typesetter, words, panel_style);
        text_fit(title, map->panel.width, map->title_height);
        text_draw(cairo, title, left + (map->panel.width - text_width(title)) / 2., top);
    }
    top += map->title_height;
    if (!map->shares_key)
        legend_draw(&map->legends[index], cairo, left, top + map->view.height + page->gap / 2);
    cairo_save(cairo);
    cairo_translate(cairo, left, top);
    draw_map(map, index, cairo);
    cairo_restore(cairo);
}

bool choropleth_write(const BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                      FILE *stream, BynineReport *report) {
    g_auto(Choropleth) map = {table, options, .patches = patches_find(points), .geos = geos_new()};
    choose_measures(&map);
    if (!check_options(options, map.count, map.measures->kind, map.measures->before, report) ||
        !prepare(&map, report))
        return false;
    cairo_surface_t *image = page_image_new(map.page, &map.view);
    cairo_t *cairo = cairo_create(image);
    page_draw(map.page, cairo);
    for (size_t i = 0; i < map.count; i++)
        draw_panel(&map, i, cairo);
    bool written = page_check(map.page, cairo, report) && write_png(image, stream, report);
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
    return written;
}
