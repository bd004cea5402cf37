// Keeps other sites from using the server through a visitor's browser, and the page from loading theirs.
#pragma once

#include "server/listener.h"

typedef struct Gate Gate;

// Reads the options "allow-hosts" and "tiles".
Gate *gate_new(const BynineOptions *options, const Listener *listener, BynineReport *report);
void gate_free(Gate *gate);

// The Content-Security-Policy of every reply.
const char *gate_policy(const Gate *gate);

// A request's headers of these names. Each may be NULL.
typedef struct {
    const char *host, *origin, *sec_fetch_site, *sec_fetch_dest;
} Caller;

// Other sites may link to the page, and do nothing else.
bool gate_admit(const Gate *gate, Caller caller, bool to_api, BynineReport *report);
