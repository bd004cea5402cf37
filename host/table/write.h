// Writes tables as text. The stream keeps any error.
#pragma once

#include "table/table.h"

void table_write_csv(const BynineTable *table, FILE *stream);
// With its summary.
void table_write_json(const BynineTable *table, FILE *stream);
// In aligned columns, rounded for reading.
void table_write_text(const BynineTable *table, FILE *stream);

// A feature for each point, with its shape, its columns and the table's measures. Warns of names that clash.
void table_write_geojson(const BynineTable *table, const ByninePoints *points, FILE *stream,
                         BynineReport *report);

// Moves the buffer's bytes to the stream once it has `least` of them.
void table_drain(GString *buffer, size_t least, FILE *stream);

enum { DRAIN_BYTES = 1 << 16 };
