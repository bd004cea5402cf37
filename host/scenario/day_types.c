#include "scenario/day_types.h"

// The calendar's rows for the wanted services.
typedef struct {
    GArray *periods, *exceptions;
    GArray *edges; // the days on which a row starts to count, or has stopped; ascending
} Rows;

static int compare_days(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void select_rows(const Rows *rows, const Edit *edit, const bool *is_wanted) {
    for (guint i = 0; i < edit->draft.periods->len; i++) {
        const FeedPeriod *period = EDIT_AT(edit, periods, FeedPeriod, i);
        if (is_wanted[period->service]) {
            g_array_append_vals(rows->periods, period, 1);
            g_array_append_vals(rows->edges, (uint32_t[]){period->first_day, period->last_day + 1}, 2);
        }
    }
    for (guint i = 0; i < edit->draft.exceptions->len; i++) {
        const FeedException *exception = EDIT_AT(edit, exceptions, FeedException, i);
        if (is_wanted[exception->service]) {
            g_array_append_vals(rows->exceptions, exception, 1);
            g_array_append_vals(rows->edges, (uint32_t[]){exception->day, exception->day + 1}, 2);
        }
    }
    g_array_sort(rows->edges, compare_days);
}

static uint32_t service_of_type(Edit *edit, GArray *types, const bool *runs, uint32_t count) {
    for (guint i = 0; i < types->len; i++)
        if (memcmp(g_array_index(types, DayType, i).runs, runs, count) == 0)
            return g_array_index(types, DayType, i).service;
    DayType type = {edit_add_service(edit), g_memdup2(runs, count)};
    g_array_append_val(types, type);
    return type.service;
}

static void day_type_clear(void *type) {
    g_free(((DayType *)type)->runs);
}

GArray *day_types_add(Edit *edit, const bool *is_wanted) {
    g_autoptr(GArray) periods = g_array_new(FALSE, FALSE, sizeof(FeedPeriod));
    g_autoptr(GArray) exceptions = g_array_new(FALSE, FALSE, sizeof(FeedException));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    select_rows(&(Rows){periods, exceptions, edges}, edit, is_wanted);
    uint32_t count = edit->draft.services->len;
    Columns calendar = {.feed.service_count = count,
                        .periods = {(const FeedPeriod *)periods->data, periods->len},
                        .exceptions = {(const FeedException *)exceptions->data, exceptions->len}};
    g_autofree bool *runs = g_new(bool, count);
    GArray *types = g_array_new(FALSE, FALSE, sizeof(DayType));
    g_array_set_clear_func(types, day_type_clear);
    // Between two edges, every week is like the first.
    for (guint i = 1; i < edges->len; i++) {
        uint32_t first = g_array_index(edges, uint32_t, i - 1), end = g_array_index(edges, uint32_t, i);
        for (uint32_t day = first; day < MIN(end, first + 7); day++) {
            feed_services_on(&calendar.feed, day, runs);
            if (!memchr(runs, true, count))
                continue;
            FeedPeriod period = {service_of_type(edit, types, runs, count), first, end - 1,
                                 1U << weekday_of(day)};
            g_array_append_val(edit->draft.periods, period);
        }
    }
    return types;
}
