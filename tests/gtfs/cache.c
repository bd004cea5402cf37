#include "gtfs/tables.h"

#include <sys/stat.h>

static ino_t only_entry(void) {
    g_autofree char *name = list_folder("cache");
    g_autofree char *path = g_build_filename("cache", name, NULL);
    struct stat status;
    cr_assert(*name && stat(path, &status) == 0, "the cache holds \"%s\"", name);
    return status.st_ino;
}

Test(feed_cache, a_second_run_maps_the_entry_and_says_the_same) {
    write_feed(.stop_times = CALLS "t,1,A,8:00:00\nt,2,X\nt,3,B\nt,4,C,8:30:00\n");
    g_autoptr(Loaded) fresh = try_load("feed", "--no-cache");
    cr_expect_not(g_file_test("cache", G_FILE_TEST_EXISTS));
    loaded_free(load("feed"));
    ino_t entry = only_entry();
    g_autoptr(Loaded) cached = load("feed");
    cr_expect_eq(only_entry(), entry);
    expect_trips(cached, "t: A 8:00:00, B 8:10:00, C 8:30:00");
    expect_warnings(cached, "unknown-stop");
    g_autofree char *fresh_info = describe_with_info(fresh, "--json");
    g_autofree char *cached_info = describe_with_info(cached, "--json");
    cr_expect_str_eq(cached_info, fresh_info);
}

Test(feed_cache, a_copy_under_another_name_shares_the_entry_but_not_the_name) {
    write_feed(.folder = "one", .trips = TRIPS "t,r,s\nt,r,s\n");
    write_feed(.folder = "two", .trips = TRIPS "t,r,s\nt,r,s\n");
    loaded_free(load("one"));
    g_autoptr(Loaded) copy = load("two");
    only_entry();
    expect_message(copy->report, "duplicate-trip", "two: ");
}

Test(feed_cache, an_edit_that_keeps_size_and_date_is_seen_in_a_folder_and_in_a_zip) {
    for (int minute = 1; minute <= 2; minute++) {
        g_autofree char *calls = g_strdup_printf(CALLS "t,1,A,8:00:00\nt,2,B,8:0%d:00\n", minute);
        g_autofree char *expected = g_strdup_printf("t: A 8:00:00, B 8:0%d:00", minute);
        write_feed(.stop_times = calls);
        shell_free(run_shell("touch -d 2026-01-01 feed/* && rm -f feed.zip && zip -qr0 feed.zip feed"));
        g_autoptr(Loaded) folder = load("feed"), zip = load("feed.zip");
        expect_trips(folder, expected);
        expect_trips(zip, expected);
    }
}

Test(feed_cache, a_table_that_is_renamed_away_is_gone) {
    write_feed(.transfers = "from_stop_id,to_stop_id,transfer_type\nA,B,3\n");
    g_autoptr(Loaded) before = load("feed");
    cr_assert_eq(rename("feed/transfers.txt", "feed/transfers_old.txt"), 0);
    g_autoptr(Loaded) after = load("feed");
    cr_expect(before->feed->transfer_count == 1 && after->feed->transfer_count == 0);
}
