// The centres of the cells of a lattice around the globe that lie within a walk of any stop. Rows count north
// from the pole and columns east from the antimeridian. Cells are square at the whole degree of latitude that
// is nearest the middle of the stops, so a small change to a feed keeps their ids.
#include "base/machine.h"
#include "base/report.h"
#include "base/units.h"
#include "io/point_list.h"
#include "walk/walks.h"

#define RADIANS (G_PI / 180)

enum { MIN_CELL_M = 10, MAX_CELL_M = 100000, BYTES_PER_POINT = 160 };

typedef struct {
    double cell_lat, cell_lon, reach; // degrees
    int32_t column_count;
} Lattice;

// Columns from `first` up to `end`.
typedef struct {
    int32_t row, first, end;
} Strip;

static double row_lat(const Lattice *lattice, int32_t row) {
    return (row + 0.5) * lattice->cell_lat - 90;
}

static double haversine(double degrees) {
    return pow(sin(degrees * RADIANS / 2), 2);
}

// Appends the cells of the row that are within reach of the stop.
static void add_strips(const Lattice *lattice, int32_t row, Coordinate stop, GArray *strips) {
    double lat = row_lat(lattice, row);
    double room = (haversine(lattice->reach) - haversine(lat - stop.lat)) /
                  (cos(lat * RADIANS) * cos(stop.lat * RADIANS));
    if (room < 0)
        return;
    double half_width = 2 * asin(sqrt(fmin(room, 1))) / RADIANS;
    int32_t first = (int32_t)ceil((stop.lon + 180 - half_width) / lattice->cell_lon - 0.5);
    int32_t end = (int32_t)floor((stop.lon + 180 + half_width) / lattice->cell_lon + 0.5);
    for (int turn = -1; turn <= 1; turn++) {
        int32_t shift = turn * lattice->column_count;
        Strip strip = {row, MAX(first + shift, 0), MIN(end + shift, lattice->column_count)};
        if (strip.first < strip.end)
            g_array_append_val(strips, strip);
    }
}

static int compare_strips(const void *a, const void *b) {
    return COMPARE(((const Strip *)a)->first, ((const Strip *)b)->first);
}

// Appends what each of one row's strips adds to those before it, and returns the number of cells.
static uint64_t add_union(GArray *overlapping, GArray *strips) {
    g_array_sort(overlapping, compare_strips);
    uint64_t cells = 0;
    int32_t covered = 0;
    for (guint i = 0; i < overlapping->len; i++) {
        Strip strip = g_array_index(overlapping, Strip, i);
        strip.first = MAX(strip.first, covered);
        if (strip.first < strip.end) {
            g_array_append_val(strips, strip);
            cells += strip.end - strip.first;
            covered = strip.end;
        }
    }
    return cells;
}

// `stops` are sorted by latitude. Returns the number of cells, and gives up once that is over MAX_POINTS.
static uint64_t find_strips(const Lattice *lattice, const Coordinate *stops, uint32_t count, GArray *strips) {
    g_autoptr(GArray) overlapping = g_array_new(FALSE, FALSE, sizeof(Strip));
    uint64_t cells = 0;
    uint32_t south = 0;
    for (int32_t row = 0; south < count && row_lat(lattice, row) < 90 && cells <= MAX_POINTS; row++) {
        double lat = row_lat(lattice, row);
        while (south < count && stops[south].lat < lat - lattice->reach)
            south++;
        for (uint32_t i = south; i < count && stops[i].lat <= lat + lattice->reach; i++)
            add_strips(lattice, row, stops[i], overlapping);
        if (overlapping->len) {
            cells += add_union(overlapping, strips);
            g_array_set_size(overlapping, 0);
        }
    }
    return cells;
}

static Lattice lattice_of(double cell_m, double reach_m, double middle_lat) {
    Lattice lattice = {.cell_lat = cell_m / EARTH_RADIUS_M / RADIANS,
                       .reach = fmin(reach_m / EARTH_RADIUS_M / RADIANS, 180)};
    lattice.column_count = (int32_t)fmax(1, round(360 * cos(round(middle_lat) * RADIANS) / lattice.cell_lat));
    lattice.cell_lon = 360.0 / lattice.column_count;
    return lattice;
}

static bool add_cells(PointList *list, const Lattice *lattice, const GArray *strips) {
    list->cell = (Coordinate){lattice->cell_lat, lattice->cell_lon};
    for (guint i = 0; i < strips->len; i++) {
        Strip strip = g_array_index(strips, Strip, i);
        for (int32_t column = strip.first; column < strip.end; column++) {
            char id[32];
            g_snprintf(id, sizeof id, "%d_%d", strip.row, column);
            Coordinate centre = {row_lat(lattice, strip.row), (column + 0.5) * lattice->cell_lon - 180};
            if (!point_list_add(list, 0, id, centre))
                return false;
        }
    }
    return true;
}

static int compare_latitudes(const void *a, const void *b) {
    return COMPARE(((const Coordinate *)a)->lat, ((const Coordinate *)b)->lat);
}

bool points_from_grid(PointList *list, const char *size, const BynineNetwork *network,
                      const BynineOptions *options) {
    double cell_m;
    if (!parse_metres(size, &cell_m) || cell_m < MIN_CELL_M || cell_m > MAX_CELL_M)
        return report_usage(list->report, "bad-grid",
                            "%.100s needs a cell size from 10m to 100km with its unit, such as grid:250m",
                            list->source);
    uint32_t count = network->stop_count;
    if (count == 0)
        return true;
    g_autofree Coordinate *stops = g_memdup2(network->stop_at, count * sizeof *stops);
    qsort(stops, count, sizeof *stops, compare_latitudes);
    Lattice lattice = lattice_of(cell_m, walk_reach_m(options), stops[count / 2].lat);
    g_autoptr(GArray) strips = g_array_new(FALSE, FALSE, sizeof(Strip));
    uint64_t cells = find_strips(&lattice, stops, count, strips);
    if (cells > MAX_POINTS)
        return report_fail(
            list->report, "input-limit",
            "%s has over %d cells, which is the limit; choose larger cells or a shorter --max-walk",
            list->source, MAX_POINTS);
    if (cells * BYTES_PER_POINT > machine_free_bytes())
        return report_fail(list->report, "out-of-memory",
                           "too little memory is left for the %u cells of %s; choose larger cells",
                           (unsigned)cells, list->source);
    return add_cells(list, &lattice, strips);
}

Box points_cell_box(const ByninePoints *points, uint32_t index) {
    Coordinate cell = points->cell, at = points->at[index];
    double row = floor((at.lat + 90) / cell.lat), column = floor((at.lon + 180) / cell.lon);
    return (Box){true, column * cell.lon - 180, row * cell.lat - 90, fmin((column + 1) * cell.lon - 180, 180),
                 fmin((row + 1) * cell.lat - 90, 90)};
}
