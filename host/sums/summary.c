#include "sums/summary.h"

#include "io/points.h"
#include "sums/opportunities.h"

enum { DECILE_COUNT = 9 };

// The columns that the options "weight" and "group-by" name.
typedef struct {
    double *weights; // NULL: each point counts 1
    char **groups;   // NULL: there are none
} People;

// Names that look the same are one group.
static char *group_name_new(const char *text) {
    GString *name = g_string_new(text);
    g_string_replace(name, "\u00a0", " ", 0);
    g_autofree char *spaced = g_string_free(name, FALSE);
    return g_utf8_normalize(g_strstrip(spaced), -1, G_NORMALIZE_NFC);
}

static bool people_read(People *people, const ByninePoints *points, const BynineOptions *options,
                        BynineReport *report) {
    if (options->weight && !(people->weights = points_amounts(points, options->weight, "weight", report)))
        return false;
    if (!options->group_by)
        return true;
    g_autofree const char **texts = points_texts(points, options->group_by, "group-by", report);
    if (!texts)
        return false;
    people->groups = g_new0(char *, points->count + 1);
    for (uint32_t i = 0; i < points->count; i++)
        people->groups[i] = group_name_new(texts[i]);
    return true;
}

static void people_clear(People *people) {
    g_free(people->weights);
    g_strfreev(people->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(People, people_clear)

// The points of a row of the summary.
typedef struct {
    const uint32_t *points;
    uint32_t count;
    const double *weights;
} Group;

static double weight_of(Group group, uint32_t index) {
    return group.weights ? group.weights[group.points[index]] : 1;
}

static double mean_of(long double sum, long double people) {
    return people ? (double)(sum / people) : NAN;
}

// ---- Levels

static const char *const LEVEL_COLUMNS[] = {"people", "mean", "p10", "p20", "p30", "p40",
                                            "p50",    "p60",  "p70", "p80", "p90", "unreached"};

typedef struct {
    double value, weight;
} Level;

static int compare_levels(const void *one, const void *other) {
    const Level *a = one, *b = other;
    return COMPARE(a->value, b->value) ?: COMPARE(a->weight, b->weight);
}

// The unreached come after all others for the deciles, and have no part in the mean.
static void describe_levels(const Measure *measure, Group group, double *cells) {
    g_autofree Level *levels = g_new(Level, group.count);
    uint32_t count = 0;
    long double reached = 0, unreached = 0, sum = 0, below = 0;
    for (uint32_t i = 0; i < group.count; i++) {
        Level level = {measure->values[group.points[i]], weight_of(group, i)};
        if (isnan(level.value)) {
            unreached += level.weight;
        } else if (level.weight > 0) {
            levels[count++] = level;
            reached += level.weight;
            sum += (long double)level.value * level.weight;
        }
    }
    qsort(levels, count, sizeof *levels, compare_levels);
    double people = *cells++ = (double)(reached + unreached);
    *cells++ = mean_of(sum, reached);
    for (uint32_t decile = 1, end = 0; decile <= DECILE_COUNT; decile++) {
        double least = least_for_share(people, 10 * decile);
        while (end < count && below < least)
            below += levels[end++].weight;
        *cells++ = end && below >= least ? levels[end - 1].value : NAN;
    }
    *cells = (double)unreached;
}

// ---- Changes

static const char *const CHANGE_COLUMNS[] = {"people",
                                             "gain",
                                             "lose",
                                             "unchanged",
                                             "mean_gain",
                                             "mean_loss",
                                             "mean_change",
                                             "places_only_before",
                                             "people_only_before",
                                             "places_only_after",
                                             "people_only_after"};

typedef struct {
    long double places, people, change;
} Tally;

static void describe_changes(const Measure *measure, Group group, double *cells) {
    Tally all = {0}, gain = {0}, lose = {0}, same = {0}, only_before = {0}, only_after = {0}, neither = {0};
    for (uint32_t i = 0; i < group.count; i++) {
        uint32_t point = group.points[i];
        double change = measure->values[point], benefit = measure->kind == MEASURE_MINUTES ? -change : change;
        Tally *tally = benefit > 0                      ? &gain
                       : benefit < 0                    ? &lose
                       : benefit == 0                   ? &same
                       : !isnan(measure->before[point]) ? &only_before
                       : !isnan(measure->after[point])  ? &only_after
                                                        : &neither;
        tally->places++;
        tally->people += weight_of(group, i);
        tally->change += (long double)change * weight_of(group, i);
        all.people += weight_of(group, i);
    }
    double row[] = {(double)all.people,
                    (double)gain.people,
                    (double)lose.people,
                    (double)same.people,
                    fabs(mean_of(gain.change, gain.people)),
                    fabs(mean_of(lose.change, lose.people)),
                    mean_of(gain.change + lose.change, gain.people + lose.people + same.people),
                    (double)only_before.places,
                    (double)only_before.people,
                    (double)only_after.places,
                    (double)only_after.people};
    memcpy(cells, row, sizeof row);
}

// ---- The table

typedef struct {
    const char *const *names;
    size_t count, count_for_amounts; // amounts are never unreached, and need no columns for that
    void (*describe)(const Measure *measure, Group group, double *cells);
} Layout;

static const Layout LEVELS = {LEVEL_COLUMNS, G_N_ELEMENTS(LEVEL_COLUMNS), G_N_ELEMENTS(LEVEL_COLUMNS) - 1,
                              describe_levels},
                    CHANGES = {CHANGE_COLUMNS, G_N_ELEMENTS(CHANGE_COLUMNS), G_N_ELEMENTS(CHANGE_COLUMNS) - 4,
                               describe_changes};

// Numbers within the names count by their value, so that class 2 comes before class 10.
static int compare_groups(const void *one, const void *other, void *groups) {
    char **names = groups;
    return strverscmp(names[*(const uint32_t *)one], names[*(const uint32_t *)other]);
}

// Sorts the points by group, and lists everybody and then each group.
static GArray *list_groups(const People *people, uint32_t *points, uint32_t count, GPtrArray *names) {
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_array_append_vals(groups, &(Group){points, count, people->weights}, 1);
    g_ptr_array_add(names, "(all)");
    if (!people->groups)
        return groups;
    g_qsort_with_data(points, (gint)count, sizeof *points, compare_groups, people->groups);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        char *name = people->groups[points[first]];
        while (end < count && g_str_equal(people->groups[points[end]], name))
            end++;
        g_array_append_vals(groups, &(Group){points + first, end - first, people->weights}, 1);
        g_ptr_array_add(names, name);
    }
    return groups;
}

static void add_keys(BynineTable *summary, const GArray *measures, const GPtrArray *group_names) {
    g_autofree const char **names = g_new(const char *, measures->len);
    for (guint i = 0; i < measures->len; i++)
        names[i] = g_array_index(measures, Measure, i).name;
    uint32_t *measure = table_add_texts(summary, "measure", names, measures->len),
             *group = group_names->len > 1
                          ? table_add_texts(summary, "group", (const char *const *)group_names->pdata,
                                            group_names->len)
                          : NULL;
    for (size_t row = 0; row < summary->row_count; row++) {
        measure[row] = row / group_names->len;
        if (group)
            group[row] = row % group_names->len;
    }
}

static BynineTable *summary_new(const BynineTable *table, const People *people) {
    g_autoptr(GArray) points = indexes_new(table->point_count);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GArray) groups = list_groups(people, (uint32_t *)points->data, points->len, names);
    BynineTable *summary = table_new((size_t)table->measures->len * groups->len);
    add_keys(summary, table->measures, names);

    const Measure *measures = table_measures(table);
    const Layout *layout = measures->before ? &CHANGES : &LEVELS;
    size_t column_count = measures->kind == MEASURE_AMOUNT ? layout->count_for_amounts : layout->count;
    g_autofree double **columns = g_new(double *, column_count), *cells = g_new(double, layout->count);
    for (size_t i = 0; i < column_count; i++)
        columns[i] = table_add_numbers(summary, layout->names[i], BYNINE_NUMBERS);
    for (size_t row = 0; row < summary->row_count; row++) {
        layout->describe(&measures[row / groups->len], g_array_index(groups, Group, row % groups->len),
                         cells);
        for (size_t i = 0; i < column_count; i++)
            columns[i][row] = cells[i];
    }
    return summary;
}

bool summary_is_wanted(const ByninePoints *points, const BynineOptions *options) {
    bool may_weigh_share = options->share_percent != UNSET && !options->opportunities;
    return options->group_by ||
           (options->weight && (!may_weigh_share || points_have_column(points, options->weight)));
}

bool summary_check(const ByninePoints *points, const BynineOptions *options, BynineReport *report) {
    g_auto(People) people = {0};
    return !summary_is_wanted(points, options) || people_read(&people, points, options, report);
}

bool summary_add(BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                 BynineReport *report) {
    if (!summary_is_wanted(points, options) && !table_measures(table)[0].before)
        return true;
    g_auto(People) people = {0};
    return people_read(&people, points, options, report) && (table->summary = summary_new(table, &people));
}
