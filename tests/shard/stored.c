// Shards outlive the version that wrote them. Those in format-1 were written by 0.1.0: never write them anew.
// Their run leaves at 08:00 from the points a, b and c, which have 1, 10 and 100 jobs. One train calls at
// them at 08:05, 08:20 and 08:50.
#include "render/tables/backdrop.h"
#include "shard/merge.h"
#include "support/support.h"

static Shell *merge(const char *run, const char *options) {
    g_autofree char *folder = g_shell_quote(FOLDER "/format-1");
    Shell *merged = run_shell("bynine merge %s/%s-?.shard %s", folder, run, options);
    cr_assert_eq(merged->status, 0, "%s", merged->err);
    return merged;
}

Test(stored_shards, of_a_matrix) {
    g_autoptr(Shell) run = merge("matrix", "");
    cr_expect_str_eq(run->out,
                     "from_id,to_id,travel_time_p50\na,a,0\na,b,20\na,c,50\nb,b,0\nb,c,50\nc,c,0\n");
}

Test(stored_shards, of_a_breakdown) {
    g_autoptr(Shell) run = merge("breakdown", "| cut -d , -f 1,2,6");
    cr_expect_str_eq(run->out,
                     "from_id,to_id,wait_seconds_p50\na,a,0\na,b,300\na,c,300\nb,b,0\nb,c,1200\nc,c,0\n");
}

Test(stored_shards, of_access) {
    g_autoptr(Shell) run = merge("access", "");
    cr_expect_str_eq(run->out, "id,opportunity,percentile,cutoff,accessibility\n"
                               "a,jobs,50,30,11\nb,jobs,50,30,10\nc,jobs,50,30,100\n");
}

Test(stored_shards, of_access_with_its_points_and_summary) {
    g_autoptr(Shell) run = merge("access", "--summary - -o access.geojson && cat access.geojson");
    expect_contains(run->out, "jobs_p50_30,south,1,11,", "jobs_p50_30,north,110,91.818", "leaving at 08:00",
                    "{\"id\":\"c\",\"jobs\":100,\"side\":\"north\",\"jobs_p50_30\":100}",
                    "{\"type\":\"MultiPoint\",\"coordinates\":[[0,3]]}");
}

Test(stored_shards, of_access_with_the_rail_line_for_its_map) {
    char *paths[] = {FOLDER "/format-1/access-1.shard", FOLDER "/format-1/access-2.shard", NULL};
    g_autoptr(BynineOptions) options = bynine_options_new();
    g_autoptr(BynineReport) report = test_report();
    g_auto(Merge) shards;
    cr_assert(merge_init(&shards, paths, options, report), "%s", report->error);
    g_autoptr(BynineTable) table = merge_table(&shards);
    View view = view_of_box((Box){true, -1, 0, 1, 4}, 0, 400, 400);
    g_autoptr(Routes) routes = backdrop_routes(table, &view);
    cr_expect_eq(routes->segments[LAYER_RAIL]->len, 2);
    cr_assert_eq(routes->halts->len, 3);
    Halt last = g_array_index(routes->halts, Halt, 2);
    cr_expect(g_str_equal(last.name, "C") && last.at.lat == 3 && last.is_end);
}
