// The formats of `route`, as docs/commands/route.md describes them. The stream keeps any error.
#pragma once

#include "route/directions.h"

void route_write_text(const Directions *directions, FILE *stream);
void route_write_json(const Directions *directions, FILE *stream);
void route_write_geojson(const Directions *directions, FILE *stream);
