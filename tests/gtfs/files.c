// Feeds as they are packed and saved, and the limits on them.
#include "gtfs/tables.h"

#include <sys/resource.h>
#include <unistd.h>

#define PLAIN_TRIP "t: A 8:00:00, B 8:10:00"

static void shell(const char *command) {
    g_autoptr(Shell) run = run_shell("%s", command);
    cr_assert_eq(run->status, 0, "%s: %s", command, run->err);
}

static void expect_plain_feed(const char *path) {
    g_autoptr(Loaded) loaded = load(path);
    expect_trips(loaded, PLAIN_TRIP);
    expect_warnings(loaded, "");
}

Test(files, ordinary_tables_are_read_without_complaint) {
    write_feed(.stops =
                   "\xef\xbb\xbf\"STOP_LON\", Stop_Id ,colour,stop_lat\r\n\r\n-79, \"A\" ,red,43\r\n,,,\r\n"
                   "\" -79\",B ,\"say \"\"hi\"\",\r\ntwice\",43.01,,",
               .trips = "\ntrip_id,route_id,service_id,block_id\rt,r,s\r", .transfers = "",
               .frequencies = "trip_id,start_time,end_time,headway_secs");
    expect_plain_feed("feed");
}

Test(files, a_zip_may_be_stored_or_deflated_and_keep_its_feed_in_a_folder) {
    write_feed(.folder = "top/gtfs");
    write_file("__MACOSX/stops.txt", "junk");
    write_file("top/gtfs/old/stops.txt", "junk");
    shell("mv top/gtfs/trips.txt top/gtfs/Trips.TXT && zip -qr packed.zip __MACOSX top && zip -qr0 "
          "stored.zip top");
    expect_plain_feed("packed.zip");
    expect_plain_feed("stored.zip");
}

Test(files, a_zip_of_two_feeds_is_refused) {
    write_feed(.folder = "bus");
    write_feed(.folder = "rail");
    shell("zip -qr both.zip bus rail");
    expect_refusal("both.zip", "several-feeds", "rail/stops.txt");
}

Test(files, what_is_no_feed_is_named) {
    expect_refusal("nowhere.zip", "missing-feed", "nowhere.zip: No such file");
    write_file("page.zip", "<html>Not found</html>");
    expect_refusal("page.zip", "unreadable-feed", "Not a zip");
    write_feed(.stops = "stop_id;stop_lat;stop_lon\n");
    expect_refusal("feed", "missing-column", "separate its fields with commas");
    remove("feed/calendar.txt");
    expect_refusal("feed", "missing-table", "calendar.txt or calendar_dates.txt");
    remove("feed/stop_times.txt");
    expect_refusal("feed", "missing-table", "stop_times.txt");
}

Test(files, a_feed_of_stops_alone_opens_and_covers_no_day) {
    write_feed();
    shell("rm feed/{trips,stop_times,calendar}.txt");
    g_autoptr(Loaded) loaded = load("feed");
    cr_expect(loaded->feed->stop_count == 4 && loaded->feed->first_day == 0);
    cr_expect_not(feed_covers(loaded->feed, 0));
}

Test(files, no_damaged_byte_of_a_zip_changes_the_trips_unnoticed) {
    write_feed(.stop_times = CALLS "t,1,A,08:00:00,08:00:00,0000000000000000\nt,2,B,08:10:00,08:10:00\n");
    shell("cd feed && zip -qX ../feed.zip stop_times.txt && zip -qX ../feed.zip *");
    g_autofree char *bytes = NULL;
    gsize size;
    cr_assert(g_file_get_contents("feed.zip", &bytes, &size, NULL));
    unsigned refused = 0;
    for (size_t at = 0; at < 150; at++) {
        bytes[at] ^= 0x10;
        g_file_set_contents_full("damaged.zip", bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        bytes[at] ^= 0x10;
        g_autoptr(Loaded) loaded = try_load("damaged.zip", "--no-cache");
        if (loaded->network)
            expect_trips(loaded, PLAIN_TRIP);
        refused += !loaded->network;
    }
    cr_expect_gt(refused, 80);
}

Test(files, text_that_is_not_utf8_costs_a_warning_and_keeps_ids_apart) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "\xe5,S\xf8r,43,-79\n\xe6,,43.01,-79\n",
                                         .stop_times = CALLS "t,1,\xe6,8:00:00\nt,2,\xe5,8:10:00\n");
    cr_expect_str_eq(feed_text(loaded->feed, loaded->feed->stops[0].name), "S\ufffdr");
    cr_expect(loaded->feed->calls[0].stop == 1 && loaded->feed->calls[1].stop == 0);
    expect_warnings(loaded, "not-utf8");
}

