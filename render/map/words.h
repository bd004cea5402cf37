// What a map says. Each text is one printable line.
#pragma once

#include "surface/surface.h"

// "Getting to Queen by 09:00"
char *words_title(const Surface *surface);
// What the colours mean, and the date. Under a title that does not tell the time, it does.
char *words_subtitle(const Surface *surface, bool with_time);
// The time on the clock after that many minutes of travel, or before them when arriving.
char *words_clock(const Surface *surface, int minutes);
// The assumptions, and the credit for the feeds.
char *words_caption(const Surface *surface, const BynineOptions *options);
// All of the above, for a file that has no page.
char *words_description(const Surface *surface, const BynineOptions *options);
