// Matrices, written straight into the memory that NumPy and pandas go on to use.
#include "core.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

// Rows that are reserved but never written cost only addresses.
enum { FIRST_CAPACITY = 1 << 27, HUGE_PAGE_BYTES = 1 << 21, FROM = 0, TO = 1, FIRST_PERCENTILE = 2 };

typedef struct {
    char *cells;
    size_t cell_bytes;
} Column;

typedef struct {
    Call call;
    const ByninePoints *origins, *destinations;
    PyObject *arrays; // a bytearray for each column
    Column *columns;
    size_t column_count, row_count, capacity;

    Py_buffer keys[2]; // of pairs: the integer that stands for each origin, and for each destination
    uint32_t *reached; // the places in a row where some percentile is
} Matrix;

static void matrix_clear(Matrix *matrix) {
    Py_DecRef(matrix->arrays);
    g_free(matrix->columns);
    PyBuffer_Release(&matrix->keys[FROM]);
    PyBuffer_Release(&matrix->keys[TO]);
    g_free(matrix->reached);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, matrix_clear)

// Faulting in small pages would take longer than filling them.
static void prefer_huge_pages(char *cells, size_t bytes) {
    size_t lead = (uintptr_t)cells % (size_t)getpagesize();
    if (bytes >= HUGE_PAGE_BYTES)
        (void)madvise(cells - lead, lead + bytes, MADV_HUGEPAGE);
}

// Needs the GIL.
static bool resize(Matrix *matrix, size_t capacity) {
    matrix->capacity = capacity;
    for (size_t i = 0; i < matrix->column_count; i++) {
        Column *column = &matrix->columns[i];
        if (i == (size_t)PyList_Size(matrix->arrays) &&
            !list_append_new(matrix->arrays, PyByteArray_FromStringAndSize(NULL, 0)))
            return false;
        PyObject *array = PyList_GetItem(matrix->arrays, (Py_ssize_t)i);
        if (PyByteArray_Resize(array, (Py_ssize_t)(capacity * column->cell_bytes)) < 0)
            return false;
        column->cells = PyByteArray_AsString(array);
        prefer_huge_pages(column->cells, capacity * column->cell_bytes);
    }
    return true;
}

static bool reserve(Matrix *matrix, size_t capacity) {
    call_enter_python(&matrix->call);
    return call_leave_python(&matrix->call, resize(matrix, capacity));
}

// ---- Dense: one column, with a row for each origin, laid out as in a .npy file ---------------------------

static bool add_dense_row(void *user, const BynineRow *row) {
    Matrix *matrix = user;
    size_t count = bynine_points_count(matrix->destinations), depth = row->percentile_count;
    if (!call_poll(&matrix->call))
        return false;
    if (!matrix->columns) {
        matrix->columns = g_new(Column, matrix->column_count = 1);
        matrix->columns->cell_bytes = count * depth * sizeof(uint16_t);
        if (!reserve(matrix, bynine_points_count(matrix->origins)))
            return false;
    }
    uint16_t *cells = (uint16_t *)matrix->columns->cells + matrix->row_count++ * count * depth;
    if (depth == 1 && row->count == count) {
        memcpy(cells, row->minutes, matrix->columns->cell_bytes);
        return true;
    }
    memset(cells, 0xff, matrix->columns->cell_bytes);
    for (size_t p = 0; p < depth; p++)
        for (size_t i = 0; i < row->count; i++)
            cells[row->destinations[i] * depth + p] = row->minutes[p * row->count + i];
    return true;
}

// ---- Pairs: columns of the two keys and of each percentile, with a row for each pair that is reached ------

static bool start_pairs(Matrix *matrix, size_t percentile_count) {
    size_t count = bynine_points_count(matrix->destinations);
    matrix->reached = g_new(uint32_t, count);
    matrix->columns = g_new(Column, matrix->column_count = FIRST_PERCENTILE + percentile_count);
    for (size_t i = 0; i < matrix->column_count; i++)
        matrix->columns[i].cell_bytes =
            i < FIRST_PERCENTILE ? (size_t)matrix->keys[i].itemsize : sizeof(float);
    return reserve(matrix, MIN(bynine_points_count(matrix->origins) * count, FIRST_CAPACITY));
}

