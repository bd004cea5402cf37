// The time from each origin to a share of the destinations, or to the quickest one that is some distance
// away.
#include "base/report.h"
#include "io/points.h"
#include "solve/matrix.h"
#include "sums/fold.h"
#include "sums/opportunities.h"
#include "sums/summary.h"
#include "table/phrases.h"
#include "travel/travel_columns.h"

// There is a measure for each percentile, and then one for any spread.
typedef struct {
    const BynineOptions *options;
    const Opportunities *opportunities;
    const Coordinate *origins;
    const Position *destinations; // for a distance
    Measure *measures;
} Goal;

static void add_to_share(const void *user, void *state, const BynineRow *row) {
    const Goal *goal = user;
    histograms_add(state, goal->opportunities, goal->options, row);
}

static void finish_share(void *user, uint32_t origin, const void *state) {
    const Goal *goal = user;
    const BynineOptions *options = goal->options;
    uint64_t least_units =
        (uint64_t)least_for_share((double)goal->opportunities->columns->total_units, options->share_percent);
    for (int p = 0; p < options->percentiles.count; p++) {
        const uint64_t *bins = (const uint64_t *)state + p * histogram_bin_count(options);
        int minutes = 0;
        for (uint64_t units = 0; minutes <= options->max_minutes && (units += bins[minutes]) < least_units;)
            minutes++;
        goal->measures[p].values[origin] = minutes <= options->max_minutes ? (double)minutes : NAN;
    }
}

static bool is_far_enough(const Goal *goal, Position origin, uint32_t destination) {
    return geo_chord2_to_m(geo_chord2(origin, goal->destinations[destination])) >= goal->options->distance_m;
}

// The state is each percentile's lead over BYNINE_UNREACHED, so that it can start from 0.
static void add_to_distance(const void *user, void *state, const BynineRow *row) {
    const Goal *goal = user;
    uint64_t *leads = state;
    Position origin = geo_position(goal->origins[row->origin]);
    for (size_t p = 0; p < row->percentile_count; p++) {
        const uint16_t *minutes = row->minutes + p * row->count;
        uint16_t best = BYNINE_UNREACHED - leads[p];
        for (size_t i = 0; i < row->count; i++)
            if (minutes[i] < best && is_far_enough(goal, origin, row->destinations[i]))
                best = minutes[i];
        leads[p] = BYNINE_UNREACHED - best;
    }
}

static void finish_distance(void *user, uint32_t origin, const void *state) {
    const Goal *goal = user;
    const uint64_t *leads = state;
    for (int p = 0; p < goal->options->percentiles.count; p++)
        goal->measures[p].values[origin] = leads[p] ? (double)(BYNINE_UNREACHED - leads[p]) : NAN;
}

static Position *positions_new(Spots spots) {
    Position *positions = g_new(Position, spots.count);
    for (uint32_t i = 0; i < spots.count; i++)
        positions[i] = geo_position(spots.at[i]);
    return positions;
}

// "reach 70% of population"
static char *spell_goal(const Goal *goal) {
    const BynineOptions *options = goal->options;
    const char *name = goal->opportunities->columns->name;
    if (options->distance_m == UNSET)
        return g_strdup_printf("reach %g%% of the %s", options->share_percent, name);
    return g_strdup_printf("reach any %s at least %g km away", options->opportunities ? name : "destination",
                           options->distance_m / 1000);
}

static void add_measures(BynineTable *table, const GArray *columns, const BynineOptions *options,
                         const char *goal) {
    for (guint i = 0; i < columns->len; i++) {
        const TravelColumn *column = &g_array_index(columns, TravelColumn, i);
        int percentile = options->percentiles.values[column->percentile];
        g_autofree char *title =
            column->field == FIELD_SPREAD
                ? phrase_title(options, 0, "spread of the time to %s, from percentile %d to %d", goal,
                               options->percentiles.values[column->lowest], percentile)
                : phrase_title(options, percentile, "time to %s", goal);
        table_add_measure(table, column->name, title, "minutes", MEASURE_MINUTES);
    }
}

static void find_spread(Measure *measures, const GArray *columns, uint32_t origin_count) {
    const TravelColumn *last = &g_array_index(columns, TravelColumn, columns->len - 1);
    for (uint32_t i = 0; last->field == FIELD_SPREAD && i < origin_count; i++)
        measures[columns->len - 1].values[i] =
            measures[last->percentile].values[i] - measures[last->lowest].values[i];
}

static bool is_reached(const BynineTable *table, uint32_t origin) {
    for (guint i = 0; i < table->measures->len; i++)
        if (!isnan(table_measures(table)[i].values[origin]))
            return true;
    return false;
}

