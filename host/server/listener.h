// The socket on which the server listens.
#pragma once

#include "base/options.h"

typedef struct {
    int socket; // -1 if there is none to close
    char *name; // by which a URL on this machine reaches it
    int port;
    bool on_every_address;
} Listener;

// By the options "host" and "port". Clear the listener even on failure.
bool listener_open(Listener *listener, const BynineOptions *options, BynineReport *report);
void listener_clear(Listener *listener);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listener, listener_clear)
