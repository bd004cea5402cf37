#include "server/request.h"

#include "base/report.h"
#include "server/parameters.h"
#include "timetable/clock.h"

enum { TIME_LIMIT_SECONDS = 60, MAX_WARNINGS = 50 };

// What the library says while it works.
typedef struct {
    const Request *request;
    BynineReport report;
    gint64 deadline_us;
    char *assumptions;
    char time[CLOCK_ISO_SIZE]; // of the question
    json_t *warnings;
} Progress;

Request request_new(const Service *service, const Endpoint *endpoint, RequestWanted *is_wanted, void *user) {
    return (Request){service, endpoint, json_object(), false, g_string_new(NULL), is_wanted, user};
}

void request_clear(Request *request) {
    json_decref(request->parameters);
    g_string_free(request->body, TRUE);
}

void request_add(Request *request, const char *name, size_t name_bytes, const char *value,
                 size_t value_bytes) {
    if (!g_utf8_validate_len(name, name_bytes, NULL) || !g_utf8_validate_len(value, value_bytes, NULL)) {
        request->has_bad_text = true;
        return;
    }
    json_t *before = json_object_get(request->parameters, name), *text = json_stringn(value, value_bytes);
    if (json_is_array(before))
        json_array_append_new(before, text);
    else
        json_object_set_new(request->parameters, name, before ? json_pack("[Oo]", before, text) : text);
}

static bool gather_parameters(Request *request, BynineReport *report) {
    if (request->has_bad_text)
        return report_usage(report, "not-utf8", "the URL's parameters are not UTF-8 text");
    if (!request->body->len)
        return true;
    json_error_t error;
    json_auto_t *body = json_loadb(request->body->str, request->body->len, JSON_REJECT_DUPLICATES, &error);
    if (!body)
        return report_usage(report, "bad-json", "the body, line %d: %s", error.line, error.text);
    return json_object_update(request->parameters, body) == 0 ||
           report_usage(report, "bad-json", "the body must be a JSON object of parameters");
}

static void keep_message(void *user, BynineLevel level, const char *name, const char *text) {
    Progress *progress = user;
    if (level == BYNINE_WARNING && json_array_size(progress->warnings) < MAX_WARNINGS)
        json_array_append_new(progress->warnings, json_pack("{ss ss}", "name", name, "message", text));
    else if (g_str_equal(name, "assumptions") && !progress->assumptions)
        progress->assumptions = g_strdup(text);
}

static bool may_go_on(void *user, G_GNUC_UNUSED double share) {
    Progress *progress = user;
    if (g_get_monotonic_time() > progress->deadline_us)
        return report_fail(&progress->report, "time-limit",
                           "the job was stopped after %d s; ask for less, or use the command line",
                           TIME_LIMIT_SECONDS);
    return progress->request->is_wanted(progress->request->user);
}

static void keep_time(Progress *progress, const BynineOptions *options) {
    GTimeZone *zone = progress->request->service->network->feeds[0]->zone;
    int seconds = MAX(options->depart_seconds, options->arrive_by_seconds); // the other is UNSET
    int64_t instant;
    if (progress->request->endpoint->command &&
        clock_instant(zone, (uint32_t)options->day, seconds, &instant))
        clock_iso(zone, instant, progress->time);
}

static bool write_answer(Request *request, FILE *stream, Progress *progress) {
    BynineReport *report = &progress->report;
    if (!report_progress(report, 0) || !gather_parameters(request, report))
        return false;
    Query query = {request->service, request->endpoint, request->parameters, NULL, report};
    g_autoptr(BynineOptions) options = parameters_read(&query);
    query.options = options;
    if (!options || !request->endpoint->answer(&query, stream))
        return false;
    keep_time(progress, options);
    return report_written(report, stream);
}

// Puts the messages at the start of the answer's object, which saves parsing it.
static GBytes *with_messages(const Progress *progress, const char *object, size_t size) {
    const Endpoint *endpoint = progress->request->endpoint;
    bool has_assumptions = endpoint->command == BYNINE_ROUTE && endpoint->format == BYNINE_JSON;
    g_autoptr(GBytes) messages = reply_json_bytes(
        json_pack("{ss ss* sO}", "time", progress->time, "assumptions",
                  has_assumptions ? NULL : progress->assumptions, "warnings", progress->warnings));
    assert(*object == '{');
    GString *joined = g_string_sized_new(g_bytes_get_size(messages) + size);
    g_string_append_len(joined, g_bytes_get_data(messages, NULL), (gssize)g_bytes_get_size(messages) - 1);
    g_string_append_c(joined, ',');
    g_string_append_len(joined, object + 1, (gssize)size - 1);
    return g_string_free_to_bytes(joined);
}

static char *warning_names(const json_t *warnings) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               json_string_value(json_object_get(json_array_get(warnings, i), "name")));
    return g_string_free(names, names->len == 0);
}

static Reply reply_of_answer(const Progress *progress, GBytes *answer) {
    const Endpoint *endpoint = progress->request->endpoint;
    if (!endpoint->command || endpoint->format == BYNINE_PNG || endpoint->format == BYNINE_TIFF)
        return (Reply){200, endpoint->type, g_bytes_ref(answer), warning_names(progress->warnings)};
    return (Reply){200, endpoint->type,
                   with_messages(progress, g_bytes_get_data(answer, NULL), g_bytes_get_size(answer))};
}

Reply request_answer(Request *request) {
    json_auto_t *warnings = json_array();
    Progress progress = {request,
                         {keep_message, may_go_on, &progress},
                         g_get_monotonic_time() + TIME_LIMIT_SECONDS * G_TIME_SPAN_SECOND,
                         .warnings = warnings};
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    bool written = stream ? write_answer(request, stream, &progress)
                          : report_fail(&progress.report, "out-of-memory", "out of memory for the answer");
    if (stream)
        (void)fclose(stream);
    g_autoptr(GBytes) answer = g_bytes_new_take(bytes, size);
    Reply reply = written ? reply_of_answer(&progress, answer) : reply_of_error(&progress.report);
    g_free(progress.assumptions);
    return reply;
}
