// A report whose messages, progress and error go to a listener in Python.
#include "core.h"

// Taking the GIL can mean waiting out another thread's 5 ms turn.
enum { POLL_US = 50000 };

void call_enter_python(Call *call) {
    PyEval_RestoreThread(call->thread);
}

bool call_leave_python(Call *call, bool succeeded) {
    call->raised |= !succeeded;
    call->thread = PyEval_SaveThread();
    return succeeded;
}

static bool succeeded(PyObject *result) {
    Py_DecRef(result);
    return result != NULL;
}

bool call_poll(Call *call) {
    if (call->raised || g_get_monotonic_time() - call->polled_us < POLL_US)
        return !call->raised;
    call_enter_python(call);
    call->polled_us = g_get_monotonic_time();
    return call_leave_python(
        call, PyErr_CheckSignals() == 0 &&
                  succeeded(PyObject_CallMethod(call->listener, "progress", "d", call->share)));
}

static bool on_progress(void *user, double share) {
    Call *call = user;
    call->share = share;
    if (share >= 1)
        call->polled_us = 0; // the end is always passed on
    return call_poll(call);
}

static void on_message(void *user, BynineLevel level, const char *name, const char *text) {
    Call *call = user;
    if (call->raised)
        return;
    call_enter_python(call);
    const char *method = level == BYNINE_WARNING ? "warn" : "note";
    call_leave_python(call, succeeded(PyObject_CallMethod(call->listener, method, "ss", name, text)));
}

BynineReport *call_begin(Call *call, PyObject *listener) {
    *call = (Call){.report = {on_message, on_progress, call},
                   .listener = listener,
                   .thread = PyEval_SaveThread(),
                   .polled_us = g_get_monotonic_time()};
    return &call->report;
}

bool call_end(Call *call, bool done) {
    call_enter_python(call);
    if (!done && !call->raised) {
        const BynineReport *report = &call->report;
        Py_DecRef(PyObject_CallMethod(call->listener, "fail", "iss", report->status == BYNINE_USAGE,
                                      report->error_name, report->error));
    }
    return done && !call->raised;
}
