#include "backend/cities.h"

static City *keeping_city(void) {
    City *city = test_city((CityParams){.stops = 400, .points = 120});
    bynine_network_keep_plans(city->network);
    return city;
}

static BynineCosts ask(City *city, uint32_t origin_count, const char *backend, const char *question) {
    g_autofree char *options = g_strdup_printf("%s --verify 20 --backend %s", question, backend);
    city->origin_count = origin_count;
    return expect_city_verified(city, options);
}

Test(kept_plans, serve_the_same_origins_and_then_any) {
    g_autoptr(City) city = keeping_city();
    for (int i = 1; i < BACKEND_COUNT; i++) {
        cr_expect_eq(ask(city, 20, BACKENDS[i], CITY_MORNING).plans, 1);
        cr_expect_eq(ask(city, 20, BACKENDS[i], CITY_MORNING).plans, 0);
        cr_expect_eq(ask(city, 30, BACKENDS[i], CITY_MORNING).plans, 1);
        BynineCosts costs = ask(city, 120, BACKENDS[i], CITY_MORNING);
        cr_expect(costs.plans == 0 && costs.uploaded_plan_bytes == 0);
    }
}

Test(kept_plans, never_serve_another_question) {
    static const char *const changes[] = {"--depart 07:31",     "--window 11",
                                          "--percentiles 20",   "--max-duration 50",
                                          "--max-rides 2",      "--walk-speed 5",
                                          "--max-walk 900m",    "--transfer-slack 0s",
                                          "--board-slack 1min", "--draws 2 --delays bus=1min",
                                          "--seed 2",           "--delays bus=2min",
                                          "--no-cache",         ""};
    g_autoptr(City) city = keeping_city();
    g_autoptr(GString) question = g_string_new(CITY_MORNING);
    ask(city, 40, "cpu", question->str);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_string_append_printf(question, " %s", changes[i]);
        cr_expect_eq(ask(city, 40, "cpu", question->str).plans, 1, "%s", question->str);
    }
}

Test(kept_plans, never_serve_other_destinations) {
    g_autoptr(City) city = keeping_city();
    ask(city, 40, "cpu", CITY_MORNING);
    city->points->at[100] = city->points->at[0];
    cr_expect_eq(ask(city, 40, "cpu", CITY_MORNING).plans, 1);
}

static void *ask_on_device(void *city) {
    return GUINT_TO_POINTER(ask(city, 20, "gpu", CITY_MORNING).uploaded_plan_bytes > 0);
}

Test(kept_plans, stay_on_the_device_from_thread_to_thread) {
    g_autoptr(City) city = keeping_city();
    cr_expect(g_thread_join(g_thread_new("first", ask_on_device, city)));
    cr_expect_not(g_thread_join(g_thread_new("second", ask_on_device, city)));
}

Test(kept_plans, do_not_leave_their_kernels_to_a_question_of_another_shape) {
    static const char *const questions[] = {CITY_MORNING "--max-duration 20", CITY_MORNING,
                                            CITY_MORNING "--draws 2 --delays bus=1min"};
    g_autoptr(City) city = keeping_city();
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        ask(city, 120, "gpu", questions[i]);
}
