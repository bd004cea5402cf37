// The page around a map: title and subtitle above, legend and caption below. The map gets what they leave.
// It is drawn on any Cairo surface of the page's size, an image or an SVG.
#pragma once

#include "render/geometry/view.h"
#include "render/page/legend.h"

// Each text is one printable line.
typedef struct {
    const char *title, *subtitle, *caption;
    Key key;
} PageContent;

typedef struct {
    ImageSize size;
    bool bare; // the map is all there is
    Typesetter typesetter;
    PangoLayout *title, *subtitle, *caption;
    Legend legend;
    int margin, gap, title_height, subtitle_height;
    Rectangle map;
} Page;

// Reads the options "size", "title", which replaces the content's, and "transparent", which makes it bare.
Page *page_new(const PageContent *content, const BynineOptions *options);
void page_free(Page *page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

// Sets other texts in the room that the first have, so that the map stays where it is. The page is not bare.
void page_reword(Page *page, const char *title, const char *subtitle);

// What the page is drawn on as a PNG. A bare page is just its map's view, and transparent.
cairo_surface_t *page_image_new(const Page *page, const View *view);
// A bare page has nothing to place it by, so this says where the view's edges are.
void page_note_edges(const Page *page, const View *view, BynineReport *report);

// Leaves the map's rectangle white. A bare page draws nothing.
void page_draw(const Page *page, cairo_t *cairo);

// When all is drawn: fails if Cairo has, and warns if the page's typesetter lacked a font.
bool page_check(const Page *page, cairo_t *cairo, BynineReport *report);
