#include "plan/rides.h"

#include "base/groups.h"
#include "base/parallel.h"

#include "plan/transfers.h"

// What a vertex and an edge take at the peak of planning, the circuit's share included.
enum { VERTEX_BYTES = 80, EDGE_BYTES = 32, MAX_GRAPH_SIZE = 1 << 30 };

typedef struct {
    TransferFinder *finder;
    GArray *stays;   // Edges within a ride
    GArray *changes; // Edges into the next ride
} Worker;

typedef struct {
    Rides *rides;
    GArray *lines; // those in reach
    Worker *workers;
    atomic_int_fast64_t room; // for more changes
} Build;

static void connect(GArray *edges, uint32_t from, uint32_t to) {
    g_array_append_vals(edges, &(Edge){from, to}, 1);
}

static void add_staying_on(const Rides *rides, uint32_t line_index, GArray *edges) {
    const Line *line = &rides->lines->lines[line_index];
    int32_t span_seconds = rides->lines->timetable->question->span_seconds;
    Edge *edge = edges_reserve(edges, 3 * (size_t)line->call_count * line->run_count);
    for (uint32_t call = 0; call + 1 < line->call_count; call++) {
        Hop hop = {line_index, call}, end = {line_index, line->call_count - 1};
        const int32_t *departures = line->departures + (size_t)call * line->run_count;
        for (uint32_t k = 0; k < line->run_count && departures[k] <= span_seconds; k++) {
            if (departures[k] < rides->reach->least_seconds[line->calls[call].stop])
                continue;
            *edge++ =
                (Edge){rides_boarding(rides, hop, k), rides_boarding(rides, (Hop){line_index, call + 1}, k)};
            if (line_has_two_layers(line)) {
                *edge++ = (Edge){rides_boarding(rides, hop, k), rides_aboard(rides, hop, k)};
                *edge++ = (Edge){rides_aboard(rides, end, k), rides_aboard(rides, hop, k)};
            }
        }
    }
    edges_end_at(edges, edge);
}

// The last call starts no hop, so its vertices are free: the first layer's holds those who boarded this run
// or, with a queue, an earlier one, and the second layer's those who came in seated.
static void add_staying_seated(const Rides *rides, uint32_t line_index, GArray *edges) {
    const Lines *lines = rides->lines;
    const Line *line = &lines->lines[line_index];
    Hop end = {line_index, line->call_count - 1};
    for (uint32_t k = 0; k < line->run_count; k++) {
        if (k > 0 && line->has_queue)
            connect(edges, rides_boarding(rides, end, k - 1), rides_boarding(rides, end, k));
        FOR_GROUP (run, lines->timetable->seats, lines->timetable->first_seat,
                   lines->members[line->first_member + k]) {
            Membership next = lines->memberships[*run];
            const Line *next_line = &lines->lines[next.line];
            if (rides->first_vertex[next.line] == NONE)
                continue;
            Hop way_in = {next.line, line_has_two_layers(next_line) ? next_line->call_count - 1 : 0};
            connect(edges, rides_boarding(rides, end, k), rides_aboard(rides, way_in, next.k));
            if (line_has_two_layers(line))
                connect(edges, rides_aboard(rides, end, k), rides_aboard(rides, way_in, next.k));
        }
    }
}

static void add_waiting(const Rides *rides, GArray *edges) {
    const Boards *boards = &rides->boards;
    for (uint32_t stop = 0; boards->count && stop < rides->lines->timetable->stop_count; stop++) {
        for (uint32_t row = boards->first[stop]; row < boards->first[stop + 1]; row++) {
            if (row > boards->first[stop])
                connect(edges, row - 1, row);
            connect(edges, row, rides_boarding(rides, boards->runs[row].hop, boards->runs[row].k));
        }
    }
}

static bool add_line(void *context, size_t index, unsigned worker_index) {
    Build *build = context;
    Worker *worker = &build->workers[worker_index];
    uint32_t line = g_array_index(build->lines, uint32_t, index);
    add_staying_on(build->rides, line, worker->stays);
    add_staying_seated(build->rides, line, worker->stays);
    if (build->rides->lines->timetable->question->options->max_rides == 1)
        return true;
    if (!worker->finder)
        worker->finder = transfer_finder_new(build->rides);
    return transfers_find(worker->finder, line, worker->changes, &build->room);
}

static void add_input(Graph *graph, uint32_t from, uint32_t to) {
    if (graph->inputs)
        graph->inputs[groups_place(graph->first_input, to)] = from;
    else
        groups_count(graph->first_input, to);
}