static inline size_t find_reached(const BynineRow *row, size_t percentile_count, uint32_t *restrict reached) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++) {
        uint16_t common_bits = BYNINE_UNREACHED;
        for (size_t p = 0; p < percentile_count; p++)
            common_bits &= row->minutes[p * row->count + i];
        reached[count] = (uint32_t)i;
        count += common_bits != BYNINE_UNREACHED;
    }
    return count;
}

// Inlined for each size, so that a copy is one move.
static inline void copy_keys(char *restrict cells, const char *restrict keys, size_t key_bytes,
                             const BynineRow *row, const uint32_t *reached, size_t count) {
    if (reached) {
        for (size_t i = 0; i < count; i++)
            memcpy(cells + i * key_bytes, keys + row->destinations[reached[i]] * key_bytes, key_bytes);
    } else {
        for (size_t i = 0; i < count; i++)
            memcpy(cells + i * key_bytes, keys + row->origin * key_bytes, key_bytes);
    }
}

static void add_keys(const Matrix *matrix, size_t side, const BynineRow *row, size_t count) {
    const Column *column = &matrix->columns[side];
    char *cells = column->cells + matrix->row_count * column->cell_bytes;
    const uint32_t *reached = side == TO ? matrix->reached : NULL;
    switch (column->cell_bytes) {
    case sizeof(int16_t):
        return copy_keys(cells, matrix->keys[side].buf, sizeof(int16_t), row, reached, count);
    case sizeof(int32_t):
        return copy_keys(cells, matrix->keys[side].buf, sizeof(int32_t), row, reached, count);
    case sizeof(int64_t):
        return copy_keys(cells, matrix->keys[side].buf, sizeof(int64_t), row, reached, count);
    default:
        return copy_keys(cells, matrix->keys[side].buf, sizeof(int8_t), row, reached, count);
    }
}

static void add_minutes(float *restrict cells, const uint16_t *minutes, const uint32_t *reached,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        cells[i] = minutes[reached[i]] == BYNINE_UNREACHED ? NAN : (float)minutes[reached[i]];
}

static bool add_pairs(void *user, const BynineRow *row) {
    Matrix *matrix = user;
    if (!call_poll(&matrix->call) || (!matrix->columns && !start_pairs(matrix, row->percentile_count)))
        return false;
    size_t count = row->percentile_count == 1 ? find_reached(row, 1, matrix->reached)
                                              : find_reached(row, row->percentile_count, matrix->reached);
    if (matrix->row_count + count > matrix->capacity && !reserve(matrix, matrix->capacity * 3 / 2 + count))
        return false;
    add_keys(matrix, FROM, row, count);
    add_keys(matrix, TO, row, count);
    for (size_t p = 0; p < row->percentile_count; p++)
        add_minutes((float *)matrix->columns[FIRST_PERCENTILE + p].cells + matrix->row_count,
                    row->minutes + p * row->count, matrix->reached, count);
    matrix->row_count += count;
    return true;
}

FUNCTION(matrix_columns) {
    PyObject *listener;
    const BynineNetwork *network;
    const BynineOptions *options;
    g_auto(Matrix) matrix = {.arrays = PyList_New(0)};
    if (!matrix.arrays ||
        !PyArg_ParseTuple(arguments, "OO&O&O&O&|y*y*", &listener, NETWORK(network), OPTIONS(options),
                          POINTS(matrix.origins), POINTS(matrix.destinations), &matrix.keys[FROM],
                          &matrix.keys[TO]))
        return NULL;
    bool done = bynine_matrix(network, options, matrix.origins, matrix.destinations,
                              matrix.keys[TO].buf ? add_pairs : add_dense_row, &matrix,
                              call_begin(&matrix.call, listener));
    return call_end(&matrix.call, done) && resize(&matrix, matrix.row_count) ? Py_NewRef(matrix.arrays)
                                                                             : NULL;
}

PyMethodDef core_matrix_functions[] = {EXPORT(matrix_columns), {0}};
