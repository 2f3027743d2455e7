/* A stream into a Python string. Its numbers have a decimal point, whatever the program's locale.
 */
#ifndef CANVAS_H
#define CANVAS_H

#include "module.h"

#include <locale.h>
#include <stdio.h>

struct canvas {
    FILE *out;
    char *text;
    size_t size;
    locale_t plain, previous;
};

/* False if memory ran out. It must be closed in either case. */
bool canvas_open(struct canvas *canvas);

/* Gives what was drawn, or a MemoryError unless it `is_whole`. */
PyObject *canvas_close(struct canvas *canvas, bool is_whole);

#endif
