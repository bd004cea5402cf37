// Puts the shards of a run together. Only one file is open at a time, and a matrix is never held whole.
#pragma once

#include "shard/label.h"
#include "table/table.h"

typedef struct {
    BynineCommand command;
    ByninePoints *origins, *destinations; // only a matrix has the latter
    const BynineOptions *options;
    GArray *parts; // in order
    BynineReport *report;
} Merge;

// Checks that the files, in any order, are all the shards of one run, each once and intact. Adds that run's
// options to `options`. Clear the merge even on failure.
bool merge_init(Merge *merge, char **paths, BynineOptions *options, BynineReport *report);
void merge_clear(Merge *merge);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

bool merge_write_matrix(Merge *merge, BynineFormat format, FILE *stream);
// For access and reach; with its summary.
BynineTable *merge_table(const Merge *merge);
