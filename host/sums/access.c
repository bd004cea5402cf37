// The opportunities within reach of each origin: its histograms, weighted by the decay.
#include "base/report.h"
#include "base/text.h"
#include "io/points.h"
#include "solve/matrix.h"
#include "sums/decay.h"
#include "sums/fold.h"
#include "sums/opportunities.h"
#include "sums/summary.h"
#include "table/phrases.h"

// A row's five cells, and its value in a measure.
enum { ROW_BYTES = 2 * sizeof(uint32_t) + 4 * sizeof(double) };

// There is a measure for each [opportunity][percentile][cutoff], and each origin has its rows in that order.
typedef struct {
    const BynineOptions *options;
    const Opportunities *opportunities;
    const double *weights; // [minutes][cutoff]
    Measure *measures;
} Access;

static size_t measure_count(const Access *access) {
    return (size_t)access->opportunities->count * access->options->percentiles.count *
           access->options->cutoffs.count;
}

typedef struct {
    uint32_t opportunity;
    int percentile, cutoff;
} Key;

static Key key_of(const BynineOptions *options, size_t measure) {
    size_t histogram = measure / options->cutoffs.count;
    return (Key){histogram / options->percentiles.count,
                 options->percentiles.values[histogram % options->percentiles.count],
                 options->cutoffs.minutes[measure % options->cutoffs.count]};
}

static double *list_weights(const BynineOptions *options) {
    int count = options->cutoffs.count;
    double *weights = g_new(double, (options->max_minutes + 1) * count);
    for (int minutes = 0; minutes <= options->max_minutes; minutes++)
        for (int i = 0; i < count; i++)
            weights[minutes * count + i] = decay_weight(options->decay, options->cutoffs.minutes[i], minutes);
    return weights;
}

static void add_row(const void *user, void *state, const BynineRow *row) {
    const Access *access = user;
    histograms_add(state, access->opportunities, access->options, row);
}

// Fills in the origin's measure for each cutoff, from `first_measure` on.
static void weigh_histogram(const Access *access, const uint64_t *bins, size_t first_measure,
                            uint32_t origin) {
    const BynineOptions *options = access->options;
    int count = options->cutoffs.count;
    double units[MAX_CUTOFFS];
    memset(units, 0, count * sizeof *units);
    for (int minutes = 0; minutes <= options->max_minutes; minutes++)
        if (bins[minutes])
            for (int i = 0; i < count; i++)
                units[i] += access->weights[minutes * count + i] * (double)bins[minutes];
    const Opportunity *opportunity =
        &access->opportunities->columns[key_of(options, first_measure).opportunity];
    for (int i = 0; i < count; i++) {
        double sum = ldexp(units[i], opportunity->unit_exponent);
        access->measures[first_measure + i].values[origin] =
            options->decay.kind == DECAY_STEP ? amount_round(sum, opportunity->total) : sum;
    }
}

static void weigh_histograms(void *user, uint32_t origin, const void *state) {
    const Access *access = user;
    const uint64_t *bins = state;
    for (size_t first = 0; first < measure_count(access); first += access->options->cutoffs.count) {
        weigh_histogram(access, bins, first, origin);
        bins += histogram_bin_count(access->options);
    }
}

static void add_measure(BynineTable *table, const Access *access, Key key) {
    const BynineOptions *options = access->options;
    const char *what = access->opportunities->columns[key.opportunity].name;
    g_autofree char *name = g_strdup_printf("%s_p%02d_%d", what, key.percentile, key.cutoff),
                    *unit = text_printable(what);
    g_autofree char *title =
        options->decay.kind == DECAY_STEP
            ? phrase_title(options, key.percentile, "%s within %d minutes", what, key.cutoff)
            : phrase_title(options, key.percentile, "%s within about %d minutes (decay %s)", what, key.cutoff,
                           bynine_options_get(options, "decay"));
    table_add_measure(table, name, title, unit, MEASURE_AMOUNT);
}

static void add_columns(BynineTable *table, const Access *access, const ByninePoints *origins) {
    const Opportunities *opportunities = access->opportunities;
    g_autofree const char **names = g_new(const char *, opportunities->count);
    for (uint32_t i = 0; i < opportunities->count; i++)
        names[i] = opportunities->columns[i].name;
    uint32_t *id = table_add_texts(table, "id", origins->ids, origins->count);
    uint32_t *opportunity = table_add_texts(table, "opportunity", names, opportunities->count);
    double *percentile = table_add_numbers(table, "percentile", BYNINE_INTEGERS);
    double *cutoff = table_add_numbers(table, "cutoff", BYNINE_INTEGERS);
    double *accessibility = table_add_numbers(table, "accessibility", BYNINE_NUMBERS);
    for (size_t row = 0; row < table->row_count; row++) {
        size_t measure = row % table->measures->len;
        Key key = key_of(access->options, measure);
        id[row] = row / table->measures->len;
        opportunity[row] = key.opportunity;
        percentile[row] = key.percentile;
        cutoff[row] = key.cutoff;
        accessibility[row] = access->measures[measure].values[id[row]];
    }
}

static BynineTable *add_up(const BynineNetwork *network, const BynineOptions *options,
                           const ByninePoints *origins, const Opportunities *opportunities,
                           BynineReport *report) {
    g_autofree double *weights = list_weights(options);
    Access access = {options, opportunities, .weights = weights};
    Fold fold = {&access, histograms_bytes(opportunities, options), measure_count(&access) * ROW_BYTES,
                 add_row, weigh_histograms};
    g_autoptr(Router) router =
        fold_router(&fold, network, options, matrix_ends(origins), opportunities->destinations, report);
    if (!router)
        return NULL;
    g_autoptr(BynineTable) table = table_new(origins->count * measure_count(&access));
    table->point_count = origins->count;
    for (size_t i = 0; i < measure_count(&access); i++)
        add_measure(table, &access, key_of(options, i));
    access.measures = table_measures(table);
    if (!fold_run(&fold, router, report))
        return NULL;
    add_columns(table, &access, origins);
    phrase_table(table, router->question);
    return summary_add(table, origins, options, report) ? g_steal_pointer(&table) : NULL;
}

BynineTable *bynine_access(const BynineNetwork *network, const BynineOptions *options,
                           const ByninePoints *origins, const ByninePoints *destinations,
                           BynineReport *report) {
    if (!options->cutoffs.count) {
        report_usage(report, "missing-option", "give the minutes within which to count, as --cutoffs 30,45");
        return NULL;
    }
    g_autoptr(Opportunities) opportunities =
        opportunities_new(destinations, options->opportunities, "opportunities", report);
    if (!opportunities || !summary_check(origins, options, report))
        return NULL;
    for (uint32_t i = 0; i < opportunities->count; i++)
        if (!opportunities->columns[i].total_units)
            report_warn(report, "no-opportunities",
                        "the column \"%.100s\" is 0 or blank at every destination",
                        opportunities->columns[i].name);
    BynineOptions limited = *options;
    limited.max_minutes = decay_max_minutes(options, report);
    return add_up(network, &limited, origins, opportunities, report);
}
