#include "support/journey.h"

// Thirty lines leave B, one a minute from 8:10, each for its own stop north of C.
static TestFeed *busy_stop(const char *more) {
    g_autoptr(GString) text = g_string_new("trip in: A 8:00, B 8:14;");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(text, "stop end%d at C+%d; trip out%d: B 8:%d pickup_type=%d, end%d 9:00;", i,
                               100 * (i + 1), i, 10 + i, i == 20, i);
    return test_feed(g_string_append(text, more)->str);
}

#define NO_WALKS "--max-walk 0m --max-transfer-walk 0m "

Test(boards, lead_to_every_departure_from_the_first_that_can_be_caught) {
    g_autoptr(TestFeed) feed = busy_stop("");
    expect_journey(feed, .from = "A", .to = "end4", .depart = "08:00", .options = NO_WALKS);
    expect_journey(feed, .from = "A", .to = "end5", .depart = "08:00", .arrive = "09:00",
                   .options = NO_WALKS);
    expect_journey(feed, .from = "A", .to = "end29", .depart = "08:00", .arrive = "09:00",
                   .options = NO_WALKS);
}

Test(boards, keep_bans_and_ride_limits) {
    g_autoptr(TestFeed) feed = busy_stop("");
    expect_journey(feed, .from = "A", .to = "end20", .depart = "08:00", .options = NO_WALKS);
    expect_journey(feed, .from = "A", .to = "end9", .depart = "08:00", .options = NO_WALKS "--max-rides 1");
    expect_journey(feed, .from = "A", .to = "end9", .depart = "08:00", .arrive = "09:00",
                   .options = NO_WALKS "--max-rides 2");
}

Test(boards, are_not_used_where_a_rule_names_a_trip) {
    g_autoptr(TestFeed) feed = busy_stop("transfer B B 3 from_trip_id=in to_trip_id=out9");
    expect_journey(feed, .from = "A", .to = "end9", .depart = "08:00", .options = NO_WALKS);
    expect_journey(feed, .from = "A", .to = "end10", .depart = "08:00", .arrive = "09:00",
                   .options = NO_WALKS);
}
