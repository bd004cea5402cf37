#include "gtfs/tables.h"

#define TRANSFERS                                                                                            \
    "transfer_type,min_transfer_time,from_stop_id,to_stop_id,from_route_id,to_route_id,from_trip_id,to_"     \
    "trip_id\n"

static void expect_side(FeedTransferSide side, FeedTransferSide expected) {
    cr_expect_arr_eq(&side, &expected, sizeof side, "got stop %d, station %d, route %d, trip %d", side.stop,
                     side.station, side.route, side.trip);
}

Test(transfers, a_blank_type_and_a_minimum_without_a_time_are_walks) {
    g_autoptr(Loaded) loaded = load_feed(.transfers = TRANSFERS ",,A,B\n2,,A,B\n2,0,A,B\n2,90,A,B\n3,,A,B\n");
    const TransferType expected[] = {TRANSFER_WALK, TRANSFER_WALK, TRANSFER_MINIMUM, TRANSFER_MINIMUM,
                                     TRANSFER_FORBIDDEN};
    cr_assert_eq(loaded->feed->transfer_count, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        cr_expect_eq(loaded->feed->transfers[i].type, expected[i]);
    cr_expect_eq(loaded->feed->transfers[3].minimum_seconds, 90);
}

Test(transfers, a_rule_that_names_something_unknown_does_not_become_a_general_one) {
    g_autoptr(Loaded) loaded =
        load_feed(.trips = TRIPS "dropped,r,s\nt,r,s\n",
                  .transfers =
                      TRANSFERS "3,,A,X\n3,,A,B,ghost\n3,,A,B,,,,ghost\n3,,A,B,,,dropped\n4,,X,,,,t,t\n"
                                "3,,A\n4,,A,B,,,t\n6,,A,B\n2,soon,A,B\n");
    cr_expect_eq(loaded->feed->transfer_count, 0);
    expect_message(loaded->report, "unmatched-transfer", "5 transfers", "transfers.txt line 2: \"X\"");
    expect_message(loaded->report, "bad-transfer", "4 transfers", "line 7");
}

Test(transfers, a_route_beside_a_trip_is_ignored_and_trips_are_numbered_as_kept) {
    g_autoptr(Loaded) loaded = load_feed(.trips = TRIPS "dropped,r,s\nt,r,s\n",
                                         .transfers = TRANSFERS "1,,A,B,ghost,r,t\n5,,,,,,t,t\n");
    cr_assert_eq(loaded->feed->transfer_count, 2);
    expect_side(loaded->feed->transfers[0].from, (FeedTransferSide){0, NONE, NONE, 0});
    expect_side(loaded->feed->transfers[0].to, (FeedTransferSide){1, NONE, 0, NONE});
    expect_side(loaded->feed->transfers[1].to, (FeedTransferSide){NONE, NONE, NONE, 0});
}

Test(transfers, a_side_may_name_a_station_without_a_row_or_one_that_trips_call_at) {
    g_autoptr(Loaded) loaded =
        load_feed(.stops = STOPS "A,,43,-79,,gone\nB,,43.01,-79,1\n", .transfers = TRANSFERS "3,,gone,B\n");
    cr_assert_eq(loaded->feed->transfer_count, 1);
    expect_side(loaded->feed->transfers[0].from, (FeedTransferSide){NONE, 0, NONE, NONE});
    expect_side(loaded->feed->transfers[0].to, (FeedTransferSide){1, 1, NONE, NONE});
}

Test(transfers, an_unknown_type_is_no_row_for_staying_seated_and_a_vast_minimum_stays_vast) {
    g_autoptr(Loaded) loaded = load_feed(.transfers = TRANSFERS "6,,A,B,,,t,t\n2,4294967295,A,B\n");
    cr_assert_eq(loaded->feed->transfer_count, 1);
    cr_expect_geq(loaded->feed->transfers[0].minimum_seconds, 30 * DAY);
}
