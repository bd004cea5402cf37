#include "base/literal.h"

#include <math.h>

// A number's first 15 digits, rounded as printf rounds them, and the power of ten that they are over.
typedef struct {
    uint64_t digits, scale;
    int decimals;
} Decimal;

// Most of what is written is in this range, where "%.15g" has no exponent and 128 bits hold the product
// below.
static bool is_plain(double number) {
    return fabs(number) < 1e14 && (fabs(number) >= 1e-4 || (number == 0 && !signbit(number)));
}

static Decimal decimal_of(double size) {
    Decimal decimal = {(uint64_t)size, 1, 0};
    if ((double)decimal.digits == size)
        return decimal;
    for (; size * (double)decimal.scale < 1e14; decimal.decimals++)
        decimal.scale *= 10;
    int exponent;
    __uint128_t product = (__uint128_t)(uint64_t)(frexp(size, &exponent) * 0x1p53) * decimal.scale;
    int shift = DBL_MANT_DIG - exponent;
    product += ((__uint128_t)1 << (shift - 1)) - 1 + (product >> shift & 1); // ties go to the even digit
    decimal.digits = (uint64_t)(product >> shift);
    return decimal;
}

// False unless the number is plain and, if that is asked, reads back the same.
static bool append_plain(GString *out, double number, bool exactly) {
    if (!is_plain(number))
        return false;
    Decimal decimal = decimal_of(fabs(number));
    if (exactly && (double)decimal.digits / (double)decimal.scale != fabs(number))
        return false;
    uint64_t digits = decimal.digits;
    int decimals = decimal.decimals;
    for (; decimals && digits % 10 == 0; decimals--)
        digits /= 10;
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
    if (!append_plain(out, number, false))
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%.15g", number));
}

void literal_append_exact(GString *out, double number) {
    if (append_plain(out, number, true))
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
