// Serves one network over HTTP: the page and the JSON API of docs/server.md.
#pragma once

#include "base/options.h"

typedef struct Server Server;

// Answers on threads of its own until it is stopped. The network and the options must outlast it.
Server *server_start(const BynineNetwork *network, const BynineOptions *options, BynineReport *report);
// Such as "http://127.0.0.1:8900/".
const char *server_url(const Server *server);
// Cancels the work in flight, tells its clients so, and frees the server.
void server_stop(Server *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_stop)
