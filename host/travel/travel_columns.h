// The columns of numbers in the tables of `times` and `matrix`, as the options "show" and "breakdown" ask.
#pragma once

#include "route/felt.h"
#include "table/table.h"

// The first three are felt times if "show" is felt.
typedef enum {
    FIELD_MINUTES,
    FIELD_SECONDS,
    FIELD_SPREAD, // in minutes, from the `lowest` percentile to this one
    FIELD_TRAVEL,
    FIELD_WALK,
    FIELD_WAIT,
    FIELD_RIDE,
    FIELD_RIDES,
} TravelField;

typedef struct {
    char name[24];
    TravelField field;
    int percentile, lowest; // indexes
    Weight weight;
} TravelColumn;

// An array of TravelColumn. Without `by_percentile`, they are for one departure.
GArray *travel_columns_list(const BynineOptions *options, bool by_percentile);

// The same for a matrix, or NULL if it cannot show what is asked.
GArray *travel_columns_of_matrix(const BynineOptions *options, BynineReport *report);

// Whether a row is listed, given its journey for each percentile.
bool travel_columns_are_reached(const Outcome *travels, int percentile_count);

// UNSET for an empty cell.
int32_t travel_column_value(const TravelColumn *column, const Outcome *travels);

// Adds the columns to a table. `travels` has `percentile_count` journeys for each row.
void travel_columns_add(const GArray *columns, const Outcome *travels, int percentile_count,
                        BynineTable *table);
