#include "render/transit/routes.h"

#include "render/surfaces.h"
#include "render/transit/lines.h"
#include "render/transit/stations.h"
#include "support/ask.h"
#include "table/phrases.h"

// For a deadline of 09:00 on 2026-07-08 unless `hours_later`, and a view of 90 km around the first stop.
static Routes *routes_of(const char *statements, int hours_later) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 1);
    g_autoptr(GDateTime) nine = surface->time;
    surface->time = g_date_time_add_hours(nine, hours_later);
    Point centre = mercator_point(network->stop_at[0], 0);
    View view = view_around((Point){centre.x - 0.02, centre.y + 0.02},
                            (Point){centre.x + 0.02, centre.y - 0.02}, 500, 500);
    surface->network = network;
    return routes_new(surface, NULL, &view);
}

Test(map_routes, rail_keeps_its_colour_and_an_express_adds_no_shortcut) {
    g_autoptr(Routes) routes = routes_of("route metro 1 route_color=00FF00;"
                                         "trip express route_id=metro: A 8:00, C 8:20, E 8:40;"
                                         "trip local route_id=metro: A 8:00, B 8:10, C 8:20, D 8:30;"
                                         "trip bus: A 8:00, B 8:30",
                                         0);
    cr_expect_eq(routes->segments[LAYER_STREET]->len, 1);
    cr_assert_eq(routes->segments[LAYER_RAIL]->len, 4); // the local's three hops, and C to E
    Colour colour = g_array_index(routes->segments[LAYER_RAIL], Segment, 0).colour;
    cr_expect(colour.red == 0 && colour.green == 1 && colour.blue == 0);
}

Test(map_routes, an_express_of_another_route_is_drawn_only_in_a_colour_of_its_own) {
    g_autoptr(Routes) routes =
        routes_of("route local 2; trip local route_id=local: A 8:00, B 8:10, C 8:20;"
                  "route fast 2; trip fast route_id=fast: A 8:00, C 8:10, D 8:20;"
                  "route red 2 route_color=FF0000; trip red route_id=red: A 8:00, C 8:10",
                  0);
    cr_expect_eq(routes->segments[LAYER_RAIL]->len, 4); // all but the fast train's A to C
}

Test(map_routes, a_comparison_picks_out_the_routes_that_run_on_one_side) {
    g_autoptr(TestFeed) feeds = test_feed(
        "trip bus: A 8:00, B 8:30; route old 1 route_short_name=Old; trip t route_id=old: A 8:00, C 8:30;"
        "feed other; trip bus: A 8:00, B 8:20; route new 3; trip t route_id=new: A 8:00, B 8:05, C 8:10; "
        "route owl 3; trip owl route_id=owl: A 2:00, B 2:10");
    g_autoptr(BynineOptions) options = bynine_options_new();
    const char *const *paths = (const char *const *)feeds->paths->pdata;
    g_autoptr(BynineNetwork) first = bynine_network_open(paths, 1, options, &(BynineReport){0}),
                             second = bynine_network_open(paths + 1, 1, options, &(BynineReport){0});
    g_autoptr(MadeSurface) before = made_surface(.anchor_count = 1), after = made_surface(.anchor_count = 1);
    before->network = first;
    after->network = second;
    after->before = before;
    g_auto(Lines) lines = lines_compare(after);
    g_autoptr(GString) text = g_string_new(NULL);
    lines_explain(&lines, text);
    cr_expect_str_eq(text->str, ". Added, in black: route " PHRASE_ISOLATE "new" PHRASE_END_ISOLATE
                                ". Removed, in outline: route " PHRASE_ISOLATE "Old" PHRASE_END_ISOLATE);
    View view = view_of_box((Box){true, -180, -80, 179, 80}, 0, 500, 500);
    g_autoptr(Routes) added = routes_new(after, lines.added, &view);
    cr_expect_eq(added->segments[LAYER_STREET]->len, 2);
}

Test(map_routes, only_routes_that_run_during_the_question_are_drawn) {
    const char *statements = "route owl 2; trip owl route_id=owl on 2026-07-08: A 24:30, B 24:50;"
                             "trip day: C 6:00, D 6:10; frequency day 6:00 9:00 600";
    g_autoptr(Routes) morning = routes_of(statements, 0);
    cr_expect(morning->segments[LAYER_RAIL]->len == 0 && morning->segments[LAYER_STREET]->len == 1);
    g_autoptr(Routes) night = routes_of(statements, 16);
    cr_expect(night->segments[LAYER_RAIL]->len == 1 && night->segments[LAYER_STREET]->len == 0);
}

Test(map_routes, a_coloured_tram_is_rail_only_if_its_stops_are_far_apart) {
    g_autoptr(Routes) routes =
        routes_of("stop P at A+200; stop Q at A+900;"
                  "route car 0 route_color=0000FF; trip car route_id=car: A 8:00, P 8:01;"
                  "route light 0 route_color=FF0000; trip light route_id=light: A 8:00, P 8:01, Q 8:02",
                  0);
    cr_expect(routes->segments[LAYER_STREET]->len == 1 && routes->segments[LAYER_TRAM]->len == 2);
}

Test(map_routes, a_station_is_named_by_what_its_platforms_share) {
    static const char *const cases[][3] = {
        {"Queen NB", "Queen SB", "Queen"},      {"Kennedy (Subway)", "Kennedy WB", "Kennedy"},
        {"Museum - 1", "Museum - 2", "Museum"}, {"St George", "St Clair", "St George"},
        {"Finch", "Finchley", "Finch"},         {"Praça XV", "Mercado", "Praça XV"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = stations_shared_name(cases[i][0], cases[i], 2);
        cr_expect_str_eq(name, cases[i][2], "\"%s\" is not \"%s\"", name, cases[i][2]);
    }
}
