#include "base/report.h"

#include "base/text.h"

#include <errno.h>
#include <time.h>

static G_GNUC_PRINTF(1, 0) char *format_line(const char *format, va_list arguments) {
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    return text_printable(raw);
}

static G_GNUC_PRINTF(4, 0) void set_error(BynineReport *report, BynineStatus status, const char *name,
                                          const char *format, va_list arguments) {
    if (report->status != BYNINE_OK)
        return;
    g_autofree char *line = format_line(format, arguments);
    report->status = status;
    report->error_name = name;
    text_copy(report->error, sizeof report->error, line);
}

static G_GNUC_PRINTF(4, 0) void send_message(BynineReport *report, BynineLevel level, const char *name,
                                             const char *format, va_list arguments) {
    if (!report->on_message)
        return;
    g_autofree char *line = format_line(format, arguments);
    report->on_message(report->user, level, name, line);
}

bool report_fail(BynineReport *report, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(report, BYNINE_FAILED, name, format, arguments);
    va_end(arguments);
    return false;
}

bool report_usage(BynineReport *report, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(report, BYNINE_USAGE, name, format, arguments);
    va_end(arguments);
    return false;
}

bool report_cancel(BynineReport *report) {
    if (report->status == BYNINE_OK) {
        report_fail(report, "cancelled", "cancelled");
        report->status = BYNINE_CANCELLED;
    }
    return false;
}

void report_forget_error(BynineReport *report) {
    report->status = BYNINE_OK;
    report->error_name = NULL;
    report->error[0] = '\0';
}

void report_warn(BynineReport *report, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_message(report, BYNINE_WARNING, name, format, arguments);
    va_end(arguments);
}

void report_note(BynineReport *report, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_message(report, BYNINE_NOTE, name, format, arguments);
    va_end(arguments);
}

bool report_progress(BynineReport *report, double share) {
    return !report->on_progress || report->on_progress(report->user, share) || report_cancel(report);
}

bool report_written(BynineReport *report, FILE *stream) {
    if (!ferror(stream) && fflush(stream) == 0)
        return true;
    return report_fail(report, "write-failed", "cannot write the output: %s", g_strerror(errno));
}

static double clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Stopwatch stopwatch_start(void) {
    return (Stopwatch){clock_seconds(CLOCK_MONOTONIC), clock_seconds(CLOCK_PROCESS_CPUTIME_ID)};
}

void stopwatch_lap(Stopwatch *watch, BynineReport *report, BynineStage stage) {
    Stopwatch now = stopwatch_start();
    report->costs.seconds[stage] += now.seconds - watch->seconds;
    report->costs.cpu_seconds[stage] += now.cpu_seconds - watch->cpu_seconds;
    *watch = now;
}

const char *bynine_stage_name(BynineStage stage) {
    static const char *const names[BYNINE_STAGE_COUNT] = {"load", "walk", "plan", "upload", "route", "write"};
    return names[stage];
}
