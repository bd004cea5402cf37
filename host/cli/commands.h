// The commands: what each is called, is for and writes.
#pragma once

#include <bynine.h>

#define WRITES(format) (1U << BYNINE_##format)

typedef struct {
    const char *name;
    const char *operands; // NULL if it takes none
    BynineCommand command;
    unsigned formats; // WRITES bits
    const char *summary, *example;
    const char *main_options; // the names that its help starts with, between spaces
} Command;

// Up to one without a name.
extern const Command commands[];

// NULL if there is none.
const Command *command_find(const char *name);
