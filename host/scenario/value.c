#include "scenario/value.h"

#include "base/report.h"
#include "base/units.h"

#include <math.h>

enum { MAX_NAME_CHARACTERS = 200 };

Value value_member(const Value *object, const char *key) {
    return (Value){json_object_get(object->json, key), object, key, 0, object->source, object->report};
}

Value value_item(const Value *list, size_t index) {
    return (Value){json_array_get(list->json, index), list, NULL, index, list->source, list->report};
}

const char *value_text(const Value *value) {
    return json_string_value(value->json) ?: "";
}

static void append_place(GString *text, const Value *value) {
    if (!value->parent) {
        g_string_append(text, value->source);
        return;
    }
    append_place(text, value->parent);
    if (value->key)
        g_string_append_printf(text, "%s%.100s", value->parent->parent ? "." : ": ", value->key);
    else
        g_string_append_printf(text, "[%zu]", value->index);
}

bool value_fail(const Value *value, const char *name, const char *format, ...) {
    g_autoptr(GString) text = g_string_new("");
    append_place(text, value);
    g_string_append_c(text, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    return report_fail(value->report, name, "%s", text->str);
}

bool value_expect(const Value *value, bool is_right, const char *wanted) {
    if (is_right)
        return true;
    if (!value->json)
        return value_fail(value, "missing-key", "is missing; give %s", wanted);
    g_autofree char *written = json_dumps(value->json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
    return value_fail(value, "bad-value", "is %.80s%s; give %s", written, strlen(written) > 80 ? "..." : "",
                      wanted);
}

bool value_expect_keys(const Value *object, const char *const *keys) {
    const char *key;
    const json_t *member;
    json_object_foreach(object->json, key, member) {
        if (!g_strv_contains(keys, key)) {
            Value unknown = value_member(object, key);
            g_autofree char *known = g_strjoinv(", ", (char **)keys);
            return value_fail(&unknown, "unknown-key", "is not a known key; those here are %s", known);
        }
    }
    return true;
}

bool value_expect_list(const Value *value, size_t least, size_t most, const char *of_what) {
    size_t count = json_array_size(value->json);
    if (count > most)
        return value_fail(value, "input-limit", "has %zu items, and the limit is %zu", count, most);
    g_autofree char *wanted = g_strdup_printf("a list of %zu or more %s", least, of_what);
    return value_expect(value, count >= least, wanted);
}

bool value_choice(const Value *value, const char *const *choices, uint32_t *index) {
    for (*index = 0; choices[*index]; ++*index)
        if (g_str_equal(value_text(value), choices[*index]))
            return true;
    g_autofree char *all = g_strjoinv(", ", (char **)choices), *wanted = g_strconcat("one of ", all, NULL);
    return value_expect(value, false, wanted);
}

bool value_name(const Value *value, const char **name) {
    *name = value_text(value);
    return value_expect(value, **name && g_utf8_strlen(*name, -1) <= MAX_NAME_CHARACTERS,
                        "1 to 200 characters in quotes");
}

bool value_kmh(const Value *value, double *kmh) {
    return value_expect(value, parse_number(value_text(value), "km/h", kmh) && *kmh >= 1 && *kmh <= 1000,
                        "a speed from 1 to 1000 km/h with its unit, such as \"25km/h\"");
}

static bool read_seconds(const Value *value, int32_t least, int32_t most, int32_t *seconds) {
    double given;
    if (!parse_seconds(value_text(value), &given) || given < least || given > most || given != floor(given))
        return false;
    *seconds = (int32_t)given;
    return true;
}

bool value_headway(const Value *value, int32_t *seconds) {
    return value_expect(value, read_seconds(value, 10, DAY, seconds),
                        "whole seconds from 10s to 24h with a unit, such as \"5min\"");
}

bool value_dwell(const Value *value, int32_t *seconds) {
    return value_expect(value, read_seconds(value, 0, HOUR, seconds),
                        "whole seconds up to 1h with a unit, such as \"20s\"");
}

bool value_hours(const Value *value, Hours *hours) {
    g_auto(GStrv) ends = g_strsplit(value_text(value), "-", 3);
    return value_expect(
        value,
        g_strv_length(ends) == 2 && parse_wall_clock(g_strstrip(ends[0]), &hours->start_seconds) &&
            parse_wall_clock(g_strstrip(ends[1]), &hours->end_seconds) &&
            hours->start_seconds < hours->end_seconds && hours->end_seconds - hours->start_seconds <= DAY,
        "a span of up to 24 hours, such as \"07:00-10:00\", or \"22:00-26:00\" to go past midnight");
}
