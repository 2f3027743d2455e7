/* A census as the command's sheet of shapes. */
#include "canvas.h"

#include "../../src/show/pool.h"
#include "../../src/show/show.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/*
 * show/gallery.c asks its front end for these two, and expects neither to return if memory has run
 * out. The GIL is held throughout, so one drawing is under way at a time.
 */
static const char *heading;
static jmp_buf out_of_memory;

void *new_array(size_t count, size_t size)
{
    void *array = calloc(MAX(count, 1), size);
    if (!array)
        longjmp(out_of_memory, 1);
    return array;
}

char *describe_pool(const struct pool *pool)
{
    (void)pool;
    size_t size = strlen(heading) + 1;
    return memcpy(new_array(size, 1), heading, size);
}

static bool draw(FILE *out, const struct pool *pool)
{
    if (setjmp(out_of_memory))
        return false;
    write_shapes_svg(out, pool);
    return true;
}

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

PyObject *core_draw_shapes(PyObject *self, PyObject *arguments)
{
    (void)self;
    PyObject *cards;
    if (!PyArg_ParseTuple(arguments, "sO!", &heading, &PyList_Type, &cards))
        return NULL;
    struct pooled_shape shapes[MAX_CARDS] = {0};
    struct pooled_shape *ranked[MAX_CARDS];
    struct pool pool = {.shapes = ranked,
                        .shape_count = (size_t)MIN(PyList_Size(cards), MAX_CARDS)};
    for (size_t i = 0; i < pool.shape_count; i++) {
        ranked[i] = &shapes[i];
        if (!take_card(PyList_GetItem(cards, (Py_ssize_t)i), &shapes[i]))
            return NULL;
    }
    struct canvas canvas;
    bool is_whole = canvas_open(&canvas) && draw(canvas.out, &pool);
    return canvas_close(&canvas, is_whole);
}
