#include "gtfs/problems.h"

#include "base/text.h"

static const struct {
    const char *name, *counted, *outcome;
} kinds[PROBLEM_COUNT] = {
    [PROBLEM_NOT_UTF8] = {"not-utf8", "text", "not in UTF-8, with the unreadable characters replaced"},
    [PROBLEM_STRAY_QUOTE] = {"stray-quote", "row", "with a stray quote, read as text"},
    [PROBLEM_EXTRA_FIELDS] = {"extra-fields", "row", "with more fields than the header, the rest ignored"},
    [PROBLEM_MISSING_ID] = {"missing-id", "row", "without an id, skipped"},
    [PROBLEM_BAD_OPTIONAL_VALUE] = {"bad-optional-value", "optional value", "not understood, read as blank"},
    [PROBLEM_MIXED_ZONES] = {"mixed-zones", "row", "with a time zone other than the first agency's, ignored"},
    [PROBLEM_DUPLICATE_STOP] = {"duplicate-stop", "stop", "with the id of an earlier one, skipped"},
    [PROBLEM_STOP_WITHOUT_COORDINATES] = {"stop-without-coordinates", "stop",
                                          "without usable coordinates, skipped"},
    [PROBLEM_DUPLICATE_ROUTE] = {"duplicate-route", "route", "with the id of an earlier one, skipped"},
    [PROBLEM_BAD_CALENDAR] = {"bad-calendar", "calendar row", "with a bad date (YYYYMMDD) or flag, skipped"},
    [PROBLEM_DUPLICATE_TRIP] = {"duplicate-trip", "trip", "with the id of an earlier one, skipped"},
    [PROBLEM_UNKNOWN_ROUTE] = {"unknown-route", "route", "missing from routes.txt, kept without a name"},
    [PROBLEM_UNKNOWN_SERVICE] = {"unknown-service", "trip", "with a service in no calendar, never run"},
    [PROBLEM_UNKNOWN_TRIP] = {"unknown-trip", "row", "of an unknown trip, skipped"},
    [PROBLEM_UNKNOWN_STOP] = {"unknown-stop", "call", "at an unknown stop, skipped"},
    [PROBLEM_BAD_SEQUENCE] = {"bad-sequence", "call", "without a whole stop_sequence, skipped"},
    [PROBLEM_BAD_TIME] = {"bad-time", "call", "with a time that is not H:MM:SS up to 720:00:00, skipped"},
    [PROBLEM_DUPLICATE_CALL] = {"duplicate-call", "call",
                                "with the trip and stop_sequence of an earlier one, skipped"},
    [PROBLEM_TIME_STEPS_BACK] = {"time-steps-back", "time", "before the previous one, raised to it"},
    [PROBLEM_UNTIMED_END] = {"untimed-end", "call", "without a time at the start or end of a trip, skipped"},
    [PROBLEM_SHORT_TRIP] = {"short-trip", "trip", "with fewer than two usable calls, dropped"},
    [PROBLEM_ENDLESS_TRIP] = {"endless-trip", "trip", "running past 720:00:00, dropped"},
    [PROBLEM_TELEPORT] = {"teleport", "trip", "covering over 2 km in no time, dropped"},
    [PROBLEM_FAST_HOP] = {"fast-hop", "hop", "too fast for the mode, kept"},
    [PROBLEM_BAD_FREQUENCY] = {"bad-frequency", "headway", "with a bad or empty period, skipped"},
    [PROBLEM_BAD_TRANSFER] = {"bad-transfer", "transfer",
                              "with a bad type or time or a missing side, skipped"},
    [PROBLEM_UNMATCHED_TRANSFER] = {"unmatched-transfer", "transfer",
                                    "naming an unknown stop, trip or route, skipped"},
    [PROBLEM_BAD_FARE] = {"bad-fare", "fare",
                          "without a price such as 4.40 and a currency such as CAD, skipped"},
    [PROBLEM_DUPLICATE_FARE] = {"duplicate-fare", "fare", "with the id of an earlier one, skipped"},
    [PROBLEM_UNKNOWN_FARE] = {"unknown-fare", "rule", "of an unknown or skipped fare, skipped"},
    [PROBLEM_INTERPOLATED] = {"interpolated", "call", "without a time, interpolated"},
    [PROBLEM_MIDNIGHT_WRAP] = {"midnight-wrap", "time", "wrapped at midnight, moved to the next day"},
    [PROBLEM_FLEX_ROW] = {"flex-row", "call", "in an on-demand area, skipped"},
    [PROBLEM_FLEX_TRIP] = {"flex-trip", "on-demand trip", "without two timed calls, dropped"},
};

void problems_add(Problems *problems, ProblemKind kind, const char *file, uint32_t line,
                  const char *example) {
    Problem *problem = &problems->of[kind];
    if (problem->count++)
        return;
    problem->line = line;
    g_strlcpy(problem->file, file, sizeof problem->file);
    g_autofree char *valid = g_utf8_make_valid(example, -1);
    text_copy(problem->example, sizeof problem->example, valid);
}

const char *problem_name(ProblemKind kind) {
    return kinds[kind].name;
}

char *problem_describe(const Problems *problems, ProblemKind kind) {
    const Problem *problem = &problems->of[kind];
    bool several = problem->count != 1;
    return g_strdup_printf("%u %s%s %s (%s%s line %u: \"%s\")", problem->count, kinds[kind].counted,
                           several ? "s" : "", kinds[kind].outcome, several ? "first at " : "", problem->file,
                           problem->line, problem->example);
}
