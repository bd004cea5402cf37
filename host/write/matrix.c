// A matrix as CSV, or as a NumPy array.
#include "write/matrix.h"

#include "base/report.h"
#include "base/text.h"
#include "io/points.h"
#include "travel/travel_columns.h"
#include "write/breakdown.h"

// Short texts are copied in pieces of a fixed size, which may run over their end.
enum { PIECE = 16, FLUSH_BYTES = 1 << 18, NPY_ALIGNMENT = 64 };

typedef struct {
    char text[7]; // ",120"
    uint8_t length;
} Cell;

typedef struct {
    const BynineOptions *options;
    const GArray *columns;
    const ByninePoints *origins, *destinations;
    FILE *stream;
    BynineReport *report;
    char *buffer;
    size_t used;

    GString *ids; // the destinations', as CSV
    size_t *first_id;
    Cell cells[MAX_DURATION_MINUTES + 2]; // by minutes + 1, so that unreached comes first
} Writer;

static bool flush(Writer *writer) {
    size_t count = writer->used;
    writer->used = 0;
    return fwrite(writer->buffer, 1, count, writer->stream) == count ||
           report_written(writer->report, writer->stream);
}

static inline char *put(char *out, const char *text, size_t length) {
    memcpy(out, text, PIECE);
    if (length > PIECE)
        memcpy(out + PIECE, text + PIECE, length - PIECE);
    return out + length;
}

static size_t append_ids(GString *ids, const ByninePoints *points, size_t *first) {
    size_t longest = 0;
    first[0] = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        text_append_csv(ids, points->ids[i]);
        first[i + 1] = ids->len;
        longest = MAX(longest, first[i + 1] - first[i]);
    }
    g_string_set_size(ids, ids->len + PIECE);
    return longest;
}

void matrix_append_header(GString *text, const GArray *columns) {
    g_string_append(text, "from_id,to_id");
    for (guint i = 0; i < columns->len; i++)
        g_string_append_printf(text, ",%s", g_array_index(columns, TravelColumn, i).name);
    g_string_append_c(text, '\n');
}

static void start_csv(Writer *writer) {
    size_t longest_line = 0;
    for (uint32_t i = 0; i < writer->origins->count; i++) // escaping makes a byte at most six
        longest_line = MAX(longest_line, 6 * strlen(writer->origins->ids[i]));
    writer->ids = g_string_new(NULL);
    writer->first_id = g_new(size_t, writer->destinations->count + 1);
    longest_line += append_ids(writer->ids, writer->destinations, writer->first_id) +
                    writer->columns->len * sizeof(Cell) + 2 * (size_t)PIECE;
    writer->buffer = g_malloc(FLUSH_BYTES + longest_line);
    writer->cells[0] = (Cell){",", 1};
    for (int minutes = 0; minutes <= writer->options->max_minutes; minutes++)
        writer->cells[minutes + 1].length =
            g_snprintf(writer->cells[minutes + 1].text, sizeof writer->cells->text, ",%d", minutes);

    g_autoptr(GString) header = g_string_new(NULL);
    matrix_append_header(header, writer->columns);
    memcpy(writer->buffer, header->str, writer->used = header->len);
}

static inline char *put_minutes(char *out, const Cell *cells, uint16_t minutes) {
    Cell cell = cells[(uint16_t)(minutes + 1)];
    memcpy(out, &cell, sizeof cell);
    return out + cell.length;
}

static bool write_csv_row(void *user, const BynineRow *row) {
    Writer *writer = user;
    if (row->origin == 0)
        start_csv(writer);
    g_autoptr(GString) origin = g_string_sized_new(PIECE);
    text_append_csv(origin, writer->origins->ids[row->origin]);
    g_string_append_c(origin, ',');

    // Local copies, since the compiler must assume that text can overwrite anything else.
    const char *from = origin->str, *ids = writer->ids->str, *full = writer->buffer + FLUSH_BYTES;
    const size_t *first_id = writer->first_id, from_length = origin->len, count = row->count,
                 percentile_count = row->percentile_count;
    const uint32_t *destinations = row->destinations;
    const TravelColumn *last = &g_array_index(writer->columns, TravelColumn, writer->columns->len - 1);
    const uint16_t *minutes = row->minutes, *lowest = minutes + last->lowest * count,
                   *highest = last->field == FIELD_SPREAD ? minutes + last->percentile * count : NULL;
    char *line = writer->buffer + writer->used;
    for (size_t i = 0; i < count; i++) {
        const size_t *id = &first_id[destinations[i]];
        char *out = put(put(line, from, from_length), ids + id[0], id[1] - id[0]);
        uint16_t common_bits = BYNINE_UNREACHED;
        for (size_t p = 0; p < percentile_count; p++) {
            common_bits &= minutes[p * count + i];
            out = put_minutes(out, writer->cells, minutes[p * count + i]);
        }
        if (highest)
            out = put_minutes(out, writer->cells,
                              highest[i] - (highest[i] == BYNINE_UNREACHED ? 0 : lowest[i]));
        *out++ = '\n';
        line = common_bits == BYNINE_UNREACHED ? line : out;
        if (line >= full) {
            writer->used = line - writer->buffer;
            line = writer->buffer;
            if (!flush(writer))
                return false;
        }
    }
    writer->used = line - writer->buffer;
    return true;
}

