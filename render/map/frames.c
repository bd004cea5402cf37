#include "render/map/frames.h"

#include "base/report.h"
#include "surface/sides.h"

static bool is_swept(const Frames *frames) {
    return frames->options.sweep.step_seconds > 0;
}

bool frames_check(const Frames *frames, BynineReport *report) {
    const BynineOptions *options = &frames->options;
    if (!is_swept(frames))
        return true;
    if (!options->from->len == !options->to->len)
        return report_usage(report, "missing-option",
                            "--sweep takes --from PLACE for departures or --to PLACE for deadlines, not %s",
                            options->from->len ? "both" : "neither");
    if ((options->from->len ? options->arrive_by_seconds : options->depart_seconds) != UNSET)
        return report_usage(report, "bad-option", "--sweep with %s",
                            options->from->len ? "--from gives departures: leave out --arrive-by"
                                               : "--to gives deadlines: leave out --depart");
    if (options->depart_seconds != UNSET || options->arrive_by_seconds != UNSET)
        report_warn(report, "time-ignored", "--sweep gives the times, so that of --%s is not used",
                    options->depart_seconds != UNSET ? "depart" : "arrive-by");
    return true;
}

int frames_count(const Frames *frames) {
    TimeRange sweep = frames->options.sweep;
    return is_swept(frames) ? (sweep.last_seconds - sweep.first_seconds) / sweep.step_seconds + 1 : 1;
}

static int frame_seconds(const Frames *frames, int index) {
    return frames->options.sweep.first_seconds + index * frames->options.sweep.step_seconds;
}

Surface *frames_route(Frames *frames, int index, BynineReport *report) {
    BynineOptions *options = &frames->options;
    if (is_swept(frames)) {
        options->depart_seconds = options->from->len ? frame_seconds(frames, index) : UNSET;
        options->arrive_by_seconds = options->to->len ? frame_seconds(frames, index) : UNSET;
    }
    return frames->before ? sides_new(frames->before, frames->network, options, report)
                          : surface_new(frames->network, options, frames->kind, report);
}

char *frames_name(const Frames *frames, int index) {
    int seconds = frame_seconds(frames, index), hour = seconds / HOUR, minute = seconds % HOUR / MINUTE;
    if (!is_swept(frames))
        return NULL;
    return seconds % MINUTE ? g_strdup_printf("%02d%02d%02d", hour, minute, seconds % MINUTE)
                            : g_strdup_printf("%02d%02d", hour, minute);
}
