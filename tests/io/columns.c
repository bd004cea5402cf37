#include "gtfs/network.h"
#include "io/points.h"
#include "support/support.h"

static ByninePoints *points_of(const char *text) {
    write_file("points", text);
    BynineReport report = {0};
    ByninePoints *points = bynine_points_read("points", &(BynineNetwork){0}, NULL, &report);
    cr_assert_not_null(points, "%s", report.error);
    return points;
}

// The amounts between spaces, or the error.
static const char *amounts_of(const ByninePoints *points, const char *column) {
    BynineReport report = {0};
    g_autofree double *amounts = points_amounts(points, column, "weight", &report);
    g_autoptr(GString) text = g_string_new("");
    if (!amounts)
        g_string_printf(text, "%s: %s", report.error_name, report.error);
    for (uint32_t i = 0; amounts && i < points->count; i++)
        g_string_append_printf(text, "%s%.10g", i ? " " : "", amounts[i]);
    return kept(text->str);
}

// `cells` lie between bars, and `row` is the rest of each line.
static const char *jobs_of(const char *row, const char *cells) {
    g_autoptr(GString) text = g_string_new(*row == ';' ? "id;lat;lon;jobs\n" : "id,lat,lon,jobs\n");
    g_auto(GStrv) split = g_strsplit(cells, "|", -1);
    for (int i = 0; split[i]; i++)
        g_string_append_printf(text, "%d%s\"%s\"\n", i, row, split[i]);
    g_autoptr(ByninePoints) points = points_of(text->str);
    return amounts_of(points, "jobs");
}

#define ENGLISH ",43.5,-79,"
#define GERMAN ";43,5;-79;"
#define MIXED ";43.5;-79;"

Test(columns, amounts_are_read_as_programs_and_people_write_them) {
    const char *const cases[][3] = {
        {ENGLISH, "1|2.5|1e+05|+3|-0|.5|1.234", "1 2.5 100000 3 0 0.5 1.234"},
        {ENGLISH, "|NA|NaN|nan|#N/A|<NA>|NULL|7", "0 0 0 0 0 0 0 7"},
        {ENGLISH, "1,234|1,234,567|12,34,567", "1234 1234567 1234567"},
        {ENGLISH, "1,234|12.5", "1234 12.5"},
        {ENGLISH, "1,234|0,125|1.000", "1.234 0.125 1000"},
        {ENGLISH, "1 234|1\u00a0234,5|1'234.5", "1234 1234.5 1234.5"},
        {GERMAN, "1,234|1.234|1,5E+03|1.234,5", "1.234 1234 1500 1234.5"},
        {GERMAN, "1.234|0.5", "1.234 0.5"},
        {MIXED, "12|1234.567|1.234", "12 1234.567 1.234"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *got = jobs_of(cases[i][0], cases[i][1]);
        cr_expect_str_eq(got, cases[i][2], "%s gave %s", cases[i][1], got);
    }
}

Test(columns, a_doubtful_amount_is_named_with_its_line) {
    expect_contains(jobs_of(ENGLISH, "5|1,234"), "ambiguous-amount: points line 3", "\"jobs\"", "\"1,234\"");
    expect_contains(jobs_of(MIXED, "5|1.234"), "ambiguous-amount: points line 3");
    expect_contains(jobs_of(ENGLISH, "1.5|1,5|1.234"), "ambiguous-amount: points line 4");
    expect_contains(jobs_of(ENGLISH, "-999"), "bad-amount: points line 2", "negative");
    expect_contains(jobs_of(ENGLISH, "−4"), "bad-amount", "negative");
    const char *const texts[] = {"x", "<5", "12%", "Inf", "1e999", "0x10", "1,2,3", "1 2", "-", "--1"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_contains(jobs_of(ENGLISH, texts[i]), "bad-amount", texts[i], "not a number");
}

Test(columns, names_match_in_any_case_unless_that_is_ambiguous) {
    g_autoptr(ByninePoints) points =
        points_of(",id,lat,lon,Saúde,a,A,b,b\n1,x,43,-79,1,2,3,4,5\n2,y,43,-79\n");
    cr_expect_str_eq(amounts_of(points, "SAÚDE"), "1 0");
    cr_expect_str_eq(amounts_of(points, "A"), "3 0");
    expect_contains(amounts_of(points, "b"), "ambiguous-column", "2 columns");
    expect_contains(amounts_of(points, "jobs"), "unknown-column", "--weight",
                    "has \"id\", \"lat\", \"lon\", \"Saúde\"");
    cr_expect(points_have_column(points, "saúde") && !points_have_column(points, "jobs"));
}

Test(columns, properties_may_be_missing_null_or_quoted) {
    char text[] = "{'features': [@ 1, 'n': 1.234, 'kind': 2}}, @ 2, 'n': null, 'kind': null}},"
                  "@ 3, 'kind': 'low'}}, @ 4, 'n': '7'}}]}";
    g_autoptr(GString) file = g_string_new(text);
    g_string_replace(file, "@",
                     "{'geometry': {'type': 'Point', 'coordinates': [-79, 43]}, 'properties': {'id':", 0);
    g_autoptr(ByninePoints) points = points_of(g_strdelimit(file->str, "'", '"'));
    cr_expect_str_eq(amounts_of(points, "n"), "1.234 0 0 7");
    expect_contains(amounts_of(points, "kind"), "bad-amount: points feature 3");
    g_autofree const char **kinds = points_texts(points, "kind", "group-by", NULL);
    g_autofree char *joined = g_strjoin("|", kinds[0], kinds[1], kinds[2], kinds[3], NULL);
    cr_expect_str_eq(joined, "2||low|");
}

Test(columns, a_slice_reads_as_the_whole_does) {
    g_autoptr(ByninePoints) whole =
        points_of("id,lat,lon,n,bad\na,1,2,0.5\nb,3,4,\"1,234\"\nc,5,6,,x\nd,7,8,9\n");
    g_autoptr(ByninePoints) part = points_slice(whole, 1, 2);
    g_clear_pointer(&whole, bynine_points_free);
    cr_expect(g_str_equal(part->ids[1], "c") && part->at[1].lon == 6);
    cr_expect_str_eq(amounts_of(part, "n"), "1234 0");
    expect_contains(amounts_of(part, "bad"), "points line 4");
}

Test(columns, added_columns_are_checked_and_replace_their_namesakes) {
    g_autoptr(ByninePoints) points = points_of("id,lat,lon,n\na,1,2,x\nb,3,4,y\n");
    g_autoptr(BynineReport) infinite = test_report(), garbled = test_report(), line = test_report();
    cr_expect(bynine_points_add_numbers(points, "n", (double[]){NAN, 1.234}, infinite));
    cr_expect_not(bynine_points_add_numbers(points, "n", (double[]){0, INFINITY}, infinite));
    expect_error(infinite, "bad-amount", "index 1");
    cr_expect_not(bynine_points_add_texts(points, "n", (const char *[]){NULL, "\xff"}, garbled));
    expect_error(garbled, "not-utf8", "index 1");
    cr_expect_str_eq(amounts_of(points, "n"), "0 1.234");
    cr_expect_not(
        bynine_points_set_shapes(points, (const char *[]){NULL, "{\"type\": \"LineString\"}"}, line));
    expect_error(line, "bad-geometry", "index 1");
}
