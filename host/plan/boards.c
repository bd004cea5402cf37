#include "plan/boards.h"

#include "base/groups.h"

// Below this, an edge for each line is better, since most of those can be dropped.
enum { LINES_FOR_A_BOARD = 24 };

typedef struct {
    int32_t seconds;
    BoardedRun run;
} Row;

static int compare_rows(const void *one, const void *other) {
    return COMPARE(((const Row *)one)->seconds, ((const Row *)other)->seconds);
}

static void add_rows(GArray *rows, const Lines *lines, uint32_t stop, int32_t least_seconds) {
    guint first = rows->len;
    FOR_GROUP (hop, lines->hops, lines->first_hop, stop) {
        const Line *line = &lines->lines[hop->line];
        for (uint32_t k = 0; k < line->run_count && !(line->calls[hop->call].bans & CALL_NO_PICKUP); k++) {
            Row row = {line->departures[(size_t)hop->call * line->run_count + k], {*hop, k}};
            if (row.seconds >= least_seconds && row.seconds <= lines->timetable->question->span_seconds)
                g_array_append_val(rows, row);
        }
    }
    qsort((Row *)rows->data + first, rows->len - first, sizeof(Row), compare_rows);
}

void boards_init(Boards *boards, const Reach *reach, const Lines *lines) {
    uint32_t stop_count = lines->timetable->stop_count, *first = groups_new(stop_count);
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(Row), 1);
    for (uint32_t stop = 0; stop < stop_count; stop++) {
        if (lines->first_hop[stop + 1] - lines->first_hop[stop] >= LINES_FOR_A_BOARD &&
            reach->least_seconds[stop] != OUT_OF_REACH)
            add_rows(rows, lines, stop, reach->least_seconds[stop]);
        first[stop + 1] = rows->len;
    }
    *boards = (Boards){rows->len, first, g_new0(int32_t, rows->len + 1), g_new(BoardedRun, rows->len + 1)};
    for (guint i = 0; i < rows->len; i++) {
        boards->seconds[i] = g_array_index(rows, Row, i).seconds;
        boards->runs[i] = g_array_index(rows, Row, i).run;
    }
}

void boards_clear(Boards *boards) {
    g_free(boards->first);
    g_free(boards->seconds);
    g_free(boards->runs);
}
