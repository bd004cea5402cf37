// Stands in for functions that are being written.
#include "base/report.h"
#include "io/points.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool bynine_points_add_numbers(ByninePoints *points, const char *name, const double *numbers,
                               BynineReport *report) {
    report_fail(report, "pending", "bynine_points_add_numbers is not written yet");
    return 0;
}

bool bynine_points_add_texts(ByninePoints *points, const char *name, const char *const *texts,
                             BynineReport *report) {
    report_fail(report, "pending", "bynine_points_add_texts is not written yet");
    return 0;
}

bool bynine_points_set_shapes(ByninePoints *points, const char *const *geometries, BynineReport *report) {
    report_fail(report, "pending", "bynine_points_set_shapes is not written yet");
    return 0;
}

double *points_amounts(const ByninePoints *points, const char *column, const char *option,
                       BynineReport *report) {
    report_fail(report, "pending", "points_amounts is not written yet");
    return 0;
}

const char **points_texts(const ByninePoints *points, const char *column, const char *option,
                          BynineReport *report) {
    report_fail(report, "pending", "points_texts is not written yet");
    return 0;
}

bool points_have_column(const ByninePoints *points, const char *column) {
    report_fail(&(BynineReport){0}, "pending", "points_have_column is not written yet");
    return 0;
}
