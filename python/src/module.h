/* What the files of the extension share. Python.h has to come before any other header. */
#ifndef MODULE_H
#define MODULE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../../src/common.h"

/* The element types of results. jogak/_records.py describes them to NumPy. */
enum record { HOLE_OR_PIECE, PLACEMENT, CENSUS_REGION, CENSUS_SHAPE, LABEL, CELL, RECORDS };

enum { CONNECTIVITIES = 2, SYMMETRIES = 3 };
enum { MAX_CARDS = 48 }; /* on a sheet of shapes */

/* The module's state, which the GIL guards. */
struct module {
    PyObject *empty; /* numpy.empty */
    PyObject *dtypes[RECORDS];
    PyObject *explain_doubt;
    struct job *idle_jobs[CONNECTIVITIES][SYMMETRIES];
};

/* A shape's spans, from the bytes object in which Python keeps them. */
static inline jogak_cells cells_in(const void *bytes, Py_ssize_t size)
{
    return (jogak_cells){bytes, (size_t)size / sizeof(jogak_span)};
}

/* The module's functions. jogak/_core.pyi has their signatures. */
PyObject *core_solve(PyObject *self, PyObject *arguments);
PyObject *core_match(PyObject *self, PyObject *arguments);
PyObject *core_label(PyObject *self, PyObject *arguments);
PyObject *core_shapes(PyObject *self, PyObject *arguments);
PyObject *core_paint_spans(PyObject *self, PyObject *arguments);
PyObject *core_paint_key(PyObject *self, PyObject *arguments);
PyObject *core_draw_match(PyObject *self, PyObject *arguments);
PyObject *core_draw_shapes(PyObject *self, PyObject *arguments);

#endif
