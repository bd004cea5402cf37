// A matrix with the columns of the option "breakdown", as CSV.
#pragma once

#include "base/common.h"

bool breakdown_matrix_write(const BynineNetwork *network, const BynineOptions *options,
                            const ByninePoints *origins, const ByninePoints *destinations,
                            BynineFormat format, FILE *stream, BynineReport *report);
