#pragma once

#include "base/common.h"

// A zone of the system's time zone database, or NULL with an error that starts with `where`.
GTimeZone *zone_find(const char *name, const char *where, BynineReport *report);
