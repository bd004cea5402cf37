// Results in typed columns: what files, the server and Python are all written from.
#pragma once

#include "base/common.h"

typedef enum {
    MEASURE_MINUTES, // less is better, and NAN is unreached
    MEASURE_AMOUNT,  // more is better
} MeasureKind;

// One result for each point: a property in GeoJSON, and what a map shows.
typedef struct {
    char *name;  // "jobs_p50_45"
    char *title; // "jobs within 45 minutes"
    char *unit;  // for a legend: "minutes", "jobs"
    MeasureKind kind;
    double *values;
    double *before, *after; // NULL unless the values are the change from one to the other
} Measure;

struct BynineTable {
    size_t row_count;
    GPtrArray *columns; // BynineColumn
    GStringChunk *text;
    GTimeZone *zone;
    BynineTable *summary;

    // Of results for points.
    uint32_t point_count;
    GArray *measures;
    char *subtitle, *caption; // when the question is asked, and what it assumes
    GByteArray *backdrop;     // the lines and names on its maps, which only render/tables reads
};

// The table owns all that its fields and measures point to.
BynineTable *table_new(size_t row_count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BynineTable, bynine_table_free)

// These add a column, and return its cells to be filled: NANs, or zeros that index a copy of the texts.
double *table_add_numbers(BynineTable *table, const char *name, BynineColumnType type);
uint32_t *table_add_texts(BynineTable *table, const char *name, const char *const *texts, size_t text_count);

// Adds a measure whose values are NAN for each point. The pointer lasts until the next is added.
Measure *table_add_measure(BynineTable *table, const char *name, const char *title, const char *unit,
                           MeasureKind kind);

static inline Measure *table_measures(const BynineTable *table) {
    return (Measure *)table->measures->data;
}
