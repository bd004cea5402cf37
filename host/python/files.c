// Answers that the library gives as whole files, which become bytes.
#include "core.h"

typedef struct {
    Call call;
    FILE *stream;
    char *bytes;
    size_t count;
} Memory;

static bool memory_open(Memory *memory) {
    return (memory->stream = open_memstream(&memory->bytes, &memory->count)) || PyErr_NoMemory();
}

// Ends the call that wrote it.
static PyObject *memory_close(Memory *memory, bool done) {
    bool is_whole = fclose(memory->stream) == 0;
    PyObject *bytes = NULL;
    if (call_end(&memory->call, done))
        bytes =
            is_whole ? PyBytes_FromStringAndSize(memory->bytes, (Py_ssize_t)memory->count) : PyErr_NoMemory();
    free(memory->bytes);
    return bytes;
}

FUNCTION(json_write) {
    PyObject *listener;
    int command;
    const BynineNetwork *network;
    const BynineOptions *options;
    Memory out;
    if (!PyArg_ParseTuple(arguments, "OiO&O&", &listener, &command, NETWORK(network), OPTIONS(options)) ||
        !memory_open(&out))
        return NULL;
    BynineReport *report = call_begin(&out.call, listener);
    return memory_close(&out, command == BYNINE_INFO
                                  ? bynine_info_write(network, options, out.stream, report)
                                  : bynine_route_write(network, options, BYNINE_GEOJSON, out.stream, report));
}

FUNCTION(table_write) {
    PyObject *listener;
    const BynineTable *table;
    const ByninePoints *points;
    const BynineOptions *options;
    int format;
    Memory out;
    if (!PyArg_ParseTuple(arguments, "OO&O&O&i", &listener, TABLE(table), POINTS(points), OPTIONS(options),
                          &format) ||
        !memory_open(&out))
        return NULL;
    return memory_close(&out, bynine_table_write(table, points, options, format, out.stream,
                                                 call_begin(&out.call, listener)));
}

typedef struct {
    Call call;
    PyObject *list;
} Frames;

static bool add_frame(void *user, const char *time, const void *bytes, size_t count) {
    Frames *frames = user;
    if (!call_poll(&frames->call))
        return false;
    call_enter_python(&frames->call);
    return call_leave_python(&frames->call,
                             list_append_new(frames->list, Py_BuildValue("zy#", time, bytes, count)));
}

FUNCTION(map_frames) {
    PyObject *listener;
    const BynineNetwork *network, *after;
    const BynineOptions *options;
    int format;
    if (!PyArg_ParseTuple(arguments, "OO&O&O&i", &listener, NETWORK(network), NETWORK(after),
                          OPTIONS(options), &format))
        return NULL;
    g_autoptr(PyObject) list = PyList_New(0);
    if (!list)
        return NULL;
    Frames frames = {.list = list};
    BynineReport *report = call_begin(&frames.call, listener);
    bool done = after ? bynine_compare_map(network, after, options, format, add_frame, &frames, report)
                      : bynine_map(network, options, format, add_frame, &frames, report);
    return call_end(&frames.call, done) ? g_steal_pointer(&list) : NULL;
}

FUNCTION(file_save) {
    PyObject *listener;
    const char *path, *bytes;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "Oyy#", &listener, &path, &bytes, &count))
        return NULL;
    Call call;
    BynineFile *file = bynine_file_open(path, call_begin(&call, listener));
    if (file)
        (void)fwrite(bytes, 1, count, bynine_file_stream(file)); // the stream keeps its error
    bool saved = file && bynine_file_commit(file, &call.report);
    bynine_file_free(file);
    return call_end(&call, saved) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef core_file_functions[] = {
    EXPORT(json_write), EXPORT(table_write), EXPORT(map_frames), EXPORT(file_save), {0}};
