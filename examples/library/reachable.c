// Counts, for each point, the points that are within 30 minutes of it.
//
//   cc reachable.c -o reachable $(pkg-config --cflags --libs bynine)
//   ./reachable ttc.zip tracts.csv 2026-07-08 08:00
#include <bynine.h>

static bool print_count(void *points, const BynineRow *row) {
    size_t reached = 0;
    for (size_t i = 0; i < row->count; i++)
        reached += row->minutes[i] != BYNINE_UNREACHED;
    return printf("%s %zu\n", bynine_points_id(points, row->origin), reached) > 0;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: reachable FEED POINTS DATE TIME\n");
        return 2;
    }
    const char *feed = argv[1];
    BynineReport report = {0};
    BynineOptions *options = bynine_options_new();
    BynineNetwork *network = NULL;
    ByninePoints *points = NULL;

    bool done = bynine_options_set(options, "date", argv[3], &report) &&
                bynine_options_set(options, "depart", argv[4], &report) &&
                bynine_options_set(options, "max-duration", "30", &report) &&
                (network = bynine_network_open(&feed, 1, options, &report)) &&
                (points = bynine_points_read(argv[2], network, options, &report)) &&
                bynine_matrix(network, options, points, points, print_count, points, &report);
    if (!done)
        fprintf(stderr, "reachable: %s\n", report.error);

    bynine_points_free(points);
    bynine_network_free(network);
    bynine_options_free(options);
    return done ? 0 : 1;
}
