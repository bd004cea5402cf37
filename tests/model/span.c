// The first and the last second of a question's span. Only a ride of no time can use either.
#include "support/journey.h"

// Too far apart to walk, but near enough for a trip that takes no time.
#define STOPS "stop near at A+1600; stop far at A+3200;"
#define TEN_MINUTES "--max-duration 10 "

Test(span, holds_a_run_that_ends_in_its_first_second) {
    g_autoptr(TestFeed) timed = test_feed(STOPS "trip t: B 7:30, A 8:00, near 8:00");
    expect_journey(timed, .from = "A", .to = "near", .depart = "08:00", .arrive = "08:00");
    g_autoptr(TestFeed) headway =
        test_feed(STOPS "trip t: B 0:00, A 0:30, near 0:30; frequency t 7:00 9:00 600");
    expect_journey(headway, .from = "A", .to = "near", .depart = "08:00", .arrive = "08:00");
}

Test(span, holds_a_run_that_starts_in_its_last_second) {
    g_autoptr(TestFeed) feed = test_feed(STOPS "trip t on 2026-07-09: A 0:00, near 0:00");
    expect_journey(feed, .from = "A", .to = "near", .depart = "23:49:01", .arrive = "2026-07-09 00:00",
                   .options = TEN_MINUTES);
}

Test(span, may_be_spent_on_the_first_boarding_or_on_one_change) {
    g_autoptr(TestFeed) feed = test_feed(STOPS "trip in: A 8:00, near 8:00; transfer near near 2 659;"
                                               "trip out: near 8:10:59, far 8:10:59");
    expect_journey(feed, .from = "A", .to = "far", .depart = "08:00", .arrive = "08:10:59",
                   .options = TEN_MINUTES);
    expect_journey(feed, .from = "near", .to = "far", .depart = "08:00", .arrive = "08:10:59",
                   .options = TEN_MINUTES "--board-slack 659s");
}
