// Each move has two nodes: waiting for it, and aboard it. A node whose key falls is marked, and marked nodes
// pass their key on in order of time. Hops and changes that take no time may mark a node behind the cursor,
// which then steps back.
#include "route/search.h"

#include "base/groups.h"

enum { WAITING, ABOARD, NODES_PER_MOVE };
enum { WORD_BITS = 64 };

// What is least in the best journey: its Cost, unless waiting weighs more. Then it is, from the highest bits:
// how far its seconds on foot and aboard fall short of the most there can be, its rides, and the Cost's two
// durations. Of two journeys that are at one place at one time, the one that moved for longer waited less.
typedef uint64_t Key;

enum { DURATIONS_BITS = 2 * DURATION_BITS, SHORTFALL_SHIFT = 64 - SPAN_BITS };

// What a key starts at, and gains by a boarding and by a second of each kind.
typedef struct {
    Key start, boarding, walking, riding;
    int rides_shift;
} Tariff;

// A node's predecessor: twice the index of the last move ridden, plus 1 if the rider alighted from it.
typedef uint32_t Link;

// See felt_layer_count.
typedef struct Layer {
    Key *keys;                     // by node
    Link *links;                   // by node; may be NONE
    uint64_t *marks;               // a bit for each node
    uint32_t first_word, end_word; // no mark lies outside
    Outcome *alighted;             // by stop: the last arrival that was passed on, and its key
    Outcome *waiting;              // by stop: a time from which riders are known to be there, and their key
    struct Layer *onward;          // that changes lead into
} Layer;

struct Search {
    const Moves *moves;
    AlightFunction *on_alight;
    void *user;
    Tariff tariff;
    int layer_count;
    Layer layers[MAX_RIDES];
    int32_t deadlines[TOO_MANY_RIDES + 1];
};

static Tariff tariff_for(const Moves *moves) {
    if (!felt_weighs_waiting(moves->timetable->question->options))
        return (Tariff){0, cost_of_boarding(), cost_of_walking(1), cost_of_riding(1), RIDES_SHIFT};
    Key second = (Key)1 << SHORTFALL_SHIFT;
    return (Tariff){second << DURATION_BITS, (Key)1 << DURATIONS_BITS, cost_of_walking(1) - second,
                    cost_of_riding(1) - second, DURATIONS_BITS};
}

static inline int key_rides(const Search *search, Key key) {
    return (int)(key >> search->tariff.rides_shift & TOO_MANY_RIDES);
}

static inline Cost key_cost(const Search *search, Key key) {
    return (key & (search->tariff.boarding - 1)) + key_rides(search, key) * cost_of_boarding();
}

static size_t node_count(const Moves *moves) {
    return (size_t)moves->count * NODES_PER_MOVE;
}

static int layer_count(const Moves *moves) {
    return felt_layer_count(moves->timetable->question->options);
}

uint64_t search_bytes(const Moves *moves) {
    return sizeof(Search) + layer_count(moves) * (node_count(moves) * (sizeof(Key) + sizeof(Link)) +
                                                  node_count(moves) / CHAR_BIT +
                                                  moves->timetable->stop_count * sizeof(Outcome) * 2);
}

Search *search_new(const Moves *moves, AlightFunction *on_alight, void *user) {
    Search *search = g_new(Search, 1);
    *search = (Search){moves, on_alight, user, tariff_for(moves), layer_count(moves)};
    for (int i = 0; i < search->layer_count; i++)
        search->layers[i] = (Layer){.keys = g_new(Key, node_count(moves) + 1),
                                    .links = g_new(Link, node_count(moves) + 1),
                                    .marks = g_new0(uint64_t, node_count(moves) / WORD_BITS + 1),
                                    .first_word = NONE,
                                    .alighted = g_new(Outcome, moves->timetable->stop_count + 1),
                                    .waiting = g_new(Outcome, moves->timetable->stop_count + 1),
                                    .onward = &search->layers[MIN(i + 1, search->layer_count - 1)]};
    return search;
}

void search_free(Search *search) {
    if (!search)
        return;
    for (Layer *layer = search->layers; layer < search->layers + search->layer_count; layer++) {
        g_free(layer->keys);
        g_free(layer->links);
        g_free(layer->marks);
        g_free(layer->alighted);
        g_free(layer->waiting);
    }
    g_free(search);
}

