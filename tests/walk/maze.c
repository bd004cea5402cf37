// Random street maps, against answers found the slow way.
#include "osm/town.h"
#include "walk/field.h"
#include "walk/sites.h"

enum { SIDE = 9, BLOCK_M = 150, JUNCTIONS = SIDE * SIDE, STOP_COUNT = 30, COUNT = 120, LIMIT_M = 900 };

typedef struct {
    Coordinate ends[2];
    int junctions[2];
    bool is_private;
} Block;

typedef struct {
    Block blocks[2 * JUNCTIONS];
    int block_count;
    Coordinate at[COUNT];
    // The shortest ways on public roads only, and on private ones only.
    double metres[2][JUNCTIONS][JUNCTIONS];
} Maze;

static void close_up(double metres[JUNCTIONS][JUNCTIONS]) {
    for (int via = 0; via < JUNCTIONS; via++)
        for (int from = 0; from < JUNCTIONS; from++)
            for (int to = 0; to < JUNCTIONS; to++)
                metres[from][to] =
                    from == to ? 0 : fmin(metres[from][to], metres[from][via] + metres[via][to]);
}

static void add_block(Maze *maze, GString *ways, int (*positions)[2], int from, int to, bool is_private) {
    const int *a = positions[from], *b = positions[to];
    Block block = {{town_at(a[0], a[1]), town_at(b[0], b[1])}, {from, to}, is_private};
    maze->blocks[maze->block_count++] = block;
    maze->metres[is_private][from][to] = maze->metres[is_private][to][from] =
        geo_distance_m(block.ends[0], block.ends[1]);
    g_string_append_printf(ways, "%shighway=path%s: %d,%d %d,%d", ways->len ? ";" : "",
                           is_private ? " access=private" : "", a[0], a[1], b[0], b[1]);
}

// A comb of public roads joins all junctions, so that there are no islands.
static Maze *maze_new(GRand *random) {
    Maze *maze = g_new0(Maze, 1);
    int positions[JUNCTIONS][2];
    for (int i = 0; i < JUNCTIONS; i++) {
        positions[i][0] = i % SIDE * BLOCK_M + g_rand_int_range(random, -50, 50);
        positions[i][1] = i / SIDE * BLOCK_M + g_rand_int_range(random, -50, 50);
        for (int k = 0; k < JUNCTIONS; k++)
            maze->metres[false][i][k] = maze->metres[true][i][k] = INFINITY;
    }
    g_autoptr(GString) ways = g_string_new(NULL);
    for (int i = 0; i < JUNCTIONS; i++) {
        if (i % SIDE)
            add_block(maze, ways, positions, i, i - 1, false);
        if (i >= SIDE && (i % SIDE == 0 || g_rand_double(random) < .7))
            add_block(maze, ways, positions, i - SIDE, i, i % SIDE && g_rand_boolean(random));
    }
    town_write(ways->str);
    close_up(maze->metres[false]);
    close_up(maze->metres[true]);
    for (int i = 0; i < COUNT; i++)
        maze->at[i] = town_at(g_rand_double_range(random, -100, SIDE * BLOCK_M),
                              g_rand_double_range(random, -100, SIDE * BLOCK_M));
    return maze;
}

typedef struct {
    const Block *block;
    Coordinate foot;
    double metres;
} Landing;

static Coordinate along(const Block *block, double share) {
    const Coordinate *ends = block->ends;
    return (Coordinate){ends[0].lat + share * (ends[1].lat - ends[0].lat),
                        ends[0].lon + share * (ends[1].lon - ends[0].lon)};
}

static Landing land(const Maze *maze, Coordinate at) {
    Landing best = {maze->blocks, .metres = INFINITY};
    for (const Block *block = maze->blocks; block < maze->blocks + maze->block_count; block++) {
        double low = 0, high = 1;
        while (high - low > 1e-6) {
            double third = (high - low) / 3;
            if (geo_distance_m(at, along(block, low + third)) <
                geo_distance_m(at, along(block, high - third)))
                high -= third;
            else
                low += third;
        }
        double metres = geo_distance_m(at, along(block, low));
        if (metres + .001 * block->is_private < best.metres + .001 * best.block->is_private)
            best = (Landing){block, along(block, low), metres};
    }
    return best;
}

// From the landing to a junction at which the public part of a walk may begin.
static double to_junction(const Maze *maze, Landing landing, int junction) {
    double best = INFINITY;
    for (int side = 0; side < 2; side++) {
        int end = landing.block->junctions[side];
        if (landing.block->is_private || end == junction)
            best = fmin(best, geo_distance_m(landing.foot, landing.block->ends[side]) +
                                  maze->metres[true][end][junction]);
    }
    return best;
}

static double slow_metres(const Maze *maze, Landing from, Landing to) {
    double best = from.block == to.block ? geo_distance_m(from.foot, to.foot) : INFINITY;
    for (int first = 0; first < JUNCTIONS; first++) {
        double start = to_junction(maze, from, first);
        for (int last = 0; isfinite(start) && last < JUNCTIONS; last++)
            best = fmin(best, start + maze->metres[false][first][last] + to_junction(maze, to, last));
    }
    return from.metres + best + to.metres;
}

static double path_metres(Town *town, Coordinate from, Coordinate to) {
    g_autoptr(GArray) path = walker_path(town->walker, from, to, LIMIT_M);
    double metres = 0;
    for (guint i = 1; i < path->len; i++)
        metres += geo_distance_m(g_array_index(path, Coordinate, i - 1), g_array_index(path, Coordinate, i));
    return metres;
}

