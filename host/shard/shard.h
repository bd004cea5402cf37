// Computes one part of a run's origins, in a form that can be merged into any of the run's formats.
#pragma once

#include "shard/label.h"

// Sets `is_finished` if the file is this very shard, intact. Fails if it is another shard of the same run,
// which writing this one would destroy.
bool shard_look_at(const char *path, const ShardLabel *label, bool *is_finished, BynineReport *report);

bool shard_write(const ShardedRun *run, const ShardLabel *label, FILE *stream, BynineReport *report);
