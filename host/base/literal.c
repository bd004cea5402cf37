#include "base/literal.h"

#include <math.h>

// Numbers of up to 15 digits, with up to 7 of them after the point, are most of what is written.
static bool append_short(GString *out, double number) {
    double size = fabs(number);
    if (!(size < 1e15) || (size < 1e-4 && (size > 0 || signbit(number))))
        return false;
    uint64_t digits = (uint64_t)size;
    int decimals = 0;
    if ((double)digits != size) {
        if (size >= 1e8)
            return false;
        digits = (uint64_t)llround(size * 1e7);
        if ((double)digits / 1e7 != size)
            return false;
        for (decimals = 7; digits % 10 == 0; decimals--)
            digits /= 10;
    }
    char text[24], *end = text + sizeof text, *at = end;
    do {
        *--at = (char)('0' + digits % 10);
        digits /= 10;
        if (--decimals == 0)
            *--at = '.';
    } while (digits || decimals >= 0);
    if (number < 0)
        *--at = '-';
    g_string_append_len(out, at, end - at);
    return true;
}

void literal_append_number(GString *out, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!append_short(out, number))
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%.15g", number));
}

void literal_append_exact(GString *out, double number) {
    if (append_short(out, number))
        return;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], number), NULL) == number)
            break;
    g_string_append(out, text);
}

static int append_dumped(const char *text, size_t length, void *out) {
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

void literal_append_string(GString *out, const char *text) {
    g_autofree char *repaired = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    json_auto_t *string = json_string_nocheck(repaired ?: text);
    json_dump_callback(string, append_dumped, out, JSON_ENCODE_ANY);
}

// NOLINTBEGIN(misc-no-recursion): Jansson bounds the depth of what it parses
static void append_array(GString *out, const json_t *array) {
    g_string_append_c(out, '[');
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i)
            g_string_append_c(out, ',');
        literal_append_json(out, json_array_get(array, i));
    }
    g_string_append_c(out, ']');
}

static void append_object(GString *out, const json_t *object) {
    const char *key, *separator = "";
    const json_t *value;
    g_string_append_c(out, '{');
    json_object_foreach((json_t *)object, key, value) {
        g_string_append(out, separator);
        literal_append_string(out, key);
        g_string_append_c(out, ':');
        literal_append_json(out, value);
        separator = ",";
    }
    g_string_append_c(out, '}');
}

void literal_append_json(GString *out, const json_t *value) {
    if (json_is_array(value))
        append_array(out, value);
    else if (json_is_object(value))
        append_object(out, value);
    else if (json_is_real(value))
        literal_append_exact(out, json_real_value(value));
    else
        json_dump_callback(value, append_dumped, out, JSON_ENCODE_ANY);
}
// NOLINTEND(misc-no-recursion)
