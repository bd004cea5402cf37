#include "load/fares.h"
#include "gtfs/tables.h"

static Fares *open_fares(const Loaded *loaded) {
    g_autoptr(BynineOptions) options = bynine_options_new();
    return fares_open(loaded->feed, options, loaded->report);
}

Test(fares, faults_are_told_only_to_those_who_ask_for_fares) {
    g_autoptr(Loaded) loaded =
        load_feed(.fare_attributes =
                      FARES "a,4.40,cad\na,5,CAD\nb,\"4,40\",CAD\nc,4,40,CAD\nd,-1,CAD\ne,0,CAD\n",
                  .fare_rules = RULES "a,1,2\nb,1,3\ne,,,r,1\n");
    expect_warnings(loaded, "");
    g_autoptr(Fares) fares = open_fares(loaded);
    fares_warn(fares, loaded->report);
    expect_warnings(loaded, "extra-fields bad-fare duplicate-fare unknown-fare");
    expect_message(loaded->report, "bad-fare", "feed: 3 fares", "fare_attributes.txt line 4: \"4,40\"");
    cr_assert(fares->fare_count == 2 && fares->rule_count == 2);
    cr_expect_eq(fares->fares[0].price, 4.4);
    cr_expect_str_eq(feed_text(fares->tables, fares->fares[0].currency), "CAD");
    cr_expect(fares->rules[1].fare == 1 && fares->rules[1].contains == fares->rules[0].origin);
    g_autofree char *text = describe_with_info(loaded, "");
    expect_contains(text, "Fares           2\n", "unknown-fare: 1 rule", "Unused files    none");
}

Test(fares, a_table_that_cannot_be_read_stops_neither_routing_nor_info) {
    g_autoptr(Loaded) loaded = load_feed(.fare_attributes = "fare_id;price;currency_type\na;1;EUR\n");
    g_autofree char *text = describe_with_info(loaded, "");
    expect_contains(text, "unusable-fares: feed: fare_attributes.txt has no column fare_id");
    cr_expect_null(open_fares(loaded));
    expect_error(loaded->report, "missing-column", "separate its fields with commas");
}

Test(fares, an_edited_price_is_not_served_from_the_cache) {
    const char *tables[] = {FARES "a,1,EUR\n", FARES "a,2,EUR\n"};
    for (int i = 0; i < 4; i++) {
        g_autoptr(Loaded) loaded = load_feed(.fare_attributes = tables[i % 2]);
        g_autoptr(Fares) fares = open_fares(loaded);
        cr_expect_eq(fares->fares[0].price, 1 + i % 2);
    }
}

Test(fares, a_fare_whose_rules_were_all_skipped_does_not_apply_everywhere) {
    g_autoptr(Loaded) loaded = load_feed(.fare_attributes = FARES "a,1,EUR\n", .fare_rules = RULES "x,1,2\n");
    g_autoptr(Fares) fares = open_fares(loaded);
    cr_expect_eq(fares->rule_count, 0);
}

Test(fares, zone_ids_in_another_encoding_stay_distinct_without_a_warning) {
    g_autoptr(Loaded) loaded =
        load_feed(.stops = ZONED_STOPS "A,43,-79,\xe4\nB,43.01,-79,\xf6\nC,43.02,-79,\n");
    expect_warnings(loaded, "");
    cr_expect_str_eq(feed_text(loaded->feed, loaded->feed->stops[0].fare_zone), "\\344");
    g_autofree char *text = describe_with_info(loaded, "");
    expect_contains(text, "Fare zones      2\n");
}

Test(fares, a_currency_has_three_letters_and_nothing_more) {
    g_autoptr(Loaded) loaded = load_feed(.fare_attributes = FARES "a,1,CAD$\nb,1,CAD\n");
    g_autoptr(Fares) fares = open_fares(loaded);
    cr_expect_eq(fares->fare_count, 1);
}
