// The columns that points carry beside their coordinates.
#include "base/literal.h"
#include "base/report.h"
#include "io/figures.h"
#include "io/point_list.h"

enum { MAX_LISTED_BYTES = 600 };

// Letter case counts only where it tells columns apart.
static const Column *match(const ByninePoints *points, const char *name, unsigned *match_count) {
    const Column *found = NULL;
    *match_count = 0;
    g_autofree char *folded = g_utf8_casefold(name, -1);
    for (int folds = 0; folds <= 1 && !found; folds++) {
        for (guint i = 0; i < points->columns->len; i++) {
            const Column *column = points->columns->pdata[i];
            g_autofree char *other = folds ? g_utf8_casefold(column->name, -1) : NULL;
            if (folds ? g_str_equal(other, folded) : g_str_equal(column->name, name)) {
                found = column;
                ++*match_count;
            }
        }
    }
    return found;
}

bool points_have_column(const ByninePoints *points, const char *column) {
    unsigned match_count;
    return match(points, column, &match_count);
}

static char *list_columns(const ByninePoints *points) {
    if (points->columns->len == 0)
        return g_strdup("it has none, so give a file of points that has");
    GString *list = g_string_new("it has");
    guint listed = 0;
    for (; listed < points->columns->len && list->len < MAX_LISTED_BYTES; listed++)
        g_string_append_printf(list, "%s \"%.100s\"", listed ? "," : "",
                               ((const Column *)points->columns->pdata[listed])->name);
    if (listed < points->columns->len)
        g_string_append_printf(list, " and %u more", points->columns->len - listed);
    return g_string_free(list, FALSE);
}

static const Column *find(const ByninePoints *points, const char *name, const char *option,
                          BynineReport *report) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    unsigned match_count;
    const Column *column = match(points, valid, &match_count);
    if (match_count == 1)
        return column;
    g_autofree char *list = list_columns(points);

    if (column)
        report_fail(report, "ambiguous-column", "%s has %u columns called \"%.100s\" for --%s; rename one",
                    points->source, match_count, name, option);
    else
        report_fail(report, "unknown-column", "%s has no column \"%.100s\" for --%s; %s", points->source,
                    name, option, list);
    return NULL;
}

static bool fail_for_cell(const ByninePoints *points, const Column *column, Cell cell, const char *name,
                          const char *fault, BynineReport *report) {
    return report_fail(report, name, "%s %s %u: column \"%.100s\" has \"%.100s\", %s", points->source,
                       points->unit, points->positions[cell.point], column->name, cell.text, fault);
}

static bool read_amounts(const ByninePoints *points, const Column *column, double *amounts,
                         BynineReport *report) {
    DecimalMark mark = figures_mark(column);
    for (Cell cell = {0}; column_next(column, &cell);) {
        double *amount = &amounts[cell.point];
        Figure figure = figure_read(cell, mark, amount);
        if (figure == FIGURE_TEXT)
            return fail_for_cell(points, column, cell, "bad-amount",
                                 "which is not a number; give one or leave it blank", report);
        if (figure == FIGURE_AMBIGUOUS)
            return fail_for_cell(points, column, cell, "ambiguous-amount",
                                 "which could be thousands or a decimal; save the column without thousands "
                                 "separators, or with other than three decimals",
                                 report);
        if (*amount < 0)
            return fail_for_cell(points, column, cell, "bad-amount",
                                 "which is negative; leave it blank if it stands for no data", report);
        *amount = fabs(*amount); // of -0
    }
    return true;
}

double *points_amounts(const ByninePoints *points, const char *column, const char *option,
                       BynineReport *report) {
    const Column *found = find(points, column, option, report);
    g_autofree double *amounts = g_new0(double, points->count);
    return found && read_amounts(points, found, amounts, report) ? g_steal_pointer(&amounts) : NULL;
}

const char **points_texts(const ByninePoints *points, const char *column, const char *option,
                          BynineReport *report) {
    const Column *found = find(points, column, option, report);
    if (!found)
        return NULL;
    const char **texts = g_new(const char *, points->count);
    for (uint32_t i = 0; i < points->count; i++)
        texts[i] = "";
    for (Cell cell = {0}; column_next(found, &cell);)
        if (!cell.is_json || !g_str_equal(cell.text, "null"))
            texts[cell.point] = cell.text;
    return texts;
}

// In place of any other of that name.
static Column *start_column(ByninePoints *points, const char *name, BynineReport *report) {
    if (!*name || !g_utf8_validate(name, -1, NULL)) {
        report_fail(report, "bad-column", "a column needs a name in UTF-8");
        return NULL;
    }
    for (guint i = points->columns->len; i--;)
        if (g_str_equal(((const Column *)points->columns->pdata[i])->name, name))
            g_ptr_array_remove_index(points->columns, i);
    return columns_add(points->columns, name, true);
}

bool bynine_points_add_numbers(ByninePoints *points, const char *name, const double *numbers,
                               BynineReport *report) {
    for (uint32_t i = 0; i < points->count; i++)
        if (isinf(numbers[i]))
            return report_fail(report, "bad-amount", "column \"%.100s\" is infinite at index %u", name, i);
    Column *column = start_column(points, name, report);
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t i = 0; column && i < points->count; i++) {
        if (!isnan(numbers[i]))
            literal_append_exact(g_string_truncate(text, 0), numbers[i]);
        column_append(column, (Cell){i, true, isnan(numbers[i]) ? "null" : text->str});
    }
    return column;
}

bool bynine_points_add_texts(ByninePoints *points, const char *name, const char *const *texts,
                             BynineReport *report) {
    for (uint32_t i = 0; i < points->count; i++)
        if (texts[i] && !g_utf8_validate(texts[i], -1, NULL))
            return report_fail(report, "not-utf8", "column \"%.100s\" is not in UTF-8 at index %u", name, i);
    Column *column = start_column(points, name, report);
    for (uint32_t i = 0; column && i < points->count; i++)
        column_append(column, (Cell){i, !texts[i], texts[i] ?: "null"});
    return column;
}
