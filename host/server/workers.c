#include "server/workers.h"

#include "base/report.h"

#include <pthread.h>

struct Workers {
    WorkerStep *work, *deliver;
    GPtrArray *threads;
    int max_waiting;

    pthread_mutex_t lock; // ThreadSanitizer cannot see GLib's locks, nor so its GAsyncQueue
    pthread_cond_t changed;
    GQueue waiting;
    int free_places;
    bool finishing;
};

// NULL once the workers are finishing and nothing waits.
static void *take_task(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    while (!workers->waiting.length && !workers->finishing)
        pthread_cond_wait(&workers->changed, &workers->lock);
    void *task = g_queue_pop_head(&workers->waiting);
    pthread_mutex_unlock(&workers->lock);
    return task;
}

static void *run_worker(void *user) {
    Workers *workers = user;
    for (void *task; (task = take_task(workers));) {
        workers->work(task);
        pthread_mutex_lock(&workers->lock);
        workers->free_places++;
        pthread_mutex_unlock(&workers->lock);
        workers->deliver(task);
    }
    return NULL;
}

Workers *workers_new(int count, int max_waiting, WorkerStep *work, WorkerStep *deliver) {
    Workers *workers = g_new(Workers, 1);
    *workers = (Workers){.work = work,
                         .deliver = deliver,
                         .threads = g_ptr_array_new(),
                         .max_waiting = max_waiting,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .free_places = count + max_waiting};
    for (int i = 0; i < count; i++)
        g_ptr_array_add(workers->threads, g_thread_new("worker", run_worker, workers));
    return workers;
}

static bool enqueue(Workers *workers, void *task, BynineReport *report) {
    if (workers->finishing)
        return report_cancel(report);
    if (!workers->free_places)
        return report_fail(report, "queue-full",
                           "the server is busy, and --max-queue lets %d requests wait; try again shortly",
                           workers->max_waiting);
    workers->free_places--;
    g_queue_push_tail(&workers->waiting, task);
    pthread_cond_signal(&workers->changed);
    return true;
}

bool workers_offer(Workers *workers, void *task, BynineReport *report) {
    pthread_mutex_lock(&workers->lock);
    bool taken = enqueue(workers, task, report);
    pthread_mutex_unlock(&workers->lock);
    return taken;
}

void workers_finish(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->finishing = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (guint i = 0; i < workers->threads->len; i++)
        g_thread_join(workers->threads->pdata[i]);
}

void workers_free(Workers *workers) {
    g_ptr_array_unref(workers->threads);
    g_free(workers);
}
