#include "server/listener.h"

#include "base/report.h"

#include <errno.h>
#include <netdb.h>
#include <unistd.h>

typedef struct addrinfo AddressInfo;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AddressInfo, freeaddrinfo)

// Reads the address back, since the system chooses the port if that is 0.
static void describe(Listener *listener, const AddressInfo *address, BynineReport *report) {
    socklen_t length = address->ai_addrlen;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(listener->socket, address->ai_addr, &length);
    getnameinfo(address->ai_addr, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    listener->port = (int)g_ascii_strtoll(port, NULL, 10);
    listener->on_every_address = g_str_equal(host, "0.0.0.0") || g_str_equal(host, "::");
    listener->name = listener->on_every_address
                         ? g_strdup("localhost")
                         : g_strdup_printf(address->ai_family == AF_INET6 ? "[%s]" : "%s", host);
    if (!g_str_has_prefix(host, "127.") && !g_str_equal(host, "::1"))
        report_warn(report, "open-to-network",
                    "anyone who can reach port %s on %s can use this server: it asks for no password", port,
                    listener->on_every_address ? "this machine" : host);
}

bool listener_open(Listener *listener, const BynineOptions *options, BynineReport *report) {
    *listener = (Listener){.socket = -1};
    g_autofree char *port = g_strdup_printf("%d", options->port);
    g_autoptr(AddressInfo) address = NULL;
    int failure = getaddrinfo(options->host, port, &(AddressInfo){.ai_socktype = SOCK_STREAM}, &address);
    if (failure)
        return report_usage(report, "bad-option",
                            "--host needs an address of this machine, not \"%.100s\": %s", options->host,
                            gai_strerror(failure));
    listener->socket = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener->socket < 0 ||
        setsockopt(listener->socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(listener->socket, address->ai_addr, address->ai_addrlen) || listen(listener->socket, SOMAXCONN))
        return report_fail(report, "cannot-listen",
                           "cannot listen on port %s of %.100s: %s; choose another %s", port, options->host,
                           g_strerror(errno), errno == EADDRINUSE || errno == EACCES ? "--port" : "--host");
    describe(listener, address, report);
    return true;
}

void listener_clear(Listener *listener) {
    if (listener->socket >= 0)
        close(listener->socket);
    g_free(listener->name);
}
