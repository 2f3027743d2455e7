/* A census as the command's sheet of shapes. */
#include "canvas.h"

#include "../../src/show/gallery.h"

static bool take_card(PyObject *card, struct pooled_shape *shape)
{
    unsigned long long count;
    unsigned long long cells;
    const char *spans;
    Py_ssize_t size;
    jogak_box *box = &shape->earliest.box;
    if (!PyArg_ParseTuple(card, "KK(IIII)y#", &count, &cells, &box->top, &box->left, &box->height,
                          &box->width, &spans, &size))
        return false;
    shape->count = count;
    shape->cells = cells;
    shape->drawing = cells_in(spans, size);
    return true;
}

PyObject *core_draw_shapes(PyObject *, PyObject *arguments)
{
    const char *heading;
    PyObject *cards;
    if (!PyArg_ParseTuple(arguments, "sO!", &heading, &PyList_Type, &cards))
        return nullptr;
    struct pooled_shape shapes[MAX_CARDS] = {};
    struct pooled_shape *ranked[MAX_CARDS];
    struct pool pool = {.shapes = ranked,
                        .shape_count = (size_t)MIN(PyList_Size(cards), MAX_CARDS)};
    for (size_t i = 0; i < pool.shape_count; i++) {
        ranked[i] = &shapes[i];
        if (!take_card(PyList_GetItem(cards, (Py_ssize_t)i), &shapes[i]))
            return nullptr;
    }
    struct canvas canvas;
    bool is_whole = canvas_open(&canvas) && write_gallery(canvas.out, heading, &pool);
    return canvas_close(&canvas, is_whole);
}
