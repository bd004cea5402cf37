#include "osm/town.h"
#include "streets.h"
#include "streets_file.h"
#include "walk/sites.h"

static Town *open_at_a(const char *options) {
    return town_open(options, &(const Coordinate){43, -79}, 1, 1);
}

static void expect_refusal(const char *options, const char *name, const char *fragment) {
    g_autoptr(Town) town = open_at_a(options);
    expect_error(town->report, name, fragment);
}

static void add_street(OsmFile *file, int64_t id, Coordinate from, Coordinate to) {
    osm_file_add_node(file, 2 * id, from);
    osm_file_add_node(file, 2 * id + 1, to);
    osm_file_add_way(file, id, "highway=residential", (int64_t[]){2 * id, 2 * id + 1}, 2);
}

static void save(OsmFile *file) {
    cr_assert(osm_file_save(file, TOWN_FILE, &(BynineReport){0}));
}

static GByteArray *one_street(void) {
    g_autoptr(OsmFile) file = osm_file_new(NULL, NULL, true);
    add_street(file, 1, town_at(0, 0), town_at(100, 0));
    save(file);
    char *bytes;
    gsize size;
    cr_assert(g_file_get_contents(TOWN_FILE, &bytes, &size, NULL));
    return g_byte_array_new_take((uint8_t *)bytes, size);
}

static void overwrite(const uint8_t *bytes, size_t size) {
    cr_assert(g_file_set_contents(TOWN_FILE, (const char *)bytes, (gssize)size, NULL));
}

Test(osm_files, a_file_cut_anywhere_is_refused) {
    g_autoptr(GByteArray) whole = one_street();
    guint named_truncated = 0;
    for (guint size = 0; size < whole->len; size++) {
        overwrite(whole->data, size);
        g_autoptr(Town) town = open_at_a("--no-cache");
        cr_assert_null(town->walker, "%u of %u bytes were accepted", size, whole->len);
        named_truncated += g_str_equal(town->report->error_name, "osm-truncated");
    }
    // All but the cuts before the first blob's type, and those between blobs.
    cr_expect_geq(named_truncated, whole->len - 20);
}

Test(osm_files, a_damaged_block_is_named) {
    g_autoptr(GByteArray) bytes = one_street();
    bytes->data[bytes->len - 8] ^= 1;
    overwrite(bytes->data, bytes->len);
    expect_refusal("", "osm-damaged", TOWN_FILE " is damaged, in the block at byte");
}

Test(osm_files, foreign_files_are_refused) {
    expect_refusal("", "osm-unreadable", "cannot read " TOWN_FILE);
    expect_refusal("--osm .", "osm-unreadable", "is not a file");
    write_file(TOWN_FILE, "<?xml version='1.0'?><osm></osm>");
    expect_refusal("", "not-osm", "osmium cat");
    g_autoptr(OsmFile) history = osm_file_new(NULL, "HistoricalInformation", true);
    save(history);
    expect_refusal("", "osm-unsupported", "HistoricalInformation");
}

Test(osm_files, only_streets_near_the_job_are_kept) {
    g_autoptr(OsmFile) file = osm_file_new(NULL, NULL, false);
    add_street(file, 1, town_at(50000, 0), town_at(50100, 0));
    save(file);
    expect_refusal("", "no-streets", "no walkable street near");
    add_street(file, 2, town_at(0, 0), town_at(100, 0));
    save(file);
    g_autoptr(Town) town = open_at_a("");
    cr_expect_eq(town->walking->sites->streets->edge_count, 1);
}

Test(osm_files, stated_bounds_are_the_extract_even_where_a_way_leaves_them) {
    g_autoptr(OsmFile) file =
        osm_file_new(&(OsmBox){{429000000, -791000000}, {430010000, -789000000}}, NULL, true);
    add_street(file, 1, town_at(0, 0), town_at(0, 1000));
    save(file);
    expect_walk(town_at(0, 0), town_at(0, 100), 100);
    expect_walk(town_at(0, 0), town_at(0, 200), 200 * 1.3);
}

Test(osm_files, a_street_may_cross_the_antimeridian) {
    g_autoptr(OsmFile) file =
        osm_file_new(&(OsmBox){{-170000000, 1790000000}, {-160000000, -1790000000}}, NULL, true);
    add_street(file, 1, (Coordinate){-16.8, 179.99}, (Coordinate){-16.8, -179.99});
    save(file);
    Coordinate west = {-16.8, 179.999}, east = {-16.8, -179.998};
    expect_walk(west, east, geo_distance_m(west, east));
}

Test(osm_files, streets_are_cached_by_their_content) {
    town_write("highway=residential: 0,0 0,100 100,100");
    g_autoptr(Town) uncached = open_at_a("--no-cache");
    cr_expect_not(g_file_test("cache", G_FILE_TEST_EXISTS));
    for (int run = 0; run < 2; run++)
        expect_walk(town_at(0, 0), town_at(100, 100), 200);
    g_autofree char *entries = list_folder("cache");
    // The streets, the stop's link, and what is near it.
    cr_expect_eq(strlen(entries), 3 * strlen("bynine-0123456789abcdef0123456789abcdef") + 2, "%s", entries);
    expect_walk(town_at(0, 30), town_at(100, 100), 170);
    town_write("highway=residential: 0,0 0,175 100,100");
    expect_walk(town_at(0, 0), town_at(100, 100), 175 + 125);
}

Test(osm_files, generated_streets_have_their_size_and_must_fit_in_memory) {
    assert_shell("bynine-city city --stops 300");
    cr_assert(streets_write("city", 50000, TOWN_FILE, &(BynineReport){0}));
    g_autoptr(BynineNetwork) network =
        bynine_network_open((const char *[]){"city"}, 1, &(BynineOptions){.threads = 1}, &(BynineReport){0});
    g_autoptr(Town) town = town_open("", network->stop_at, network->stop_count, network->stop_count);
    cr_expect_null(message_text(town->report, "stops-off-streets"));
    // An edge has one bend, and 1.7 edges share a junction.
    cr_expect_float_eq(town->walking->sites->streets->edge_count, 50000 * 1.7 / 2.7, 1500);
    g_autoptr(Town) cramped =
        town_open("--no-cache --memory 1MB", network->stop_at, network->stop_count, network->stop_count);
    expect_error(cramped->report, "memory-limit", "reading the streets");
}
