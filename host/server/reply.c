#include "server/reply.h"

#include "base/literal.h"
#include "base/report.h"

void reply_clear(Reply *reply) {
    g_bytes_unref(reply->body);
    g_free(reply->warning_names);
}

static unsigned status_of(const BynineReport *report) {
    static const struct {
        unsigned status;
        const char *names; // each between spaces
    } kinds[] = {
        {403, " unknown-host cross-origin "},
        {404, " not-found "},
        {405, " bad-method "},
        {413,
         " request-too-large job-too-large input-limit memory-limit too-many-connections too-many-walks "},
        {500, " no-gl-driver unknown-device device-limit device-lost gl-context-lost gl-error shader-failed "
              "drawing-failed geometry-failed verify-mismatch write-failed osm-unreadable "},
        {503, " queue-full time-limit cancelled out-of-memory gl-out-of-memory "},
    };
    g_autofree char *name = g_strdup_printf(" %s ", report->error_name);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strstr(kinds[i].names, name))
            return kinds[i].status;
    return report->status == BYNINE_USAGE ? 400 : 422;
}

Reply reply_of_error(const BynineReport *report) {
    json_t *json = json_pack("{s{ss ss}}", "error", "name", report->error_name, "message", report->error);
    return (Reply){status_of(report), JSON_TYPE, reply_json_bytes(json)};
}

GBytes *reply_json_bytes(json_t *json) {
    GString *text = g_string_new(NULL);
    literal_append_json(text, json);
    json_decref(json);
    return g_string_free_to_bytes(text);
}

bool reply_write_json(json_t *json, FILE *stream, BynineReport *report) {
    g_autoptr(GBytes) bytes = reply_json_bytes(json);
    (void)fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stream);
    (void)fputc('\n', stream);
    return report_written(report, stream);
}

json_t *reply_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *reply_rgb(uint32_t rgb) {
    return json_sprintf("#%06x", rgb);
}
