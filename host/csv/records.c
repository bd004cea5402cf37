#include "csv/records.h"

#include "base/text.h"

#include <pthread.h>

// Reading and using the records are serial, so more threads than this would only wait.
enum { MAX_THREADS = 5, MAX_SLOTS = 3 * MAX_THREADS };

typedef struct {
    Chunk *chunk;
    bool parsed, last;
    bool uncut; // no record ends within it
} Slot;

struct Records {
    // These belong to the thread that is reading.
    ReadFunction *read;
    void *source;
    Dialect dialect;
    GString *rest; // read, but not yet in a chunk
    uint32_t rest_line;

    // Under the lock, which is not a GMutex because ThreadSanitizer cannot see those.
    // Chunk n lies in slot n % slot_count.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Slot slots[MAX_SLOTS];
    size_t slot_count, chunks_started, chunks_used;
    bool reading, drained;

    // These belong to the caller.
    GPtrArray *helpers;
    Slot *current;
    size_t next_record;
};

static void read_chunk(Records *records, Slot *slot, bool first) {
    Chunk *chunk = slot->chunk ? slot->chunk : (slot->chunk = chunk_new());
    size_t length = records->rest->len;
    memcpy(chunk->text, records->rest->str, length);
    ptrdiff_t got = 1;
    while (length < CHUNK_BYTES &&
           (got = records->read(records->source, chunk->text + length, CHUNK_BYTES - length)) > 0)
        length += got;
    if (first) {
        size_t mark = text_mark_bytes(chunk->text, length);
        length -= mark;
        memmove(chunk->text, chunk->text + mark, length);
        records->dialect = dialect_of(chunk->text, length, records->dialect.delimiter);
    }

    g_array_set_size(chunk->strays, 0);
    chunk->length = got < 0 ? 0 : quotes_scan(records->dialect, chunk->text, length, got == 0, chunk->strays);
    chunk->first_line = records->rest_line;
    slot->uncut = got > 0 && chunk->length == 0;
    slot->last = got <= 0 || slot->uncut;
    records->rest_line += text_count(chunk->text, chunk->length, records->dialect.newline);
    g_string_truncate(records->rest, 0);
    g_string_append_len(records->rest, chunk->text + chunk->length, (gssize)(length - chunk->length));
}

// With the lock held: prepares one more chunk if it can, and otherwise waits for any change.
static void work_or_wait(Records *records) {
    if (records->reading || records->drained ||
        records->chunks_started - records->chunks_used == records->slot_count) {
        pthread_cond_wait(&records->changed, &records->lock);
        return;
    }
    size_t number = records->chunks_started++;
    Slot *slot = &records->slots[number % records->slot_count];
    records->reading = true;
    pthread_mutex_unlock(&records->lock);
    read_chunk(records, slot, number == 0);

    pthread_mutex_lock(&records->lock);
    records->reading = false;
    records->drained |= slot->last;
    pthread_cond_broadcast(&records->changed);
    pthread_mutex_unlock(&records->lock);
    chunk_parse(slot->chunk, records->dialect);

    pthread_mutex_lock(&records->lock);
    slot->parsed = true;
    pthread_cond_broadcast(&records->changed);
}

static void *help(void *data) {
    Records *records = data;
    pthread_mutex_lock(&records->lock);
    while (!records->drained)
        work_or_wait(records);
    pthread_mutex_unlock(&records->lock);
    return NULL;
}

Records *records_new(ReadFunction *read, void *source, char delimiter, unsigned threads) {
    threads = CLAMP(threads, 1, MAX_THREADS);
    Records *records = g_new(Records, 1);
    *records = (Records){.read = read,
                         .source = source,
                         .dialect.delimiter = delimiter,
                         .rest = g_string_new(""),
                         .rest_line = 1,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .slot_count = threads * (size_t)(MAX_SLOTS / MAX_THREADS) - 2,
                         .helpers = g_ptr_array_new()};
    for (unsigned i = 1; i < threads; i++) {
        GThread *helper = g_thread_try_new("bynine", help, records, NULL);
        if (helper)
            g_ptr_array_add(records->helpers, helper);
    }
    return records;
}

void records_free(Records *records) {
    pthread_mutex_lock(&records->lock);
    records->drained = true;
    pthread_cond_broadcast(&records->changed);
    pthread_mutex_unlock(&records->lock);
    for (guint i = 0; i < records->helpers->len; i++)
        g_thread_join(records->helpers->pdata[i]);
    for (size_t i = 0; i < records->slot_count; i++)
        chunk_free(records->slots[i].chunk);
    g_ptr_array_unref(records->helpers);
    g_string_free(records->rest, TRUE);
    pthread_cond_destroy(&records->changed);
    pthread_mutex_destroy(&records->lock);
    g_free(records);
}

static void take_next_chunk(Records *records) {
    pthread_mutex_lock(&records->lock);
    if (records->current) {
        records->current->parsed = false;
        records->chunks_used++;
        pthread_cond_broadcast(&records->changed);
    }
    records->current = &records->slots[records->chunks_used % records->slot_count];
    records->next_record = 0;
    while (!records->current->parsed)
        work_or_wait(records);
    pthread_mutex_unlock(&records->lock);
}

const Record *records_next(Records *records) {
    while (!records->current || records->next_record == records->current->chunk->record_count) {
        if (records->current && (records->current->last || records->current->chunk->overlong_line))
            return NULL;
        take_next_chunk(records);
    }
    return &records->current->chunk->records[records->next_record++];
}

uint32_t records_overlong_line(const Records *records) {
    const Chunk *chunk = records->current->chunk;
    return records->current->uncut ? chunk->first_line : chunk->overlong_line;
}