Test(maze, walks_are_the_shortest_and_the_same_from_either_end_with_or_without_the_table) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree Maze *maze = maze_new(random);
    g_autoptr(Town) tabled = town_open("--max-walk 900m", maze->at, COUNT, STOP_COUNT);
    g_autoptr(Town) plain = town_open("--max-walk 900m", maze->at, COUNT, COUNT);
    cr_assert(tabled->walking->sites->nearby.first && !plain->walking->sites->nearby.first);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Landing landings[COUNT];
    for (int i = 0; i < COUNT; i++) {
        landings[i] = land(maze, maze->at[i]);
        g_ptr_array_add(rows, town_lengths(plain, maze->at[i], LIMIT_M));
    }
    int wrong = 0, within = 0;
    for (int from = 0; from < COUNT; from++) {
        g_autofree double *metres = town_lengths(tabled, maze->at[from], LIMIT_M);
        for (int to = 0; to < COUNT; to++) {
            double slow = from == to ? 0 : slow_metres(maze, landings[from], landings[to]);
            wrong += metres[to] != ((double *)rows->pdata[to])[from] ||
                     fabs(fmin(slow, LIMIT_M) - fmin(metres[to], LIMIT_M)) > .2;
            within += isfinite(metres[to]);
            wrong += isfinite(metres[to]) &&
                     fabs(path_metres(plain, maze->at[from], maze->at[to]) - metres[to]) > .05;
        }
    }
    cr_expect_eq(wrong, 0, "%d of %d", wrong, within);
    cr_expect(within > COUNT * COUNT / 5 && within < COUNT * COUNT * 4 / 5);
}

static int compare_ints(const void *left, const void *right) {
    return COMPARE(*(const int *)left, *(const int *)right);
}

enum { WINDOW = 7, LIMIT_SECONDS = 2100 };

static int slow_seconds(Town *town, Coordinate at, const int32_t *seconds, int rank) {
    int times[WINDOW];
    const Walk *walks;
    uint32_t count = walker_walks(town->walker, (Spot){&at, 1}, town->walking->end_limit, town->tree, &walks);
    for (int minute = 0; minute < WINDOW; minute++) {
        times[minute] = LIMIT_SECONDS + 1;
        for (uint32_t i = 0; i < count; i++)
            times[minute] = MIN(times[minute], seconds[walks[i].to * WINDOW + minute] + walks[i].seconds);
    }
    qsort(times, WINDOW, sizeof *times, compare_ints);
    return times[rank - 1];
}

typedef struct {
    const float *starts; // [start * WINDOW + minute]
    int times[3000][WINDOW];
} Arrivals;

static void take_walk(void *context, size_t point, uint32_t start, float seconds) {
    Arrivals *arrivals = context;
    for (int minute = 0; minute < WINDOW; minute++)
        arrivals->times[point][minute] = MIN(arrivals->times[point][minute],
                                             (int)ceilf(arrivals->starts[start * WINDOW + minute] + seconds));
}

Test(maze, a_field_equals_the_walks_to_each_coordinate) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree Maze *maze = maze_new(random);
    for (int i = 0; i < 10; i++) // around where links give out
        maze->at[i] = town_at(-1400 - 50 * i, 100 * i);
    int32_t seconds[COUNT * WINDOW];
    float floats[COUNT * WINDOW];
    for (int i = 0; i < COUNT * WINDOW; i++) {
        seconds[i] = i % 11 ? i / WINDOW * 17 + g_rand_int_range(random, 0, 600) : 2 * LIMIT_SECONDS;
        floats[i] = (float)seconds[i];
    }
    for (int rank = 1; rank <= WINDOW; rank += 3) {
        g_autoptr(Town) town = town_open(rank == 1 ? "--walk-speed 4.7 --max-walk 4min" : "--walk-speed 5",
                                         maze->at, COUNT, COUNT);
        FieldRequest request = {town->walking, COUNT, maze->at, floats, WINDOW, LIMIT_SECONDS};
        g_autoptr(Field) field = field_new(&request, &(Budget){1 << 30, 1 << 30, false}, town->report);
        Arrivals found = {floats};
        Coordinate at[G_N_ELEMENTS(found.times)];
        for (size_t i = 0; i < G_N_ELEMENTS(at) * WINDOW; i++)
            found.times[i / WINDOW][i % WINDOW] = LIMIT_SECONDS + 1;
        for (size_t i = 0; i < G_N_ELEMENTS(at); i++)
            at[i] = i < COUNT ? maze->at[i]
                              : town_at(g_rand_double_range(random, -3500, 2000),
                                        g_rand_double_range(random, -500, 1500));
        field_walks(field, at, G_N_ELEMENTS(at), take_walk, &found);
        size_t wrong = 0, reached = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(at); i++) {
            qsort(found.times[i], WINDOW, sizeof(int), compare_ints);
            wrong += found.times[i][rank - 1] != slow_seconds(town, at[i], seconds, rank);
            reached += found.times[i][rank - 1] <= LIMIT_SECONDS;
        }
        cr_expect_eq(wrong, 0, "rank %d: %zu of %zu", rank, wrong, reached);
        cr_expect(reached > 200 && reached < G_N_ELEMENTS(at), "rank %d: %zu", rank, reached);
    }
}
