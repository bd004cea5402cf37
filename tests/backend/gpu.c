#include "backend/cities.h"
#include "solve/matrix.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

static uint64_t bytes_up, bytes_down;

static void counted_buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    bytes_up += data ? size : 0;
    ((PFNGLBUFFERDATAPROC)eglGetProcAddress("glBufferData"))(target, size, data, usage);
}

static void *counted_map_range(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    bytes_down += size;
    return ((PFNGLMAPBUFFERRANGEPROC)eglGetProcAddress("glMapBufferRange"))(target, offset, size, access);
}

Test(device_traffic, the_plan_goes_up_once_then_only_origins_and_only_results_come_down) {
    enum { POINTS = 640, WALK_BYTES = 12, MOST_WALKS = 12 };
    g_autoptr(City) city = test_city((CityParams){.stops = 600, .points = POINTS});

    epoxy_glBufferData = counted_buffer_data;
    epoxy_glMapBufferRange = counted_map_range;
    BynineCosts costs = expect_city_verified(city, CITY_MORNING "--max-walk 400m --backend gpu");

    cr_expect_eq(costs.plans, 1);
    cr_expect_geq(costs.uploaded_plan_bytes, costs.plan_bytes);
    cr_expect_leq(costs.uploaded_plan_bytes, costs.plan_bytes * 3 / 2);
    cr_expect_leq(costs.uploaded_origin_bytes, (uint64_t)POINTS * MOST_WALKS * WALK_BYTES);
    cr_expect_eq(costs.downloaded_bytes, (uint64_t)POINTS * POINTS, "a byte for each cell");
    cr_expect_eq(bytes_up, costs.uploaded_plan_bytes + costs.uploaded_origin_bytes);
    cr_expect_eq(bytes_down, costs.downloaded_bytes);
}

Test(small_device, takes_a_plan_larger_than_its_blocks_in_pieces) {
    g_autoptr(City) city = test_city((CityParams){.stops = 300, .points = 1500});
    g_setenv("BYNINE_GL_LIMITS", "minimum,block=262144,groups=40", TRUE);
    BynineCosts costs =
        expect_city_verified(city, CITY_MORNING "--max-duration 45 --backend gpu --verify 64");
    cr_expect_gt(costs.plan_bytes, 2 * 262144);
}

Test(small_device, refuses_labels_that_fit_no_block) {
    g_autoptr(City) city = test_city((CityParams){.stops = 600, .points = 50});
    g_autoptr(BynineReport) report = test_report();
    g_setenv("BYNINE_GL_LIMITS", "minimum,block=65536", TRUE);
    cr_expect_eq(city_matrix(city, CITY_MORNING "--backend gpu", report), -1);
    expect_error(report, "device-limit", "--backend cpu");
}

static bool count_rows(void *user, G_GNUC_UNUSED const BynineRow *row) {
    ++*(int *)user;
    return true;
}

Test(small_device, leaves_the_job_to_the_cpu_if_it_was_chosen_automatically) {
    g_autoptr(City) city = test_city((CityParams){.stops = 600, .points = 50});
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineOptions) options = test_options(CITY_MORNING "--backend gpu --verify 5");
    g_setenv("BYNINE_GL_LIMITS", "minimum,block=65536", TRUE);
    g_autoptr(Router) router = matrix_router(city->network, options, city->points, city->points, report);
    options->backend = BACKEND_AUTO; // which would only have taken a hardware device
    int rows = 0;
    cr_expect(matrix_run(router, count_rows, &rows, report), "%s", report->error);
    cr_expect_eq(rows, 50);
    expect_message(report, "device-declined", "cpu");
    expect_message(report, "verified", "no difference");
}

// Ten lines that each arrive every second, near one stop: far more than one invocation may loop over.
static TestFeed *torrent(void) {
    g_autoptr(GString) text = g_string_new("stop end at B+0");
    for (int i = 0; i < 10; i++)
        g_string_append_printf(text,
                               "; stop b%d at B+%d; trip t%d: A 8:00, b%d 8:%02d; frequency t%d 7:00 12:00 1",
                               i, 10 * i, i, i, 30 - 2 * i, i);
    return test_feed(text->str);
}

Test(long_loops, are_sliced_and_lose_no_walk) {
    g_autoptr(TestFeed) feed = torrent();
    g_autoptr(BynineNetwork) network = test_network(feed);
    const char *common = "--date 2026-07-08 --from A --depart 08:00 --max-rides 1 --verify 1";
    g_autoptr(GArray) seconds = ask_times(network, common, "gpu");
    cr_expect_eq(g_array_index(seconds, int, stop_named(network, "end")), 12 * MINUTE + 106,
                 "the last line, and 90 m");
    g_autofree char *window = g_strconcat(
        common, " --window 20 --percentiles 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,100",
        NULL);
    g_autoptr(GArray) minutes = ask_times(network, window, "gpu");
    cr_expect_eq(g_array_index(minutes, int, stop_named(network, "end")), 13);
}

Test(long_loops, at_one_stop_are_refused) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:00, B 8:10; frequency t 6:00 20:00 1");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineReport) report = test_report();
    cr_expect_null(
        try_times(network, "--date 2026-07-08 --from A --depart 08:00 --window 480", "gpu", report));
    expect_error(report, "device-limit", "calls in the span", "--backend cpu");
}
