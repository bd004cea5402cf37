// A server inside the test's process, on a free port of the loopback address, and requests to it.
#pragma once

#include "server/server.h"
#include "support/ask.h"

#include <jansson.h>

#define MORNING "date=2026-07-08&depart=08:00"

// A bus leaves A at 08:10, and is at B at 08:20 and at C at 08:45.
#define ONE_BUS "trip bus: A 8:10, B 8:20, C 8:45"

typedef struct {
    BynineNetwork *network;
    BynineOptions *options;
    Server *server;
    int port;
} Served;

// `options` are spelled as on the command line.
Served *serve_feed(const char *statements, const char *options);
Served *serve_path(const char *path, const char *options);
void served_free(Served *served);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Served, served_free)

typedef struct {
    int status;
    GString *text; // all of it
    const char *body;
    size_t body_bytes;
    json_t *json; // at the start of the body; may be NULL
} Response;

void response_free(Response *response);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Response, response_free)

// Returns the socket. `line` is "GET /api", and each of the headers ends in CR LF.
int client_send(int port, const char *line, const char *headers, const char *body);
// Closes it.
Response *client_receive(int socket);

Response *client_get(const Served *served, const char *path);
// The body is written with ' for ".
Response *client_post(const Served *served, const char *path, const char *body);

// What is at a path such as "rows/0/2" in the response, as compact JSON with ' for ". Need not be freed.
const char *response_at(const Response *response, const char *path);

// Expects an error of that status and name, whose message contains each of the fragments, and frees it.
#define expect_refused(response, expected_status, name, ...)                                                 \
    do {                                                                                                     \
        g_autoptr(Response) refused = response;                                                              \
        cr_expect_eq(refused->status, expected_status, "%.300s", refused->text->str);                        \
        cr_expect_str_eq(response_at(refused, "error/name"), "'" name "'", "%.300s", refused->body);         \
        expect_contains(response_at(refused, "error/message"), __VA_ARGS__);                                 \
    } while (0)

#define expect_at(response, path, expected)                                                                  \
    cr_expect_str_eq(response_at(response, path), expected, "%s is %s in %.300s", path,                      \
                     response_at(response, path), (response)->body)
