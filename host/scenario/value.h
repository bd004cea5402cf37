// A value in a scenario's JSON that knows its place, so that an error can name it: changes[2].stops[0].
#pragma once

#include "base/common.h"

#include <jansson.h>

typedef struct Value {
    json_t *json;               // NULL if the key is missing
    const struct Value *parent; // must outlive it
    const char *key;            // NULL in a list
    size_t index;
    const char *source; // the file
    BynineReport *report;
} Value;

// On the service day's clock. The end is not included.
typedef struct {
    int32_t start_seconds, end_seconds;
} Hours;

Value value_member(const Value *object, const char *key);
Value value_item(const Value *list, size_t index);

// "" unless it is a string.
const char *value_text(const Value *value);

// The message follows the file and the place. Returns false.
bool value_fail(const Value *value, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Unless `is_right`, fails with what the value is, and that it should be `wanted`.
bool value_expect(const Value *value, bool is_right, const char *wanted);

// Lists of keys and of choices end in NULL.
bool value_expect_keys(const Value *object, const char *const *keys);
bool value_expect_list(const Value *value, size_t least, size_t most, const char *of_what);

// These fail on a missing value.
bool value_choice(const Value *value, const char *const *choices, uint32_t *index);
bool value_name(const Value *value, const char **name);
bool value_kmh(const Value *value, double *kmh);
bool value_headway(const Value *value, int32_t *seconds);
bool value_dwell(const Value *value, int32_t *seconds);
bool value_hours(const Value *value, Hours *hours);
