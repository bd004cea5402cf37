// A day's trips may come from several services, as when school trips are added to weekdays. To replace them
// once, the calendar is cut into types of day on which the same services run.
#pragma once

#include "scenario/edit.h"

typedef struct {
    uint32_t service; // a new one, which runs on just these days
    bool *runs;       // for each of the services before
} DayType;

// Only the services that `is_wanted` marks count, and days with none of them have no type. The array owns the
// flags.
GArray *day_types_add(Edit *edit, const bool *is_wanted);
