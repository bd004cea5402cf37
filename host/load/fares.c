#include "load/fares.h"

#include "base/units.h"
#include "gtfs/feed_limits.h"
#include "load/recall.h"
#include "load/table.h"

enum { FARE_ID, PRICE, CURRENCY };
enum { ROUTE = FARE_ID + 1, ORIGIN, DESTINATION, CONTAINS };

typedef struct {
    Ids ids; // numbered as the fares are
    bool has_rules;
} Reading;

static bool is_currency(const char *text) {
    return strlen(text) == 3 && strspn(text, G_CSET_A_2_Z) == 3;
}

static bool read_fare(Loader *loader, const char *const *field, void *context) {
    Reading *reading = context;
    g_autofree char *currency = g_ascii_strup(field[CURRENCY], -1);
    double price;
    if (!*field[FARE_ID])
        return loader_note(loader, PROBLEM_MISSING_ID, field[PRICE]);
    if (!parse_number(field[PRICE], "", &price) || signbit(price) || price > MAX_PRICE)
        return loader_note(loader, PROBLEM_BAD_FARE, field[PRICE]);
    if (!is_currency(currency))
        return loader_note(loader, PROBLEM_BAD_FARE, field[CURRENCY]);
    if (!ids_add(&reading->ids, field[FARE_ID]))
        return loader_note(loader, PROBLEM_DUPLICATE_FARE, field[FARE_ID]);
    // Growing the array zeroes the padding, which the cache stores.
    g_array_set_size(loader->draft.fares, loader->draft.fares->len + 1);
    Fare *fare = &g_array_index(loader->draft.fares, Fare, loader->draft.fares->len - 1);
    fare->price = price;
    fare->currency = loader_shared_text(loader, currency);
    return true;
}

static bool read_rule(Loader *loader, const char *const *field, void *context) {
    Reading *reading = context;
    reading->has_rules = true;
    FareRule rule = {.fare = ids_find(&reading->ids, field[FARE_ID])};
    if (rule.fare == NONE)
        return loader_note(loader, PROBLEM_UNKNOWN_FARE, field[FARE_ID]);
    rule.route = loader_shared_text(loader, field[ROUTE]);
    rule.origin = loader_zone_text(loader, field[ORIGIN]);
    rule.destination = loader_zone_text(loader, field[DESTINATION]);
    rule.contains = loader_zone_text(loader, field[CONTAINS]);
    g_array_append_val(loader->draft.fare_rules, rule);
    return true;
}

bool load_fares(Loader *loader) {
    static const Table fares = {
        FARES_FILE, {"fare_id", "price", "currency_type"}, .required_columns = 3, .on_row = read_fare};
    static const Table rules = {FARE_RULES_FILE,
                                {"fare_id", "route_id", "origin_id", "destination_id", "contains_id"},
                                .required_columns = 1,
                                .on_row = read_rule};
    Reading reading = {.ids = ids_new()};
    bool read = table_read(loader, &fares, &reading) && table_read(loader, &rules, &reading);
    for (uint32_t fare = 0; !reading.has_rules && fare < loader->draft.fares->len; fare++)
        g_array_append_vals(loader->draft.fare_rules, &(FareRule){.fare = fare}, 1);
    ids_clear(&reading.ids);
    return read;
}

Fares *fares_open(const Feed *feed, const BynineOptions *options, BynineReport *report) {
    Feed *tables = feed_recall(feed->path, SUBJECT_FARES, options, report);
    if (!tables)
        return NULL;
    tables->name = g_strdup(feed->name);
    const Columns *columns = feed_columns(tables);
    Fares *fares = g_new(Fares, 1);
    *fares = (Fares){tables, columns->fares.at, columns->fare_rules.at, columns->fares.count,
                     columns->fare_rules.count};
    return fares;
}

void fares_free(Fares *fares) {
    if (!fares)
        return;
    feed_free(fares->tables);
    g_free(fares);
}

void fares_warn(const Fares *fares, BynineReport *report) {
    feed_warn(fares->tables, report);
}
