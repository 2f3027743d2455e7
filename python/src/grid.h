/* From a NumPy array to a jogak_grid: in place if its rows are bytes, and otherwise as a copy. */
#ifndef GRID_H
#define GRID_H

#include "job.h"

struct grid {
    jogak_grid view;
    Py_buffer buffer;
    uint8_t *copy;
};

/*
 * `array` comes from as_grid in jogak/_grids.py. False, with an exception that calls it `name`, if
 * it is too large or has a doubtful value. A grid starts as zeros, and is released in any case.
 */
bool grid_take(struct grid *grid, struct job *job, PyObject *array, const char *name);
void grid_release(struct grid *grid);

#endif
