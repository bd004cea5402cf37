// Unpacks a zip's deflated entry with ISA-L, which is several times as fast as the zlib inside libzip.
#pragma once

#include "base/common.h"

#include <zip.h>

typedef struct Inflater Inflater;

// `packed` was opened with ZIP_FL_COMPRESSED, and must outlive the inflater. Free it with g_free.
Inflater *inflater_new(zip_file_t *packed, uint32_t crc);

// Returns the number of bytes, 0 at the end, or -1 if the entry is damaged.
ptrdiff_t inflater_read(Inflater *inflater, char *buffer, size_t size);
