#include "base/report.h"
#include "city.h"
#include "run/bandwidth.h"
#include "run/commands.h"
#include "run/library.h"
#include "run/print.h"
#include "streets.h"

#include <ftw.h>

enum { DEFAULT_REPEATS = 5, CITY_STREET_NODES = 500000, EXIT_USAGE = 2 };

static bool choose_inputs(Bench *bench) {
    if (!bench->feeds) {
        bench->feeds = g_new0(char *, 2);
        bench->feeds[0] = g_build_filename(bench->folder, "synthetic-city", NULL);
        bench->points = bench->points ?: g_build_filename(bench->feeds[0], CITY_POINTS, NULL);
        bench->date = bench->date ?: g_strdup(CITY_DATE);
        bench->streets = g_build_filename(bench->folder, "synthetic.osm.pbf", NULL);
        return city_write(&(CityParams){0}, bench->feeds[0], &bench->report) &&
               streets_write(bench->feeds[0], CITY_STREET_NODES, bench->streets, &bench->report);
    }
    g_autoptr(BynineOptions) options = bynine_options_new();
    g_autoptr(BynineNetwork) network =
        bynine_network_open((const char *const *)bench->feeds, 1, options, &bench->report);
    if (!network)
        return false;
    if (!network->feeds[0]->last_day)
        return report_fail(&bench->report, "date-not-covered", "%s has no timetabled trips", bench->feeds[0]);
    bench->points = bench->points ?: g_strdup("grid:1km");
    bench->date = bench->date ?: g_strdup(day_text(feed_busiest_day(network->feeds[0])).text);
    return true;
}

static bool run(Bench *bench, const char *json_path) {
    g_autofree char *cache = g_build_filename(bench->folder, "cache", NULL);
    g_setenv("BYNINE_CACHE_DIR", cache, TRUE);
    if (!choose_inputs(bench))
        return false;
    bench->hardware = bandwidth_measure();
    print_heading(bench);
    if (!commands_run_workloads(bench) || !library_run_workloads(bench))
        return false;
    if (!bench->results->len)
        return report_usage(&bench->report, "bad-option", "no workload has such a name: see --list");
    print_targets(bench);
    return !json_path || print_json(bench, json_path);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *walk) {
    return remove(path);
}

int main(int count, char **words) {
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(Result));
    static Bench bench = {.repeats = DEFAULT_REPEATS};
    bench.results = results;
    g_autofree char *json_path = NULL;
    gboolean list = FALSE;
    const GOptionEntry entries[] = {
        {"workload", 'w', 0, G_OPTION_ARG_FILENAME_ARRAY, &bench.patterns,
         "Run only these; may repeat, and * matches anything", "NAME"},
        {"backend", 'b', 0, G_OPTION_ARG_FILENAME_ARRAY, &bench.backends,
         "Run only these beside reference/1, named as in the table", "NAME"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &list, "List the workloads", NULL},
        {"date", 0, 0, G_OPTION_ARG_FILENAME, &bench.date, "Day of travel (default: the busiest)",
         "YYYY-MM-DD"},
        {"points", 0, 0, G_OPTION_ARG_FILENAME, &bench.points,
         "Points for run-points and run-*-points (default: the city's, or grid:1km)", "POINTS"},
        {"osm", 0, 0, G_OPTION_ARG_FILENAME, &bench.streets, "The feeds' streets, for run-points-streets",
         "FILE"},
        {"repeats", 0, 0, G_OPTION_ARG_INT, &bench.repeats, "Timed runs after the warm-up (default: 5)", "N"},
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &json_path, "Also write the results here", "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &bench.feeds, NULL, NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("[FEED...]");
    g_option_context_set_summary(
        context, "Times every backend on the feeds, or on a synthetic city, and checks their answers.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    bench.repeats = g_option_context_parse(context, &count, &words, &error) ? MAX(bench.repeats, 1) : 0;
    if (list) {
        commands_list_workloads();
        library_list_workloads();
        return EXIT_SUCCESS;
    }
    if (error || !(bench.folder = g_dir_make_tmp("bynine-bench-XXXXXX", &error))) {
        (void)fprintf(stderr, "bynine-bench: error: %s\n", error->message);
        return EXIT_USAGE;
    }
    bool done = run(&bench, json_path);
    nftw(bench.folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    if (!done)
        (void)fprintf(stderr, "bynine-bench: error: %s\n", bench.report.error);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
