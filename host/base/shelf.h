// Holds one thing from one question to the next. Any thread may take it, and has it alone from then on.
#pragma once

#include "base/common.h"

typedef struct Shelf Shelf;

Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);

// NULL if the shelf is empty, or is NULL itself.
void *shelf_take(Shelf *shelf);

// Frees the item that was there; without a shelf, frees this one.
void shelf_put(Shelf *shelf, void *item, GDestroyNotify free_item);
