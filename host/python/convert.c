// The library's objects as capsules, and arrays of texts both ways.
#include "core.h"

static const struct {
    const char *name;
    GDestroyNotify free;
} kinds[] = {[HANDLE_OPTIONS] = {"options", (GDestroyNotify)bynine_options_free},
             [HANDLE_NETWORK] = {"network", (GDestroyNotify)bynine_network_free},
             [HANDLE_POINTS] = {"points", (GDestroyNotify)bynine_points_free},
             [HANDLE_TABLE] = {"table", (GDestroyNotify)bynine_table_free}};

static void free_handle(PyObject *handle) {
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        if (PyCapsule_IsValid(handle, kinds[kind].name))
            kinds[kind].free(PyCapsule_GetPointer(handle, kinds[kind].name));
}

PyObject *handle_from_call(Call *call, HandleKind kind, void *object) {
    PyObject *handle = call_end(call, object) ? PyCapsule_New(object, kinds[kind].name, free_handle) : NULL;
    if (!handle)
        kinds[kind].free(object);
    return handle;
}

static int unwrap(PyObject *handle, HandleKind kind, void **object) {
    *object = NULL;
    return handle == Py_None || (*object = PyCapsule_GetPointer(handle, kinds[kind].name));
}

int handle_to_options(PyObject *handle, void *options) {
    return unwrap(handle, HANDLE_OPTIONS, options);
}

int handle_to_network(PyObject *handle, void *network) {
    return unwrap(handle, HANDLE_NETWORK, network);
}

int handle_to_points(PyObject *handle, void *points) {
    return unwrap(handle, HANDLE_POINTS, points);
}

int handle_to_table(PyObject *handle, void *table) {
    return unwrap(handle, HANDLE_TABLE, table);
}

const char **list_borrow_texts(PyObject *list) {
    Py_ssize_t count = PyList_Size(list);
    if (count < 0)
        return NULL;
    g_autofree const char **texts = g_new(const char *, count + 1);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PyList_GetItem(list, i);
        if (!PyArg_Parse(item, PyBytes_Check(item) ? "y" : "z", &texts[i]))
            return NULL;
    }
    return g_steal_pointer(&texts);
}

bool list_append_new(PyObject *list, PyObject *item) {
    bool appended = list && item && PyList_Append(list, item) == 0;
    Py_DecRef(item);
    return appended;
}

PyObject *bytes_from_texts(const char *const *texts, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += strlen(texts[i]) + 1;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    char *end = bytes ? PyBytes_AsString(bytes) : NULL;
    for (size_t i = 0; end && i < count; i++)
        end = stpcpy(end, texts[i]) + 1;
    return bytes;
}
