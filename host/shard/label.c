// Inputs count as they were loaded, not as their files: a copy elsewhere, or a zip unpacked, is the same
// input.
#include "shard/label.h"

#include "gtfs/columns.h"
#include "gtfs/network.h"
#include "osm/pbf.h"
#include "shard/contents.h"

static const struct {
    const char *name;
    BynineCommand command;
} commands[] = {{"matrix", BYNINE_MATRIX}, {"access", BYNINE_ACCESS}, {"reach", BYNINE_REACH}};

// The facts that are not options. A digest would tell a reader nothing, so it has a phrase instead.
static const char *const phrases[][2] = {{"feeds", "their feeds or scenario"},
                                         {"names", "the names of their feeds or scenario"},
                                         {"streets", "their streets (--osm)"},
                                         {"origins", "their origins"},
                                         {"destinations", "their destinations"}};

// Offsets of texts cannot stand for them: they shift with the names of any other files in the feed's folder.
static void put_named_rows(FILE *stream, const Feed *feed) {
    for (const FeedStop *stop = feed->stops; stop < feed->stops + feed->stop_count; stop++) {
        put_text(stream, feed_text(feed, stop->id));
        put_text(stream, feed_text(feed, stop->name));
        put_bytes(stream, &stop->at, sizeof stop->at);
        put_number(stream, stop->station);
        put_number(stream, stop->is_station);
    }
    for (const FeedRoute *route = feed->routes; route < feed->routes + feed->route_count; route++) {
        put_text(stream, feed_text(feed, route->id));
        put_number(stream, route->mode);
        put_number(stream, route->colour);
    }
    for (uint32_t i = 0; i < feed->station_count; i++)
        put_text(stream, feed_text(feed, feed->stations[i].name));
    for (uint32_t i = 0; i < feed->trip_count; i++) {
        FeedTrip trip = feed->trips[i];
        put_text(stream, feed_text(feed, trip.id));
        trip.id = trip.headsign = 0;
        put_bytes(stream, &trip, sizeof trip);
    }
}

static void put_feed(FILE *stream, const Feed *feed) {
    static const int plain_columns[] = {COLUMN_services,    COLUMN_periods,  COLUMN_exceptions,
                                        COLUMN_calls,       COLUMN_patterns, COLUMN_timings,
                                        COLUMN_frequencies, COLUMN_transfers};
    G_STATIC_ASSERT(COLUMN_COUNT == 18); // a new column that bears on results belongs here too
    put_text(stream, g_time_zone_get_identifier(feed->zone));
    put_named_rows(stream, feed);
    for (size_t i = 0; i < G_N_ELEMENTS(plain_columns); i++) {
        gsize count;
        const void *bytes = g_bytes_get_data(feed_columns(feed)->bytes[plain_columns[i]], &count);
        put_number(stream, count);
        put_bytes(stream, bytes, count);
    }
}

static bool put_network(const void *user, FILE *stream) {
    const BynineNetwork *network = user;
    for (uint32_t i = 0; i < network->feed_count; i++)
        put_feed(stream, network->feeds[i]);
    return true;
}

// They are in a table's caption.
static bool put_names(const void *user, FILE *stream) {
    const BynineNetwork *network = user;
    for (uint32_t i = 0; i < network->feed_count; i++)
        put_text(stream, network->feeds[i]->name);
    put_text(stream, network->scenario ?: "");
    return true;
}

static bool put_streets(const void *user, FILE *stream) {
    gsize count;
    const void *bytes = g_bytes_get_data(pbf_bytes(user), &count);
    put_bytes(stream, bytes, count);
    return true;
}

static int compare_names(const void *one, const void *other, G_GNUC_UNUSED void *unused) {
    return strcmp(one, other);
}

static GTree *facts_new(void) {
    return g_tree_new_full(compare_names, NULL, g_free, g_free);
}

// Takes the value.
static void add_fact(ShardLabel *label, const char *name, char *value) {
    g_tree_insert(label->facts, g_strdup(name), value);
}