static void add_inputs(Graph *graph, const GArray *edges, uint32_t from_offset, uint32_t to_offset) {
    for (const Edge *edge = (Edge *)edges->data; edges->len && edge < (Edge *)edges->data + edges->len;
         edge++)
        add_input(graph, from_offset + edge->from, to_offset + edge->to);
}

// Counts until the inputs are allocated, and fills them then. Pass p holds the riders of at most p + 1 rides.
static void add_passes(Rides *rides, const Worker *workers, unsigned worker_count) {
    bool unlimited = rides->lines->timetable->question->options->max_rides == UNSET;
    for (uint32_t pass = 0; pass < rides->pass_count; pass++) {
        uint32_t offset = pass * rides->pass_size;
        // Staying on comes first, since it is the input that a label most often equals.
        for (unsigned i = 0; i < worker_count; i++)
            add_inputs(&rides->graph, workers[i].stays, offset, offset);
        for (uint32_t vertex = 0; pass > 0 && vertex < rides->pass_size; vertex++)
            add_input(&rides->graph, vertex, offset + vertex);
        for (unsigned i = 0; (unlimited || pass > 0) && i < worker_count; i++)
            add_inputs(&rides->graph, workers[i].changes, unlimited ? 0 : offset - rides->pass_size, offset);
    }
}

static GArray *number_vertices(Rides *rides) {
    const Lines *lines = rides->lines;
    GArray *in_reach = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    rides->first_vertex = nones_new(lines->count);
    rides->pass_size = rides->boards.count;
    for (guint i = 0; i < rides->reach->stops->len; i++)
        FOR_GROUP (hop, lines->hops, lines->first_hop, g_array_index(rides->reach->stops, uint32_t, i))
            rides->first_vertex[hop->line] = 0;
    for (uint32_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->lines[i];
        if (rides->first_vertex[i] == NONE)
            continue;
        rides->first_vertex[i] = rides->pass_size;
        rides->pass_size += line->call_count * line->run_count * (1 + line_has_two_layers(line));
        g_array_append_val(in_reach, i);
    }
    return in_reach;
}

// How many changes fit beside the vertices and their other edges; negative if those alone do not.
static int64_t room_for_changes(const Rides *rides, uint64_t most_bytes) {
    int64_t bytes =
        (int64_t)MIN(most_bytes, (uint64_t)MAX_GRAPH_SIZE * EDGE_BYTES) / MAX(rides->pass_count, 1);
    return (bytes - (int64_t)rides->pass_size * (VERTEX_BYTES + 2 * EDGE_BYTES)) / EDGE_BYTES;
}

bool rides_init(Rides *rides, const Reach *reach, const Lines *lines, unsigned threads, uint64_t most_bytes) {
    const BynineOptions *options = reach->lines->timetable->question->options;
    *rides = (Rides){
        .reach = reach, .lines = lines, .pass_count = options->max_rides == UNSET ? 1 : options->max_rides};
    boards_init(&rides->boards, reach, lines);
    g_autoptr(GArray) in_reach = number_vertices(rides);
    g_autofree Worker *workers = g_new0(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] =
            (Worker){NULL, g_array_new(FALSE, FALSE, sizeof(Edge)), g_array_new(FALSE, FALSE, sizeof(Edge))};

    int64_t room = room_for_changes(rides, most_bytes);
    Build build = {rides, in_reach, workers, room};
    bool fits = room >= 0 && parallel_for(threads, in_reach->len, add_line, &build);

    if (fits) {
        add_waiting(rides, workers[threads - 1].stays);
        Graph *graph = &rides->graph;
        graph->vertex_count = rides->pass_count * rides->pass_size;
        graph->first_input = groups_new(graph->vertex_count);
        add_passes(rides, workers, threads);
        graph->inputs = g_new(uint32_t, groups_seal(graph->first_input, graph->vertex_count) + 1);
        add_passes(rides, workers, threads);
    }
    for (unsigned i = 0; i < threads; i++) {
        g_clear_pointer(&workers[i].finder, transfer_finder_free);
        g_array_unref(workers[i].stays);
        g_array_unref(workers[i].changes);
    }
    return fits;
}

void rides_clear(Rides *rides) {
    boards_clear(&rides->boards);
    g_free(rides->first_vertex);
    g_free(rides->graph.first_input);
    g_free(rides->graph.inputs);
}
