// A map as a PNG: the page, the painted map, and the marks on it.
#pragma once

#include "render/page/page.h"
#include "render/paint/paint.h"
#include "render/transit/lines.h"

typedef struct {
    const BynineOptions *options;
    Bands bands;
    const Grades *grades; // whose bands those are; NULL for travel times
    Lines lines;
    Page *page;
    View view;     // the caller chooses it, to fit the page
    Ground ground; // and fills this
    Painter *painter;
} Picture;

// Lays the page out for the first surface. Later ones keep that layout.
void picture_lay_out(Picture *picture, const Surface *surface);
// Once there is a view and a ground.
bool picture_prepare(Picture *picture, Gl *gl, BynineReport *report);
bool picture_write(Picture *picture, const Surface *surface, FILE *stream, BynineReport *report);
void picture_clear(Picture *picture);
