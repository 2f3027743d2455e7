#include "canvas.h"

#include <stdlib.h>

bool canvas_open(struct canvas *canvas)
{
    *canvas = (struct canvas){.plain = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (!canvas->plain)
        return false;
    canvas->previous = uselocale(canvas->plain);
    canvas->out = open_memstream(&canvas->text, &canvas->size);
    return canvas->out;
}

PyObject *canvas_close(struct canvas *canvas, bool is_whole)
{
    if (canvas->out) {
        is_whole &= !ferror(canvas->out);
        is_whole &= fclose(canvas->out) == 0;
    }
    if (canvas->plain) {
        uselocale(canvas->previous);
        freelocale(canvas->plain);
    }
    PyObject *picture = is_whole
                            ? PyUnicode_FromStringAndSize(canvas->text, (Py_ssize_t)canvas->size)
                            : PyErr_NoMemory();
    free(canvas->text);
    return picture;
}
