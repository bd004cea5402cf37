#include "gtfs/values.h"
#include "load/table.h"

enum { SERVICE, START, END, MONDAY };
enum { DATE = 1, EXCEPTION_TYPE };
enum { ADDED = 1, REMOVED };

static FeedService *service_at(const Loader *loader, uint32_t service) {
    return &g_array_index(loader->draft.services, FeedService, service);
}

static uint32_t service_named(Loader *loader, const char *service_id) {
    uint32_t service = ids_number(&loader->service_ids, service_id);
    g_array_set_size(loader->draft.services, ids_count(&loader->service_ids));
    return service;
}

static bool skip_row(Loader *loader, uint32_t service, const char *bad_value) {
    service_at(loader, service)->has_bad_row = true;
    return loader_note(loader, PROBLEM_BAD_CALENDAR, bad_value);
}

static bool read_period(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    if (!*field[SERVICE])
        return loader_note(loader, PROBLEM_MISSING_ID, field[START]);
    FeedPeriod period = {.service = service_named(loader, field[SERVICE])};
    if (!read_day(field[START], &period.first_day))
        return skip_row(loader, period.service, field[START]);
    if (!read_day(field[END], &period.last_day) || period.last_day < period.first_day)
        return skip_row(loader, period.service, field[END]);
    for (unsigned weekday = 0; weekday < 7; weekday++) {
        const char *flag = field[MONDAY + weekday];
        uint32_t runs = 0;
        if (*flag && (!read_whole(flag, &runs) || runs > 1))
            return skip_row(loader, period.service, flag);
        period.weekdays |= runs << weekday;
    }
    service_at(loader, period.service)->has_dates = true;
    g_array_append_val(loader->draft.periods, period);
    return true;
}

static bool read_exception(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    if (!*field[SERVICE])
        return loader_note(loader, PROBLEM_MISSING_ID, field[DATE]);
    FeedException exception = {.service = service_named(loader, field[SERVICE])};
    uint32_t type;
    if (!read_day(field[DATE], &exception.day))
        return skip_row(loader, exception.service, field[DATE]);
    if (!read_whole(field[EXCEPTION_TYPE], &type) || (type != ADDED && type != REMOVED))
        return skip_row(loader, exception.service, field[EXCEPTION_TYPE]);
    exception.runs = type == ADDED;
    service_at(loader, exception.service)->has_dates |= exception.runs;
    g_array_append_val(loader->draft.exceptions, exception);
    return true;
}

static int compare_exceptions(const void *left, const void *right) {
    const FeedException *a = left, *b = right;
    return a->day != b->day ? COMPARE(a->day, b->day) : COMPARE(a->service, b->service);
}

// Of several rows for one service and day, the last counts. GLib's sort is stable.
static void sort_exceptions(GArray *array) {
    g_array_sort(array, compare_exceptions);
    FeedException *exceptions = (FeedException *)array->data;
    guint kept = 0;
    for (guint i = 0; i < array->len; i++)
        if (i + 1 == array->len || compare_exceptions(&exceptions[i], &exceptions[i + 1]) != 0)
            exceptions[kept++] = exceptions[i];
    g_array_set_size(array, kept);
}

bool load_calendar(Loader *loader) {
    static const Table periods = {"calendar.txt",
                                  {"service_id", "start_date", "end_date", "monday", "tuesday", "wednesday",
                                   "thursday", "friday", "saturday", "sunday"},
                                  .required_columns = 10,
                                  .on_row = read_period};
    static const Table exceptions = {"calendar_dates.txt",
                                     {"service_id", "date", "exception_type"},
                                     .required_columns = 3,
                                     .on_row = read_exception};
    if (!table_read(loader, &periods, NULL) || !table_read(loader, &exceptions, NULL))
        return false;
    sort_exceptions(loader->draft.exceptions);
    return true;
}
