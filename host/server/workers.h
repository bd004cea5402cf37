// Threads that last as long as the server, since a GL context belongs to its thread, and a bounded queue.
#pragma once

#include "base/common.h"

typedef struct Workers Workers;
typedef void WorkerStep(void *task);

// A task is worked on, gives up its place, and is then delivered: whoever gets it may at once offer another.
Workers *workers_new(int count, int max_waiting, WorkerStep *work, WorkerStep *deliver);
// Fails if the queue is full, or the workers are finishing.
bool workers_offer(Workers *workers, void *task, BynineReport *report);
// Returns once all tasks are delivered.
void workers_finish(Workers *workers);
void workers_free(Workers *workers);