static void add_columns(BynineTable *table, const ByninePoints *origins) {
    for (uint32_t origin = 0; origin < origins->count; origin++)
        table->row_count += is_reached(table, origin);
    uint32_t *ids = table_add_texts(table, "id", origins->ids, origins->count);
    for (uint32_t origin = 0, row = 0; origin < origins->count; origin++)
        if (is_reached(table, origin))
            ids[row++] = origin;
    for (guint i = 0; i < table->measures->len; i++) {
        const Measure *measure = &table_measures(table)[i];
        double *cells = table_add_numbers(table, measure->name, BYNINE_INTEGERS);
        for (size_t row = 0; row < table->row_count; row++)
            cells[row] = measure->values[ids[row]];
    }
}

static bool has_far_destination(const Goal *goal, uint32_t origin) {
    Position position = geo_position(goal->origins[origin]);
    for (uint32_t i = 0; i < goal->opportunities->destinations.spots.count; i++)
        if (is_far_enough(goal, position, i))
            return true;
    return false;
}

// In the middle of the destinations, none may be far enough. That says nothing of the service there.
static void explain_missing_rows(const BynineTable *table, const Goal *goal, BynineReport *report) {
    uint32_t slow_count = 0, enclosed_count = 0;
    for (uint32_t origin = 0; origin < table->point_count; origin++)
        if (!is_reached(table, origin))
            ++*(goal->destinations && !has_far_destination(goal, origin) ? &enclosed_count : &slow_count);
    if (slow_count)
        report_note(report, "out-of-reach",
                    "%u of %u origins do not get there within %d min, and have no row; see --max-duration",
                    slow_count, table->point_count, goal->options->max_minutes);
    if (enclosed_count)
        report_warn(
            report, "nothing-that-far",
            "%u of %u origins have no destination %g km away, and count as unreached however good their "
            "service: lower --distance, or give wider --destinations, such as grid:250m",
            enclosed_count, table->point_count, goal->options->distance_m / 1000);
}

static BynineTable *find_times(const BynineNetwork *network, const BynineOptions *options,
                               const ByninePoints *origins, const Opportunities *opportunities,
                               BynineReport *report) {
    bool by_share = options->share_percent != UNSET;
    g_autofree Position *positions = by_share ? NULL : positions_new(opportunities->destinations.spots);
    Goal goal = {options, opportunities, origins->at, .destinations = positions};
    size_t count = options->percentiles.count, result_bytes = 2 * (count + 1) * sizeof(double);
    Fold fold = by_share
                    ? (Fold){&goal, histograms_bytes(opportunities, options), result_bytes, add_to_share,
                             finish_share}
                    : (Fold){&goal, count * sizeof(uint64_t), result_bytes, add_to_distance, finish_distance};
    g_autoptr(Router) router =
        fold_router(&fold, network, options, matrix_ends(origins), opportunities->destinations, report);
    if (!router)
        return NULL;
    g_autofree char *words = spell_goal(&goal);
    report_note(report, "goal", "Time to %s", words);
    g_autoptr(BynineTable) table = table_new(0);
    table->point_count = origins->count;
    g_autoptr(GArray) columns = travel_columns_list(options, true);
    add_measures(table, columns, options, words);
    goal.measures = table_measures(table);
    if (!fold_run(&fold, router, report))
        return NULL;
    find_spread(goal.measures, columns, origins->count);
    add_columns(table, origins);
    phrase_table(table, router->question);
    explain_missing_rows(table, &goal, report);
    return summary_add(table, origins, options, report) ? g_steal_pointer(&table) : NULL;
}

// A weight that serves no summary must be the destinations'.
static Opportunities *read_opportunities(const BynineOptions *options, const ByninePoints *origins,
                                         const ByninePoints *destinations, BynineReport *report) {
    bool by_weight =
        !options->opportunities && options->share_percent != UNSET && options->weight &&
        (points_have_column(destinations, options->weight) || !summary_is_wanted(origins, options));
    g_autoptr(Opportunities) opportunities =
        opportunities_new(destinations, by_weight ? options->weight : options->opportunities,
                          by_weight ? "weight" : "opportunities", report);
    if (!opportunities)
        return NULL;
    if (opportunities->count > 1)
        report_usage(report, "bad-option", "reach takes one column in --opportunities, not %u",
                     opportunities->count);
    else if (!opportunities->columns->total_units)
        report_fail(report, "no-opportunities",
                    "there is nothing to reach: the column \"%.100s\" is 0 or blank at every destination",
                    opportunities->columns->name);
    else
        return g_steal_pointer(&opportunities);
    return NULL;
}

BynineTable *bynine_reach(const BynineNetwork *network, const BynineOptions *options,
                          const ByninePoints *origins, const ByninePoints *destinations,
                          BynineReport *report) {
    if ((options->share_percent == UNSET) == (options->distance_m == UNSET)) {
        report_usage(report, "missing-option", "give either --share PERCENT or --distance LENGTH");
        return NULL;
    }
    if (!summary_check(origins, options, report))
        return NULL;
    g_autoptr(Opportunities) opportunities = read_opportunities(options, origins, destinations, report);
    return opportunities ? find_times(network, options, origins, opportunities, report) : NULL;
}
