// Limits that no test could afford to reach with a whole feed.
#include "csv/chunk.h"
#include "gtfs/feed_limits.h"
#include "gtfs/tables.h"
#include "load/table.h"

static bool count_row(G_GNUC_UNUSED Loader *loader, G_GNUC_UNUSED const char *const *field, void *count) {
    ++*(unsigned *)count;
    return true;
}

// As a loader would that already holds so much text. Returns the number of rows that were read.
static unsigned read_stops(uint32_t max_rows, guint text_bytes, BynineReport *report) {
    g_autoptr(Source) source = source_open("feed", report);
    Loader loader = {source, 1, report, UINT64_MAX, .draft = draft_new(NULL), .files_read = ids_new()};
    ids_add(&loader.files_read, "stops.txt");
    loader.draft.text->len = text_bytes;
    unsigned count = 0;
    table_read(&loader, &(Table){"stops.txt", {"stop_id"}, 1, max_rows, count_row}, &count);
    loader.draft.text->len = 0;
    draft_clear(&loader.draft);
    ids_clear(&loader.files_read);
    return count;
}

Test(limits, a_table_may_have_its_most_rows_and_no_more) {
    write_feed();
    g_autoptr(BynineReport) report = test_report();
    cr_expect(read_stops(4, 1, report) == 4 && report->status == BYNINE_OK);
    cr_expect_eq(read_stops(3, 1, report), 3);
    expect_error(report, "input-limit", "stops.txt has over 3 rows");
}

Test(limits, a_feed_may_have_2_gib_of_text_and_no_more) {
    g_autofree char *blank_lines = g_strnfill(CHUNK_BYTES, '\n');
    g_autofree char *stops = g_strconcat(STOPS "A,,43,-79\n", blank_lines, NULL);
    write_feed(.stops = stops);
    g_autoptr(BynineReport) report = test_report();
    cr_expect_eq(read_stops(0, MAX_TEXT_BYTES, report), 1);
    cr_expect_eq(read_stops(0, MAX_TEXT_BYTES + 1U, report), 0);
    expect_error(report, "input-limit", "over 2 GiB of ids and names");
}
