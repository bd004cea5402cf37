#include "render/zones/table.h"

#include "base/report.h"
#include "base/text.h"
#include "render/geometry/geojson.h"
#include "render/zones/tints.h"

enum { KM_DECIMALS = 2 };

static double rounded_km(double metres) {
    return round(metres / 10) / 100;
}

static json_t *facts_of(const Zones *zones, const Prices *prices, uint32_t number) {
    const Zone *zone = &zones->zones[number];
    json_t *facts = json_pack("{ss ss sI ss}", "feed", zone->feed->name, "zone_id", zone->id, "stops",
                              (json_int_t)zone->stop_count, "example_stop", zone->landmark);
    if (!prices)
        return facts;
    ZonePrice to = prices->zones[number];
    bool priced = isfinite(to.price);
    json_object_update_new(facts,
                           json_pack("{sf sf sf so ss?}", "nearest_km", rounded_km(to.nearest_m), "mean_km",
                                     rounded_km(to.mean_m), "farthest_km", rounded_km(to.farthest_m), "fare",
                                     priced ? json_real(to.price) : json_null(), "currency",
                                     priced ? prices->currency : NULL));
    return facts;
}

static void append_row(GString *text, json_t *facts, const Prices *prices, bool as_header) {
    const char *name;
    json_t *value;
    json_object_foreach(facts, name, value) {
        if (as_header)
            g_string_append(text, name);
        else if (json_is_string(value))
            text_append_csv(text, json_string_value(value));
        else if (json_is_integer(value))
            g_string_append_printf(text, "%lld", json_integer_value(value));
        else if (prices && json_is_real(value))
            g_string_append(text,
                            prices_number_text(json_real_value(value),
                                               g_str_equal(name, "fare") ? prices->decimals : KM_DECIMALS)
                                .text);
        g_string_append_c(text, ',');
    }
    text->str[text->len - 1] = '\n';
}

static int compare_distances(const void *a, const void *b, void *context) {
    const ZonePrice *zones = context;
    return COMPARE(zones[*(const uint32_t *)a].mean_m, zones[*(const uint32_t *)b].mean_m);
}

bool table_write_zones_csv(const Zones *zones, const Prices *prices, FILE *stream, BynineReport *report) {
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t zone = 0; zone < zones->count; zone++)
        g_array_append_val(order, zone);
    if (prices)
        g_array_sort_with_data(order, compare_distances, prices->zones);
    g_autoptr(GString) text = g_string_new("");
    for (guint i = 0; i < order->len; i++) {
        json_auto_t *facts = facts_of(zones, prices, g_array_index(order, uint32_t, i));
        if (i == 0)
            append_row(text, facts, prices, true);
        append_row(text, facts, prices, false);
    }
    (void)fputs(text->str, stream); // the stream keeps its error
    return report_written(report, stream);
}

bool table_write_zones_geojson(const Zones *zones, const Areas *areas, const Prices *prices,
                               const BynineOptions *options, FILE *stream, BynineReport *report) {
    g_autoptr(Tints) tints =
        prices ? tints_by_price(zones, prices) : tints_by_neighbours(zones, areas->neighbours);
    json_auto_t *features = json_array();
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        g_autoptr(GPtrArray) parts = geos_polygons(areas->geos, areas->of_zone[zone]);
        if (!parts->len)
            continue;
        json_t *facts = facts_of(zones, prices, zone);
        json_object_set_new(facts, "fill", json_sprintf("#%06x", tints_hex(tints->of_zone[zone])));
        if (!geojson_add_area(areas->geos, features, geojson_round_area(areas->geos, areas->of_zone[zone]),
                              facts, report))
            return false;
    }
    g_autofree char *description =
        g_strdup_printf("%s%s%s, by the nearest stop within %g km%s%s", options->title ?: "Fare zones",
                        prices ? ", with fares from " : "", prices ? prices->place->name : "",
                        zones->reach_m / 1000, options->credit ? ". Data: " : "", options->credit ?: "");
    g_autofree char *printable = text_printable(description);
    return geojson_write_features(features, printable, stream, report);
}
