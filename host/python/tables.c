// Questions that are answered by a table, and its columns.
#include "core.h"

typedef BynineTable *Tally(const BynineNetwork *network, const BynineOptions *options,
                           const ByninePoints *origins, const ByninePoints *destinations,
                           BynineReport *report);

FUNCTION(table_ask) {
    PyObject *listener;
    int command;
    const BynineNetwork *network, *after = NULL;
    const BynineOptions *options;
    const ByninePoints *origins = NULL, *destinations = NULL;
    if (!PyArg_ParseTuple(arguments, "OiO&O&|O&O&O&", &listener, &command, NETWORK(network), OPTIONS(options),
                          POINTS(origins), POINTS(destinations), NETWORK(after)))
        return NULL;
    Call call;
    BynineReport *report = call_begin(&call, listener);
    if (command == BYNINE_TIMES)
        return handle_from_call(&call, HANDLE_TABLE, bynine_times(network, options, report));
    if (command == BYNINE_COMPARE)
        return handle_from_call(&call, HANDLE_TABLE,
                                bynine_compare(network, after, options, origins, destinations, report));
    Tally *tally = command == BYNINE_ACCESS  ? bynine_access
                   : command == BYNINE_REACH ? bynine_reach
                                             : bynine_breakdown;
    return handle_from_call(&call, HANDLE_TABLE, tally(network, options, origins, destinations, report));
}

static PyObject *describe_column(const BynineColumn *column, size_t row_count) {
    bool is_text = column->type == BYNINE_TEXTS;
    const void *cells = is_text ? (const void *)column->codes : column->numbers;
    size_t bytes = row_count * (is_text ? sizeof *column->codes : sizeof *column->numbers);
    return Py_BuildValue("siNN", column->name, column->type,
                         PyByteArray_FromStringAndSize(cells, (Py_ssize_t)bytes),
                         bytes_from_texts(column->texts, column->text_count));
}

static PyObject *describe_columns(const BynineTable *table) {
    g_autoptr(PyObject) list = PyList_New(0);
    const BynineColumn *column;
    for (size_t i = 0; table && list && (column = bynine_table_column(table, i)); i++)
        if (!list_append_new(list, describe_column(column, bynine_table_row_count(table))))
            return NULL;
    return g_steal_pointer(&list);
}

FUNCTION(table_read) {
    const BynineTable *table;
    if (!PyArg_ParseTuple(arguments, "O&", TABLE(table)))
        return NULL;
    g_autoptr(PyObject) columns = describe_columns(table);
    return columns ? Py_BuildValue("ONz", columns, describe_columns(bynine_table_summary(table)),
                                   bynine_table_zone(table))
                   : NULL;
}

FUNCTION(table_add_routes) {
    BynineTable *table;
    const BynineNetwork *network;
    const BynineOptions *options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", TABLE(table), NETWORK(network), OPTIONS(options)))
        return NULL;
    bynine_table_add_routes(table, network, options);
    Py_RETURN_NONE;
}

PyMethodDef core_table_functions[] = {EXPORT(table_ask), EXPORT(table_read), EXPORT(table_add_routes), {0}};
