#include "io/figures.h"

#include "base/units.h"

#include <math.h>

#define DIGITS "0123456789"

enum { MAX_FIGURE_BYTES = 400 };

static bool is_blank(const char *text) {
    static const char *const blanks[] = {"", "NA", "N/A", "#N/A", "<NA>", "NaN", "null", "None"};
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++)
        if (g_ascii_strcasecmp(text, blanks[i]) == 0)
            return true;
    return false;
}

// The bytes of a thousands separator at the start of the text, or 0.
static size_t separator_bytes(const char *text, char decimal_mark) {
    const char *const separators[] = {decimal_mark == '.' ? "," : ".", " ", "\u00a0", "\u202f", "'", "’"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (g_str_has_prefix(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

// Copies the whole part without its separators, and returns what follows; NULL if its groups are misshapen.
// All but the last may have two digits, as in India.
static const char *copy_whole_part(const char *text, char decimal_mark, char *plain) {
    size_t digits = strspn(text, DIGITS), skipped;
    bool may_group = digits >= 1 && digits <= 3 && *text != '0', is_grouped = false;
    for (;; is_grouped = true) {
        plain = mempcpy(plain, text, digits);
        text += digits;
        if (!may_group || !(skipped = separator_bytes(text, decimal_mark)))
            break;
        text += skipped;
        digits = strspn(text, DIGITS);
        if (digits != 2 && digits != 3)
            return NULL;
    }
    *plain = '\0';
    return is_grouped && digits != 3 ? NULL : text;
}

// NAN if the text is no number with this decimal mark.
static double read_with(const char *text, char decimal_mark) {
    char plain[MAX_FIGURE_BYTES];
    if (strlen(text) >= sizeof plain)
        return NAN;
    size_t sign_bytes = g_str_has_prefix(text, "\u2212") ? strlen("\u2212") : *text == '-' || *text == '+';
    plain[0] = sign_bytes && *text != '+' ? '-' : '+';
    const char *rest = copy_whole_part(text + sign_bytes, decimal_mark, plain + 1);
    if (!rest || strchr(rest, decimal_mark == '.' ? ',' : '.') ||
        g_strlcat(plain, rest, sizeof plain) >= sizeof plain)
        return NAN;
    double number;
    return parse_number(g_strdelimit(plain, ",", '.'), "", &number) ? number : NAN;
}

static bool has_mark(Cell cell) {
    return !cell.is_json && strpbrk(cell.text, ".,");
}

DecimalMark figures_mark(const Column *column) {
    bool has_point = false, has_comma = false;
    for (Cell cell = {0}; column_next(column, &cell);) {
        if (!has_mark(cell))
            continue;
        bool takes_point = !isnan(read_with(cell.text, '.')), takes_comma = !isnan(read_with(cell.text, ','));
        has_point |= takes_point && !takes_comma;
        has_comma |= takes_comma && !takes_point;
    }
    if (has_point && has_comma)
        return MARK_UNKNOWN;
    return has_point ? MARK_POINT : has_comma ? MARK_COMMA : column->mark;
}

Figure figure_read(Cell cell, DecimalMark mark, double *number) {
    double by_point = read_with(cell.text, '.'), by_comma = has_mark(cell) ? read_with(cell.text, ',') : NAN;
    if (isnan(by_point) && isnan(by_comma))
        return is_blank(cell.text) ? FIGURE_BLANK : FIGURE_TEXT;
    bool takes_both = !isnan(by_point) && !isnan(by_comma);
    if (takes_both && (mark == MARK_UNKNOWN || (mark == MARK_USUAL && strchr(cell.text, ','))))
        return FIGURE_AMBIGUOUS;
    *number = isnan(by_point) || (takes_both && mark == MARK_COMMA) ? by_comma : by_point;
    return FIGURE_NUMBER;
}
