// What a table's measures come to for the people at its points, overall and by group.
#pragma once

#include "base/options.h"
#include "table/table.h"

// Whether `access` and `reach` have a summary; a comparison always has. For a "share", the "weight" may be a
// column of the destinations alone.
bool summary_is_wanted(const ByninePoints *points, const BynineOptions *options);

// Fails as summary_add would, but before the work.
bool summary_check(const ByninePoints *points, const BynineOptions *options, BynineReport *report);

// Gives the table the summary that is wanted, if any: the mean and the deciles of each measure or, if the
// measures are changes, who gains and who loses.
bool summary_add(BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                 BynineReport *report);
