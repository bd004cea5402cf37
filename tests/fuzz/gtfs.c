// The input is a zip, or the tables below in their order, separated by ~. Its end is also looked up as a
// place.
#include "../gtfs/invariants.h"
#include "fuzz.h"
#include "info/info.h"
#include "io/place.h"

#include <sys/stat.h>

static const char *write_feed(const char *data, size_t size) {
    static const char *const tables[] = {"agency", "stops",      "routes",      "calendar", "calendar_dates",
                                         "trips",  "stop_times", "frequencies", "transfers"};
    if (size >= 2 && memcmp(data, "PK", 2) == 0) {
        fuzz_write("feed.zip", data, size);
        return "feed.zip";
    }
    mkdir("feed", 0700);
    const char *end = data + size;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const char *separator = memchr(data, '~', end - data);
        g_autofree char *path = g_strdup_printf("feed/%s.txt", tables[i]);
        fuzz_write(path, data, (separator ? separator : end) - data);
        data = separator ? separator + 1 : end;
    }
    return "feed";
}

static void find_place(const BynineNetwork *network, const char *data, size_t size) {
    const char *separator = memrchr(data, '~', size);
    size_t start = separator ? separator + 1 - data : size;
    g_autofree char *name = g_utf8_make_valid(data + start, (gssize)(size - start));
    BynineReport report = fuzz_report();
    g_autoptr(Place) place = place_find(network, &(GPtrArray){(void *[]){g_strstrip(name)}, 1}, &report);
    fuzz_check_outcome(&report, place);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = write_feed((const char *)data, size);
    g_autoptr(BynineOptions) options = fuzz_options();
    BynineReport report = fuzz_report();
    g_autoptr(BynineNetwork) network = bynine_network_open(&path, 1, options, &report);
    fuzz_check_outcome(&report, network);
    if (!network)
        return 0;
    assert_invariants(network->feeds[0]);
    json_auto_t *facts = info_facts(network->feeds[0], options);
    assert(facts);
    find_place(network, (const char *)data, size);
    return 0;
}
