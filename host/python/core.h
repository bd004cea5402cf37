// What the files of the module bynine._core share. bynine/_core.pyi describes its functions.
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <bynine.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PyObject, Py_DecRef)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Py_buffer, PyBuffer_Release)

// ---- Calls into the library, which run without the GIL ---------------------------------------------------

typedef struct {
    BynineReport report;
    PyObject *listener; // a bynine.listener.Listener
    PyThreadState *thread;
    gint64 polled_us;
    double share;
    bool raised; // Python has an exception waiting, so the call is to stop and Python is not to be called
} Call;

// Releases the GIL.
BynineReport *call_begin(Call *call, PyObject *listener);
// Takes the GIL back. False, with an exception set, unless the library is `done` and nothing was raised.
bool call_end(Call *call, bool done);

// Between those two: takes the GIL for a moment. Leaving returns `succeeded`; if false, Python has raised.
void call_enter_python(Call *call);
bool call_leave_python(Call *call, bool succeeded);
// Now and then, shows the progress and lets Python handle signals. False if the call is to stop.
bool call_poll(Call *call);

// ---- The library's objects, in capsules that free them ---------------------------------------------------

typedef enum { HANDLE_OPTIONS, HANDLE_NETWORK, HANDLE_POINTS, HANDLE_TABLE } HandleKind;

// Ends the call that returned the object, which is NULL if it failed.
PyObject *handle_from_call(Call *call, HandleKind kind, void *object);

// Converters for "O&". None is NULL.
int handle_to_options(PyObject *handle, void *options);
int handle_to_network(PyObject *handle, void *network);
int handle_to_points(PyObject *handle, void *points);
int handle_to_table(PyObject *handle, void *table);

#define OPTIONS(variable) handle_to_options, &(variable)
#define NETWORK(variable) handle_to_network, &(variable)
#define POINTS(variable) handle_to_points, &(variable)
#define TABLE(variable) handle_to_table, &(variable)

// ---- Lists and texts -------------------------------------------------------------------------------------

// The items of a list of str, bytes or None, which they last as long as. Free the array.
const char **list_borrow_texts(PyObject *list);
// The texts one after another, each with its NUL.
PyObject *bytes_from_texts(const char *const *texts, size_t count);
// Takes over the item, which is NULL if it could not be made.
bool list_append_new(PyObject *list, PyObject *item);

// ---- The module's functions ------------------------------------------------------------------------------

#define FUNCTION(name) static PyObject *name(G_GNUC_UNUSED PyObject *module, PyObject *arguments)
#define EXPORT(name)                                                                                         \
    { #name, name, METH_VARARGS }

extern PyMethodDef core_input_functions[], core_matrix_functions[], core_table_functions[],
    core_file_functions[];
