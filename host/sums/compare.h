// What the table and the map of a comparison share.
#pragma once

#include "base/options.h"
#include "io/place.h"

enum { COMPARE_WINDOW_MINUTES = 60 };

static inline bool compare_has_place(const BynineOptions *options) {
    return options->from->len || options->to->len;
}

// Fails unless the sides differ, and the options ask either for a place's travel times or for access.
bool compare_check(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                   BynineReport *report);

// The place as `before` knows it, or else as `after` does.
Place *compare_place(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                     BynineReport *report);