void search_reset(Search *search) {
    const Timetable *timetable = search->moves->timetable;
    for (Layer *layer = search->layers; layer < search->layers + search->layer_count; layer++) {
        memset(layer->keys, 0xff, node_count(search->moves) * sizeof(Key));
        for (uint32_t stop = 0; stop < timetable->stop_count; stop++)
            layer->alighted[stop] = layer->waiting[stop] = NO_OUTCOME;
    }
    int max_rides = timetable->question->options->max_rides;
    int too_many = max_rides == UNSET ? TOO_MANY_RIDES : max_rides + 1;
    for (int rides = 0; rides <= TOO_MANY_RIDES; rides++)
        search->deadlines[rides] = rides < too_many ? timetable->question->span_seconds : -1;
}

void search_limit(Search *search, int rides, int32_t deadline_seconds) {
    for (; rides <= TOO_MANY_RIDES && search->deadlines[rides] > deadline_seconds; rides++)
        search->deadlines[rides] = deadline_seconds;
}

int32_t search_deadline(const Search *search, int rides) {
    return search->deadlines[rides];
}

static inline int32_t deadline_to_board(const Search *search, Key key) {
    return search->deadlines[key_rides(search, key) + 1];
}

static inline void offer(Layer *layer, uint32_t move, int state, Key key, Link link) {
    uint32_t node = move * NODES_PER_MOVE + state, word = node / WORD_BITS;
    if (key >= layer->keys[node])
        return;
    layer->keys[node] = key;
    layer->links[node] = link;
    layer->marks[word] |= UINT64_C(1) << node % WORD_BITS;
    layer->first_word = MIN(layer->first_word, word);
    layer->end_word = MAX(layer->end_word, word + 1);
}

// The rider has been on the vehicle since `since_seconds`.
static inline void offer_ride(const Search *search, Layer *layer, uint32_t move, int32_t since_seconds,
                              Key key, Link link) {
    int32_t arrival = search->moves->moves[move].arrival;
    if (arrival <= search->deadlines[key_rides(search, key)])
        offer(layer, move, ABOARD, key + (arrival - since_seconds) * search->tariff.riding, link);
}

static inline bool is_no_better(Outcome known, int32_t seconds, Key key) {
    return (known.seconds <= seconds) & (known.cost <= key);
}

static inline void offer_wait(const Moves *moves, Layer *layer, uint32_t stop, int32_t ready_seconds, Key key,
                              Link link) {
    if (is_no_better(layer->waiting[stop], ready_seconds, key))
        return;
    const Departure *departure = moves_departure_from(moves, stop, ready_seconds);
    if (departure == moves_departures_end(moves, stop))
        return;
    offer(layer, departure->move, WAITING, key, link);
    layer->waiting[stop] = (Outcome){ready_seconds, layer->keys[departure->move * NODES_PER_MOVE + WAITING]};
}

void search_start(Search *search, uint32_t stop, int32_t ready_seconds, Cost cost) {
    Key key =
        cost + search->tariff.start + cost_walk_seconds(cost) * (search->tariff.walking - cost_of_walking(1));
    if (ready_seconds <= search->deadlines[1])
        offer_wait(search->moves, search->layers, stop, ready_seconds, key, NONE);
}

static void board_or_wait(const Search *search, Layer *layer, uint32_t index, Key key, Link link) {
    const Move *move = &search->moves->moves[index];
    if (move->departure > deadline_to_board(search, key))
        return;
    offer_ride(search, layer, index, move->departure, key + search->tariff.boarding, link);
    if (move->next_at_stop != NONE)
        offer(layer, move->next_at_stop, WAITING, key, link);
}

static void stay_aboard(const Search *search, Layer *layer, uint32_t index, Key key) {
    const Moves *moves = search->moves;
    const Move *move = &moves->moves[index];
    if (move->next_of_run != NONE)
        offer_ride(search, layer, move->next_of_run, move->arrival, key, 2 * index);
    for (uint32_t seat = 0, count = moves_seat_count(moves, move); seat < count; seat++)
        if (moves_seat(moves, move, seat) != NONE)
            offer_ride(search, layer, moves_seat(moves, move, seat), move->arrival, key, 2 * index);
}

