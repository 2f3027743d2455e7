/* What every function on grids does first and last: take its arguments, and let go of them. */
#ifndef CALL_H
#define CALL_H

#include "grid.h"

/* `grids` is a board and a table, or one mask. The result is null if there is an exception. */
typedef PyObject *work_fn(struct job *job, const struct grid grids[]);

/* `arguments` are the grids, then the connectivity, the symmetry and the threads. */
PyObject *call_on_pair(PyObject *self, PyObject *arguments, work_fn *work);
PyObject *call_on_mask(PyObject *self, PyObject *arguments, work_fn *work);

#endif
