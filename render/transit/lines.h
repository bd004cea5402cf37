// The routes that run on only one side of a comparison of two networks.
#pragma once

#include "surface/surface.h"

// Sets of route ids, each with its name. Both are empty if too many routes differ to show them.
typedef struct {
    GHashTable *added, *removed;
} Lines;

Lines lines_compare(const Surface *surface);
void lines_clear(Lines *lines);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

// Ends a subtitle with how they are drawn, if there are any.
void lines_explain(const Lines *lines, GString *subtitle);
