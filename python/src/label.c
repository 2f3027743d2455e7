/* label: the library writes straight into the array that is returned. */
#include "array.h"
#include "call.h"

static PyObject *label(struct job *job, const struct grid grids[])
{
    const jogak_grid *mask = &grids[0].view;
    struct array labels = {};
    PyObject *result = nullptr;
    if (new_image(&labels, job->module, LABEL, sizeof(uint32_t), mask->rows, mask->columns)) {
        uint64_t count;
        job_release_gil(job);
        if (job_regain_gil(job,
                           jogak_label(job->context, mask, JOGAK_PIECES, labels.items, &count)))
            result = Py_BuildValue("OK", labels.object, (unsigned long long)count);
    }
    Py_XDECREF(labels.object);
    return result;
}

PyObject *core_label(PyObject *self, PyObject *arguments)
{
    return call_on_mask(self, arguments, label);
}
