#include "load/recall.h"

#include "load/loader.h"

Feed *feed_recall(const char *path, Subject subject, const BynineOptions *options, BynineReport *report) {
    g_autoptr(Source) source = source_open(path, report);
    if (!source)
        return NULL;
    CacheKey key, key_afterwards;
    GBytes *columns[COLUMN_COUNT];
    bool cached = !options->no_cache && source_key(source, subject, &key);
    if (cached && cache_get(key, columns, COLUMN_COUNT))
        return feed_new(columns);
    Feed *feed = feed_load(source, subject, options->threads, report);
    // A file that was edited meanwhile must not be stored under the key of its earlier content.
    if (feed && cached && source_key(source, subject, &key_afterwards) &&
        cache_keys_equal(key, key_afterwards))
        cache_put(key, feed_columns(feed)->bytes, COLUMN_COUNT);
    return feed;
}
