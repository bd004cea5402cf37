// What a surface shows at every pixel of a view, computed on the host's threads.
#pragma once

#include "render/geometry/view.h"
#include "surface/reader.h"

// Row by row, or NULL with the reason in the report. Free it.
Reading *pixels_read(const Surface *surface, const View *view, BynineReport *report);
