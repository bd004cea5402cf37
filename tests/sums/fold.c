// What is folded in the sweep against what the matrix of a synthetic city gives.
#include "backend/cities.h"
#include "solve/check.h"
#include "solve/matrix.h"
#include "table/table.h"

#define SPREAD_OUT "--window 5 --percentiles 25,80 --max-duration 50 "

// Enough that a sweep from the destinations holds histograms. With fewer, it holds rows.
enum { FEW = 240, PERCENTILE_COUNT = 2 };

typedef struct {
    City *city;
    ByninePoints *origins, *destinations;
    double *jobs;
    GArray *minutes;
    const char *options;
} Trial;

static void trial_clear(Trial *trial) {
    test_city_free(trial->city);
    bynine_points_free(trial->origins);
    bynine_points_free(trial->destinations);
    g_free(trial->jobs);
    g_array_unref(trial->minutes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

// Some points have no jobs, and most have a fraction of one.
static Trial trial_new(const char *options, bool few_destinations) {
    City *city = test_city((CityParams){.stops = 400, .points = 2 * FEW});
    uint32_t all = city->points->count, count = few_destinations ? FEW : all;
    Trial trial = {city, test_points(city->points->at, few_destinations ? all : FEW),
                   test_points(city->points->at, count), g_new(double, count), .options = options};
    for (uint32_t i = 0; i < count; i++)
        trial.jobs[i] = i % 9 * (i + 1) / 7.0;
    cr_assert(bynine_points_add_numbers(trial.destinations, "jobs", trial.jobs, &(BynineReport){0}));
    trial.minutes = ask_matrix(city->network, options, "cpu", trial.origins, trial.destinations);
    return trial;
}

static int minutes_of(const Trial *trial, size_t origin, size_t destination, size_t percentile) {
    return g_array_index(trial->minutes, int,
                         (origin * trial->destinations->count + destination) * PERCENTILE_COUNT + percentile);
}

static BynineTable *ask(const Trial *trial, const char *question, const char *how) {
    g_autoptr(BynineOptions) options = test_options("%s %s %s", trial->options, question, how);
    BynineReport report = {0};
    BynineTable *table = (options->cutoffs.count ? bynine_access : bynine_reach)(
        trial->city->network, options, trial->origins, trial->destinations, &report);
    cr_assert(table, "%s %s: %s", question, how, report.error);
    return table;
}

typedef double Recompute(const Trial *trial, size_t origin, size_t percentile);

static double logistic_access(const Trial *trial, size_t origin, size_t percentile) {
    double sum = 0, steepness = G_PI / (8 * sqrt(3));
    for (size_t i = 0; i < trial->destinations->count; i++) {
        int minutes = minutes_of(trial, origin, i, percentile);
        if (minutes != UNREACHED)
            sum += trial->jobs[i] * (1 + exp(-30 * steepness)) / (1 + exp((minutes - 30) * steepness));
    }
    return sum;
}

static double time_to_half(const Trial *trial, size_t origin, size_t percentile) {
    for (int limit = 0; limit <= 50; limit++) {
        double lead = 0;
        for (size_t i = 0; i < trial->destinations->count; i++) {
            int minutes = minutes_of(trial, origin, i, percentile);
            lead += (minutes != UNREACHED && minutes <= limit ? 1 : -1) * round(7 * trial->jobs[i]);
        }
        if (lead >= 0)
            return limit;
    }
    return NAN;
}

static double time_to_2km(const Trial *trial, size_t origin, size_t percentile) {
    double best = NAN;
    for (size_t i = 0; i < trial->destinations->count; i++)
        if (minutes_of(trial, origin, i, percentile) != UNREACHED &&
            geo_distance_m(trial->origins->at[origin], trial->destinations->at[i]) >= 2000)
            best = fmin(best, minutes_of(trial, origin, i, percentile));
    return best;
}

static void expect_recomputed(const Trial *trial, const char *question, Recompute *recompute) {
    static const char *const others[] = {"--backend cpu --threads 3 --verify 5", "--backend gpu",
                                         "--backend reference"};
    g_autoptr(BynineTable) table = ask(trial, question, "--backend cpu --threads 1");
    size_t telling_count = 0, count = trial->origins->count;
    for (size_t p = 0; p < PERCENTILE_COUNT; p++) {
        for (size_t origin = 0; origin < count; origin++) {
            double got = g_array_index(table->measures, Measure, p).values[origin],
                   right = recompute(trial, origin, p);
            cr_assert(isnan(right) ? isnan(got) : fabs(got - right) <= 1e-12 * right,
                      "%s, origin %zu: %.17g, not %.17g", question, origin, got, right);
            telling_count += right > 0;
        }
    }
    cr_expect_gt(telling_count, count, "%s", question);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(BynineTable) other = ask(trial, question, others[i]);
        for (size_t p = 0; p < PERCENTILE_COUNT; p++)
            cr_expect_arr_eq(g_array_index(other->measures, Measure, p).values,
                             g_array_index(table->measures, Measure, p).values, count * sizeof(double),
                             "%s %s", question, others[i]);
    }
}

static void expect_all_recomputed(const char *options) {
    for (int few_destinations = 0; few_destinations < 2; few_destinations++) {
        assert_shell("rm -rf city");
        g_auto(Trial) trial = trial_new(options, few_destinations);
        expect_recomputed(&trial, "--opportunities jobs --cutoffs 30 --decay logistic:8", logistic_access);
        expect_recomputed(&trial, "--opportunities jobs --share 50", time_to_half);
        expect_recomputed(&trial, "--distance 2km", time_to_2km);
    }
}

Test(fold, equals_the_matrix_when_departing) {
    expect_all_recomputed(CITY_MORNING SPREAD_OUT);
}

Test(fold, equals_the_matrix_when_arriving) {
    expect_all_recomputed(CITY_BY_NINE SPREAD_OUT);
}

Test(fold, equals_the_matrix_over_simulated_days) {
    g_auto(Trial) trial = trial_new(CITY_MORNING SPREAD_OUT "--draws 3 --delays bus=3min", true);
    expect_recomputed(&trial, "--opportunities jobs --cutoffs 30 --decay logistic:8", logistic_access);
}

// Each round scans from every destination again.
Test(fold, goes_in_rounds_when_the_sums_do_not_fit) {
    g_auto(Trial) trial =
        trial_new(CITY_BY_NINE "--window 1 --percentiles 10,20,30,40,50,60,70,80,90,100", true);
    BynineReport reports[2] = {0};
    BynineTable *tables[2];
    for (int tight = 0; tight < 2; tight++) {
        g_autoptr(BynineOptions) options =
            test_options("%s --cutoffs 50 --backend reference --threads 1 --memory %s", trial.options,
                         tight ? "4M" : "1G");
        tables[tight] =
            bynine_access(trial.city->network, options, trial.origins, trial.destinations, &reports[tight]);
        cr_assert(tables[tight], "%s", reports[tight].error);
    }
    g_autoptr(BynineTable) whole = tables[0], rounds = tables[1];
    cr_expect_gt(reports[1].costs.scanned_connections, reports[0].costs.scanned_connections * 3 / 2);
    cr_expect_arr_eq(bynine_table_column(rounds, 4)->numbers, bynine_table_column(whole, 4)->numbers,
                     whole->row_count * sizeof(double));
}

// The one sample is the middle of three points, and the row runs with the question or across it.
Test(fold, the_check_sees_a_wrong_or_missing_time_from_either_end) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:05, B 8:20, C 8:35");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineOptions) options =
        test_options("--date 2026-07-08 --depart 08:00 --window 1 --backend cpu --verify 1");
    g_autoptr(ByninePoints) stops = bynine_points_read("stops", network, options, &(BynineReport){0});
    const struct {
        SourceRow row;
        const char *difference;
    } cases[] = {
        {{false, 1, 0, 3, 2, (uint32_t[]){1, 2}, (uint16_t[]){0, 35}}, NULL},
        {{false, 1, 0, 3, 2, (uint32_t[]){1, 2}, (uint16_t[]){0, 36}},
         "from B to C, percentile 50 is 36 min"},
        {{false, 1, 0, 3, 0, NULL, NULL}, "from B to B, percentile 50 is unreached"},
        {{true, 2, 1, 3, 2, (uint32_t[]){0, 1}, (uint16_t[]){35, 0}}, NULL},
        {{true, 2, 1, 3, 1, (uint32_t[]){1}, (uint16_t[]){0}}, "from B to C, percentile 50 is unreached"},
        {{true, 2, 2, 3, 1, (uint32_t[]){0}, (uint16_t[]){0}}, NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BynineReport) report = test_report();
        g_autoptr(Router) router = matrix_router(network, options, stops, stops, report);
        g_autoptr(Check) check = check_new(router, report);
        cr_expect_eq(check_source(check, &cases[i].row), !cases[i].difference, "case %zu", i);
        if (!check_passed(check, report))
            expect_error(report, "verify-mismatch", cases[i].difference);
    }
}
