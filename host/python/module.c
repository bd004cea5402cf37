// The module itself, with the header's constants and the declared options.
#include "core.h"

#define CONSTANT(name)                                                                                       \
    { #name, BYNINE_##name }

static const struct {
    const char *name;
    long value;
} constants[] = {CONSTANT(INFO),     CONSTANT(TIMES),    CONSTANT(MATRIX),   CONSTANT(MAP),
                 CONSTANT(ROUTE),    CONSTANT(ACCESS),   CONSTANT(REACH),    CONSTANT(COMPARE),
                 CONSTANT(GEOJSON),  CONSTANT(PNG),      CONSTANT(TIFF),     CONSTANT(TEXTS),
                 CONSTANT(INTEGERS), CONSTANT(INSTANTS), CONSTANT(UNREACHED)};

static PyObject *declared_options(void) {
    g_autoptr(PyObject) list = PyList_New(0);
    const BynineOption *option;
    for (size_t i = 0; list && (option = bynine_option(i)); i++)
        if (!list_append_new(list, Py_BuildValue("szzsI", option->name, option->placeholder, option->fallback,
                                                 option->help, option->commands)))
            return NULL;
    return g_steal_pointer(&list);
}

static int fill(PyObject *module) {
    PyMethodDef *functions[] = {core_input_functions, core_matrix_functions, core_table_functions,
                                core_file_functions};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (PyModule_AddFunctions(module, functions[i]) < 0)
            return -1;
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        if (PyModule_AddIntConstant(module, constants[i].name, constants[i].value) < 0)
            return -1;
    g_autoptr(PyObject) options = declared_options();
    return PyModule_AddObjectRef(module, "OPTIONS", options)
               ?: PyModule_AddStringConstant(module, "VERSION", bynine_version());
}

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef_Slot slots[] = {{Py_mod_exec, fill}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "bynine._core", .m_slots = slots};
    return PyModuleDef_Init(&definition);
}
