// Origins are taken in rounds, as many at a time as their results fit in memory.
#include "solve/matrix.h"

#include "base/machine.h"
#include "base/parallel.h"
#include "base/report.h"
#include "io/points.h"
#include "solve/check.h"

enum { TURNED_ROWS = 32, TURNED_BYTES = 1 << 24, NAMED_POINTS = 3 };

// A round that is larger than both only makes the sources of a vector a little closer.
enum { PLENTY_OF_BYTES = 1 << 28, PLENTY_OF_SOURCES = 4096 };

typedef struct {
    Router *router;
    Check *check;
    BynineRowFunction *on_row;
    void *user;
    BynineReport *report;
} Matrix;

// The results of a round.
typedef struct {
    uint16_t *cells;
    size_t bytes;
    bool all_at_once;
    uint16_t **rows; // by source
} Store;

static void store_clear(Store *store) {
    pages_free(store->cells, store->bytes);
    g_free(store->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Store, store_clear)

static size_t row_cells(const Matrix *matrix, const Solver *solver, uint32_t source) {
    return (size_t)matrix->router->question->percentile_count * solver_columns(solver, source)->len;
}

static bool store_init(Store *store, const Matrix *matrix, Solver *solver, uint32_t source_count,
                       bool all_at_once) {
    store->all_at_once = all_at_once;
    size_t widest = 0, total = 0;
    for (uint32_t source = 0; source < source_count; source++) {
        widest = MAX(widest, row_cells(matrix, solver, source));
        total += row_cells(matrix, solver, source);
    }
    if (!(store->bytes = solver_reserve(solver, (all_at_once ? total : widest) * sizeof(uint16_t),
                                        total * sizeof(uint16_t))))
        return false;
    store->rows = g_new(uint16_t *, source_count);
    return (store->cells = pages_new(store->bytes)) ||
           report_fail(matrix->report, "out-of-memory",
                       "the system has no %.0f MB for the results: lower --memory",
                       (double)store->bytes / 1e6);
}

// Gives rows to the sources from `first` on while they fit, and returns the first that has none.
static uint32_t store_place(Store *store, const Matrix *matrix, const Solver *solver, uint32_t first,
                            uint32_t end) {
    size_t used = 0;
    for (uint32_t source = first; source < end; source++) {
        uint32_t count = source - first;
        if (!store->all_at_once && count >= PLENTY_OF_SOURCES && used * sizeof(uint16_t) >= PLENTY_OF_BYTES &&
            count % VECTOR_BYTES == 0 && solver_may_pause(solver, source))
            return source;
        store->rows[source] = store->cells + used;
        used += row_cells(matrix, solver, source);
        if (used * sizeof(uint16_t) > store->bytes)
            return source - (count > VECTOR_BYTES ? count % VECTOR_BYTES : 0);
    }
    return end;
}

static bool hand_over(const Matrix *matrix, size_t origin, const GArray *destinations,
                      const uint16_t *minutes) {
    BynineRow row = {origin, destinations->len, matrix->router->question->percentile_count,
                     (uint32_t *)destinations->data, minutes};
    return check_row(matrix->check, &row, matrix->report) &&
           (matrix->on_row(matrix->user, &row) || report_cancel(matrix->report));
}

static Solver *solver_for(const Matrix *matrix, Spots sources, Spots sinks) {
    Router *router = matrix->router;
    SolverRequest request = {router->backend, router->from_destinations, sources, sinks,
                             router->question->walking->end_limit};
    return solver_new(router, &request, router->question->budget, matrix->report);
}

static bool run_from_origins(const Matrix *matrix) {
    uint32_t count = matrix->router->origins.spots.count;
    g_autoptr(Solver) solver =
        solver_for(matrix, matrix->router->origins.spots, matrix->router->destinations.spots);
    g_auto(Store) store = {0};
    if (!solver || !store_init(&store, matrix, solver, count, false))
        return false;
    for (uint32_t first = 0, end; first < count; first = end) {
        end = store_place(&store, matrix, solver, first, count);
        if (!solver_minutes(solver, first, end, store.rows,
                            (Share){(double)first / count, (double)end / count}))
            return false;
        Stopwatch watch = stopwatch_start();
        for (uint32_t origin = first; origin < end; origin++)
            if (!hand_over(matrix, origin, solver_columns(solver, origin), store.rows[origin]))
                return false;
        stopwatch_lap(&watch, matrix->report, BYNINE_STAGE_WRITE);
    }
    return true;
}

// The destinations' rows, on their way to becoming the origins'.
typedef struct {
    const Solver *solver;
    const Store *store;
    uint32_t destination_count, percentile_count;
    uint32_t first; // of the origins in hand
    uint16_t *rows;
} Turn;

static uint32_t first_column_from(const GArray *columns, uint32_t origin) {
    uint32_t low = 0, high = MIN(columns->len, origin);
    if (high < columns->len && g_array_index(columns, uint32_t, high) == origin)
        return origin; // as when none is left out
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (g_array_index(columns, uint32_t, middle) < origin)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool turn_block(void *context, size_t block, G_GNUC_UNUSED unsigned worker) {
    const Turn *turn = context;
    size_t count = turn->destination_count, width = turn->percentile_count * count;
    uint32_t first = turn->first + (uint32_t)block * TURNED_ROWS;
    uint16_t *rows =
        memset(turn->rows + block * TURNED_ROWS * width, 0xff, TURNED_ROWS * width * sizeof *rows);
    for (uint32_t destination = 0; destination < count; destination++) {
        const GArray *columns = solver_columns(turn->solver, destination);
        const uint32_t *origins = (uint32_t *)columns->data;
        size_t start = first_column_from(columns, first),
               end = first_column_from(columns, first + TURNED_ROWS);
        for (size_t p = 0; p < turn->percentile_count; p++) {
            const uint16_t *minutes = turn->store->rows[destination] + p * columns->len;
            for (size_t column = start; column < end; column++)
                rows[(origins[column] - first) * width + p * count + destination] = minutes[column];
        }
    }
    return true;
}

static bool hand_over_turned(const Matrix *matrix, const Solver *solver, const Store *store,
                             uint32_t first_origin, uint32_t origin_count) {
    const Question *question = matrix->router->question;
    uint32_t count = matrix->router->destinations.spots.count;
    g_autoptr(GArray) destinations = indexes_new(count);
    size_t width = (size_t)question->percentile_count * count,
           block_bytes = TURNED_ROWS * width * sizeof(uint16_t);
    assert(block_bytes > 0);
    size_t block_count = MIN(store->bytes / 16, TURNED_BYTES) / block_bytes + 1;
    g_autofree uint16_t *rows = g_malloc(block_count * block_bytes);
    Turn turn = {solver, store, count, question->percentile_count, 0, rows};
    for (uint32_t row_count; (row_count = MIN(block_count * TURNED_ROWS, origin_count - turn.first));
         turn.first += row_count) {
        parallel_for(question->options->threads, (row_count + TURNED_ROWS - 1) / TURNED_ROWS, turn_block,
                     &turn);
        for (uint32_t row = 0; row < row_count; row++)
            if (!hand_over(matrix, first_origin + turn.first + row, destinations, rows + row * width))
                return false;
    }
    return true;
}

static bool run_from_destinations(const Matrix *matrix) {
    const Question *question = matrix->router->question;
    Spots origins = matrix->router->origins.spots, destinations = matrix->router->destinations.spots;
    uint64_t row_bytes = (uint64_t)destinations.count * question->percentile_count * sizeof(uint16_t);
    uint32_t round_size = CLAMP(question->budget.left_bytes / 3 / row_bytes, 1, origins.count);
    for (uint32_t first = 0; first < origins.count; first += round_size) {
        Spots round = {origins.at + first, MIN(round_size, origins.count - first), 1};
        g_autoptr(Solver) solver = solver_for(matrix, destinations, round);
        g_auto(Store) store = {0};
        if (!solver || !store_init(&store, matrix, solver, destinations.count, true))
            return false;
        store_place(&store, matrix, solver, 0, destinations.count);
        Share share = {(double)first / origins.count, (double)(first + round.count) / origins.count};
        if (!solver_minutes(solver, 0, destinations.count, store.rows, share))
            return false;
        Stopwatch watch = stopwatch_start();
        if (!hand_over_turned(matrix, solver, &store, first, round.count))
            return false;
        stopwatch_lap(&watch, matrix->report, BYNINE_STAGE_WRITE);
    }
    return true;
}

bool matrix_run(Router *router, BynineRowFunction *on_row, void *user, BynineReport *report) {
    g_autoptr(Check) check = check_new(router, report);
    Matrix matrix = {router, check, on_row, user, report};
    if (!check || !(router->from_destinations ? run_from_destinations : run_from_origins)(&matrix))
        return false;
    check_conclude(check, report);
    return report_progress(report, 1);
}

static void warn_of_stranded(const Question *question, const Tree *stops, Ends ends, const char *role,
                             BynineReport *report) {
    g_autoptr(Walker) walker = walker_new(question->walking);
    g_autoptr(GString) names = g_string_new(NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < ends.spots.count; i++) {
        // Most points have a stop close by, which is much quicker to find than all those in range.
        WalkLimit limit = question->walking->end_limit, close_by = {limit.metres / 8, limit.seconds};
        const Walk *walks;
        Spot point = spots_get(ends.spots, i);
        if (!walker_walks(walker, point, close_by, stops, &walks) &&
            !walker_walks(walker, point, limit, stops, &walks) && count++ < NAMED_POINTS)
            g_string_append_printf(names, "%s%.100s", names->len ? ", " : "", ends.names[i]);
    }
    // A journey that must be short sets a tighter limit than --max-walk.
    bool by_duration = question->walking->end_limit.seconds >= seconds_over(question->max_minutes) - 1;
    g_autofree char *limit =
        by_duration ? g_strdup_printf("a walk of %d min", question->max_minutes) : g_strdup("--max-walk");
    if (count)
        report_warn(report, "no-stop-in-range",
                    "%u of %u %s have no stop within %s, and can only be walked to and from: %s%s", count,
                    ends.spots.count, role, limit, names->str, count > NAMED_POINTS ? ", ..." : "");
}

Router *matrix_router_between(const BynineNetwork *network, const BynineOptions *options, Ends origins,
                              Ends destinations, BynineReport *report) {
    Question *question = question_new(network, options, MATRIX_WINDOW_MINUTES, report);
    Router *router = question ? router_new(question, origins, destinations, report) : NULL;
    if (router && report->on_message) {
        Stopwatch watch = stopwatch_start();
        g_autoptr(Tree) stops = tree_new(network->stop_at, NULL, network->stop_count);
        bool same = origins.names == destinations.names && origins.spots.count == destinations.spots.count;
        warn_of_stranded(question, stops, origins, same ? "points" : "origins", report);
        if (!same)
            warn_of_stranded(question, stops, destinations, "destinations", report);
        stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);
    }
    return router;
}

bool matrix_check_options(const BynineOptions *options, BynineReport *report) {
    return !options_need_search(options) ||
           report_usage(report, "bad-option", "this works from travel times alone: leave out --%s%s",
                        options->breakdown ? "breakdown" : "show ",
                        options->breakdown ? "" : show_name(options->show));
}

Ends matrix_ends(const ByninePoints *points) {
    return (Ends){{points->at, points->count, 1}, .names = points->ids};
}

Router *matrix_router(const BynineNetwork *network, const BynineOptions *options, const ByninePoints *origins,
                      const ByninePoints *destinations, BynineReport *report) {
    return matrix_router_between(network, options, matrix_ends(origins), matrix_ends(destinations), report);
}

bool bynine_matrix(const BynineNetwork *network, const BynineOptions *options, const ByninePoints *origins,
                   const ByninePoints *destinations, BynineRowFunction *on_row, void *user,
                   BynineReport *report) {
    if (!matrix_check_options(options, report))
        return false;
    g_autoptr(Router) router = matrix_router(network, options, origins, destinations, report);
    return router && matrix_run(router, on_row, user, report);
}
