// What goes back to a client, and the JSON that it is written in.
#pragma once

#include "base/geo.h"

#include <jansson.h>

#define JSON_TYPE "application/json"

typedef struct {
    unsigned status;
    const char *type;
    GBytes *body;
    char *warning_names; // for a file that has no room for the warnings; may be NULL
} Reply;

void reply_clear(Reply *reply);

// The report's error, under the status that goes with its name.
Reply reply_of_error(const BynineReport *report);

// These two take the JSON over.
GBytes *reply_json_bytes(json_t *json);
bool reply_write_json(json_t *json, FILE *stream, BynineReport *report);

// Any text, with what is not UTF-8 replaced.
json_t *reply_text(const char *text);
// "#rrggbb"
json_t *reply_rgb(uint32_t rgb);
