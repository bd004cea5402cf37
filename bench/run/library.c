#include "run/library.h"

#include "backend/cpu.h"
#include "base/machine.h"
#include "base/report.h"
#include "city.h"
#include "io/points.h"

#include <malloc.h>

enum {
    ALL = 0,
    REFERENCE_SAMPLE = 32, // of a large job; every other backend's answers for these are checked
    SOFTWARE_SAMPLE = 512, // what a software GL device does of a large job
    TYPICAL_CITY = 7,      // its size is the mean of the country's cities, weighted by their origins
    USUAL = REFERENCE_ONE | CPU_ONE | CPU_ALL | GPU,
    SMALL = REFERENCE_ONE | REFERENCE_ALL | CPU_ALL | GPU | AUTO,
};

typedef enum { STOPS, ONE_PLACE, IRREGULAR_CITY, COUNTRY, COUNTRY_SHUFFLED, COUNTRY_CITY } Input;

typedef struct {
    const char *name;
    const char *options;
    uint32_t origins, destinations; // how many stops
    unsigned runners;
    Input input;
} Workload;

#define SHORT " detour=1 max-walk=400m max-transfer-walk=400m"
#define MORNING "depart=07:00 window=60"

static const Workload workloads[] = {
    {"headline", MORNING SHORT, ALL, ALL, USUAL | CPU_AVX2_ONE, STOPS},
    {"long-walks", MORNING, ALL, ALL, USUAL, STOPS},
    {"arrive-by", "arrive-by=09:00 window=60" SHORT, ALL, ALL, USUAL, STOPS},
    {"arrive-by-long-walks", "arrive-by=09:00 window=60", ALL, ALL, USUAL, STOPS},
    {"window-1", "depart=07:00 window=1" SHORT, ALL, ALL, USUAL | REFERENCE_ALL | AUTO, STOPS},
    {"window-10", "depart=07:00 window=10" SHORT, ALL, ALL, USUAL, STOPS},
    {"window-240", "depart=07:00 window=240" SHORT, ALL, ALL, USUAL, STOPS},
    {"three-rides", MORNING SHORT " max-rides=3", ALL, ALL, USUAL, STOPS},
    {"small", "depart=07:00 window=10", 32, 500, SMALL, STOPS},
    {"small-window-1", "depart=07:00 window=1", 32, 500, SMALL, STOPS},
    {"small-window-60", MORNING, 8, 500, SMALL, STOPS},
    {"one-to-many", MORNING, 1, ALL, SMALL, STOPS},
    {"many-to-one", MORNING, ALL, 1, REFERENCE_ONE | CPU_ALL | GPU | AUTO, STOPS},
    {"query", "depart=08:00", 1, ALL, SMALL, ONE_PLACE},
    {"query-arrive-by", "arrive-by=09:00", ALL, 1, SMALL, ONE_PLACE},
    {"irregular", MORNING, ALL, ALL, REFERENCE_ONE | CPU_ALL, IRREGULAR_CITY},
    {"country", MORNING, ALL, ALL, REFERENCE_ONE | CPU_ALL, COUNTRY},
    {"country-shuffled", MORNING, ALL, ALL, REFERENCE_ONE | CPU_ALL, COUNTRY_SHUFFLED},
    {"country-city-alone", MORNING, ALL, ALL, REFERENCE_ONE | CPU_ALL, COUNTRY_CITY},
};

typedef struct {
    Bench *bench;
    const Workload *workload;
    const BynineNetwork *network;
    BynineOptions *options;
    ByninePoints origins, destinations; // the start of a longer list
    GString *answers, *expected;        // for the checked sample
    uint32_t checked_count;
} Job;

void library_list_workloads(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(workloads); i++)
        printf("%-22s %s%s\n", workloads[i].name, workloads[i].options,
               workloads[i].input >= COUNTRY ? " (only if named)" : "");
}

static bool is_arriving(const Job *job) {
    return g_str_has_prefix(job->workload->options, "arrive-by");
}

static bool keep_sample(void *user, const BynineRow *row) {
    Job *job = user;
    bool arriving = is_arriving(job);
    for (size_t i = 0; i < row->count && (arriving ? row->destinations[i] : row->origin) < job->checked_count;
         i++)
        if (row->minutes[i] != BYNINE_UNREACHED)
            g_string_append_len(job->answers,
                                (char *)(uint32_t[]){row->origin, row->destinations[i], row->minutes[i]},
                                3 * sizeof(uint32_t));
    return true;
}

static bool ask_times(Job *job, BynineReport *report) {
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    bool done = bynine_times_write(job->network, job->options, stream, report);
    (void)fclose(stream);
    g_string_append_len(job->answers, text, (gssize)length);
    return done;
}

static bool attempt(void *context, Measurement *measurement) {
    Job *job = context;
    BynineReport *report = &job->bench->report;
    g_string_truncate(job->answers, 0);
    report->costs = (BynineCosts){0};
    malloc_trim(0);
    machine_forget_peak();
    Stopwatch watch = stopwatch_start();
    if (job->workload->input == ONE_PLACE ? !ask_times(job, report)
                                          : !bynine_matrix(job->network, job->options, &job->origins,
                                                           &job->destinations, keep_sample, job, report))
        return false;
    *measurement =
        (Measurement){stopwatch_start().seconds - watch.seconds, report->costs, machine_peak_bytes(), 0};
    if (!job->expected)
        job->expected = g_string_new_len(job->answers->str, (gssize)job->answers->len);
    if (!job->expected->len)
        return report_fail(report, "nothing-reached", "%s reaches nothing on %s", job->workload->name,
                           job->bench->date);
    return g_string_equal(job->answers, job->expected) ||
           report_fail(report, "verify-mismatch", "%s: the %s backend differs from the reference",
                       job->workload->name, backend_name(job->options->backend));
}

