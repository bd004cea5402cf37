#include "base/shelf.h"

#include <stdatomic.h>

struct Shelf {
    _Atomic(void *) item;
    _Atomic(GDestroyNotify) free_item;
};

Shelf *shelf_new(void) {
    return g_new0(Shelf, 1);
}

void shelf_free(Shelf *shelf) {
    if (shelf && shelf->item)
        shelf->free_item(shelf->item);
    g_free(shelf);
}

void *shelf_take(Shelf *shelf) {
    return shelf ? atomic_exchange(&shelf->item, NULL) : NULL;
}

void shelf_put(Shelf *shelf, void *item, GDestroyNotify free_item) {
    if (shelf) {
        shelf->free_item = free_item;
        item = atomic_exchange(&shelf->item, item);
    }
    if (item)
        free_item(item);
}
