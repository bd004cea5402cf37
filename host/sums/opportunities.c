#include "sums/opportunities.h"

#include "base/report.h"
#include "io/points.h"
#include "solve/matrix.h"

// A column's total stays under this power of two, which leaves room for each amount to be rounded up.
enum { TOTAL_BITS = 62 };

static char **split_names(const ByninePoints *points, const char *names) {
    if (!*names || points_have_column(points, names))
        return g_strdupv((char *[]){(char *)names, NULL});
    char **parts = g_strsplit(names, ",", -1);
    for (char **part = parts; *part; part++)
        g_strstrip(*part);
    return parts;
}

static double *ones_new(size_t count) {
    double *ones = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        ones[i] = 1;
    return ones;
}

// Takes the amounts over.
static bool count_units(Opportunity *column, double *taken, uint32_t count, BynineReport *report) {
    g_autofree double *amounts = taken;
    if (!amounts)
        return false;
    for (uint32_t i = 0; i < count; i++)
        column->total += amounts[i];
    if (!isfinite(column->total))
        return report_fail(report, "input-limit",
                           "the column \"%.100s\" is too large to add up: scale it down", column->name);
    (void)frexp(column->total, &column->unit_exponent);
    column->unit_exponent -= TOTAL_BITS;
    for (uint32_t i = 0; i < count; i++)
        column->total_units += column->units[i] =
            (uint64_t)llround(ldexp(amounts[i], -column->unit_exponent));
    return true;
}

static bool has_any(const Opportunities *opportunities, uint32_t point) {
    for (uint32_t i = 0; i < opportunities->count; i++)
        if (opportunities->columns[i].units[point])
            return true;
    return false;
}

static void drop_empty_points(Opportunities *opportunities, const ByninePoints *points) {
    Coordinate *at = opportunities->at = g_new(Coordinate, points->count);
    const char **ids = opportunities->ids = g_new(const char *, points->count);
    uint32_t count = 0;
    for (uint32_t point = 0; point < points->count; point++) {
        if (!has_any(opportunities, point))
            continue;
        for (uint32_t i = 0; i < opportunities->count; i++)
            opportunities->columns[i].units[count] = opportunities->columns[i].units[point];
        at[count] = points->at[point];
        ids[count++] = points->ids[point];
    }
    opportunities->destinations =
        count && count < points->count ? (Ends){{at, count, 1}, .names = ids} : matrix_ends(points);
}

Opportunities *opportunities_new(const ByninePoints *points, const char *names, const char *option,
                                 BynineReport *report) {
    g_auto(GStrv) parts = names ? split_names(points, names) : g_strsplit("destinations", ",", 1);
    g_autoptr(Opportunities) opportunities = g_new0(Opportunities, 1);
    opportunities->columns = g_new0(Opportunity, g_strv_length(parts));
    for (char **name = parts; *name; name++) {
        if (g_strv_contains((const char *const *)name + 1, *name)) {
            report_usage(report, "bad-option", "--%s names \"%.100s\" twice", option, *name);
            return NULL;
        }
        Opportunity *column = &opportunities->columns[opportunities->count++];
        *column = (Opportunity){g_strdup(*name), .units = g_new(uint64_t, points->count)};
        if (!count_units(column,
                         names ? points_amounts(points, *name, option, report) : ones_new(points->count),
                         points->count, report))
            return NULL;
    }
    drop_empty_points(opportunities, points);
    return g_steal_pointer(&opportunities);
}

void opportunities_free(Opportunities *opportunities) {
    if (!opportunities)
        return;
    for (uint32_t i = 0; i < opportunities->count; i++) {
        g_free(opportunities->columns[i].name);
        g_free(opportunities->columns[i].units);
    }
    g_free(opportunities->columns);
    g_free(opportunities->at);
    g_free((void *)opportunities->ids);
    g_free(opportunities);
}

static void histogram_add(uint64_t *restrict bins, size_t last_bin, const uint64_t *units,
                          const uint32_t *destinations, const uint16_t *minutes, size_t count) {
    for (size_t i = 0; i < count; i++)
        bins[MIN(minutes[i], last_bin)] += units[destinations[i]];
}

void histograms_add(uint64_t *histograms, const Opportunities *opportunities, const BynineOptions *options,
                    const BynineRow *row) {
    size_t bin_count = histogram_bin_count(options);
    for (uint32_t i = 0; i < opportunities->count; i++)
        for (size_t p = 0; p < row->percentile_count; p++, histograms += bin_count)
            histogram_add(histograms, bin_count - 1, opportunities->columns[i].units, row->destinations,
                          row->minutes + p * row->count, row->count);
}

double amount_round(double amount, double largest) {
    double factor = pow(10, CLAMP(13 - floor(log10(largest)), 0, DBL_MAX_10_EXP));
    return round(amount * factor) / factor + 0.0; // never -0
}
