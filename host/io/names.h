// Compares stop names the way people type them.
#pragma once

#include "base/common.h"

// Without letter case, accents or repeated spaces. Takes valid UTF-8. Free it.
char *name_fold(const char *name);

// The one of the names that is most like the text; NULL if none is close.
const char *name_nearest(const char *text, const GPtrArray *names);

// The few names most like the text, quoted, between commas; "" if none is close. Free it.
char *names_nearest(const char *text, const GPtrArray *names);
