// Service days, zones and calendars. Toronto's clocks go forward on 2026-03-08 and back on 2026-11-01.
#include "support/journey.h"

Test(night, yesterdays_late_trip_is_boarded_after_midnight) {
    g_autoptr(TestFeed) feed = test_feed("trip owl on 2026-07-07: A 25:10, B 25:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-08 01:00", .arrive = "01:30",
                   .leave = "01:10");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-07 01:00", .arrive = NULL);
}

Test(night, a_trip_of_three_days_ago_is_still_on_its_way) {
    g_autoptr(TestFeed) feed = test_feed("trip sleeper on 2026-07-05: A 20:00, B 80:10, C 80:40");
    expect_journey(feed, .from = "B", .to = "C", .depart = "2026-07-08 08:00", .arrive = "08:40");
}

Test(night, a_journey_changes_from_one_service_day_to_the_next) {
    g_autoptr(TestFeed) feed = test_feed("trip late on 2026-07-08: A 23:50, B 24:10;"
                                         "trip early on 2026-07-09: B 0:11, C 0:40");
    expect_journey(feed, .from = "A", .to = "C", .depart = "23:45", .arrive = "2026-07-09 00:40",
                   .leave = "23:50");
}

Test(night, hour_25_is_on_the_next_date) {
    g_autoptr(TestFeed) feed = test_feed("trip early on 2026-07-09: A 1:40, B 2:00");
    expect_minutes(feed, "A", "B", "--date 2026-07-08 --depart 25:30 --window 1", "30");
    expect_minutes(feed, "A", "B", "--date 2026-07-08 --arrive-by 26:05 --window 1", "25");
}

Test(clock_change, daytime_service_keeps_its_wall_clock_times) {
    g_autoptr(TestFeed) feed = test_feed("trip day: A 8:10, B 8:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-03-08 08:00", .arrive = "08:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-11-01 08:00", .arrive = "08:30");
}

Test(clock_change, the_short_day_starts_at_23_on_the_eve) {
    g_autoptr(TestFeed) feed = test_feed("trip first on 2026-03-08: A 0:10, B 0:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-03-07 23:00", .arrive = "23:30");
}

Test(clock_change, a_ride_across_the_missing_hour_takes_its_real_time) {
    g_autoptr(TestFeed) feed = test_feed("trip owl on 2026-03-07: A 25:50, B 26:20");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-03-08 01:45", .arrive = "03:20");
    expect_minutes(feed, "A", "B", "--date 2026-03-08 --depart 01:45 --window 1", "35");
}

// The long day starts at the first 01:00, so the trip leaves at the first 01:30.
Test(clock_change, a_time_that_occurs_twice_is_the_first) {
    g_autoptr(TestFeed) feed = test_feed("trip first on 2026-11-01: A 0:30, B 2:10");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-11-01 01:20:00-04:00", .arrive = "02:10");
    expect_minutes(feed, "A", "B", "--date 2026-11-01 --depart 01:20 --window 1", "110");
}

Test(clock_change, a_time_that_does_not_exist_is_an_error) {
    g_autoptr(TestFeed) feed = test_feed("trip day: A 8:10, B 8:30");
    g_autoptr(BynineReport) report = report_of_times(feed, "--from A --date 2026-03-08 --depart 02:30");
    expect_error(report, "skipped-time", "02:30", "2026-03-08");
    g_autoptr(BynineReport) late = report_of_times(feed, "--to A --date 2026-03-07 --arrive-by 26:00");
    expect_error(late, "skipped-time", "02:00", "2026-03-08");
}

Test(zones, feeds_in_two_zones_meet_at_the_same_instant) {
    g_autoptr(TestFeed) feed = test_feed("feed east; trip in: A 8:00, B 8:30;"
                                         "feed west; zone America/Chicago;"
                                         "trip aligned: B 7:40, C 8:00; trip hour_later: B 8:40, C 8:55");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "09:00");
}

Test(zones, a_feed_far_to_the_east_is_on_its_next_date) {
    g_autoptr(TestFeed) feed =
        test_feed("feed home; trip other: X 8:00, W 8:30;"
                  "feed far; zone Asia/Tokyo; trip morning on 2026-07-09: A 7:10, B 7:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-08 18:00", .arrive = "18:30");
}

