#include "table/phrases.h"

#include "base/text.h"
#include "scenery/scenery.h"
#include "timetable/clock.h"

char *phrase_name(const char *name) {
    g_autofree char *printable = text_printable(name);
    return g_strconcat(PHRASE_ISOLATE, printable, PHRASE_END_ISOLATE, NULL);
}

char *phrase_clock(GDateTime *time) {
    return g_date_time_format(time, g_date_time_get_second(time) ? "%H:%M:%S" : "%H:%M");
}

char *phrase_window(GDateTime *time, int window_minutes, bool arriving) {
    g_autofree char *clock = phrase_clock(time);
    if (window_minutes == 1)
        return g_strdup_printf(arriving ? "by %s" : "at %s", clock);
    g_autoptr(GDateTime) end =
        g_date_time_add_minutes(time, arriving ? 1 - window_minutes : window_minutes - 1);
    g_autofree char *end_clock = phrase_clock(end);
    bool same_day = g_date_time_get_day_of_year(end) == g_date_time_get_day_of_year(time);
    return arriving
               ? g_strdup_printf("between %s%s and %s", end_clock, same_day ? "" : " the day before", clock)
               : g_strdup_printf("between %s and %s%s", clock, end_clock, same_day ? "" : " the next day");
}

char *phrase_date(GDateTime *time) {
    static const char *const weekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday"};
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    return g_strdup_printf("%s %d %s %d", weekdays[g_date_time_get_day_of_week(time) - 1],
                           g_date_time_get_day_of_month(time), months[g_date_time_get_month(time) - 1],
                           g_date_time_get_year(time));
}

char *phrase_when(const Question *question) {
    g_autoptr(GDateTime) time = clock_local(question_zone(question), question->instant);
    g_autofree char *window = phrase_window(time, question->window_minutes, question->arriving),
                    *date = phrase_date(time);
    return g_strdup_printf("%s %s on %s", question->arriving ? "arriving" : "leaving", window, date);
}

char *phrase_credit(const BynineNetwork *network, const BynineOptions *options) {
    if (options->credit)
        return phrase_name(options->credit);
    GString *names = g_string_new(NULL);
    for (uint32_t i = 0; i < network->feed_count; i++) {
        g_autofree char *name = phrase_name(network->feeds[i]->name);
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    return g_string_free(names, FALSE);
}

char *phrase_caption(const char *credit, const BynineOptions *options, const char *assumptions) {
    g_autofree char *printable = text_printable(assumptions);
    // The credits come first, since a small page cuts the end off.
    return g_strdup_printf("Timetables (GTFS): %s.%s %s.", credit,
                           options->osm_path ? " Streets: " OSM_CREDIT "." : "", printable);
}

static bool is_plain_median(const BynineOptions *options) {
    return options->percentiles.count == 1 && options->percentiles.values[0] == 50;
}

char *phrase_title(const BynineOptions *options, int percentile, const char *format, ...) {
    g_autoptr(GString) title = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(title, format, arguments);
    va_end(arguments);
    if (percentile && !is_plain_median(options))
        g_string_append_printf(title, ", at percentile %d", percentile);
    return text_printable(title->str);
}

void phrase_table(BynineTable *table, const Question *question) {
    g_autofree char *when = phrase_when(question),
                    *credit = phrase_credit(question->network, question->options);
    bool is_median = question->sample_count > 1 && is_plain_median(question->options);
    table->subtitle = g_strdup_printf("%s public transport and on foot, %s",
                                      is_median ? "Median travel times by" : "By", when);
    table->caption = phrase_caption(credit, question->options, question->assumptions);
}
