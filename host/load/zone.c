#include "load/zone.h"

#include "base/report.h"

// GLib also takes paths, offsets and POSIX rules, where "UTC+3" lies west of Greenwich.
static bool is_in_database(const char *name) {
    const char *folder = g_getenv("TZDIR");
    g_autofree char *path = g_build_filename(folder ? folder : "/usr/share/zoneinfo", name, NULL);
    return g_str_equal(name, "UTC") ||
           (g_ascii_isupper(*name) && !strchr(name, '.') && g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

GTimeZone *zone_find(const char *name, const char *where, BynineReport *report) {
    GTimeZone *zone = is_in_database(name) ? g_time_zone_new_identifier(name) : NULL;
    if (!zone)
        report_fail(report, "unknown-zone",
                    "%s: unknown time zone \"%.80s\"; it needs a name such as America/Toronto, and the "
                    "package tzdata",
                    where, name);
    return zone;
}
