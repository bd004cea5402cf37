#include "sums/decay.h"

#include "base/report.h"

#include <math.h>

// Where the tail of a decay that never gets to 0 may be cut.
#define LEAST_TAIL_WEIGHT 1e-3

// g(0) / g(t) for g(t) = 1 + exp((t - c) * steepness). The numerator cannot overflow, and the denominator
// rightly makes 0 if it does.
static double logistic_weight(double deviation_minutes, int cutoff_minutes, int minutes) {
    double scale = deviation_minutes * sqrt(3) / G_PI;
    return (1 + exp(-cutoff_minutes / scale)) / (1 + exp((minutes - cutoff_minutes) / scale));
}

double decay_weight(Decay decay, int cutoff_minutes, int minutes) {
    switch (decay.kind) {
    case DECAY_STEP:
        return minutes < cutoff_minutes;
    case DECAY_LINEAR:
        return CLAMP(0.5 + (cutoff_minutes - minutes) / decay.minutes, 0, 1);
    case DECAY_EXPONENTIAL:
        return exp2(-(double)minutes / cutoff_minutes);
    default:
        return logistic_weight(decay.minutes, cutoff_minutes, minutes);
    }
}

int decay_max_minutes(const BynineOptions *options, BynineReport *report) {
    int cutoff = 0, needed = 0;
    for (int i = 0; i < options->cutoffs.count; i++)
        cutoff = MAX(cutoff, options->cutoffs.minutes[i]);
    bool has_tail = options->decay.kind == DECAY_EXPONENTIAL || options->decay.kind == DECAY_LOGISTIC;
    while (decay_weight(options->decay, cutoff, needed + 1) > (has_tail ? LEAST_TAIL_WEIGHT : 0))
        needed++;

    bool given = bynine_options_get(options, "max-duration");
    int limit = given ? options->max_minutes : MAX_DURATION_MINUTES;
    if (needed > limit)
        report_warn(
            report, "cutoff-cut-short",
            "journeys over %d min count nothing, though a cutoff of %d gives weight to those of up to %d%s",
            limit, cutoff, needed, given ? ": raise --max-duration, or leave it out" : "");
    return MIN(limit, has_tail ? MAX(needed, options->max_minutes) : needed);
}
