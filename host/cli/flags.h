// The options of a command line: the library's, and those that only the command has.
#pragma once

#include "base/option_table.h"

#define POINTS_FORMS "a CSV file with id,lat,lon, a GeoJSON file, stops, or grid:250m"

// Their fields are in Arguments.
extern const Declaration own_flags[];

// Of either table. NULL if there is none.
const Declaration *flag_find(const char *name);

// The declarations that any of these commands takes.
GPtrArray *flags_of(unsigned command_bits);
