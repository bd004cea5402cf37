// What questions are asked of: options, networks and points.
#include "core.h"

FUNCTION(options_new) {
    PyObject *listener, *list;
    if (!PyArg_ParseTuple(arguments, "OO", &listener, &list))
        return NULL;
    g_autofree const char **settings = list_borrow_texts(list);
    if (!settings)
        return NULL;
    Py_ssize_t count = PyList_Size(list);
    Call call;
    BynineReport *report = call_begin(&call, listener);
    BynineOptions *options = bynine_options_new();
    for (Py_ssize_t i = 0; options && i + 1 < count; i += 2)
        if (!bynine_options_set(options, settings[i], settings[i + 1], report))
            g_clear_pointer(&options, bynine_options_free);
    return handle_from_call(&call, HANDLE_OPTIONS, options);
}

FUNCTION(options_percentile) {
    const BynineOptions *options;
    unsigned index;
    if (!PyArg_ParseTuple(arguments, "O&I", OPTIONS(options), &index))
        return NULL;
    return PyLong_FromLong(bynine_options_percentile(options, index));
}

static PyObject *network_from_call(Call *call, BynineNetwork *network) {
    if (network)
        bynine_network_keep_plans(network);
    return handle_from_call(call, HANDLE_NETWORK, network);
}

FUNCTION(network_open) {
    PyObject *listener, *list;
    const BynineOptions *options;
    if (!PyArg_ParseTuple(arguments, "OOO&", &listener, &list, OPTIONS(options)))
        return NULL;
    g_autofree const char **paths = list_borrow_texts(list);
    if (!paths)
        return NULL;
    size_t count = PyList_Size(list);
    Call call;
    return network_from_call(&call, bynine_network_open(paths, count, options, call_begin(&call, listener)));
}

FUNCTION(network_change) {
    PyObject *listener;
    const BynineNetwork *network;
    const char *scenario;
    int is_path;
    if (!PyArg_ParseTuple(arguments, "OO&yp", &listener, NETWORK(network), &scenario, &is_path))
        return NULL;
    Call call;
    BynineReport *report = call_begin(&call, listener);
    return network_from_call(
        &call, (is_path ? bynine_scenario_read : bynine_scenario_parse)(network, scenario, report));
}

static bool has_one_for_each(size_t point_count, Py_ssize_t bytes, size_t item_bytes) {
    bool has = (size_t)bytes == point_count * item_bytes;
    if (!has)
        PyErr_SetString(PyExc_ValueError, "each point needs one value");
    return has;
}

FUNCTION(points_new) {
    PyObject *listener, *list;
    g_auto(Py_buffer) coordinates = {0};
    if (!PyArg_ParseTuple(arguments, "OOy*", &listener, &list, &coordinates))
        return NULL;
    g_autofree const char **ids = list_borrow_texts(list);
    if (!ids || !has_one_for_each(PyList_Size(list), coordinates.len, sizeof(BynineCoordinate)))
        return NULL;
    size_t count = PyList_Size(list);
    Call call;
    return handle_from_call(&call, HANDLE_POINTS,
                            bynine_points_new(ids, coordinates.buf, count, call_begin(&call, listener)));
}

FUNCTION(points_read) {
    PyObject *listener;
    const char *source;
    const BynineNetwork *network;
    const BynineOptions *options;
    if (!PyArg_ParseTuple(arguments, "OyO&O&", &listener, &source, NETWORK(network), OPTIONS(options)))
        return NULL;
    Call call;
    return handle_from_call(&call, HANDLE_POINTS,
                            bynine_points_read(source, network, options, call_begin(&call, listener)));
}

FUNCTION(points_check) {
    PyObject *listener;
    const ByninePoints *points;
    const BynineNetwork *network;
    if (!PyArg_ParseTuple(arguments, "OO&O&", &listener, POINTS(points), NETWORK(network)))
        return NULL;
    Call call;
    bool passed = bynine_points_check(points, network, call_begin(&call, listener));
    return call_end(&call, passed) ? Py_NewRef(Py_None) : NULL;
}

FUNCTION(points_list) {
    const ByninePoints *points;
    if (!PyArg_ParseTuple(arguments, "O&", POINTS(points)))
        return NULL;
    size_t count = bynine_points_count(points);
    g_autofree const char **ids = g_new(const char *, count);
    g_autofree BynineCoordinate *coordinates = g_new(BynineCoordinate, count);
    for (size_t i = 0; i < count; i++) {
        ids[i] = bynine_points_id(points, i);
        coordinates[i] = bynine_points_coordinate(points, i);
    }
    return Py_BuildValue("Ny#", bytes_from_texts(ids, count), coordinates, count * sizeof *coordinates);
}

FUNCTION(points_add_numbers) {
    PyObject *listener;
    ByninePoints *points;
    const char *name;
    g_auto(Py_buffer) numbers = {0};
    if (!PyArg_ParseTuple(arguments, "OO&sy*", &listener, POINTS(points), &name, &numbers) ||
        !has_one_for_each(bynine_points_count(points), numbers.len, sizeof(double)))
        return NULL;
    Call call;
    bool added = bynine_points_add_numbers(points, name, numbers.buf, call_begin(&call, listener));
    return call_end(&call, added) ? Py_NewRef(Py_None) : NULL;
}

FUNCTION(points_add_texts) {
    PyObject *listener, *list;
    ByninePoints *points;
    const char *name;
    if (!PyArg_ParseTuple(arguments, "OO&zO", &listener, POINTS(points), &name, &list))
        return NULL;
    g_autofree const char **texts = list_borrow_texts(list);
    if (!texts || !has_one_for_each(bynine_points_count(points), PyList_Size(list), 1))
        return NULL;
    Call call;
    BynineReport *report = call_begin(&call, listener);
    bool added = name ? bynine_points_add_texts(points, name, texts, report)
                      : bynine_points_set_shapes(points, texts, report);
    return call_end(&call, added) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef core_input_functions[] = {EXPORT(options_new),
                                      EXPORT(options_percentile),
                                      EXPORT(points_check),
                                      EXPORT(network_open),
                                      EXPORT(network_change),
                                      EXPORT(points_new),
                                      EXPORT(points_read),
                                      EXPORT(points_list),
                                      EXPORT(points_add_numbers),
                                      EXPORT(points_add_texts),
                                      {0}};
