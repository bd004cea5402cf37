#include "timetable/changes.h"

#include "base/groups.h"
#include "base/report.h"

// Something that bears on the change from the stop in hand to another.
typedef struct {
    uint32_t to;
    int32_t walk_seconds;     // within the limit; else IMPOSSIBLE
    const FeedTransfer *rule; // NULL for a walk, or for a stop of the same station
    int precedence;           // of a rule; below all of those otherwise
} Claim;

enum { NO_RULE = -1, NAMES_ROUTE = 3, NAMES_TRIP = 9 };

// One feed's transfers and stations, indexed. A *key* is a stop, or a station after all the stops.
typedef struct {
    const Feed *feed;
    uint32_t first_stop;
    bool mirrored;
    uint32_t *first_rule, *rules;     // by the key that a rule leads from
    uint32_t *first_member, *members; // by station
} FeedIndex;

typedef struct {
    const Question *question;
    const bool *served;
    GArray *claims, *plain, *plain_walks, *ruled, *rules;
} Build;

static const FeedTransferSide *side_from(const FeedIndex *index, const FeedTransfer *rule) {
    return index->mirrored ? &rule->to : &rule->from;
}

static const FeedTransferSide *side_to(const FeedIndex *index, const FeedTransfer *rule) {
    return index->mirrored ? &rule->from : &rule->to;
}

static void file_under(uint32_t *first, uint32_t *items, uint32_t group, uint32_t item) {
    if (items)
        items[groups_place(first, group)] = item;
    else
        groups_count(first, group);
}

// Counts if the lists are NULL, and fills them otherwise.
static void file_feed(FeedIndex *index) {
    const Feed *feed = index->feed;
    for (uint32_t i = 0; i < feed->transfer_count; i++) {
        const FeedTransferSide *from = side_from(index, &feed->transfers[i]);
        if (feed->transfers[i].type >= TRANSFER_SEATED)
            continue;
        if (from->stop != NONE)
            file_under(index->first_rule, index->rules, from->stop, i);
        if (from->station != NONE)
            file_under(index->first_rule, index->rules, feed->stop_count + from->station, i);
    }
    for (uint32_t stop = 0; stop < feed->stop_count; stop++)
        if (feed->stops[stop].station != NONE)
            file_under(index->first_member, index->members, feed->stops[stop].station, stop);
}

static FeedIndex index_feed(const BynineNetwork *network, uint32_t feed_index, bool mirrored) {
    const Feed *feed = network->feeds[feed_index];
    uint32_t key_count = feed->stop_count + feed->station_count;
    FeedIndex index = {feed, network->first_stop[feed_index], mirrored, .first_rule = groups_new(key_count),
                       .first_member = groups_new(feed->station_count)};
    file_feed(&index);
    index.rules = g_new(uint32_t, groups_seal(index.first_rule, key_count) + 1);
    index.members = g_new(uint32_t, groups_seal(index.first_member, feed->station_count) + 1);
    file_feed(&index);
    return index;
}

static void index_clear(FeedIndex *index) {
    g_free(index->first_rule);
    g_free(index->rules);
    g_free(index->first_member);
    g_free(index->members);
}

static void claim(Build *build, uint32_t to, int32_t walk_seconds, const FeedTransfer *rule, int precedence) {
    if (build->served[to])
        g_array_append_vals(build->claims, &(Claim){to, walk_seconds, rule, precedence}, 1);
}

static int side_precedence(const FeedTransferSide *side) {
    return side->trip != NONE ? NAMES_TRIP : side->route != NONE ? NAMES_ROUTE : 0;
}

static void claim_rules(Build *build, const FeedIndex *index, uint32_t key) {
    FOR_GROUP (number, index->rules, index->first_rule, key) {
        const FeedTransfer *rule = &index->feed->transfers[*number];
        const FeedTransferSide *to = side_to(index, rule);
        int precedence =
            side_precedence(&rule->from) + side_precedence(&rule->to) + (key < index->feed->stop_count);
        if (to->stop != NONE)
            claim(build, index->first_stop + to->stop, IMPOSSIBLE, rule, precedence + 1);
        if (to->station != NONE)
            FOR_GROUP (member, index->members, index->first_member, to->station)
                claim(build, index->first_stop + *member, IMPOSSIBLE, rule, precedence);
    }
}

