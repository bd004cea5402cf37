// Reads a surface at a patch of points that lie close together.
#pragma once

#include "surface/doubt.h"

// What a surface shows at a point, in seconds or rides. Where it shows a difference, that is `second` less
// `first`: the higher and the lower percentile, or after and before. Each is INFINITY where unreached. Travel
// times keep their fractions, for smooth edges: rounded up, they are the model's.
typedef struct {
    float first, second;
} Reading;

// Of a patch. Only a spread sets the second.
typedef struct {
    float first[PATCH_POINTS], second[PATCH_POINTS];
} Readings;

// One thread's scratch memory, for one surface. It knows nothing of the side `before`.
typedef struct Reader Reader;

Reader *reader_new(const Surface *surface);
void reader_free(Reader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

// Where to put the seconds of the walks from an anchor to each point of the next patch. They start as
// INFINITY, and the pointer lasts until the next call. Only anchors that may be best need be given.
float *reader_walks(Reader *reader, uint32_t anchor);

// Reads those points, and forgets their walks. It is quickest if each quarter of them lies together, and so
// on.
void reader_read(Reader *reader, Readings *readings);

// What the anchor's own times give.
Reading reader_read_anchor(Reader *reader, uint32_t anchor);
