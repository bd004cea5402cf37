// Makes several questions look like one to the caller, who hears each message once and sees one run's
// progress.
#pragma once

#include "base/common.h"

typedef struct {
    BynineReport *report;
    BynineReport caller; // for its callbacks
    GHashTable *said;
    int part, part_count;
} Relay;

// Takes over the report's callbacks until it is cleared. Count `part` up after each question.
void relay_init(Relay *relay, int part_count, BynineReport *report);
void relay_clear(Relay *relay);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Relay, relay_clear)
