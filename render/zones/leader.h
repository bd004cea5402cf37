// Labels that stand away from what they name, with a line to it.
#pragma once

#include "render/page/labels.h"

// Draws the label centred at `at`, and the line from `target`, if neither runs into another label.
bool leader_draw(Labels *labels, cairo_t *cairo, const char *text, TextStyle style, Point target, Point at);

// Where the line from `target` to `at` comes out from under the labels that cover its start.
Point leader_emerge(const Labels *labels, Point target, Point at);
