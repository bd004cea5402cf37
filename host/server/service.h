// What all requests share. They only read it.
#pragma once

#include "server/finder.h"

typedef struct {
    const BynineNetwork *network;
    const BynineOptions *options; // the server's own
    int worker_count;
    Finder *finder;
    GBytes *overview; // the JSON of /api/network
} Service;

// Asks the page's first question, so that options which answer none stop the server from starting.
Service *service_new(const BynineNetwork *network, const BynineOptions *options, BynineReport *report);
void service_free(Service *service);

// The server's options that bear on a command, as the defaults of a request. Places are left out, since they
// add up, and so is the time, unless it is asked for.
BynineOptions *service_defaults(const Service *service, BynineCommand command, bool with_time);

// NULL if there is no such option.
const BynineOption *service_option(const char *name);
