// Names a few stops by which to find one's way on the map: ends of lines and interchanges, rail first.
#pragma once

#include "render/page/labels.h"
#include "render/transit/routes.h"

// The name that stops have in common with those around them: "Queen" for "Queen NB" and "Queen SB". Free it.
char *stations_shared_name(const char *name, const char *const *neighbours, size_t count);

// On a map of dots, the stops need no `marks`.
void stations_label(Labels *labels, cairo_t *cairo, const Routes *routes, const View *view,
                    const Place *place, bool marks);
