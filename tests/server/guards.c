// What the server refuses.
#include "server/client.h"
#include "server/gate.h"

#include <poll.h>
#include <unistd.h>

// On a city of 600 stops, the reference would take minutes.
#define ENDLESS "GET /api/matrix?origins=stops&window=1200&max-duration=360&" MORNING
#define QUICK "/api/times?from=central&" MORNING
#define OWN_HOST "Host: localhost\r\n"

static Response *get_with(const Served *served, const char *line, const char *headers) {
    return client_receive(client_send(served->port, line, headers, ""));
}

static void expect_admitted(const Served *served, const char *line, const char *headers) {
    g_autoptr(Response) response = get_with(served, line, headers);
    cr_expect_eq(response->status, 200, "%s%s", headers, response->body);
}

Test(guards, the_host_must_be_the_servers_own) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "--allow-hosts Maps.example,other.example");
    cr_expect(g_str_has_prefix(server_url(served->server), "http://127.0.0.1:"));
    expect_admitted(served, "GET /", "Host: 127.0.0.1:9\r\n");
    expect_admitted(served, "GET /api", "Host: [::1]:8900\r\n");
    expect_admitted(served, "GET /api", "Host: maps.EXAMPLE\r\n");
    static const char *const others[] = {"Host: site.example\r\n",
                                         "Host: localhost.site.example:80\r\n",
                                         "Host: localhost:80@site.example\r\n",
                                         "Host: 192.0.2.1\r\n",
                                         "Host: \xff\r\n",
                                         "Host:\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        expect_refused(get_with(served, "GET /api", others[i]), 403, "unknown-host", "--allow-hosts");
        expect_refused(get_with(served, "GET /", others[i]), 403, "unknown-host", "--allow-hosts");
    }
}

Test(guards, a_server_on_every_address_answers_to_any_address_but_to_no_other_name) {
    g_autoptr(BynineOptions) options = test_options("--host 0.0.0.0");
    g_autoptr(BynineReport) report = test_report();
    Gate *gate = gate_new(options, &(Listener){.name = "localhost", .on_every_address = true}, report);
    cr_expect(gate_admit(gate, (Caller){"192.0.2.1:8900"}, true, report));
    cr_expect(gate_admit(gate, (Caller){"[2001:db8::1]"}, true, report));
    cr_expect_not(gate_admit(gate, (Caller){"192.0.2.1.site.example"}, true, report));
    gate_free(gate);
}

Test(guards, other_sites_may_only_link_to_the_page) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    expect_admitted(served, "GET /api",
                    OWN_HOST "Origin: http://localhost\r\nSec-Fetch-Site: same-origin\r\n");
    expect_admitted(served, "GET /", OWN_HOST "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n");
    static const char *const others[] = {
        OWN_HOST "Origin: https://site.example\r\n", OWN_HOST "Origin: http://localhost:81\r\n",
        OWN_HOST "Origin: null\r\n", OWN_HOST "Sec-Fetch-Site: same-site\r\n",
        OWN_HOST "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        expect_refused(get_with(served, "GET /api/network", others[i]), 403, "cross-origin", "other sites");
    expect_refused(get_with(served, "OPTIONS /api", OWN_HOST), 405, "bad-method", "OPTIONS");
}

Test(guards, the_page_may_load_only_itself_and_its_tiles) {
    g_autoptr(Served) served =
        serve_feed(ONE_BUS, "--tiles https://tiles.example:8443/a/{z}/{x}/{y}.png?k=1");
    g_autoptr(Response) page = client_get(served, "/?to=A");
    expect_contains(page->text->str, "text/html", "default-src 'none'", "script-src 'self';",
                    "img-src 'self' https://tiles.example:8443;", "frame-ancestors 'none'", "nosniff");
    cr_expect_null(strstr(page->text->str, "Access-Control"));
}

Test(guards, no_request_names_a_file_or_a_local_option) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    write_file("points.csv", "id,lat,lon\na,43,-79\n");
    expect_refused(client_get(served, "/api/matrix?origins=points.csv&" MORNING), 400, "bad-points",
                   "no files");
    expect_refused(client_get(served, "/api/matrix?origins=stops&destinations=points.csv&" MORNING), 400,
                   "bad-points", "destinations");
    expect_refused(client_get(served, "/points.csv"), 404, "not-found", "points.csv");
    expect_refused(client_get(served, "/api/times?scenario=points.csv"), 400, "unknown-option", "scenario");
    const BynineOption *option;
    for (size_t i = 0; (option = bynine_option(i)); i++) {
        cr_expect(option->is_local || g_strcmp0(option->placeholder, "FILE") != 0, "%s", option->name);
        g_autofree char *path = g_strdup_printf("/api/map.png?%s=1", option->name);
        if (option->is_local)
            expect_refused(client_get(served, path), 400, "local-option", option->name);
    }
}

