// From what a client sent to the reply, with nothing of HTTP but its status.
#pragma once

#include "server/endpoints.h"

typedef bool RequestWanted(void *user);

typedef struct {
    const Service *service;
    const Endpoint *endpoint; // NULL for a file of the page
    json_t *parameters;       // of the URL; one that repeats is an array
    bool has_bad_text;
    GString *body;
    RequestWanted *is_wanted; // false cancels the work
    void *user;
} Request;

Request request_new(const Service *service, const Endpoint *endpoint, RequestWanted *is_wanted, void *user);
void request_clear(Request *request);

// A parameter of the URL.
void request_add(Request *request, const char *name, size_t name_bytes, const char *value,
                 size_t value_bytes);

Reply request_answer(Request *request);
