#include "server/page.h"

#include "base/report.h"

#include "page_files.h"

static const char *type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(path, types[i][0]))
            return types[i][1];
    return "text/plain; charset=utf-8";
}

Reply page_reply(const char *path) {
    static const struct { const char *path, *text; } files[] = {PAGE_FILES};
    const char *wanted = g_str_equal(path, "/") ? "/index.html" : path;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (g_str_equal(files[i].path, wanted))
            return (Reply){200, type_of(wanted), g_bytes_new_static(files[i].text, strlen(files[i].text))};
    BynineReport report = {0};
    report_fail(&report, "not-found", "there is nothing at %.100s; /api lists what there is", path);
    return reply_of_error(&report);
}
