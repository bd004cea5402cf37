// The two sides of a comparison, as surfaces.
#pragma once

#include "surface/surface.h"

// That of `after`, which holds the one before. Both have the same place. The options must give the window.
Surface *sides_new(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                   BynineReport *report);
