// What a shard holds after its label, each written and read back in one place.
#pragma once

#include "base/options.h"
#include "io/points.h"
#include "shard/fields.h"
#include "table/table.h"

// ---- Points, with their columns and shapes but not where they were read from.

FieldWriter put_points;
ByninePoints *get_points(ShardFile *file);

// ---- The rows of a matrix

typedef struct {
    FILE *stream;
    GArray *destinations; // of the row before
    BynineReport *report;
} RowWriter;

// `user` is a RowWriter.
BynineRowFunction put_row;

typedef struct {
    const BynineOptions *options;
    uint32_t destination_count;
    BynineRowFunction *on_row;
    void *user;
} RowReader;

bool get_rows(ShardFile *file, const RowReader *reader, uint32_t first_origin, uint32_t count);

// ---- A table of results for points, without its summary

void put_table(FILE *stream, const BynineTable *table);
// `like` is the first shard's table, or NULL if this is that.
BynineTable *get_table(ShardFile *file, uint32_t point_count, const BynineTable *like);
// The tables one below the other.
BynineTable *join_tables(BynineTable *const *tables, size_t count);
