// What a command has loaded, and where its answer goes.
#pragma once

#include "cli/arguments.h"

typedef struct {
    const Arguments *arguments;
    BynineReport *report;
    BynineNetwork *network;
    BynineNetwork *other_network; // of a comparison, if it is not the same
    ByninePoints *origins, *destinations;
} Job;

// Loads what the arguments name. Clear the job even on failure.
bool job_init(Job *job, const Arguments *arguments, BynineReport *report);
void job_clear(Job *job);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

typedef bool JobWriter(Job *job, void *subject, FILE *stream);

// Writes a file whole or not at all, even if a signal ends the process. NULL or "-" is standard output.
bool job_write(Job *job, const char *path, JobWriter *write, void *subject);

// Saves a map under the output's name. `user` is the job.
BynineFrameFunction job_save_frame;

// Writes a table of results for the job's origins to the output, and its summary to its file or the terminal.
bool job_save_table(Job *job, BynineTable *table);

// The commands that have a file of their own.
bool run_table(Job *job);
bool run_shard(Job *job);
bool run_merge(Job *job);
bool run_serve(Job *job);
