#include "run/commands.h"

#include "base/machine.h"
#include "base/report.h"
#include "city.h"
#include "streets.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
    const char *name;
    const char *arguments; // with words that stand for Inputs
    const char *output;
} Workload;

#define HEADLINE                                                                                             \
    "matrix --origins stops --depart 07:00 --window 60 --detour 1 --max-walk 400m --max-transfer-walk 400m"

// The cutoffs need journeys as long as the matrix has.
#define GRID " --origins grid:250m --depart 07:00 --window 60 --max-walk 1300m"
#define TO_POINTS GRID " --destinations POINTS"
#define ACCESS "access --cutoffs 30,60,121"
#define REACH "reach --share 70"

static const Workload workloads[] = {
    {"run-uncached", "times --from PLACE --depart 08:00 --no-cache", "times.csv"},
    {"run-cached", "times --from PLACE --depart 08:00", "times.csv"},
    {"run-points", "matrix --origins POINTS --depart 14:00 --window 120 --no-cache", "matrix.csv"},
    {"run-points-streets", "matrix --origins POINTS --osm STREETS --depart 14:00 --window 120 --no-cache",
     "matrix.csv"},
    {"run-route", "route --from STOP --to PLACE --depart 08:00 --window 60", "route.json"},
    {"run-breakdown", "times --from PLACE --depart 08:00 --window 60 --breakdown", "times.csv"},
    {"run-felt", "times --from PLACE --depart 08:00 --window 60 --show felt", "times.csv"},
    {"run-breakdown-matrix", "matrix --origins POINTS --depart 07:00 --breakdown", "matrix.csv"},
    {"run-route-felt", "route --from STOP --to PLACE --depart 08:00 --window 60 --show felt", "route.json"},
    {"run-hops", "times --from PLACE --depart 08:00 --max-walk 60min --walk-hop 400m", "times.csv"},
    {"run-streets", "times --from PLACE --depart 14:00 --osm STREETS", "times.csv"},
    {"run-decay",
     "access --origins grid:100m --destinations POINTS --depart 07:00 --cutoffs 10,20,30,40,50,60 --decay "
     "exponential --max-duration 60",
     "access.csv"},
    {"run-csv", HEADLINE, "matrix.csv"},
    {"run-npy", HEADLINE, "matrix.npy"},
    {"run-draws",
     HEADLINE " --draws " G_STRINGIFY(BENCH_DRAW_COUNT) " --delays bus=3min,tram=3min,subway=30s",
     "matrix.npy"},
    {"run-matrix-points", "matrix" TO_POINTS, "matrix.npy"},
    {"run-access-points", ACCESS TO_POINTS, "access.csv"},
    {"run-reach-points", REACH TO_POINTS, "reach.csv"},
    {"run-matrix-grid", "matrix" GRID, "matrix.npy"},
    {"run-access-grid", ACCESS GRID, "access.csv"},
    {"run-reach-grid", REACH GRID, "reach.csv"},
    {"run-compare", "compare --to PLACE --arrive-by 09:00 --other-time 12:00", "change.csv"},
    {"run-map", "map --to PLACE --arrive-by 09:00", "map.png"},
    {"run-map-window", "map --to PLACE --arrive-by 09:00 --window 60", "map.png"},
    {"run-map-hops", "map --to PLACE --arrive-by 09:00 --walk-hop 100m --max-walk none", "map.tif"},
    {"run-isochrones", "map --to PLACE --arrive-by 09:00", "map.geojson"},
    {"run-map-long", "map --to PLACE --arrive-by 09:00 --window 240", "map.png"},
    {"run-map-draws", "map --to PLACE --arrive-by 09:00 --percentiles 90 --draws 100 --delays bus=3min",
     "map.png"},
};

// One origin, so that nearly all of it is the walks between the stops and to the points.
static const Workload large_streets = {
    "run-large-streets",
    "matrix --origins ONE --destinations POINTS --osm STREETS --depart 08:00 --backend cpu --no-cache",
    "matrix.csv"};

typedef struct {
    char **feeds;
    const char *date;
    const char *words[4][2]; // what each stands for; NULL if there is none
} Inputs;

typedef struct {
    Bench *bench;
    char **words;
    const char *output; // NULL for a command that is not ours
} Job;

void commands_list_workloads(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(workloads); i++)
        printf("%-22s bynine %s -o %s\n", workloads[i].name, workloads[i].arguments, workloads[i].output);
    printf("%-22s 2 M street nodes, 20,000 stops and 50,000 points (only if named)\n", large_streets.name);
}

static void read_timings(const char *text, Measurement *measurement) {
    json_t *timings = json_loads(text, 0, NULL);
    for (BynineStage stage = 0; stage < BYNINE_STAGE_COUNT; stage++)
        measurement->costs.seconds[stage] =
            json_number_value(json_object_get(timings, bynine_stage_name(stage)));
    json_decref(timings);
}

static bool attempt(void *context, Measurement *measurement) {
    const Job *job = context;
    g_autoptr(GError) error = NULL;
    GPid child;
    int messages, status;
    // A child's peak memory counts from its parent's.
    malloc_trim(0);
    machine_forget_peak();
    Stopwatch watch = stopwatch_start();
    if (!g_spawn_async_with_pipes(NULL, job->words, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                                  NULL, NULL, &child, NULL, NULL, &messages, &error))
        return report_fail(&job->bench->report, "command-failed", "%s", error->message);
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(messages);
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_autofree char *text = NULL;
    g_io_channel_read_to_end(channel, &text, NULL, NULL);
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        return report_fail(&job->bench->report, "command-failed", "%s failed: %s", job->words[0], text);
    *measurement = (Measurement){stopwatch_start().seconds - watch.seconds,
                                 .peak_bytes = (uint64_t)usage.ru_maxrss * 1024};
    GStatBuf file;
    if (job->output && g_stat(job->output, &file) == 0) {
        measurement->output_bytes = file.st_size;
        read_timings(text, measurement);
        (void)g_remove(job->output);
    }
    return true;
}

