// The API's paths, what each takes, and how it is answered.
#pragma once

#include "server/service.h"

typedef struct Endpoint Endpoint;

// A request, once it has been read and found within the limits.
typedef struct {
    const Service *service;
    const Endpoint *endpoint;
    const json_t *parameters;
    const BynineOptions *options;
    BynineReport *report;
} Query;

// Writes a file, or a JSON object with at least one member.
typedef bool Answer(const Query *query, FILE *stream);

struct Endpoint {
    const char *path;
    Answer *answer;
    BynineCommand command; // whose options it takes; 0 if it routes nothing
    BynineFormat format;
    const char *type;
    const char *unused; // options of the command that would change nothing, each between spaces
    const char *extras; // parameters that are no options, likewise
};

// NULL if the API has no such path.
const Endpoint *endpoint_at(const char *path);
bool endpoint_takes(const Endpoint *endpoint, const BynineOption *option);
bool endpoint_has_extra(const Endpoint *endpoint, const char *name);

// The answers that have a file of their own.
Answer answer_matrix, answer_surface;