static void change_by_rule(const Search *search, Layer *onward, uint32_t index, const RuledChange *change,
                           Key key) {
    const Moves *moves = search->moves;
    const Move *move = &moves->moves[index];
    int32_t deadline = deadline_to_board(search, key);
    for (const Departure *next = moves_departure_from(moves, change->to, move->arrival);
         next < moves_departures_end(moves, change->to) && next->seconds <= deadline; next++) {
        if (!search->tariff.start && key >= onward->keys[next->move * NODES_PER_MOVE + ABOARD])
            continue;
        int32_t walk_seconds = moves_ruled_walk(moves, change, move, next);
        if (walk_seconds != IMPOSSIBLE)
            offer_ride(search, onward, next->move, next->seconds,
                       key + walk_seconds * search->tariff.walking + search->tariff.boarding, 2 * index + 1);
    }
}

static void alight(const Search *search, Layer *layer, uint32_t index, Key key) {
    const Move *move = &search->moves->moves[index];
    const Changes *changes = &search->moves->timetable->changes;
    FOR_GROUP (change, changes->ruled, changes->first_ruled, move->exit_stop)
        change_by_rule(search, layer->onward, index, change, key);

    Outcome *before = &layer->alighted[move->exit_stop];
    if (is_no_better(*before, move->arrival, key))
        return;
    *before = (Outcome){move->arrival, key};
    search->on_alight(search->user, move, key_cost(search, key));
    int32_t deadline = deadline_to_board(search, key);
    FOR_GROUP (change, changes->plain.walks, changes->plain.first, move->exit_stop) {
        ChangeTime time = moves_plain_change(search->moves, change);
        if (move->arrival + time.seconds <= deadline)
            offer_wait(search->moves, layer->onward, change->to, move->arrival + time.seconds,
                       key + time.walk_seconds * search->tariff.walking, 2 * index + 1);
    }
}

static void pass_on(const Search *search, Layer *layer, uint32_t node) {
    uint32_t index = node / NODES_PER_MOVE;
    Key key = layer->keys[node];
    if (node % NODES_PER_MOVE == WAITING) {
        board_or_wait(search, layer, index, key, layer->links[node]);
        return;
    }
    stay_aboard(search, layer, index, key);
    if (search->moves->moves[index].exit_stop != NONE)
        alight(search, layer, index, key);
}

static void run_layer(const Search *search, Layer *layer) {
    while (layer->first_word < layer->end_word) {
        uint64_t *word = &layer->marks[layer->first_word];
        if (!*word) {
            layer->first_word++;
            continue;
        }
        uint32_t node = layer->first_word * WORD_BITS + __builtin_ctzll(*word);
        *word &= *word - 1;
        pass_on(search, layer, node);
    }
    layer->first_word = NONE;
    layer->end_word = 0;
}

void search_run(Search *search) {
    for (int i = 0; i < search->layer_count; i++)
        run_layer(search, &search->layers[i]);
}

void search_set_out(Search *search, const GArray *first_walks, int32_t start_seconds) {
    const Timetable *timetable = search->moves->timetable;
    search_limit(search, 0, start_seconds + seconds_over(timetable->question->max_minutes) - 1);
    for (guint i = 0; i < first_walks->len; i++) {
        Walk walk = g_array_index(first_walks, Walk, i);
        search_start(search, walk.to, start_seconds + moves_lead_seconds(timetable, walk.seconds),
                     cost_of_walking(walk.seconds));
    }
    search_run(search);
}

GArray *search_trace(const Search *search, const Move *last, Cost cost) {
    const Move *moves = search->moves->moves;
    const Layer *layer = &search->layers[MIN(cost_rides(cost), search->layer_count) - 1];
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (Link link = 2 * (Link)(last - moves); link != NONE;) {
        layer -= link % 2 && layer > search->layers;
        uint32_t node = link / 2 * NODES_PER_MOVE + ABOARD;
        g_array_prepend_vals(steps, &(Step){&moves[link / 2], key_cost(search, layer->keys[node])}, 1);
        link = layer->links[node];
    }
    return steps;
}
