#include "server/workers.h"

#include "base/report.h"

struct Workers {
    WorkerStep *work, *deliver;
    GPtrArray *threads;
    GAsyncQueue *queue; // the Workers themselves, as a task, end a thread
    int max_waiting;

    GMutex lock;
    int free_places;
    bool finishing;
};

static void *run_worker(void *user) {
    Workers *workers = user;
    for (void *task; (task = g_async_queue_pop(workers->queue)) != workers;) {
        workers->work(task);
        g_mutex_lock(&workers->lock);
        workers->free_places++;
        g_mutex_unlock(&workers->lock);
        workers->deliver(task);
    }
    return NULL;
}

Workers *workers_new(int count, int max_waiting, WorkerStep *work, WorkerStep *deliver) {
    Workers *workers = g_new(Workers, 1);
    *workers = (Workers){.work = work,
                         .deliver = deliver,
                         .threads = g_ptr_array_new(),
                         .queue = g_async_queue_new(),
                         .max_waiting = max_waiting,
                         .free_places = count + max_waiting};
    g_mutex_init(&workers->lock);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(workers->threads, g_thread_new("worker", run_worker, workers));
    return workers;
}

bool workers_offer(Workers *workers, void *task, BynineReport *report) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&workers->lock);
    if (workers->finishing)
        return report_cancel(report);
    if (!workers->free_places)
        return report_fail(report, "queue-full",
                           "the server is busy, and --max-queue lets %d requests wait; try again shortly",
                           workers->max_waiting);
    workers->free_places--;
    g_async_queue_push(workers->queue, task);
    return true;
}

void workers_finish(Workers *workers) {
    g_mutex_lock(&workers->lock);
    workers->finishing = true;
    g_mutex_unlock(&workers->lock);
    for (guint i = 0; i < workers->threads->len; i++)
        g_async_queue_push(workers->queue, workers);
    for (guint i = 0; i < workers->threads->len; i++)
        g_thread_join(workers->threads->pdata[i]);
}

void workers_free(Workers *workers) {
    g_ptr_array_unref(workers->threads);
    g_async_queue_unref(workers->queue);
    g_mutex_clear(&workers->lock);
    g_free(workers);
}
