// Spells numbers and JSON values the same in every locale, quickly enough for millions of them.
#pragma once

#include "base/common.h"

#include <jansson.h>

// As "%.15g" does, which hides the noise of arithmetic.
void literal_append_number(GString *out, double number);
// With more digits, where it takes them to read back the same.
void literal_append_exact(GString *out, double number);

// As a JSON string. Bytes that are not UTF-8 become U+FFFD.
void literal_append_string(GString *out, const char *text);
// With no spaces, and with its numbers as short as files have them: Jansson would write 0.10000000000000001.
void literal_append_json(GString *out, const json_t *value);
