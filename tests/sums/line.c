#include "sums/line.h"

#include "solve/matrix.h"

enum { IDLE_ORIGIN_COUNT = 8 };

void line_write(void) {
    static const char *const rows[][2] = {
        {"A", "1,,10,10"}, {"B", "10,0.1,20,10"}, {"C", "100,0.2,30,2"}, {"D", "1000,0.4,40,2"}};
    g_autoptr(TestFeed) feed = test_feed(LINE);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(GString) text = g_string_new("id,lat,lon,jobs,schools,people,class\n");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Coordinate at = network->stop_at[stop_named(network, rows[i][0])];
        g_string_append_printf(text, "%s,%.17g,%.17g,%s\n", rows[i][0], at.lat, at.lon, rows[i][1]);
    }
    write_file("origins.csv", text->str);
    g_autofree char *destinations = g_strconcat(text->str, "far,50,-79,889,0.3,,\n", NULL);
    write_file("destinations.csv", destinations);
    // With these, which are nobody's and reach nothing, it pays to sweep from the destinations.
    for (int i = 0; i < IDLE_ORIGIN_COUNT; i++)
        g_string_append_printf(text, "idle%d,40,-79,,,,2\n", i);
    write_file("many-origins.csv", text->str);
}

static BynineTable *ask_from(Asker *ask, const char *origins_path, const BynineOptions *options,
                             bool *from_destinations, BynineReport *report) {
    g_autoptr(BynineNetwork) network = bynine_network_open((const char *[]){"feed"}, 1, options, report);
    g_autoptr(ByninePoints) origins = bynine_points_read(origins_path, network, options, report);
    g_autoptr(ByninePoints) destinations = bynine_points_read("destinations.csv", network, options, report);
    cr_assert(origins && destinations, "%s", report->error);
    if (from_destinations) {
        g_autoptr(Router) router = matrix_router(network, options, origins, destinations, report);
        *from_destinations = router && router->from_destinations;
    }
    return ask(network, options, origins, destinations, report);
}

BynineTable *line_ask(Asker *ask, const char *options, BynineReport *report) {
    g_autoptr(BynineOptions) parsed = test_options("%s", options);
    return ask_from(ask, "origins.csv", parsed, NULL, report);
}

static char *csv_of(const BynineTable *table) {
    g_autofree char *text = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    cr_assert(bynine_table_write(table, NULL, NULL, BYNINE_CSV, stream, &(BynineReport){0}));
    (void)fclose(stream);
    return g_strndup(text, strstr(text, "idle") ? (size_t)(strstr(text, "idle") - text) : bytes);
}

void line_expect(const char *where, Asker *ask, const char *options, bool of_summary, const char *expected) {
    for (int run = 0; run < 2 * BACKEND_COUNT; run++) {
        bool many = run % 2, from_destinations = many;
        const char *backend = BACKENDS[run / 2];
        g_autoptr(BynineOptions) parsed = test_options("%s --backend %s", options, backend);
        g_autoptr(BynineReport) report = test_report();
        g_autoptr(BynineTable) table =
            ask_from(ask, many ? "many-origins.csv" : "origins.csv", parsed,
                     parsed->backend == BACKEND_CPU ? &from_destinations : NULL, report);
        cr_assert(table && (table->summary || !of_summary), "%s [%s]: %s", where, backend, report->error);
        cr_expect_eq(from_destinations, many, "%s: the points no longer choose the direction", where);
        g_autofree char *csv = csv_of(of_summary ? table->summary : table);
        cr_expect_str_eq(csv, expected, "%s [%s, %s origins]:\n%s", where, backend, many ? "many" : "few",
                         csv);
    }
}
