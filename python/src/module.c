/* jogak._core: its functions, and the life of its state. */
#include "module.h"

#include "job.h"

static PyObject *import_from(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *member = module ? PyObject_GetAttrString(module, name) : nullptr;
    Py_XDECREF(module);
    return member;
}

static int start(PyObject *self)
{
    static const char *const record_names[RECORDS] = {
        [HOLE_OR_PIECE] = "HOLE_OR_PIECE",
        [PLACEMENT] = "PLACEMENT",
        [CENSUS_REGION] = "CENSUS_REGION",
        [CENSUS_SHAPE] = "CENSUS_SHAPE",
        [LABEL] = "LABEL",
        [CELL] = "CELL",
    };
    struct module *module = PyModule_GetState(self);
    for (int record = 0; record < RECORDS; record++) {
        module->dtypes[record] = import_from("jogak._records", record_names[record]);
        if (!module->dtypes[record])
            return -1;
    }
    module->empty = import_from("numpy", "empty");
    if (!module->empty)
        return -1;
    module->explain_doubt = import_from("jogak._grids", "explain_doubt");
    if (!module->explain_doubt)
        return -1;
    if (PyModule_AddIntMacro(self, MAX_CARDS) < 0)
        return -1;
    return PyModule_AddStringConstant(self, "VERSION", jogak_version());
}

static void stop(void *self)
{
    struct module *module = PyModule_GetState(self);
    for (int record = 0; record < RECORDS; record++)
        Py_CLEAR(module->dtypes[record]);
    Py_CLEAR(module->empty);
    Py_CLEAR(module->explain_doubt);
    free_idle_jobs(module);
}

static PyMethodDef functions[] = {
    {"solve", core_solve, METH_VARARGS, nullptr},
    {"match", core_match, METH_VARARGS, nullptr},
    {"label", core_label, METH_VARARGS, nullptr},
    {"shapes", core_shapes, METH_VARARGS, nullptr},
    {"paint_spans", core_paint_spans, METH_VARARGS, nullptr},
    {"paint_key", core_paint_key, METH_VARARGS, nullptr},
    {"draw_match", core_draw_match, METH_VARARGS, nullptr},
    {"draw_shapes", core_draw_shapes, METH_VARARGS, nullptr},
    {},
};

/* Python's slots hold functions as `void *`, which POSIX allows and ISO C does not. */
static PyModuleDef_Slot slots[] = {{Py_mod_exec, __extension__(void *) start}, {}};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "jogak._core",
    .m_doc = "libjogak, for the jogak package alone.",
    .m_size = sizeof(struct module),
    .m_methods = functions,
    .m_slots = slots,
    .m_free = stop,
};

PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void)
{
    return PyModuleDef_Init(&definition);
}
