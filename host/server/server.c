// One thread reads and writes all connections, and answers what takes no routing. A question suspends its
// connection until a worker has the reply.
#include "server/server.h"

#include "base/report.h"
#include "server/gate.h"
#include "server/listener.h"
#include "server/page.h"
#include "server/request.h"
#include "server/workers.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdatomic.h>

enum { MAX_BODY_MIB = 4, MAX_BODY_BYTES = MAX_BODY_MIB << 20, IDLE_SECONDS = 30, SPARE_CONNECTIONS = 256 };
// A client that is cut off while it sends does not see the reply, so a body is read well past its limit.
enum { MAX_DRAINED_BYTES = 4 * MAX_BODY_BYTES };
enum { FAREWELL_MS = 1000 };

struct Server {
    Service *service;
    Gate *gate;
    Workers *workers;
    struct MHD_Daemon *daemon;
    char *url;
    atomic_int exchange_count;
    atomic_bool stopping;
};

// One request and its reply.
typedef struct {
    Server *server;
    struct MHD_Connection *connection;
    int socket;
    Request request;
    size_t received_bytes;
    Reply reply; // its status is 0 until there is one
} Exchange;

static const char *header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result send_reply(const Exchange *exchange) {
    const Reply *reply = &exchange->reply;
    size_t size;
    const void *bytes = g_bytes_get_data(reply->body, &size);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        size, (void *)bytes, (MHD_ContentReaderFreeCallback)g_bytes_unref, g_bytes_ref(reply->body));
    const char *const headers[][2] = {
        {"Content-Type", reply->type},
        {"Content-Security-Policy", gate_policy(exchange->server->gate)},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "strict-origin"},
        {"Cache-Control", "no-store"},
        {"Bynine-Warnings", reply->warning_names},
        {"Allow", reply->status == MHD_HTTP_METHOD_NOT_ALLOWED ? "GET, HEAD, POST" : NULL},
        {"Retry-After", reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(exchange->connection, reply->status, response);
    MHD_destroy_response(response);
    return queued;
}

static bool is_wanted(void *user) {
    const Exchange *exchange = user;
    struct pollfd hangup = {exchange->socket, POLLRDHUP};
    return !exchange->server->stopping && poll(&hangup, 1, 0) <= 0;
}

static void work_on(void *task) {
    Exchange *exchange = task;
    exchange->reply = request_answer(&exchange->request);
}

static void resume(void *task) {
    MHD_resume_connection(((Exchange *)task)->connection);
}

static enum MHD_Result add_parameter(void *user, G_GNUC_UNUSED enum MHD_ValueKind kind, const char *name,
                                     size_t name_bytes, const char *value, size_t value_bytes) {
    Request *request = user;
    request_add(request, name, name_bytes, value ?: "", value_bytes);
    return MHD_YES;
}

static bool check_body_size(uint64_t bytes, BynineReport *report) {
    return bytes <= MAX_BODY_BYTES ||
           report_fail(report, "request-too-large", "the body is over the limit of %d MiB", MAX_BODY_MIB);
}

static bool check_head(const Exchange *exchange, const char *method, BynineReport *report) {
    Caller caller = {header(exchange, "Host"), header(exchange, "Origin"), header(exchange, "Sec-Fetch-Site"),
                     header(exchange, "Sec-Fetch-Dest")};
    uint64_t bytes = g_ascii_strtoull(header(exchange, "Content-Length") ?: "", NULL, 10);
    if (!gate_admit(exchange->server->gate, caller, exchange->request.endpoint != NULL, report))
        return false;
    if (!g_strv_contains((const char *[]){"GET", "HEAD", "POST", NULL}, method))
        return report_fail(report, "bad-method", "use GET or POST, not %.20s", method);
    return bytes <= MAX_DRAINED_BYTES || check_body_size(bytes, report);
}

static enum MHD_Result begin(Server *server, struct MHD_Connection *connection, const char *path,
                             const char *method, void **state) {
    Exchange *exchange = *state = g_new(Exchange, 1);
    *exchange = (Exchange){server, connection,
                           MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                           request_new(server->service, endpoint_at(path), is_wanted, exchange)};
    server->exchange_count++;
    BynineReport report = {0};
    if (check_head(exchange, method, &report))
        return MHD_YES;
    exchange->reply = reply_of_error(&report);
    return send_reply(exchange);
}

static enum MHD_Result receive(Exchange *exchange, const char *bytes, size_t *count) {
    exchange->received_bytes += *count;
    if (exchange->received_bytes <= MAX_BODY_BYTES)
        g_string_append_len(exchange->request.body, bytes, (gssize)*count);
    *count = 0;
    return exchange->received_bytes <= MAX_DRAINED_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result dispatch(Exchange *exchange, const char *path) {
    Request *request = &exchange->request;
    BynineReport report = {0};
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, add_parameter, request);
    if (!check_body_size(exchange->received_bytes, &report)) {
        exchange->reply = reply_of_error(&report);
    } else if (!request->endpoint) {
        exchange->reply = page_reply(path);
    } else if (!request->endpoint->command) {
        exchange->reply = request_answer(request);
    } else {
        MHD_suspend_connection(exchange->connection);
        if (!workers_offer(exchange->server->workers, exchange, &report)) {
            exchange->reply = reply_of_error(&report);
            resume(exchange);
        }
        return MHD_YES;
    }
    return send_reply(exchange);
}

// Called for the head, for each piece of the body, at the body's end, and after a suspension.
static enum MHD_Result advance(void *server, struct MHD_Connection *connection, const char *path,
                               const char *method, G_GNUC_UNUSED const char *version, const char *bytes,
                               size_t *count, void **state) {
    Exchange *exchange = *state;
    if (!exchange)
        return begin(server, connection, path, method, state);
    if (*count)
        return receive(exchange, bytes, count);
    return exchange->reply.status ? send_reply(exchange) : dispatch(exchange, path);
}

static void finish(G_GNUC_UNUSED void *user, G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                   G_GNUC_UNUSED enum MHD_RequestTerminationCode reason) {
    g_autofree Exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    request_clear(&exchange->request);
    reply_clear(&exchange->reply);
    exchange->server->exchange_count--;
}

Server *server_start(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    g_autoptr(Server) server = g_new0(Server, 1);
    g_auto(Listener) listener;
    if (!listener_open(&listener, options, report) ||
        !(server->gate = gate_new(options, &listener, report)) ||
        !(server->service = service_new(network, options, report)))
        return NULL;
    server->url = g_strdup_printf("http://%s:%d/", listener.name, listener.port);
    server->workers = workers_new(server->service->worker_count, options->max_queue, work_on, resume);
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, advance, server,
        MHD_OPTION_LISTEN_SOCKET, listener.socket, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)(options->max_queue + SPARE_CONNECTIONS), MHD_OPTION_END);
    if (!server->daemon) {
        report_fail(report, "cannot-listen", "cannot start serving on %s", server->url);
        return NULL;
    }
    listener.socket = -1; // the daemon closes it
    return g_steal_pointer(&server);
}

const char *server_url(const Server *server) {
    return server->url;
}

void server_stop(Server *server) {
    if (!server)
        return;
    server->stopping = true;
    if (server->workers)
        workers_finish(server->workers);
    for (int waited_ms = 0; server->exchange_count && waited_ms < FAREWELL_MS; waited_ms++)
        g_usleep(1000);
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_clear_pointer(&server->workers, workers_free);
    g_clear_pointer(&server->service, service_free);
    g_clear_pointer(&server->gate, gate_free);
    g_free(server->url);
    g_free(server);
}
