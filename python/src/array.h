/* NumPy arrays for results, made without NumPy's C interface so that any version will do. */
#ifndef ARRAY_H
#define ARRAY_H

#include "module.h"

struct array {
    PyObject *object; /* null at first; the caller drops it, after a failure too */
    void *items;      /* not yet set */
};

/* False, with an exception, on failure. `item_size` is checked against the record's. */
bool new_records(struct array *array, const struct module *module, enum record record,
                 size_t item_size, uint64_t count);
bool new_image(struct array *array, const struct module *module, enum record record,
               size_t item_size, size_t rows, size_t columns);

#endif
