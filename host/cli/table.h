#pragma once

#include "cli/job.h"

// Refuses options that the output would ignore, and two tables on standard output.
bool job_check_outputs(const Job *job);

// Writes a table of results for the job's origins to the output, and its summary to its file or the terminal.
bool job_save_table(Job *job, const BynineTable *table);
