#include "surface/sides.h"

#include "base/relay.h"
#include "sums/compare.h"

// A name or an id may stand for other stops on the other side, or for none. Coordinates cannot.
static GPtrArray *spell_coordinates(const Place *place) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < place->count; i++) {
        char lat[G_ASCII_DTOSTR_BUF_SIZE], lon[G_ASCII_DTOSTR_BUF_SIZE];
        g_ptr_array_add(texts, g_strdup_printf("%s,%s", g_ascii_dtostr(lat, sizeof lat, place->at[i].lat),
                                               g_ascii_dtostr(lon, sizeof lon, place->at[i].lon)));
    }
    return texts;
}

Surface *sides_new(const BynineNetwork *before, const BynineNetwork *after, const BynineOptions *options,
                   BynineReport *report) {
    g_autoptr(Place) place = compare_place(before, after, options, report);
    if (!place)
        return NULL;
    g_autoptr(GPtrArray) coordinates = spell_coordinates(place);
    BynineOptions own = *options;
    *(options->to->len ? &own.to : &own.from) = coordinates;
    BynineOptions other = options_for_other_side(&own);

    g_auto(Relay) relay;
    relay_init(&relay, 2, report);
    g_autoptr(Surface) first = surface_new(before, &own, SURFACE_EVERYWHERE, report);
    relay.part++;
    Surface *second = first ? surface_new(after, &other, SURFACE_EVERYWHERE, report) : NULL;
    if (!second)
        return NULL;
    second->before = g_steal_pointer(&first);
    place_free(second->place);
    second->place = g_steal_pointer(&place);
    return second;
}
