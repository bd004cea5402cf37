#include "server/gate.h"

#include "base/report.h"

#define NAME "(?:[\\w.-]+|\\[[0-9a-f:.]+\\])"
#define PORT "(?::[0-9]+)?"

struct Gate {
    GPtrArray *names;
    bool any_address;
    GRegex *host_pattern;
    char *policy;
};

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
}

// What the pattern's first group matches, in lower case; NULL if it does not.
static char *capture(const GRegex *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *group = g_regex_match(pattern, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return group ? g_ascii_strdown(group, -1) : NULL;
}

static bool add_allowed_names(Gate *gate, const char *list, BynineReport *report) {
    g_auto(GStrv) hosts = g_strsplit(list, ",", -1);
    for (char **host = hosts; *host; host++) {
        char *name = capture(gate->host_pattern, g_strstrip(*host));
        if (!name)
            return report_usage(report, "bad-option",
                                "--allow-hosts needs names such as maps.example.org, not \"%.100s\"", *host);
        g_ptr_array_add(gate->names, name);
    }
    return true;
}

static bool write_policy(Gate *gate, const char *tiles, BynineReport *report) {
    g_autoptr(GRegex) pattern = compile("^(https?://[a-z0-9.-]+" PORT ")/(?=.*{z})(?=.*{x})(?=.*{y})[!-~]*$");
    g_autofree char *origin = tiles ? capture(pattern, tiles) : NULL;
    if (tiles && !origin)
        return report_usage(report, "bad-option",
                            "--tiles needs a URL such as https://example.org/{z}/{x}/{y}.png, not \"%.200s\"",
                            tiles);
    gate->policy =
        g_strdup_printf("default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                        "img-src 'self'%s%s; base-uri 'none'; form-action 'none'; "
                        "frame-ancestors 'none'; require-trusted-types-for 'script'",
                        origin ? " " : "", origin ?: "");
    return true;
}

Gate *gate_new(const BynineOptions *options, const Listener *listener, BynineReport *report) {
    Gate *gate = g_new(Gate, 1);
    *gate = (Gate){g_ptr_array_new_with_free_func(g_free), listener->on_every_address,
                   compile("^(" NAME ")" PORT "$")};
    const char *const own[] = {"localhost", "127.0.0.1", "[::1]", listener->name, options->host};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(gate->names, g_ascii_strdown(own[i], -1));
    if (!add_allowed_names(gate, options->allowed_hosts ?: "", report) ||
        !write_policy(gate, options->tiles, report))
        g_clear_pointer(&gate, gate_free);
    return gate;
}

void gate_free(Gate *gate) {
    g_ptr_array_unref(gate->names);
    g_regex_unref(gate->host_pattern);
    g_free(gate->policy);
    g_free(gate);
}

const char *gate_policy(const Gate *gate) {
    return gate->policy;
}

// A site can point a name of its own at this machine, but cannot pass for an address. Tunnels change ports.
static bool is_own_host(const Gate *gate, const char *host) {
    g_autofree char *name = capture(gate->host_pattern, host);
    return name && (g_ptr_array_find_with_equal_func(gate->names, name, g_str_equal, NULL) ||
                    (gate->any_address && (*name == '[' || g_hostname_is_ip_address(name))));
}

static bool is_own_page(Caller caller) {
    const char *after_scheme = caller.origin ? strstr(caller.origin, "://") : NULL;
    if (caller.origin &&
        (!after_scheme || g_ascii_strcasecmp(after_scheme + strlen("://"), caller.host) != 0))
        return false;
    return !caller.sec_fetch_site || g_str_equal(caller.sec_fetch_site, "same-origin") ||
           g_str_equal(caller.sec_fetch_site, "none");
}

bool gate_admit(const Gate *gate, Caller caller, bool to_api, BynineReport *report) {
    if (!is_own_host(gate, caller.host ?: ""))
        return report_fail(report, "unknown-host",
                           "this server does not answer to the Host \"%.100s\"; --allow-hosts adds names",
                           caller.host ?: "");
    return is_own_page(caller) || (!to_api && g_strcmp0(caller.sec_fetch_dest, "document") == 0) ||
           report_fail(report, "cross-origin", "pages of other sites may not use this server");
}
