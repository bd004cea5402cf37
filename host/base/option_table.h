// How an option is declared. Parsing, help, the manual, Python's keywords and the server all start from here.
#pragma once

#include "base/options.h"

typedef struct Declaration Declaration;

// A kind of value: how to read it into its field, and what to ask for when that fails.
typedef struct {
    bool (*read)(const Declaration *declaration, const char *text, void *field);
    const char *expected; // NULL for a whole number within the declared range
} Kind;

// The headings of a command's help, in their order.
typedef enum { ON_QUESTION, ON_COUNTING, ON_WALKING, ON_DRAWS, ON_MAPS, ON_SERVING, ON_RUNNING } Topic;
enum { TOPIC_COUNT = ON_RUNNING + 1, MAX_VARIANTS = 7 };

struct Declaration {
    BynineOption option;
    Topic topic;
    char letter;  // as in -o
    bool adds_up; // repeating it on a command line lengthens its list
    const Kind *kind;
    size_t offset, size; // of its field
    int least, most;
    // The help of the commands for which the option's own would mislead.
    struct {
        unsigned commands;
        const char *help;
    } variants[MAX_VARIANTS];
};

#define FIELD_OF(Record, type, name)                                                                         \
    .kind = &KIND_##type, .offset = offsetof(Record, name), .size = G_SIZEOF_MEMBER(Record, name)
#define BUT(...) .variants = {__VA_ARGS__}

// Sets of commands. A server takes the options of its questions as their defaults.
enum {
    FOR_TALLIES = BYNINE_ACCESS | BYNINE_REACH | BYNINE_COMPARE,
    FOR_SUMS = BYNINE_ACCESS | BYNINE_COMPARE,
    FOR_ORIGINS = BYNINE_MATRIX | BYNINE_ACCESS | BYNINE_REACH,
    FOR_PLACES = BYNINE_TIMES | BYNINE_MAP | BYNINE_ROUTE | BYNINE_COMPARE,
    FOR_SWEEPS = BYNINE_TIMES | BYNINE_MAP | BYNINE_MATRIX | BYNINE_VERIFY | FOR_TALLIES | BYNINE_SERVE,
    FOR_ROUTING = FOR_SWEEPS | BYNINE_ROUTE,
    FOR_DRAWING = BYNINE_MAP | FOR_TALLIES | BYNINE_ZONES,
    FOR_FEEDS = FOR_ROUTING | BYNINE_INFO | BYNINE_ZONES,
    FOR_ALL = FOR_FEEDS | BYNINE_DEVICES | BYNINE_MERGE,
};

// The library's options, up to one without a name.
extern const Declaration option_table[];

// These take any such table. NULL if it has no such option.
const Declaration *declaration_find(const Declaration *table, const char *name);

// Reads the text into the option's field of the record, or says what it should have been.
bool declaration_read(const Declaration *declaration, const char *text, void *record, BynineReport *report);
