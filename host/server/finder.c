#include "server/finder.h"

#include "io/names.h"

enum { MAX_RESULTS = 10, MAX_WORDS = 12, SAME_PLACE_M = 500 };

// A stop or, in place of its platforms, a station.
typedef struct {
    const Feed *feed;
    const char *id, *name, *folded;
    Coordinate at;
} Entry;

struct Finder {
    GArray *entries; // the shortest names first
    GStringChunk *text;
};

// From the best to none.
typedef enum { MATCH_WHOLE, MATCH_START, MATCH_WORD_STARTS, MATCH_ANYWHERE, MATCH_NONE } Match;

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    return COMPARE(strlen(a->folded), strlen(b->folded)) ?: strcmp(a->folded, b->folded);
}

Finder *finder_new(const BynineNetwork *network) {
    Finder *finder = g_new(Finder, 1);
    *finder = (Finder){g_array_new(FALSE, FALSE, sizeof(Entry)), g_string_chunk_new(1 << 16)};
    for (uint32_t i = 0; i < network->stop_count; i++) {
        const Feed *feed = network_feed_of(network, i);
        const FeedStop *stop = network_stop(network, i);
        FeedStation named = {stop->id, stop->name};
        if (stop->station != NONE && feed->stations[stop->station].name)
            named = feed->stations[stop->station];
        g_autofree char *folded = name_fold(feed_text(feed, named.name));
        Entry entry = {feed, feed_text(feed, named.id), feed_text(feed, named.name),
                       g_string_chunk_insert(finder->text, folded), stop->at};
        g_array_append_val(finder->entries, entry);
    }
    g_array_sort(finder->entries, compare_entries);
    return finder;
}

void finder_free(Finder *finder) {
    g_array_unref(finder->entries);
    g_string_chunk_free(finder->text);
    g_free(finder);
}

static Match match_word(const char *name, const char *word) {
    const char *at = strstr(name, word);
    for (const char *next = at; next; next = strstr(next + 1, word))
        if (next == name || !g_ascii_isalnum(next[-1]))
            return MATCH_WORD_STARTS;
    return at ? MATCH_ANYWHERE : MATCH_NONE;
}

static Match match_name(const char *name, const char *folded, char **words) {
    if (g_str_has_prefix(name, folded))
        return name[strlen(folded)] ? MATCH_START : MATCH_WHOLE;
    Match worst = MATCH_WORD_STARTS;
    for (char **word = words; *word && worst != MATCH_NONE; word++) {
        Match match = match_word(name, *word);
        worst = MAX(worst, match);
    }
    return worst;
}

static bool is_listed(const Entry *const *listed, int count, const Entry *entry) {
    for (int i = 0; i < count; i++)
        if (g_str_equal(listed[i]->folded, entry->folded) &&
            geo_distance_m(listed[i]->at, entry->at) <= SAME_PLACE_M)
            return true;
    return false;
}

json_t *finder_search(const Finder *finder, const char *text) {
    g_autofree char *folded = name_fold(text);
    g_auto(GStrv) words = g_strsplit(folded, " ", MAX_WORDS);
    const Entry *best[MATCH_NONE][MAX_RESULTS];
    int counts[MATCH_NONE] = {0};
    for (guint i = 0; *folded && i < finder->entries->len; i++) {
        const Entry *entry = &g_array_index(finder->entries, Entry, i);
        Match match = g_str_equal(entry->id, text) ? MATCH_WHOLE : match_name(entry->folded, folded, words);
        if (match != MATCH_NONE && counts[match] < MAX_RESULTS &&
            !is_listed(best[match], counts[match], entry))
            best[match][counts[match]++] = entry;
    }
    json_t *results = json_array();
    for (Match match = 0; match < MATCH_NONE; match++)
        for (int i = 0; i < counts[match] && json_array_size(results) < MAX_RESULTS; i++) {
            const Entry *entry = best[match][i];
            g_autofree char *place = g_strconcat(entry->feed->name, ":", entry->id, NULL);
            json_array_append_new(results,
                                  json_pack("{ss so so sf sf}", "name", entry->name, "feed",
                                            reply_text(entry->feed->name), "place", reply_text(place), "lat",
                                            entry->at.lat, "lon", entry->at.lon));
        }
    return results;
}
