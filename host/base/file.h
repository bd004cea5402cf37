// Reads a whole file of text that a user named, which may be a pipe or have no end.
#pragma once

#include "base/common.h"

// Without its byte-order mark. NULL if `*file_bytes` is over the limit, or else with the reason in errno.
GString *file_read_text(const char *path, uint64_t most_bytes, uint64_t *file_bytes);
