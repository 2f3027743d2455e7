/* A shape as an array of booleans, cut to its box. */
#include "array.h"
#include "job.h"

#include <string.h>

/* A shape has at least one span, and they are in reading order. */
static PyObject *paint(const struct module *module, jogak_cells cells)
{
    const jogak_span *end = cells.spans + cells.span_count;
    size_t left = SIZE_MAX;
    size_t right = 0;
    for (const jogak_span *span = cells.spans; span < end; span++) {
        left = MIN(left, span->column);
        right = MAX(right, span->column + span->length);
    }
    size_t top = cells.spans->row;
    size_t height = end[-1].row + 1 - top;
    size_t width = right - left;

    struct array mask = {};
    if (!new_image(&mask, module, CELL, sizeof(bool), height, width)) {
        Py_XDECREF(mask.object);
        return nullptr;
    }
    bool *painted = memset(mask.items, false, height * width);
    for (const jogak_span *span = cells.spans; span < end; span++)
        memset(&painted[(span->row - top) * width + (span->column - left)], true, span->length);
    return mask.object;
}

PyObject *core_paint_spans(PyObject *self, PyObject *arguments)
{
    const char *bytes;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "y#", &bytes, &size))
        return nullptr;
    return paint(PyModule_GetState(self), cells_in(bytes, size));
}

PyObject *core_paint_key(PyObject *self, PyObject *arguments)
{
    const char *key;
    if (!PyArg_ParseTuple(arguments, "s:mask_of", &key))
        return nullptr;
    struct job *job = job_begin(self, (jogak_options){.threads = 1});
    if (!job)
        return nullptr;

    jogak_cells cells;
    jogak_status status = jogak_read_key(job->context, key, &cells);
    PyObject *mask = nullptr;
    if (status == JOGAK_BAD_ARGUMENT) {
        PyErr_Format(PyExc_ValueError, "'%.60s' is not the key of a shape", key);
    } else if (succeeded(status)) {
        job->cells = cells.span_count;
        mask = paint(job->module, cells);
    }
    job_end(job);
    return mask;
}
