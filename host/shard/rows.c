// Neighbouring rows mostly list the same destinations, so a list is stored only where it changes.
#include "base/report.h"
#include "shard/contents.h"

bool put_row(void *user, const BynineRow *row) {
    const RowWriter *writer = user;
    GArray *listed = writer->destinations;
    size_t list_bytes = row->count * sizeof(uint32_t);
    if (row->count == listed->len &&
        (!list_bytes || memcmp(row->destinations, listed->data, list_bytes) == 0)) {
        put_number(writer->stream, NONE);
    } else {
        g_array_append_vals(g_array_set_size(listed, 0), row->destinations, row->count);
        put_number(writer->stream, row->count);
        put_bytes(writer->stream, row->destinations, list_bytes);
    }
    put_bytes(writer->stream, row->minutes, row->percentile_count * row->count * sizeof(uint16_t));
    return !ferror(writer->stream) || report_written(writer->report, writer->stream);
}

static bool get_destinations(ShardFile *file, uint32_t limit, uint32_t *destinations, size_t *count) {
    uint32_t listed = get_number(file);
    if (listed == NONE)
        return true;
    if (!shard_file_expect(file, listed <= limit))
        return false;
    get_bytes(file, destinations, (*count = listed) * sizeof *destinations);
    bool is_in_range = true;
    for (uint32_t i = 0; i < listed; i++)
        is_in_range &= destinations[i] < limit;
    return shard_file_expect(file, is_in_range);
}

static bool get_minutes(ShardFile *file, int max_minutes, uint16_t *minutes, size_t count) {
    get_bytes(file, minutes, count * sizeof *minutes);
    uint16_t end = 0; // unreached wraps round to 0
    for (size_t i = 0; i < count; i++)
        end = MAX(end, (uint16_t)(minutes[i] + 1));
    return shard_file_expect(file, end <= max_minutes + 1);
}

bool get_rows(ShardFile *file, const RowReader *reader, uint32_t first_origin, uint32_t count) {
    size_t percentile_count = reader->options->percentiles.count;
    g_autofree uint32_t *destinations = g_new(uint32_t, reader->destination_count);
    g_autofree uint16_t *minutes = g_new(uint16_t, reader->destination_count * percentile_count);
    for (BynineRow row = {first_origin, 0, percentile_count, destinations, minutes};
         row.origin < first_origin + count; row.origin++)
        if (!get_destinations(file, reader->destination_count, destinations, &row.count) ||
            !get_minutes(file, reader->options->max_minutes, minutes, row.count * percentile_count) ||
            !reader->on_row(reader->user, &row))
            return false;
    return true;
}