Test(guards, jobs_are_bounded) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "--max-pairs 8 --max-duration 400");
    static const char *const jobs[][2] = {
        {"matrix?origins=stops", "3 origins by 3 destinations"},
        {"matrix?origins=stops&draws=121", "draws is 1210"},
        {"times?window=1201", "up to 1200"},
        {"times?max-duration=401", "up to 400"},
        {"route?max-walk=none", "first or last walk"},
        {"times?max-transfer-walk=10min&walk-speed=20", "at a change"},
        {"times?window=9&percentiles=1,2,3,4,5,6,7,8,9,10,11", "percentiles"},
        {"map.png?size=3001x3000", "pixels is 9003000"},
        {"isochrones?window=200", "pixels times"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        g_autofree char *path = g_strconcat("/api/", jobs[i][0], "&" MORNING, NULL);
        expect_refused(client_get(served, path), 413, "job-too-large", jobs[i][1]);
    }
    expect_refused(client_get(served, "/api/matrix?origins=grid:10m&" MORNING), 400, "bad-points", "100 m");
}

Test(guards, requests_are_bounded) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autofree char *body = g_strnfill((4 << 20) + 1, ' ');
    expect_refused(client_post(served, "/api/matrix", body), 413, "request-too-large", "4 MiB");
    expect_refused(get_with(served, "POST /api/matrix", OWN_HOST "Content-Length: 9000000000\r\n"), 413,
                   "request-too-large", "4 MiB");
    g_autofree char *long_name = g_strdup_printf("/api/times?from=%02000d", 1);
    expect_refused(client_get(served, long_name), 413, "request-too-large", "from");
}

// Two jobs run and one waits, so of four, one is turned away. Leaves the other three's sockets.
static Served *serve_until_full(int sockets[3]) {
    assert_shell("bynine-city city --stops 600");
    Served *served = serve_path("city", "--date 2026-07-08 --threads 1 --backend reference --max-queue 1");
    struct pollfd clients[4];
    for (int i = 0; i < 4; i++)
        clients[i] = (struct pollfd){client_send(served->port, ENDLESS, OWN_HOST, ""), POLLIN};
    cr_assert_eq(poll(clients, 4, -1), 1);
    for (int i = 0; i < 4; i++)
        if (clients[i].revents)
            expect_refused(client_receive(clients[i].fd), 503, "queue-full", "--max-queue");
        else
            *sockets++ = clients[i].fd;
    return served;
}

Test(guards, a_full_queue_leaves_the_page_up_and_empties_as_clients_leave, .timeout = 50) {
    int sockets[3];
    g_autoptr(Served) served = serve_until_full(sockets);
    expect_admitted(served, "GET /api/stops?q=a", OWN_HOST);
    expect_refused(client_get(served, QUICK), 503, "queue-full", "busy");
    for (int i = 0; i < 3; i++)
        close(sockets[i]);
    int status = 503;
    for (; status == 503; g_usleep(10000)) {
        g_autoptr(Response) response = client_get(served, QUICK);
        status = response->status;
    }
    cr_expect_eq(status, 200);
}

Test(guards, stopping_cancels_the_work_in_flight) {
    int sockets[3];
    served_free(serve_until_full(sockets));
    for (int i = 0; i < 3; i++)
        expect_refused(client_receive(sockets[i]), 503, "cancelled", "cancelled");
}

Test(guards, a_signal_ends_the_command_cleanly) {
    g_autoptr(TestFeed) feed = test_feed(ONE_BUS);
    assert_shell("for signal in INT TERM; do mkfifo $signal; bynine serve feed --port 0 >$signal & "
                 "read -r url <$signal && kill -$signal $! && wait $! || exit; done");
}

Test(guards, the_server_does_not_start_with_options_that_would_fail) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autofree char *taken = g_strdup_printf("--port %d", served->port);
    const char *const mistakes[][3] = {
        {taken, "cannot-listen", "another --port"},
        {"--tiles https://tiles.example/a.png", "bad-option", "{z}"},
        {"--tiles 'https://a; script-src */{z}/{x}/{y}'", "bad-option", "--tiles"},
        {"--allow-hosts http://maps.example", "bad-option", "--allow-hosts"},
        {"--palette mauve", "bad-option", "sunset"},
        {"--date 2031-01-01", "date-not-covered", "2031"},
        {"--to Atlantis", "unknown-place", "Atlantis"},
        {"--osm missing.osm.pbf", "osm-unreadable", "missing.osm.pbf"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(BynineOptions) options = test_options("--port 0 %s", mistakes[i][0]);
        g_autoptr(BynineReport) report = test_report();
        cr_assert_null(server_start(served->network, options, report), "%s", mistakes[i][0]);
        expect_error(report, mistakes[i][1], mistakes[i][2]);
    }
}