Test(zones, a_stops_own_zone_does_not_move_its_times) {
    g_autoptr(TestFeed) feed = test_feed("stop B at B stop_timezone=America/Chicago; trip t: A 8:10, B 8:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "08:00", .arrive = "08:30");
}

Test(zones, an_unknown_zone_is_an_error) {
    g_autoptr(TestFeed) feed = test_feed("zone Mars/Olympus; trip t: A 8:10, B 8:30");
    g_autoptr(BynineReport) report = report_of_times(feed, "--from A --date 2026-07-08 --depart 08:00");
    expect_error(report, "unknown-zone", "Mars/Olympus");
}

Test(calendar, exceptions_override_the_week) {
    g_autoptr(TestFeed) feed = test_feed("calendar week 20260701 20260731 saturday=0 sunday=0;"
                                         "exception week 20260708 2; exception week 20260711 1;"
                                         "trip t service_id=week: A 8:10, B 8:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-08 08:00", .arrive = NULL);
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-11 08:00", .arrive = "08:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-12 08:00", .arrive = NULL);
}

Test(calendar, rows_of_one_service_add_up_and_include_their_last_day) {
    g_autoptr(TestFeed) feed = test_feed("calendar s 20260701 20260707; calendar s 20260709 20260710;"
                                         "trip t service_id=s: A 8:10, B 8:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-07 08:00", .arrive = "08:30");
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-08 08:00", .arrive = NULL);
    expect_journey(feed, .from = "A", .to = "B", .depart = "2026-07-10 08:00", .arrive = "08:30");
}

Test(calendar, dates_alone_make_a_calendar) {
    g_autoptr(TestFeed) feed = test_feed("exception once 20260708 1; trip t service_id=once: A 8:10, B 8:30");
    cr_assert_not(g_file_test("feed/calendar.txt", G_FILE_TEST_EXISTS));
    expect_journey(feed, .from = "A", .to = "B", .depart = "08:00", .arrive = "08:30");
}

Test(calendar, a_date_outside_it_is_not_answered_with_walking) {
    g_autoptr(TestFeed) feed = test_feed("calendar s 20260701 20260707; trip t service_id=s: A 8:10, B 8:30");
    g_autoptr(BynineReport) after = report_of_times(feed, "--from A --date 2026-07-08 --depart 08:00");
    expect_error(after, "date-not-covered", "2026-07-01", "2026-07-07");
    g_autoptr(BynineReport) before = report_of_times(feed, "--to A --date 2026-06-30 --arrive-by 08:00");
    expect_error(before, "date-not-covered", "2026-07-01", "2026-07-07");
}

Test(calendar, an_expired_feed_is_an_error_unless_allowed_and_then_left_out) {
    g_autoptr(TestFeed) feed = test_feed("feed current; trip slow: A 0:10, B 0:50;"
                                         "feed lapsed; calendar s 20260701 20260707;"
                                         "trip fast service_id=s: A 24:10, B 24:20");
    g_autoptr(BynineReport) refused =
        report_of_times(feed, "--from current:A --date 2026-07-08 --depart 00:05");
    expect_error(refused, "date-not-covered", "lapsed", "2026-07-07");
    g_autoptr(BynineReport) allowed =
        report_of_times(feed, "--from current:A --date 2026-07-08 --depart 00:05 --allow-expired");
    expect_message(allowed, "feed-left-out", "lapsed");
    expect_journey(feed, .from = "current:A", .to = "current:B", .depart = "00:05", .arrive = "00:50",
                   .options = "--allow-expired");
}

Test(calendar, a_span_without_service_is_a_warning) {
    g_autoptr(TestFeed) feed = test_feed("feed daytime; trip t: A 8:10, B 8:30");
    g_autoptr(BynineReport) night = report_of_times(feed, "--from A --date 2026-07-08 --depart 02:00");
    cr_expect_eq(night->status, BYNINE_OK, "%s", night->error);
    expect_message(night, "idle-feed", "daytime");
    g_autoptr(BynineReport) day = report_of_times(feed, "--from A --date 2026-07-08 --depart 08:00");
    cr_expect_null(message_text(day, "idle-feed"));
}

// Paris goes from 03:00 back to 02:00 on 25 October. That service day starts at 01:00 of the first kind.
Test(clock_change, a_time_that_occurs_twice_is_the_first_east_of_greenwich_too) {
    g_autoptr(TestFeed) feed = test_feed("zone Europe/Paris; trip t: A 1:40, B 1:50");
    expect_minutes(feed, "A", "B", "--date 2026-10-25 --depart 02:30 --window 1", "20");
}
