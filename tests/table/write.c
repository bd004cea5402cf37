#include "base/literal.h"
#include "support/support.h"
#include "table/table.h"

#include <math.h>

static BynineTable *sample(void) {
    BynineTable *table = table_new(3);
    table->zone = g_time_zone_new_identifier("America/Toronto");
    uint32_t *names = table_add_texts(table, "name", (const char *[]){"=A,\"b\"", "東京\x1b\xff"}, 2);
    double *counts = table_add_numbers(table, "n", BYNINE_INTEGERS);
    double *means = table_add_numbers(table, "@mean", BYNINE_NUMBERS);
    double *instants = table_add_numbers(table, "at", BYNINE_INSTANTS);
    names[1] = 1;
    counts[0] = 12000, counts[1] = -3;
    means[0] = 0.1 + 0.2, means[2] = 100. / 3;
    instants[0] = 1783512000, instants[1] = 1767225600;
    return table;
}

static void expect_written(const BynineTable *table, BynineFormat format, const char *expected) {
    g_autofree char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    cr_expect(bynine_table_write(table, NULL, NULL, format, stream, &(BynineReport){0}));
    fclose(stream);
    cr_expect_str_eq(text, expected, "got\n%s", text);
}

Test(table, csv_keeps_text_as_text_and_leaves_gaps_empty) {
    g_autoptr(BynineTable) table = sample();
    expect_written(table, BYNINE_CSV,
                   "name,n,'@mean,at\n"
                   "\"'=A,\"\"b\"\"\",12000,0.3,2026-07-08T08:00:00-04:00\n"
                   "東京\\x1b\ufffd,-3,,2025-12-31T19:00:00-05:00\n"
                   "\"'=A,\"\"b\"\"\",,33.3333333333333,\n");
}

Test(table, json_has_nulls_and_the_summary) {
    g_autoptr(BynineTable) table = sample();
    table->summary = table_new(0);
    table_add_numbers(table->summary, "people", BYNINE_NUMBERS);
    expect_written(table, BYNINE_JSON,
                   "{\"columns\":[\"name\",\"n\",\"@mean\",\"at\"],\"rows\":[\n"
                   "[\"=A,\\\"b\\\"\",12000,0.3,\"2026-07-08T08:00:00-04:00\"],\n"
                   "[\"東京\\u001B\ufffd\",-3,null,\"2025-12-31T19:00:00-05:00\"],\n"
                   "[\"=A,\\\"b\\\"\",null,33.3333333333333,null]\n"
                   "],\"summary\":{\"columns\":[\"people\"],\"rows\":[\n]}}\n");
    expect_written(table->summary, BYNINE_CSV, "people\n");
}

Test(table, text_lines_up_wide_letters_and_decimal_points) {
    g_autoptr(BynineTable) table = sample();
    expect_written(table, BYNINE_TEXT,
                   "name           n   @mean                         at\n"
                   "=A,\"b\"     12000   0.300  2026-07-08T08:00:00-04:00\n"
                   "東京\\x1b\ufffd     -3          2025-12-31T19:00:00-05:00\n"
                   "=A,\"b\"            33.333\n");
}

Test(table, a_full_disk_is_an_error) {
    g_autoptr(BynineTable) table = sample();
    g_autoptr(BynineReport) report = test_report();
    FILE *full = fopen("/dev/full", "we");
    cr_expect_not(bynine_table_write(table, NULL, NULL, BYNINE_CSV, full, report));
    expect_contains(report->error, "No space");
    fclose(full);
}

static void expect_spelled(double number) {
    char expected[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) brief = g_string_new(""), exact = g_string_new("");
    literal_append_number(brief, number);
    literal_append_exact(exact, number);
    if (!g_str_equal(brief->str, g_ascii_formatd(expected, sizeof expected, "%.15g", number)) ||
        g_ascii_strtod(exact->str, NULL) != number)
        cr_assert_fail("%s is spelled %s and %s", expected, brief->str, exact->str);
}

Test(table, numbers_are_spelled_as_printf_does) {
    const double edges[] = {0,           1e-4,          9.9e-5,      1e-7,          0.5,
                            10,          1e8 - 1e-7,    1e8 + 0.5,   1e15 - 1,      1e15,
                            1e300,       1e14 - 0x1p-6, 1 - 0x1p-53, 0.1 - 0x1p-56, 1e-3 - 0x1p-62,
                            1e13 + 0.25, 1e13 + 0.75,   0.1 + 0.2};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        expect_spelled(edges[i]), expect_spelled(-edges[i]);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 50000; i++) {
        double digits = round(g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, 1, 18)));
        expect_spelled(digits / pow(10, g_rand_int_range(random, 0, 12)));
    }
}
