// What a shard says of itself: which part it is, and of which run.
#pragma once

#include "shard/fields.h"

enum { MAX_SHARDS = 1000000 };

// The whole of what is to be computed.
typedef struct {
    BynineCommand command; // matrix, access or reach
    const BynineNetwork *network;
    const BynineOptions *options;
    const ByninePoints *origins, *destinations;
} ShardedRun;

typedef struct {
    uint32_t number, count; // from 1
    uint32_t origin_count;  // of the whole run
    GTree *facts; // all that the run's result depends on: "--window" is "60", and "origins" a digest
} ShardLabel;

// Clear the label even on failure.
bool shard_label_init(ShardLabel *label, const ShardedRun *run, uint32_t number, uint32_t count,
                      BynineReport *report);
void shard_label_clear(ShardLabel *label);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShardLabel, shard_label_clear)

void put_label(FILE *stream, const ShardLabel *label);
bool get_label(ShardFile *file, ShardLabel *label);

// 0 if the label names none that has shards.
BynineCommand shard_command(const ShardLabel *label);
// Sets the run's options that bear on the result.
bool shard_restore_options(const ShardLabel *label, BynineOptions *options, BynineReport *report);

typedef struct {
    uint32_t first, count;
} OriginRange;

// The first shard always has some origins.
OriginRange shard_origins(const ShardLabel *label);

// Such as "--window (60 and 30)"; NULL if they are shards of one run. Free it.
char *shard_difference(const ShardLabel *one, const ShardLabel *other);
