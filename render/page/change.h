// The classes of a change from before to after, their colours and their key. Better is blue and worse is
// orange, which every common colour blindness tells apart, and a larger change is darker.
#pragma once

#include "base/options.h"
#include "render/page/legend.h"

// Each side has a class for the sizes up to each break, and one for those above the last.
typedef struct {
    bool more_is_better; // true of opportunities, false of minutes
    double negligible;   // a size below this is no change, as is 0
    int break_count;
    double breaks[MAX_BREAKS]; // ascending
} ChangeScale;

// Classes count from 0, in the key's order: reached only after, from much better through no change to much
// worse, reached only before, and reached on neither side.
enum { MAX_CHANGE_CLASSES = 2 * (MAX_BREAKS + 1) + 4 };

// The `given` breaks if there are any. Otherwise a few round ones, from `least_break` up, below `largest`.
void change_choose_breaks(ChangeScale *scale, const Breaks *given, double least_break, double largest);

int change_class_count(const ChangeScale *scale);
// NAN stands for unreached.
int change_class(const ChangeScale *scale, double before, double after);
Colour change_colour(const ChangeScale *scale, int index);

typedef struct {
    const char *better, *worse; // under the sizes: "min quicker", "min slower"
    bool all_reached;           // leaves out the classes for what is not
} ChangeWords;

// The key points into `swatches`, which has room for MAX_CHANGE_CLASSES, and into `texts`.
Key change_key(const ChangeScale *scale, ChangeWords words, Swatch *swatches, GStringChunk *texts);