Test(files, stray_quotes_and_surplus_fields_are_reported) {
    g_autoptr(Loaded) loaded = load_feed(
            .stops =
                "stop_id,stop_name,stop_lat,stop_lon\nC,\"Open,43,-79\nA,5\" pipe,43,-79\nB,,43.01,-79,x\n");
    cr_expect_eq(loaded->feed->stop_count, 3);
    expect_message(loaded->report, "stray-quote", "stops.txt line 2: \"\"Open\"");
    expect_message(loaded->report, "extra-fields", "stops.txt line 4");
}

Test(files, feeds_of_one_name_get_suffixes_and_their_stops_follow_each_other) {
    write_feed(.folder = "a/gtfs");
    write_feed(.folder = "b", .stops = STOPS "A,,50,8\nB,,50.01,8\n");
    shell("cd b && zip -q ../gtfs.ZIP *");
    g_autoptr(Loaded) loaded = load("a/gtfs/ gtfs.ZIP");
    const BynineNetwork *network = loaded->network;
    cr_expect_str_eq(network->feeds[0]->name, "gtfs");
    cr_expect_str_eq(network->feeds[1]->name, "gtfs-2");
    cr_assert(network->first_stop[1] == 4 && network->stop_count == 6);
    cr_expect(network->stop_feed[4] == 1 && network->stop_at[4].lat == 50);
}

static void cap_memory(uint64_t spare_bytes) {
    g_autofree char *status = read_file("/proc/self/status");
    uint64_t used_bytes = g_ascii_strtoull(strstr(status, "VmData:") + strlen("VmData:"), NULL, 10) << 10;
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = used_bytes + spare_bytes;
    cr_assert_eq(setrlimit(RLIMIT_DATA, &limit), 0);
}

Test(limits, a_huge_table_an_endless_row_and_a_zip_bomb_are_refused_within_a_memory_cap) {
    write_feed(.folder = "huge");
    write_feed(.folder = "endless");
    write_feed(.folder = "bomb");
    shell("truncate -s 33G huge/stop_times.txt && truncate -s 80M endless/stops.txt bomb/stop_times.txt && "
          "zip -qr bomb.zip bomb");
    cap_memory(150 << 20);
    expect_refusal("huge", "input-limit", "stop_times.txt holds 33.0");
    expect_refusal("endless", "input-limit", "stops.txt line 6 is over the limit of 64 KiB");
    expect_refusal("bomb.zip", "input-limit", "over 250 times its packed size");
}

Test(limits, a_feed_too_large_for_the_memory_is_an_error_and_no_crash) {
    write_feed();
    shell("seq -f %.0f,,43,-79 2000000 >> feed/stops.txt");
    cap_memory(150 << 20);
    expect_refusal("feed", "out-of-memory", "stops.txt line");
}

Test(files, real_feeds_load_with_their_known_warnings) {
    static const char *const expected[][2] = {
        {"data/feeds/bart.zip", ""},
        {"data/feeds/cairns.zip", ""},
        {"data/feeds/cobb-flex.zip", ""},
        {"data/feeds/ctran-flex.zip", ""},
        {"data/feeds/donan.zip", ""},
        {"data/feeds/mexico-city.zip", "teleport"},
        {"data/feeds/region-nord.zip", "not-utf8 fast-hop"},
        {"data/feeds/small/nested.zip", ""},
        {"data/porto-alegre/bus.zip", ""},
        {"data/toronto/go-fares", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        cr_assert_eq(symlink(shared_path(expected[i][0]), "real"), 0);
        g_autoptr(Loaded) loaded = load("real");
        expect_warnings(loaded, expected[i][1]);
        remove("real");
    }
}

Test(files, of_names_that_differ_in_case_the_lower_counts) {
    write_feed();
    write_file("feed/STOPS.txt", "junk");
    expect_plain_feed("feed");
}

Test(files, a_zips_shallowest_feed_counts_without_the_tables_of_other_folders) {
    write_feed(.folder = "new");
    write_file("old/a/stops.txt", "junk");
    write_file("old/b/stops.txt", "junk");
    write_file("old/transfers.txt", "junk");
    shell("zip -qr feed.zip old && zip -qr feed.zip new");
    expect_plain_feed("feed.zip");
}

// The kernel's files claim to be empty, as one that is still being written may.
Test(files, a_table_that_outgrows_its_stated_size_is_refused) {
    write_feed();
    cr_assert_eq(symlink("/proc/version", "feed/transfers.txt"), 0);
    expect_refusal("feed", "unreadable-feed", "longer than its stated size");
}
