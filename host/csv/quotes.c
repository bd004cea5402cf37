#include "csv/quotes.h"

static bool is_blank(Dialect dialect, char c) {
    return (c == ' ' || c == '\t') && c != dialect.delimiter;
}

static bool is_boundary(Dialect dialect, char c) {
    return c == dialect.delimiter || c == '\n' || c == '\r';
}

// A line as it looks if quotes mean nothing.
typedef struct {
    size_t delimiters;
    uint64_t numbers; // a bit for each field that is one
} Shape;

static Shape shape_of(Dialect dialect, const char *line, const char *end) {
    Shape shape = {0};
    bool has_digit = false, has_text = false;
    for (const char *at = line;; at++) {
        bool line_ends = at == end || *at == dialect.newline;
        if (!line_ends && *at != dialect.delimiter) {
            has_digit |= g_ascii_isdigit(*at);
            has_text |= !g_ascii_isdigit(*at) && !strchr("+-.,:\" \r", *at);
            continue;
        }
        shape.numbers |= (uint64_t)(has_digit && !has_text) << shape.delimiters % 64;
        if (line_ends)
            return shape;
        shape.delimiters++;
        has_digit = has_text = false;
    }
}

Dialect dialect_of(const char *text, size_t length, char delimiter) {
    Dialect dialect = {.delimiter = delimiter, .newline = memchr(text, '\n', length) ? '\n' : '\r'};
    const char *header = text, *end = text + length;
    while (header < end && g_ascii_isspace(*header))
        header++;
    dialect.header_delimiters = shape_of(dialect, header, end).delimiters;
    return dialect;
}

static bool starts_field(Dialect dialect, const char *record, const char *quote) {
    while (quote > record && is_blank(dialect, quote[-1]))
        quote--;
    return quote == record || is_boundary(dialect, quote[-1]);
}

static bool ends_field(Dialect dialect, const char *quote, const char *end) {
    const char *next = quote + 1;
    while (next < end && is_blank(dialect, *next))
        next++;
    return next == end || is_boundary(dialect, *next);
}

// The first quote after `opening` that is not doubled, or NULL.
static const char *find_closing(const char *opening, const char *end) {
    for (const char *at = opening + 1; at < end; at++)
        if (*at == '"' && (++at == end || *at != '"'))
            return at - 1;
    return NULL;
}

static const char *after_last_newline(Dialect dialect, const char *from, const char *to,
                                      const char *fallback) {
    const char *newline = memrchr(from, dialect.newline, to - from);
    return newline ? newline + 1 : fallback;
}

// Two stray quotes can look like one field with a line break. They are given away by the lines on both sides
// of the break, which are each as wide as the header and have numbers in the same column.
static bool joins_records(Dialect dialect, const char *record, const char *opening, const char *closing,
                          const char *end) {
    const char *line_break = memchr(opening, dialect.newline, closing - opening);
    if (!line_break)
        return false;
    Shape below = shape_of(dialect, line_break + 1, end);
    if (below.delimiters < dialect.header_delimiters)
        return false;
    Shape above = shape_of(dialect, after_last_newline(dialect, record, opening, record), end);
    return above.delimiters >= dialect.header_delimiters && (!above.numbers || above.numbers & below.numbers);
}

size_t quotes_scan(Dialect dialect, const char *text, size_t length, bool at_end, GArray *strays) {
    const char *end = at_end ? text + length : after_last_newline(dialect, text, text + length, text);
    const char *record = text, *quote;
    for (const char *at = text; (quote = memchr(at, '"', end - at));) {
        record = after_last_newline(dialect, at, quote, record);
        at = quote + 1;
        if (!starts_field(dialect, record, quote))
            continue;
        size_t reach = MIN(end - quote, MAX_RECORD_BYTES);
        const char *closing = find_closing(quote, quote + reach);
        if (!closing && !at_end && reach < MAX_RECORD_BYTES)
            return record - text;
        if (closing && ends_field(dialect, closing, end) &&
            !joins_records(dialect, record, quote, closing, end))
            at = closing + 1;
        else
            g_array_append_vals(strays, &(uint32_t){quote - text}, 1);
    }
    return end - text;
}
