#include "csv/records.h"
#include "support/support.h"

// Hands out a few bytes at a time, as a pipe or an inflater may.
static ptrdiff_t read_text(void *source, char *buffer, size_t size) {
    const char **text = source;
    size = strnlen(*text, MIN(size, 5000));
    memcpy(buffer, *text, size);
    *text += size;
    return (ptrdiff_t)size;
}

// As "LINE:field|field " for each record, with a ! for a stray quote.
static char *describe(const char *text, unsigned threads) {
    GString *result = g_string_new("");
    g_autoptr(Records) records = records_new(read_text, &text, ',', threads);
    for (const Record *record; (record = records_next(records));) {
        g_string_append_printf(result, "%u%c", record->line, record->has_stray_quote ? '!' : ':');
        for (uint32_t i = 0; i < record->field_count; i++)
            g_string_append_printf(result, "%s%c", record->fields[i],
                                   i + 1 < record->field_count ? '|' : ' ');
    }
    if (records_overlong_line(records))
        g_string_append_printf(result, "overlong %u", records_overlong_line(records));
    return g_strchomp(g_string_free(result, FALSE));
}

static void expect_records(const char *text, const char *expected) {
    for (unsigned threads = 1; threads <= 4; threads += 3) {
        g_autofree char *records = describe(text, threads);
        cr_expect(g_str_equal(records, expected), "got %.200s, expected %.200s", records, expected);
    }
}

Test(records, lines_are_counted_through_any_ending_blank_lines_and_quoted_breaks) {
    expect_records("a,b\r\n\r\n\"1\r\n2\",x\r\n , \r\n3,y", "1:a|b 3:1\r\n2|x 6:3|y");
    expect_records("a,b\r1,x\r\r2,y\r", "1:a|b 2:1|x 4:2|y");
    expect_records("\xef\xbb\xbf\"a\",b\n", "1:a|b");
    expect_records("", "");
}

Test(records, proper_quotes_hold_commas_quotes_and_breaks) {
    expect_records("a,b,c\n \"x, y\" ,\"\"\"\",\"\"\n", "1:a|b|c 2:x, y|\"|");
    expect_records("a,b,c\n1,2,\"x\ny\"\n3,\"x\ny, z, w\",4\n", "1:a|b|c 2:1|2|x\ny 4:3|x\ny, z, w|4");
}

Test(records, a_quoted_address_is_no_row_although_it_has_as_many_commas) {
    expect_records("id,lat,address\n1,43.6,\"12 Main St\nToronto, ON, Canada\"\n",
                   "1:id|lat|address 2:1|43.6|12 Main St\nToronto, ON, Canada");
}

Test(records, a_stray_quote_swallows_no_rows) {
    expect_records("a,b\n1,\"A\" St\n2,y\n", "1:a|b 2!1|\"A\" St 3:2|y");
    expect_records("a,b\n1,\"open\n2,y\n", "1:a|b 2!1|\"open 3:2|y");
    expect_records("a,b\n1,\"open\n2,\"y\"\n", "1:a|b 2!1|\"open 3:2|y");
    expect_records("a,b\n1,5\" pipe\n2,y\n", "1:a|b 2:1|5\" pipe 3:2|y");
    expect_records("a,b\n1,\"open\n2,y\n3,pipe 5\"\n", "1:a|b 2!1|\"open 3:2|y 4:3|pipe 5\"");
    expect_records("a,b\n\"", "1:a|b 2!\"");
}

Test(records, quotes_are_judged_alike_wherever_a_chunk_ends) {
    g_autoptr(GString) text = g_string_new("a,b,c\n"), expected = g_string_new("1:a|b|c");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned line = 2; text->len < (size_t)12 * CHUNK_BYTES; line += 5) {
        int width = g_rand_int_range(random, 1, 40);
        g_string_append_printf(text, "\"p\nq\",\"%0*d\n\nr\",s\n1,\"open,2\n", width, 0);
        g_string_append_printf(expected, " %u:p\nq|%0*d\n\nr|s %u!1|\"open|2", line, width, 0, line + 4);
    }
    expect_records(text->str, expected->str);
}

Test(records, they_stop_at_a_row_over_the_limit) {
    const size_t lengths[] = {MAX_RECORD_BYTES, (size_t)3 * CHUNK_BYTES};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *field = g_strnfill(lengths[i], 'x');
        g_autofree char *text = g_strconcat("a\n\"", field, "\"\nb\n", NULL);
        expect_records(text, "1:a overlong 2");
    }
}