bool shard_label_init(ShardLabel *label, const ShardedRun *run, uint32_t number, uint32_t count,
                      BynineReport *report) {
    *label = (ShardLabel){number, count, run->origins->count, facts_new()};
    add_fact(label, "bynine", g_strdup(bynine_version()));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i].command == run->command)
            add_fact(label, "command", g_strdup(commands[i].name));
    const BynineOption *option;
    for (size_t i = 0; (option = bynine_option(i)); i++) {
        const char *value = bynine_options_get(run->options, option->name);
        if (value && !option->is_local)
            g_tree_insert(label->facts, g_strconcat("--", option->name, NULL), g_strdup(value));
    }
    add_fact(label, "feeds", shard_digest(put_network, run->network));
    if (run->command != BYNINE_MATRIX)
        add_fact(label, "names", shard_digest(put_names, run->network));
    add_fact(label, "origins", shard_digest(put_points, run->origins));
    add_fact(label, "destinations", shard_digest(put_points, run->destinations));
    if (!run->options->osm_path)
        return true;
    g_autoptr(Pbf) streets = pbf_open(run->options, budget_of(run->options), report);
    if (streets)
        add_fact(label, "streets", shard_digest(put_streets, streets));
    return streets != NULL;
}

void shard_label_clear(ShardLabel *label) {
    g_clear_pointer(&label->facts, g_tree_unref);
}

void put_label(FILE *stream, const ShardLabel *label) {
    put_number(stream, label->number);
    put_number(stream, label->count);
    put_number(stream, label->origin_count);
    put_number(stream, g_tree_nnodes(label->facts));
    for (GTreeNode *fact = g_tree_node_first(label->facts); fact; fact = g_tree_node_next(fact)) {
        put_text(stream, g_tree_node_key(fact));
        put_text(stream, g_tree_node_value(fact));
    }
}

bool get_label(ShardFile *file, ShardLabel *label) {
    label->number = get_number(file);
    label->count = get_number(file);
    label->origin_count = get_number(file);
    label->facts = facts_new();
    for (uint32_t count = get_count(file); count && !file->is_damaged; count--) {
        g_autofree char *name = get_text(file);
        add_fact(label, name, get_text(file));
    }
    return shard_file_expect(file, label->number && label->number <= label->count &&
                                       label->count <= MAX_SHARDS && shard_command(label));
}

BynineCommand shard_command(const ShardLabel *label) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_strcmp0(g_tree_lookup(label->facts, "command"), commands[i].name) == 0)
            return commands[i].command;
    return 0;
}

bool shard_restore_options(const ShardLabel *label, BynineOptions *options, BynineReport *report) {
    for (GTreeNode *fact = g_tree_node_first(label->facts); fact; fact = g_tree_node_next(fact)) {
        const char *name = g_tree_node_key(fact);
        if (g_str_has_prefix(name, "--") &&
            !bynine_options_set(options, name + strlen("--"), g_tree_node_value(fact), report))
            return false;
    }
    return true;
}

static uint32_t origins_up_to(const ShardLabel *label, uint32_t number) {
    return ((uint64_t)label->origin_count * number + label->count - 1) / label->count;
}

OriginRange shard_origins(const ShardLabel *label) {
    uint32_t first = origins_up_to(label, label->number - 1);
    return (OriginRange){first, origins_up_to(label, label->number) - first};
}

static void add_difference(GString *text, const char *name, const char *one, const char *other) {
    g_string_append(text, text->len ? ", " : "");
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
        if (g_str_equal(name, phrases[i][0])) {
            g_string_append(text, phrases[i][1]);
            return;
        }
    }
    g_string_append_printf(text, "%.40s (%.60s and %.60s)", name, one ?: "not given", other ?: "not given");
}

char *shard_difference(const ShardLabel *one, const ShardLabel *other) {
    GString *text = g_string_new(NULL);
    if (one->count != other->count)
        g_string_append_printf(text, "the number of shards (%u and %u)", one->count, other->count);
    for (GTreeNode *fact = g_tree_node_first(one->facts); fact; fact = g_tree_node_next(fact)) {
        const char *name = g_tree_node_key(fact), *others = g_tree_lookup(other->facts, name);
        if (g_strcmp0(g_tree_node_value(fact), others) != 0)
            add_difference(text, name, g_tree_node_value(fact), others);
    }
    for (GTreeNode *fact = g_tree_node_first(other->facts); fact; fact = g_tree_node_next(fact))
        if (!g_tree_lookup(one->facts, g_tree_node_key(fact)))
            add_difference(text, g_tree_node_key(fact), NULL, g_tree_node_value(fact));
    return g_string_free(text, text->len == 0);
}