// Beside the benchmark; in a bundle, that is behind a launcher in the folder above.
static char *find_command(void) {
    g_autofree char *self = g_find_program_in_path(program_invocation_name);
    g_autofree char *folder = g_path_get_dirname(self);
    return g_build_filename(folder, g_str_has_suffix(folder, "/libexec") ? "../bynine" : "bynine", NULL);
}

static const char *fill_in(const Inputs *inputs, const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(inputs->words); i++)
        if (g_strcmp0(word, inputs->words[i][0]) == 0)
            return inputs->words[i][1];
    return word;
}

// Skips a workload whose inputs are missing.
static bool run_workload(Bench *bench, const Workload *workload, const Inputs *inputs) {
    g_autofree char *program = find_command();
    g_autofree char *output = g_build_filename(bench->folder, workload->output, NULL);
    g_auto(GStrv) arguments = g_strsplit(workload->arguments, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    for (char **word = arguments; *word; word++) {
        if (!fill_in(inputs, *word))
            return true;
        g_strv_builder_add(builder, fill_in(inputs, *word));
    }
    g_strv_builder_addv(builder, (const char **)inputs->feeds);
    g_strv_builder_add_many(builder, "--date", inputs->date, "--quiet", "--timings", "-o", output, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return bench_measure(bench, (Result){.workload = workload->name, .runner = AUTO}, attempt,
                         &(Job){bench, words, output});
}

static bool run_large_streets(Bench *bench) {
    g_autofree char *city = g_build_filename(bench->folder, "large-city", NULL);
    g_autofree char *points = g_build_filename(city, CITY_POINTS, NULL);
    g_autofree char *one = g_build_filename(bench->folder, "one.csv", NULL);
    g_autofree char *streets = g_build_filename(bench->folder, "large.osm.pbf", NULL);
    g_autofree char *text = NULL;
    if (!city_write(&(CityParams){.stops = 20000, .points = 50000}, city, &bench->report) ||
        !streets_write(city, 2000000, streets, &bench->report))
        return false;
    if (g_file_get_contents(points, &text, NULL, NULL))
        g_file_set_contents(one, text, strchr(strchr(text, '\n') + 1, '\n') - text, NULL);
    Inputs inputs = {
        (char *[]){city, NULL}, CITY_DATE, {{"ONE", one}, {"POINTS", points}, {"STREETS", streets}}};
    return run_workload(bench, &large_streets, &inputs);
}

static bool run_unzip(Bench *bench) {
    g_autofree char *unzip = g_find_program_in_path("unzip");
    if (!unzip || bench->feeds[1] || !g_file_test(bench->feeds[0], G_FILE_TEST_IS_REGULAR))
        return true;
    Job job = {bench, (char *[]){unzip, "-p", bench->feeds[0], NULL}, NULL};
    return bench_measure(bench, (Result){.workload = workloads[0].name, .runner = UNZIP}, attempt, &job);
}

static char *coordinates_of(const FeedStop *stop) {
    return g_strdup_printf("%f,%f", stop->at.lat, stop->at.lon);
}

// The stop that the most patterns call at, and the start of one of them.
static char *central_place(Bench *bench, char **outer_place) {
    g_autoptr(BynineOptions) options = bynine_options_new();
    g_autoptr(BynineNetwork) network =
        bynine_network_open((const char *const *)bench->feeds, 1, options, &bench->report);
    if (!network)
        return NULL;
    const Feed *feed = network->feeds[0];
    bench->stop_count = feed->stop_count;
    g_autofree uint32_t *counts = g_new0(uint32_t, feed->stop_count);
    uint32_t busiest = 0;
    for (const FeedPattern *pattern = feed->patterns; pattern < feed->patterns + feed->pattern_count;
         pattern++)
        for (const FeedCall *call = feed->calls + pattern->first_call;
             call < feed->calls + pattern->first_call + pattern->call_count; call++)
            if (++counts[call->stop] > counts[busiest])
                busiest = call->stop;
    *outer_place =
        coordinates_of(&feed->stops[feed->calls[feed->patterns[feed->pattern_count / 2].first_call].stop]);
    return coordinates_of(&feed->stops[busiest]);
}

bool commands_run_workloads(Bench *bench) {
    g_autofree char *outer_place = NULL;
    g_autofree char *place = central_place(bench, &outer_place);
    Inputs inputs = {
        bench->feeds,
        bench->date,
        {{"PLACE", place}, {"STOP", outer_place}, {"POINTS", bench->points}, {"STREETS", bench->streets}}};

    bool done = place && (!bench_wants(bench, workloads[0].name, false) || run_unzip(bench));
    for (size_t i = 0; done && i < G_N_ELEMENTS(workloads); i++)
        if (bench_wants(bench, workloads[i].name, false) &&
            (*bench->hardware.device || !g_str_has_prefix(workloads[i].arguments, "map")))
            done = run_workload(bench, &workloads[i], &inputs);
    return done && (!bench_wants(bench, large_streets.name, true) || run_large_streets(bench));
}
