#include "array.h"

/* Takes over the reference to `shape`, which may be null. */
static bool allocate(struct array *array, const struct module *module, enum record record,
                     size_t item_size, PyObject *shape)
{
    if (!shape)
        return false;
    array->object =
        PyObject_CallFunctionObjArgs(module->empty, shape, module->dtypes[record], nullptr);
    Py_DECREF(shape);

    Py_buffer buffer;
    if (!array->object || PyObject_GetBuffer(array->object, &buffer, PyBUF_CONTIG) < 0)
        return false;
    bool sizes_agree = (size_t)buffer.itemsize == item_size;
    array->items = buffer.buf; /* it stays put, since nobody else has the array yet */
    PyBuffer_Release(&buffer);
    if (!sizes_agree)
        PyErr_SetString(PyExc_SystemError, "jogak's records differ between C and Python");
    return sizes_agree;
}

bool new_records(struct array *array, const struct module *module, enum record record,
                 size_t item_size, uint64_t count)
{
    return allocate(array, module, record, item_size, PyLong_FromUnsignedLongLong(count));
}

bool new_image(struct array *array, const struct module *module, enum record record,
               size_t item_size, size_t rows, size_t columns)
{
    return allocate(array, module, record, item_size,
                    Py_BuildValue("nn", (Py_ssize_t)rows, (Py_ssize_t)columns));
}
