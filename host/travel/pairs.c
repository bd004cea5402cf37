// The matrix with a breakdown, as a table.
#include "base/report.h"
#include "io/points.h"
#include "solve/breakdown.h"
#include "solve/matrix.h"
#include "travel/travel_columns.h"

// Of the pairs that are reached.
typedef struct {
    const Router *router;
    GArray *origins, *destinations; // uint32_t
    GArray *travels;                // Outcome, for each percentile
} Pairs;

static bool take_row(void *user, uint32_t origin, const Outcome *travels) {
    const Pairs *pairs = user;
    int percentile_count = pairs->router->question->percentile_count;
    for (uint32_t i = 0; i < pairs->router->destinations.spots.count; i++, travels += percentile_count) {
        if (!travel_columns_are_reached(travels, percentile_count))
            continue;
        g_array_append_val(pairs->origins, origin);
        g_array_append_val(pairs->destinations, i);
        g_array_append_vals(pairs->travels, travels, percentile_count);
    }
    return true;
}

static void add_ids(BynineTable *table, const char *name, Ends ends, const GArray *indexes) {
    uint32_t *codes = table_add_texts(table, name, ends.names, ends.spots.count);
    for (guint row = 0; row < indexes->len; row++)
        codes[row] = g_array_index(indexes, uint32_t, row);
}

// Arrays have room to double, and are counted in 32 bits.
static bool reserve(Router *router, const GArray *columns, BynineReport *report) {
    uint64_t count = (uint64_t)router->origins.spots.count * router->destinations.spots.count,
             percentile_count = router->question->percentile_count;
    const char *remedy = "give fewer points, or write the matrix as CSV";
    if (count * percentile_count > G_MAXINT)
        return report_fail(report, "too-many-pairs", "a table holds at most %d journeys: %s", G_MAXINT,
                           remedy);
    return budget_take(&router->question->budget,
                       count * (6 * sizeof(uint32_t) + 2 * percentile_count * sizeof(Outcome) +
                                columns->len * sizeof(double)),
                       "the breakdown's table", remedy, report);
}

BynineTable *bynine_breakdown(const BynineNetwork *network, const BynineOptions *options,
                              const ByninePoints *origins, const ByninePoints *destinations,
                              BynineReport *report) {
    BynineOptions asked = *options;
    asked.breakdown = true;
    g_autoptr(GArray) columns = travel_columns_of_matrix(&asked, report);
    g_autoptr(Router) router = columns ? matrix_router(network, &asked, origins, destinations, report) : NULL;
    g_autoptr(GArray) from = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) to = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) travels = g_array_new(FALSE, FALSE, sizeof(Outcome));
    if (!router || !reserve(router, columns, report) ||
        !breakdown_run(router, take_row, &(Pairs){router, from, to, travels}, report))
        return NULL;
    BynineTable *table = table_new(from->len);
    add_ids(table, "from_id", router->origins, from);
    add_ids(table, "to_id", router->destinations, to);
    travel_columns_add(columns, (Outcome *)travels->data, options->percentiles.count, table);
    return table;
}
