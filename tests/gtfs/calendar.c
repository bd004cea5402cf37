#include "gtfs/tables.h"

#define EXCEPTIONS "service_id,date,exception_type\n"
#define TWO_TRIPS CALLS "t,1,A,8:00:00\nt,2,B,8:10:00\nu,1,A,9:00:00\nu,2,B,9:10:00\n"

// `expected` has an x for each day on which the first trip runs, from Monday 6 July 2026.
static void expect_days(const Feed *feed, const char *expected) {
    g_autofree char *days = g_strdup(expected);
    g_autofree bool *runs = g_new(bool, feed->service_count);
    for (uint32_t i = 0; days[i]; i++) {
        feed_services_on(feed, day_of("2026-07-06") + i, runs);
        days[i] = runs[feed->trips[0].service] ? 'x' : '.';
    }
    cr_expect_str_eq(days, expected);
}

static void expect_dates(const Feed *feed, const char *expected) {
    g_autofree char *dates = feed_describe_dates(feed);
    cr_expect_str_eq(dates, expected);
}

Test(calendar, rows_of_a_service_add_up_and_include_their_last_day) {
    g_autoptr(Loaded) loaded = load_feed(.calendar = PERIODS "s,1,1,1,0,0,0,0,20260707,20260714\n"
                                                             "s,0,1,0,0,0,0,1,20260701,20260712\n");
    expect_days(loaded->feed, ".xx...xxx.....");
    expect_dates(loaded->feed, "from 2026-07-05 to 2026-07-14");
    cr_expect(feed_covers(loaded->feed, day_of("2026-07-14")));
    cr_expect_not(feed_covers(loaded->feed, day_of("2026-07-15")));
    cr_expect_not(feed_covers(loaded->feed, day_of("2026-07-04")));
}

Test(calendar, exceptions_override_it_also_at_its_ends) {
    g_autoptr(Loaded) loaded =
        load_feed(.calendar = PERIODS "s,1,1,1,1,1,0,0,20260706,20260710\n",
                  .calendar_dates = EXCEPTIONS "s,20260712,1\ns,20260706,2\ns,20260708,1\ns,20260708,2\n");
    expect_days(loaded->feed, ".x.xx.x.");
    expect_dates(loaded->feed, "from 2026-07-07 to 2026-07-12");
}

Test(calendar, dates_alone_are_enough_and_a_service_without_trips_does_not_count) {
    g_autoptr(Loaded) loaded = load_feed(.calendar_dates = EXCEPTIONS "s,20260708,1\nidle,20270101,1\n");
    expect_days(loaded->feed, "..x.");
    expect_dates(loaded->feed, "only on 2026-07-08");
    expect_warnings(loaded, "");
}

Test(calendar, the_busiest_day_counts_runs_and_is_the_earliest_of_equals) {
    g_autoptr(Loaded) loaded =
        load_feed(.calendar =
                      PERIODS "s,1,1,1,1,1,0,0,20260706,99991231\nweekend,0,0,0,0,0,1,1,20260706,20260731\n",
                  .trips = TRIPS "t,r,s\nu,r,weekend\n", .stop_times = TWO_TRIPS,
                  .frequencies = "trip_id,start_time,end_time,headway_secs\nu,9:00:00,9:10:01,600\n");
    cr_expect_eq(feed_busiest_day(loaded->feed), day_of("2026-07-11"));
    expect_dates(loaded->feed, "from 2026-07-06 to 9999-12-31");
}

Test(calendar, bad_rows_and_unknown_services_are_named) {
    g_autoptr(Loaded) loaded =
        load_feed(.calendar_dates = EXCEPTIONS "s,08/07/2026,1\ns,20260230,1\ns,20260708,3\n",
                  .trips = TRIPS "t,r,s\nu,r,ghost\n", .stop_times = TWO_TRIPS);
    expect_message(loaded->report, "bad-calendar", "3 calendar rows",
                   "calendar_dates.txt line 2: \"08/07/2026\"");
    expect_message(loaded->report, "unknown-service", "trips.txt line 3: \"ghost\"");
    cr_expect_eq(loaded->feed->first_day, 0);
}

Test(calendar, losing_over_half_of_a_days_trips_fails_on_that_day_only) {
    g_autoptr(Loaded) loaded =
        load_feed(.calendar_dates = EXCEPTIONS "s,20260708,1\ns,20260709,1\nextra,20260709,1\n",
                  .trips = TRIPS "t,r,s\nlost,r,s\nalso lost,r,extra\n");
    cr_expect(feed_check_losses(loaded->feed, day_of("2026-07-08"), loaded->report));
    cr_expect_not(feed_check_losses(loaded->feed, day_of("2026-07-09"), loaded->report));
    expect_error(loaded->report, "trips-lost", "feed: 2 of the 3 trips on 2026-07-09");
}

Test(calendar, trips_whose_dates_cannot_be_read_are_lost_on_any_day) {
    g_autoptr(Loaded) loaded =
        load_feed(.calendar_dates = EXCEPTIONS "s,20260708.0,1\nbroken,8 July,1\n",
                  .trips = TRIPS "t,r,s\nu,r,broken\nv,r,broken\nw,r,ghost\n", .stop_times = TWO_TRIPS);
    cr_expect_not(feed_check_losses(loaded->feed, day_of("2026-07-08"), loaded->report));
    expect_error(loaded->report, "trips-lost", "2 of the 3 trips");
}

Test(calendar, a_row_may_cover_one_day_and_its_flags_are_0_or_1) {
    g_autoptr(Loaded) loaded = load_feed(.calendar = PERIODS "s,1,1,1,1,1,1,1,20260708,20260708\n"
                                                             "s,2,0,0,0,0,0,0,20260706,20260712\n");
    expect_days(loaded->feed, "..x....");
    expect_warnings(loaded, "bad-calendar");
}

Test(calendar, a_day_added_twice_is_no_busier_and_one_added_and_removed_is_no_day_of_service) {
    g_autoptr(Loaded) loaded =
        load_feed(.calendar_dates =
                      EXCEPTIONS "s,20260707,1\ns,20260708,1\ns,20260708,1\ns,20260709,1\ns,20260709,2\n");
    expect_dates(loaded->feed, "from 2026-07-07 to 2026-07-08");
    cr_expect_eq(feed_busiest_day(loaded->feed), day_of("2026-07-07"));
}

Test(calendar, a_bad_row_loses_a_services_trips_only_if_no_other_row_gives_it_a_day) {
#define THREE_TRIPS .trips = TRIPS "t,r,s\nu,r,extra\nv,r,extra\n", .stop_times = TWO_TRIPS
    g_autoptr(Loaded) dated =
        load_feed(.calendar_dates = EXCEPTIONS "s,20260708,1\nextra,soon,1\nextra,20260709,1\n", THREE_TRIPS);
    cr_expect(feed_check_losses(dated->feed, day_of("2026-07-08"), dated->report));
    g_autoptr(Loaded) undated =
        load_feed(.calendar_dates = EXCEPTIONS "s,20260708,1\nextra,soon,1\nextra,20260709,2\n", THREE_TRIPS);
    cr_expect_not(feed_check_losses(undated->feed, day_of("2026-07-08"), undated->report));
}