static bool set_options(Job *job, Runner runner, const char *date) {
    BynineReport *report = &job->bench->report;
    const char *backend = runner & (REFERENCE_ONE | REFERENCE_ALL) ? "reference"
                          : runner == GPU                          ? "gpu"
                          : runner == AUTO                         ? "auto"
                                                                   : "cpu";
    g_autoptr(GString) text = g_string_new(job->workload->options);
    g_string_append_printf(text, " date=%s backend=%s verify=0 memory=7G", date, backend);
    if (runner & (REFERENCE_ONE | CPU_ONE | CPU_AVX2_ONE))
        g_string_append(text, " threads=1");
    if (job->workload->input == ONE_PLACE)
        g_string_append_printf(text, " %s=%f,%f", is_arriving(job) ? "to" : "from", job->origins.at->lat,
                               job->origins.at->lon);
    g_auto(GStrv) words = g_strsplit_set(text->str, " =", -1);
    for (char **word = words; *word; word += 2)
        if (!bynine_options_set(job->options, word[0], word[1], report))
            return false;
    return true;
}

static bool run_one(Job *job, const ByninePoints *points, Runner runner, const char *date) {
    const Workload *workload = job->workload;
    job->origins = job->destinations = *points;
    job->origins.count = MIN(workload->origins ?: points->count, points->count);
    job->destinations.count = MIN(workload->destinations ?: points->count, points->count);
    uint32_t *asked = is_arriving(job) ? &job->destinations.count : &job->origins.count;
    job->checked_count = MIN(*asked, REFERENCE_SAMPLE);
    if (runner & (REFERENCE_ONE | REFERENCE_ALL))
        *asked = job->checked_count;
    if (runner == GPU && job->bench->hardware.software_device && workload != workloads &&
        !workload->destinations)
        *asked = MIN(*asked, SOFTWARE_SAMPLE);

    g_autoptr(BynineOptions) options = job->options = bynine_options_new();
    g_autofree char *vectors = g_strdup(g_getenv("BYNINE_VECTORS") ?: "");
    g_setenv("BYNINE_VECTORS", runner == CPU_AVX2_ONE ? "avx2" : vectors, TRUE);
    Result result = {workload->name, runner, job->origins.count, job->destinations.count, .asked = *asked};
    bool done = set_options(job, runner, date) && bench_measure(job->bench, result, attempt, job);
    g_setenv("BYNINE_VECTORS", vectors, TRUE);
    return done;
}

// Makes the start of the list a fair sample, in an order that does no backend a favour.
static void shuffle(ByninePoints *points) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < points->count; i++) {
        uint32_t other = g_rand_int_range(random, (gint32)i, (gint32)points->count);
        const char *id = points->ids[other];
        Coordinate at = points->at[other];
        points->ids[other] = points->ids[i];
        points->at[other] = points->at[i];
        points->ids[i] = id;
        points->at[i] = at;
    }
}

static bool run_on(Bench *bench, const Workload *workload, char **feeds, const char *source,
                   const char *date) {
    g_autoptr(BynineOptions) options = bynine_options_new();
    options->no_cache = workload->input >= COUNTRY;
    g_autoptr(BynineNetwork) network =
        bynine_network_open((const char *const *)feeds, g_strv_length(feeds), options, &bench->report);
    g_autoptr(ByninePoints) points =
        network ? bynine_points_read(source, network, options, &bench->report) : NULL;
    if (points && workload->input != COUNTRY && workload->input != COUNTRY_CITY)
        shuffle(points);
    g_autoptr(GString) answers = g_string_new(NULL);
    Job job = {bench, workload, network, .answers = answers};
    bool done = points != NULL;
    for (Runner runner = 1; done && runner <= AUTO; runner <<= 1)
        if (workload->runners & runner && bench_wants_runner(bench, runner) &&
            (runner != CPU_AVX2_ONE || g_str_equal(cpu_instruction_set(), "avx512")))
            done = run_one(&job, points, runner, date);
    if (job.expected)
        g_string_free(job.expected, TRUE);
    return done;
}

static bool run_on_synthetic(Bench *bench, const Workload *workload) {
    CityParams params = {.stops = 500000, .connections = 40000000, .points = 200000, .cities = 60};
    const char *name = "country";
    if (workload->input == COUNTRY_CITY) {
        params.only_city = TYPICAL_CITY;
        name = "one-city";
    } else if (workload->input == IRREGULAR_CITY) {
        params = (CityParams){.skipped_percent = 10};
        name = "irregular";
    }
    g_autofree char *folder = g_build_filename(bench->folder, name, NULL);
    g_autofree char *points = g_build_filename(folder, CITY_POINTS, NULL);
    return (g_file_test(folder, G_FILE_TEST_EXISTS) || city_write(&params, folder, &bench->report)) &&
           run_on(bench, workload, (char *[]){folder, NULL}, points, CITY_DATE);
}

bool library_run_workloads(Bench *bench) {
    bool done = true;
    for (const Workload *workload = workloads; done && workload < workloads + G_N_ELEMENTS(workloads);
         workload++)
        if (bench_wants(bench, workload->name, workload->input >= COUNTRY))
            done = workload->input >= IRREGULAR_CITY
                       ? run_on_synthetic(bench, workload)
                       : run_on(bench, workload, bench->feeds, "stops", bench->date);
    return done;
}
