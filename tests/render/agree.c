#include "render/agree.h"

#include "io/place.h"

enum { BLANK = INT16_MIN };

static bool is_arriving(Asked asked) {
    return strstr(asked.options, "--arrive-by") != NULL;
}

static char *run_for_place(Asked asked, const char *command, const char *more) {
    return output_of("bynine %s %s %s --%s %s %s", command, asked.feeds, asked.options,
                     is_arriving(asked) ? "to" : "from", asked.place, more);
}

// Writes map.tif, and its pixels' centres to pixels.csv.
static void draw(Asked asked, const char *command, const char *show) {
    g_autofree char *more = g_strdup_printf("%s --size %s -o map.tif", show, asked.size);
    g_free(run_for_place(asked, command, more));
    g_auto(Samples) samples = samples_read("map.tif", asked.stride ?: 1);
    g_autoptr(GString) csv = g_string_new("id,lat,lon\n");
    for (guint i = 0; i < samples.centres->len; i++) {
        Coordinate at = g_array_index(samples.centres, Coordinate, i);
        g_string_append_printf(csv, "%u,%.12f,%.12f\n", i, at.lat, at.lon);
    }
    write_file("pixels.csv", csv->str);
}

static char *run_matrix(Asked asked, const char *more) {
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineOptions) options = test_options("--from %s", asked.place);
    g_autoptr(BynineNetwork) network = bynine_network_open(&asked.feeds, 1, options, report);
    g_autoptr(Place) place = network ? place_find(network, options->from, report) : NULL;
    cr_assert_not_null(place, "%s", report->error);
    g_autofree char *csv = g_strdup_printf("id,lat,lon\nplace,%.17g,%.17g\n", place->at->lat, place->at->lon);
    write_file("place.csv", csv);
    return output_of("bynine matrix %s %s %s --origins %s.csv --destinations %s.csv", asked.feeds,
                     asked.options, more, is_arriving(asked) ? "pixels" : "place",
                     is_arriving(asked) ? "place" : "pixels");
}

static int find_column(GStrv header, const char *prefix) {
    for (int i = 0; header[i]; i++)
        if (g_str_has_prefix(header[i], prefix))
            return i;
    cr_assert_fail("no column %s", prefix);
    return 0;
}

// Takes the rows whose id is a number as those pixels', in whole minutes if the column's name has seconds.
static int *read_column(const char *csv, const char *id, const char *name, guint count) {
    int *values = g_new(int, count);
    for (guint i = 0; i < count; i++)
        values[i] = BLANK;
    g_auto(GStrv) lines = g_strsplit(csv, "\n", -1), header = g_strsplit(*lines, ",", -1);
    int id_column = find_column(header, id), column = find_column(header, name);
    for (char **line = lines + 1; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        if (g_ascii_isdigit(*cells[id_column]) && *cells[column])
            values[g_ascii_strtoll(cells[id_column], NULL, 10)] =
                (int)g_ascii_strtoll(cells[column], NULL, 10) / (strstr(name, "seconds") ? MINUTE : 1);
    }
    return values;
}

// Returns how many pixels have a value.
static int expect_band(Asked asked, int band, const char *csv, const char *id, const char *name) {
    g_auto(Samples) samples = samples_read_band("map.tif", band, asked.stride ?: 1);
    guint count = samples.minutes->len;
    g_autofree int *expected = read_column(csv, id, name, count);
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    int reached = 0, wrong = 0;
    for (guint i = 0; i < count; i++) {
        int found = g_array_index(samples.minutes, int, i);
        reached += expected[i] != BLANK;
        wrong += found != expected[i] && !(found == UNREACHED && expected[i] == BLANK);
        g_hash_table_add(distinct, GINT_TO_POINTER(expected[i]));
    }
    cr_expect(reached > (int)count / 20 && g_hash_table_size(distinct) > 2, "%s: little to check", name);
    cr_expect_lt(wrong * 10000, reached, "%s, %s: %d of %d reached pixels differ", asked.options, name, wrong,
                 reached);
    return reached;
}

static const char *pixel_id(Asked asked) {
    return is_arriving(asked) ? "from_id" : "to_id";
}

void expect_part(Asked asked, const char *part) {
    g_autofree char *show = g_strconcat("--show ", part, NULL);
    draw(asked, "map", show);
    g_autofree char *csv = run_matrix(asked, "--breakdown");
    g_autofree char *column = g_strconcat(part, g_str_equal(part, "rides") ? "" : "_seconds", NULL);
    expect_band(asked, 1, csv, pixel_id(asked), column);
}

void expect_spread(Asked asked) {
    draw(asked, "map", "--show spread");
    g_autofree char *csv = run_matrix(asked, "--show spread");
    expect_band(asked, 1, csv, pixel_id(asked), "travel_time_spread");
    expect_band(asked, 2, csv, pixel_id(asked), "travel_time_p10");
    expect_band(asked, 3, csv, pixel_id(asked), "travel_time_p90");
}

void expect_felt(Asked asked) {
    draw(asked, "map", "--show felt");
    g_free(output_of("mkdir -p more && cp %s/* more && awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) name[i] "
                     "= $i; n = NF } NR == FNR { print; next } "
                     "FNR > 1 { for (i = 1; i <= n; i++) printf \"%%s%%s\", name[i] == \"stop_lat\" ? $2 : "
                     "name[i] == \"stop_lon\" ? $3 : "
                     "name[i] ~ /^stop_(id|name)/ ? $1 : \"\", i < n ? \",\" : \"\\n\" }' %s/stops.txt "
                     "pixels.csv > more/stops.txt",
                     asked.feeds, asked.feeds));
    asked.feeds = "more";
    g_autofree char *csv = run_for_place(asked, "times", "--show felt --max-transfer-walk 0m");
    expect_band(asked, 1, csv, "stop_id", "felt_time");
}

int expect_change(Asked asked) {
    draw(asked, "compare", "");
    g_autofree char *csv = run_for_place(asked, "compare", "--origins pixels.csv");
    int both = expect_band(asked, 1, csv, "id", "change");
    return expect_band(asked, 2, csv, "id", "before") + expect_band(asked, 3, csv, "id", "after") - 2 * both;
}
