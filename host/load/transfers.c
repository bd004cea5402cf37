#include "gtfs/values.h"
#include "load/table.h"

enum { TYPE, SECONDS, FROM, TO = FROM + 3 };
enum { STOP, ROUTE, TRIP }; // within a side

// Returns the id that names nothing, or NULL.
static const char *read_side(const Loader *loader, const char *const *field, FeedTransferSide *side) {
    *side = (FeedTransferSide){NONE, NONE, NONE, NONE};
    if (*field[STOP]) {
        uint32_t number = ids_find(&loader->stop_ids, field[STOP]);
        if (number == NONE)
            return field[STOP];
        const StopName *name = &g_array_index(loader->stop_names, StopName, number);
        side->stop = name->stop;
        side->station = name->station;
        if (side->stop == NONE && side->station == NONE)
            return field[STOP];
    }
    if (*field[TRIP]) {
        uint32_t number = ids_find(&loader->trip_ids, field[TRIP]);
        side->trip = number == NONE ? NONE : g_array_index(loader->trip_names, TripName, number).kept_as;
        return side->trip == NONE ? field[TRIP] : NULL;
    }
    if (*field[ROUTE] && (side->route = ids_find(&loader->route_ids, field[ROUTE])) == NONE)
        return field[ROUTE];
    return NULL;
}

static bool read_transfer(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    FeedTransfer transfer = {.type = TRANSFER_WALK};
    if (*field[TYPE] && (!read_whole(field[TYPE], &transfer.type) || transfer.type > TRANSFER_NOT_SEATED))
        return loader_note(loader, PROBLEM_BAD_TRANSFER, field[TYPE]);
    if (transfer.type == TRANSFER_MINIMUM) {
        uint32_t seconds = 0;
        if (!*field[SECONDS])
            transfer.type = TRANSFER_WALK;
        else if (!read_whole(field[SECONDS], &seconds))
            return loader_note(loader, PROBLEM_BAD_TRANSFER, field[SECONDS]);
        transfer.minimum_seconds = MIN(seconds, MAX_FEED_SECONDS);
    }
    int needed = transfer.type >= TRANSFER_SEATED ? TRIP : STOP;
    if (!*field[FROM + needed] || !*field[TO + needed])
        return loader_note(loader, PROBLEM_BAD_TRANSFER,
                           *field[FROM + needed] ? field[FROM + needed] : field[TO + needed]);
    const char *unknown = read_side(loader, field + FROM, &transfer.from);
    if (unknown || (unknown = read_side(loader, field + TO, &transfer.to)))
        return loader_note(loader, PROBLEM_UNMATCHED_TRANSFER, unknown);
    g_array_append_val(loader->draft.transfers, transfer);
    return true;
}

bool load_transfers(Loader *loader) {
    static const Table table = {"transfers.txt",
                                {"transfer_type", "min_transfer_time", "from_stop_id", "from_route_id",
                                 "from_trip_id", "to_stop_id", "to_route_id", "to_trip_id"},
                                .required_columns = 1,
                                .on_row = read_transfer};
    return table_read(loader, &table, NULL);
}
