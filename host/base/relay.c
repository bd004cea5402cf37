#include "base/relay.h"

static void relay_message(void *user, BynineLevel level, const char *name, const char *text) {
    const Relay *relay = user;
    if (g_hash_table_add(relay->said, g_strdup(text)))
        relay->caller.on_message(relay->caller.user, level, name, text);
}

static bool relay_progress(void *user, double share) {
    const Relay *relay = user;
    return relay->caller.on_progress(relay->caller.user, (relay->part + share) / relay->part_count);
}

void relay_init(Relay *relay, int part_count, BynineReport *report) {
    *relay =
        (Relay){report, *report, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0, part_count};
    report->on_message = report->on_message ? relay_message : NULL;
    report->on_progress = report->on_progress ? relay_progress : NULL;
    report->user = relay;
}

void relay_clear(Relay *relay) {
    relay->report->on_message = relay->caller.on_message;
    relay->report->on_progress = relay->caller.on_progress;
    relay->report->user = relay->caller.user;
    g_hash_table_unref(relay->said);
}