static int compare_claims(const void *one, const void *other) {
    const Claim *a = one, *b = other;
    return COMPARE(a->to, b->to) ?: COMPARE(b->precedence, a->precedence) ?: COMPARE((uintptr_t)a->rule, (uintptr_t)b->rule);
}

static int32_t rule_seconds(const FeedTransfer *rule, int32_t walk_seconds, int32_t slack_seconds) {
    switch (rule->type) {
    case TRANSFER_WALK:
        return walk_seconds + slack_seconds;
    case TRANSFER_TIMED:
        return 0;
    case TRANSFER_MINIMUM:
        return CLAMP(rule->minimum_seconds, slack_seconds, IMPOSSIBLE);
    default:
        return IMPOSSIBLE;
    }
}

static void add_plain(Build *build, const Walk *walks, uint32_t count, int32_t extra_seconds) {
    guint length = build->plain->len;
    Walk *changes = (Walk *)g_array_set_size(build->plain, length + count)->data;
    int32_t *walk_seconds = (int32_t *)g_array_set_size(build->plain_walks, length + count)->data;
    for (uint32_t i = 0; i < count; i++) {
        changes[length] = (Walk){walks[i].to, walks[i].seconds + extra_seconds};
        walk_seconds[length] = walks[i].seconds;
        length += changes[length].seconds <= build->question->span_seconds;
    }
    g_array_set_size(build->plain, length);
    g_array_set_size(build->plain_walks, length);
}

// Turns the claims on one pair of stops, strongest first, into its change.
static void settle(Build *build, const FeedIndex *index, uint32_t from, const Claim *claims,
                   const Claim *end) {
    const Walking *walking = build->question->walking;
    int32_t slack = build->question->options->transfer_slack_seconds, walk = IMPOSSIBLE;
    for (const Claim *each = claims; each < end; each++)
        walk = MIN(walk, each->walk_seconds);
    if (walk == IMPOSSIBLE)
        walk = walk_seconds(walking, geo_distance_m(walking->stop_at[from], walking->stop_at[claims->to]) *
                                         walking->detour);

    RuledChange change = {claims->to, IMPOSSIBLE, walk, build->rules->len, 0};
    for (; claims < end && claims->precedence >= NAMES_ROUTE; claims++, change.rule_count++) {
        const FeedTransferSide *a = side_from(index, claims->rule), *b = side_to(index, claims->rule);
        ChangeRule rule = {{a->route, a->trip}, {b->route, b->trip}, rule_seconds(claims->rule, walk, slack)};
        g_array_append_val(build->rules, rule);
    }
    if (claims < end)
        change.seconds = claims->rule ? rule_seconds(claims->rule, walk, slack) : walk + slack;
    if (change.rule_count)
        g_array_append_val(build->ruled, change);
    else
        add_plain(build, &(Walk){change.to, walk}, 1, change.seconds - walk);
}

static void add_stop(Build *build, const FeedIndex *index, uint32_t stop, const WalkTable *walks) {
    uint32_t from = index->first_stop + stop, station = index->feed->stops[stop].station;
    g_array_set_size(build->claims, 0);
    claim_rules(build, index, stop);
    if (station != NONE) {
        claim_rules(build, index, index->feed->stop_count + station);
        FOR_GROUP (member, index->members, index->first_member, station)
            claim(build, index->first_stop + *member, IMPOSSIBLE, NULL, NO_RULE);
    }
    if (!build->claims->len) { // as at most stops: only walks, so nothing to settle
        add_plain(build, walks->walks + walks->first[from], walks->first[from + 1] - walks->first[from],
                  build->question->options->transfer_slack_seconds);
        return;
    }
    FOR_GROUP (walk, walks->walks, walks->first, from)
        claim(build, walk->to, walk->seconds, NULL, NO_RULE);
    g_array_sort(build->claims, compare_claims);
    const Claim *claims = (Claim *)build->claims->data;
    for (guint first = 0, end = 0; first < build->claims->len; first = end) {
        while (end < build->claims->len && claims[end].to == claims[first].to)
            end++;
        settle(build, index, from, claims + first, claims + end);
    }
}

