#include "backend/cities.h"

static const CityParams COUNTRY = {.stops = 2400, .points = 600, .cities = 6};

Test(regions, each_city_gets_a_plan_and_intercity_journeys_survive) {
    g_autoptr(City) country = test_city(COUNTRY);
    cr_expect_geq(
        expect_city_verified(country, CITY_MORNING "--window 4 --max-duration 30 --backend cpu --verify 600")
            .plans,
        4);
    expect_city_verified(country, CITY_MORNING "--window 4 --max-duration 100 --backend cpu --verify 600");
    cr_expect_geq(
        expect_city_verified(country, CITY_BY_NINE "--window 4 --max-duration 60 --backend gpu --verify 100")
            .plans,
        2);
    country->origin_count = 500;
    expect_city_verified(country, CITY_BY_NINE "--window 4 --max-duration 100 --backend cpu --verify 600");
}

Test(regions, rows_come_in_the_origins_order_however_little_memory_holds_them) {
    g_autoptr(City) country = test_city((CityParams){.stops = 1200, .points = 4000, .cities = 3});
    g_autoptr(Shell) run = run_shell(
        "(head -1 city/points.csv; tail -n +2 city/points.csv | sort -t, -k4,4n) > mixed.csv; for memory in "
        "1G 9M; do "
        "bynine matrix city " CITY_MORNING
        "--origins mixed.csv --max-duration 20 --max-walk 400m --percentiles 10,50,90 --backend cpu "
        "--memory $memory --quiet -o $memory.csv || exit; done; cmp 1G.csv 9M.csv && "
        "cmp <(tail -n +2 9M.csv | cut -d, -f1 | uniq) <(tail -n +2 mixed.csv | cut -d, -f1)");
    cr_expect_eq(run->status, 0, "%s%s", run->out, run->err);
}

static bool add_minutes(void *sum, const BynineRow *row) {
    for (size_t i = 0; i < row->count * row->percentile_count; i++)
        *(uint64_t *)sum += (row->origin + 1) * (uint16_t)(row->minutes[i] + 1);
    return true;
}

Test(regions, plans_are_built_once_however_many_rounds_and_threads_need_them) {
    g_autoptr(City) country = test_city((CityParams){.stops = 1200, .points = 6000, .cities = 4});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 1; i < country->points->count; i++) {
        Coordinate *other = &country->points->at[g_rand_int_range(random, 0, (int)i)], kept = *other;
        *other = country->points->at[i];
        country->points->at[i] = kept;
    }
    static const char *const ways[] = {"--threads 1 --memory 1G", "--threads 3 --memory 1G",
                                       "--threads 1 --memory 40M", "--threads 3 --memory 40M"};
    uint64_t sums[G_N_ELEMENTS(ways)] = {0}, plans[G_N_ELEMENTS(ways)];
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(BynineOptions) options = test_options(
            CITY_MORNING "--max-duration 20 --max-walk 400m --percentiles 10,50,90 --backend cpu %s",
            ways[i]);
        BynineReport report = {0};
        cr_assert(bynine_matrix(country->network, options, country->points, country->points, add_minutes,
                                &sums[i], &report),
                  "%s", report.error);
        plans[i] = report.costs.plans;
        cr_expect(sums[i] == sums[0] && plans[i] == plans[0] && plans[i] >= 3,
                  "%s: %" G_GUINT64_FORMAT " plans", ways[i], plans[i]);
    }
}
