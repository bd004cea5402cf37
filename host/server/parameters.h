// Reads a request's parameters as options, and keeps its job within bounds.
#pragma once

#include "server/endpoints.h"

// Over the server's own. Does not read query->options.
BynineOptions *parameters_read(const Query *query);