// Arrays have room to double.
static uint64_t built_bytes(const Build *build) {
    return 2 * (build->plain->len * (sizeof(Walk) + sizeof(int32_t)) +
                build->ruled->len * sizeof(RuledChange) + build->rules->len * sizeof(ChangeRule));
}

bool changes_init(Changes *changes, Question *question, const Tree *served, bool mirrored,
                  BynineReport *report) {
    const BynineNetwork *network = question->network;
    WalkTableRequest request = {question->walking,
                                network->stop_at,
                                network->stop_count,
                                served,
                                served,
                                question->walking->change_limit,
                                "max-transfer-walk",
                                question->options->threads};
    g_auto(WalkTable) walks = {0};
    Budget budget = question->budget;
    if (!walk_table_init(&walks, &request, &budget, report))
        return false;

    g_autofree bool *is_served = g_new0(bool, network->stop_count + 1);
    for (uint32_t i = 0; i < served->count; i++)
        is_served[served->entries[i].id] = true;
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    Build build = {question,
                   is_served,
                   claims,
                   g_array_sized_new(FALSE, FALSE, sizeof(Walk), 1),
                   g_array_new(FALSE, FALSE, sizeof(int32_t)),
                   g_array_sized_new(FALSE, FALSE, sizeof(RuledChange), 1),
                   g_array_new(FALSE, FALSE, sizeof(ChangeRule))};
    changes->plain.first = groups_new(network->stop_count);
    changes->first_ruled = groups_new(network->stop_count);
    uint64_t most_bytes = MIN(budget.left_bytes, 2 * sizeof(Walk) * MAX_WALK_LINKS);
    for (uint32_t feed = 0; feed < network->feed_count; feed++) {
        FeedIndex index = index_feed(network, feed, mirrored);
        for (uint32_t stop = 0; stop < index.feed->stop_count && built_bytes(&build) <= most_bytes; stop++) {
            if (is_served[index.first_stop + stop])
                add_stop(&build, &index, stop, &walks);
            changes->plain.first[index.first_stop + stop + 1] = build.plain->len;
            changes->first_ruled[index.first_stop + stop + 1] = build.ruled->len;
        }
        index_clear(&index);
    }
    uint64_t bytes = built_bytes(&build);
    changes->plain.walks = (Walk *)g_array_free(build.plain, FALSE);
    changes->plain_walk_seconds = (int32_t *)g_array_free(build.plain_walks, FALSE);
    changes->ruled = (RuledChange *)g_array_free(build.ruled, FALSE);
    changes->rules = (ChangeRule *)g_array_free(build.rules, FALSE);
    if (bytes > most_bytes)
        return report_fail(
            report, "too-many-walks",
            "stations and transfers.txt join more pairs of stops than fit in %.1f MB: look for a "
            "parent_station with thousands of stops, or %s",
            (double)most_bytes / 1e6, budget_advice(&budget));
    question->budget.left_bytes -= bytes / 2;
    return true;
}

void changes_clear(Changes *changes) {
    walk_table_clear(&changes->plain);
    g_free(changes->plain_walk_seconds);
    g_free(changes->first_ruled);
    g_free(changes->ruled);
    g_free(changes->rules);
}

static bool matches(Vehicle named, Vehicle vehicle) {
    return (named.route == NONE || named.route == vehicle.route) &&
           (named.trip == NONE || named.trip == vehicle.trip);
}

int32_t change_seconds(const Changes *changes, const RuledChange *change, Vehicle from, Vehicle to) {
    const ChangeRule *rules = changes->rules + change->first_rule;
    for (uint32_t i = 0; i < change->rule_count; i++)
        if (matches(rules[i].from, from) && matches(rules[i].to, to))
            return rules[i].seconds;
    return change->seconds;
}

bool change_binds(const Changes *changes, const RuledChange *change, Vehicle from) {
    for (uint32_t i = 0; i < change->rule_count; i++)
        if (matches(changes->rules[change->first_rule + i].from, from))
            return true;
    return false;
}
