// Travel times between all origins and all destinations, handed over in the origins' order.
#pragma once

#include "solve/router.h"

enum { MATRIX_WINDOW_MINUTES = 10 };

// Fails if the options ask for more of a journey than a row holds.
bool matrix_check_options(const BynineOptions *options, BynineReport *report);

Ends matrix_ends(const ByninePoints *points);

// These also warn of points that are out of walking range of every stop.
Router *matrix_router_between(const BynineNetwork *network, const BynineOptions *options, Ends origins,
                              Ends destinations, BynineReport *report);
Router *matrix_router(const BynineNetwork *network, const BynineOptions *options, const ByninePoints *origins,
                      const ByninePoints *destinations, BynineReport *report);

bool matrix_run(Router *router, BynineRowFunction *on_row, void *user, BynineReport *report);
