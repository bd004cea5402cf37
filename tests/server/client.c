#include "server/client.h"

#include <arpa/inet.h>
#include <unistd.h>

static Served *serve_paths(const char *const *paths, size_t count, const char *options) {
    Served *served = g_new(Served, 1);
    g_autoptr(BynineReport) report = test_report();
    served->options = test_options("--port 0 %s", options);
    served->network = bynine_network_open(paths, count, served->options, report);
    served->server = served->network ? server_start(served->network, served->options, report) : NULL;
    cr_assert_not_null(served->server, "%s", report->error);
    served->port = (int)g_ascii_strtoll(strrchr(server_url(served->server), ':') + 1, NULL, 10);
    return served;
}

Served *serve_path(const char *path, const char *options) {
    return serve_paths(&path, 1, options);
}

Served *serve_feed(const char *statements, const char *options) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    return serve_paths((const char *const *)feed->paths->pdata, feed->paths->len, options);
}

void served_free(Served *served) {
    server_stop(served->server);
    bynine_network_free(served->network);
    bynine_options_free(served->options);
    g_free(served);
}

int client_send(int port, const char *line, const char *headers, const char *body) {
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    g_autofree char *length = g_strdup_printf("Content-Length: %zu\r\n", strlen(body));
    g_autofree char *text = g_strconcat(line, " HTTP/1.1\r\nConnection: close\r\n", headers,
                                        *body ? length : "", "\r\n", body, NULL);
    cr_assert_eq(send(client, text, strlen(text), MSG_NOSIGNAL), (ssize_t)strlen(text));
    return client;
}

Response *client_receive(int socket) {
    GString *text = g_string_new(NULL);
    char block[1 << 14];
    for (ssize_t count; (count = read(socket, block, sizeof block)) > 0;)
        g_string_append_len(text, block, count);
    close(socket);
    const char *head_end = strstr(text->str, "\r\n\r\n");
    cr_assert_not_null(head_end, "no response, but \"%s\"", text->str);
    Response *response = g_new(Response, 1);
    *response =
        (Response){(int)g_ascii_strtoll(text->str + strlen("HTTP/1.1 "), NULL, 10), text, head_end + 4};
    response->body_bytes = (size_t)(text->str + text->len - response->body);
    response->json = json_loads(response->body, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, NULL);
    return response;
}

void response_free(Response *response) {
    g_string_free(response->text, TRUE);
    json_decref(response->json);
    g_free(response);
}

static Response *exchange(const Served *served, const char *method, const char *path, const char *body) {
    g_autofree char *line = g_strjoin(" ", method, path, NULL);
    return client_receive(client_send(served->port, line, "Host: localhost\r\n", body));
}

Response *client_get(const Served *served, const char *path) {
    return exchange(served, "GET", path, "");
}

Response *client_post(const Served *served, const char *path, const char *body) {
    g_autofree char *quoted = g_strdelimit(g_strdup(body), "'", '"');
    return exchange(served, "POST", path, quoted);
}

const char *response_at(const Response *response, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    const json_t *json = response->json;
    for (char **step = steps; *step; step++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*step, NULL, 10))
                                   : json_object_get(json, *step);
    g_autofree char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(10));
    return kept(text ? g_strdelimit(text, "\"", '\'') : "nothing");
}