static void start_npy(Writer *writer, size_t percentile_count) {
    g_autoptr(GString) header = g_string_new(NULL);
    g_string_printf(header, "{'descr': '%cu2', 'fortran_order': False, 'shape': (%u, %u",
                    G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', writer->origins->count,
                    writer->destinations->count);
    if (percentile_count > 1)
        g_string_append_printf(header, ", %zu", percentile_count);
    g_string_append(header, ")}");
    char lead[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, 0, 0};
    while ((sizeof lead + header->len + 1) % NPY_ALIGNMENT)
        g_string_append_c(header, ' ');
    g_string_append_c(header, '\n');
    lead[8] = (char)header->len;
    g_string_prepend_len(header, lead, sizeof lead);
    writer->buffer =
        g_malloc(FLUSH_BYTES + percentile_count * writer->destinations->count * sizeof(uint16_t));
    memcpy(writer->buffer, header->str, writer->used = header->len);
}

static bool write_npy_row(void *user, const BynineRow *row) {
    Writer *writer = user;
    if (row->origin == 0)
        start_npy(writer, row->percentile_count);
    size_t bytes = row->percentile_count * writer->destinations->count * sizeof(uint16_t);
    uint16_t *cells = (uint16_t *)(writer->buffer + writer->used);
    if (row->percentile_count == 1 && row->count == writer->destinations->count) {
        memcpy(cells, row->minutes, bytes);
    } else {
        memset(cells, 0xff, bytes);
        for (size_t p = 0; p < row->percentile_count; p++)
            for (size_t i = 0; i < row->count; i++)
                cells[row->destinations[i] * row->percentile_count + p] = row->minutes[p * row->count + i];
    }
    return (writer->used += bytes) < FLUSH_BYTES || flush(writer);
}

bool matrix_write_rows(const BynineOptions *options, const ByninePoints *origins,
                       const ByninePoints *destinations, BynineFormat format, FILE *stream, RowSource *rows,
                       void *source, BynineReport *report) {
    if (format != BYNINE_CSV && format != BYNINE_NPY)
        return report_usage(report, "bad-option", "a matrix is written as CSV or NPY");
    if (format == BYNINE_NPY && options->show == SHOW_SPREAD)
        return report_usage(
            report, "bad-option",
            "--show spread adds a column, so it writes CSV: for .npy, give --percentiles 10,90 and subtract");
    g_autoptr(GArray) columns = travel_columns_of_matrix(options, report);
    Writer writer = {options, columns, origins, destinations, stream, report};
    bool done = columns && rows(source, format == BYNINE_NPY ? write_npy_row : write_csv_row, &writer) &&
                flush(&writer) && report_written(report, stream);
    g_free(writer.buffer);
    g_free(writer.first_id);
    if (writer.ids)
        g_string_free(writer.ids, TRUE);
    return done;
}

typedef struct {
    const BynineNetwork *network;
    const BynineOptions *options;
    const ByninePoints *origins, *destinations;
    BynineReport *report;
} Request;

static bool route_rows(void *source, BynineRowFunction *on_row, void *user) {
    const Request *request = source;
    return bynine_matrix(request->network, request->options, request->origins, request->destinations, on_row,
                         user, request->report);
}

bool bynine_matrix_write(const BynineNetwork *network, const BynineOptions *options,
                         const ByninePoints *origins, const ByninePoints *destinations, BynineFormat format,
                         FILE *stream, BynineReport *report) {
    if (options->breakdown)
        return breakdown_matrix_write(network, options, origins, destinations, format, stream, report);
    Request request = {network, options, origins, destinations, report};
    return matrix_write_rows(options, origins, destinations, format, stream, route_rows, &request, report);
}
