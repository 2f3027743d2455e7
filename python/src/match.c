/* A board and a table: the answer, who goes where, and the picture of it. */
#include "array.h"
#include "call.h"
#include "canvas.h"

#include "../../src/show/scene.h"

enum { HOLES = JOGAK_HOLES, PIECES = JOGAK_PIECES, PLACEMENTS, LISTS };

static PyObject *solve(struct job *job, const struct grid grids[])
{
    uint64_t filled;
    job_release_gil(job);
    jogak_status status = jogak_solve(job->context, &grids[0].view, &grids[1].view, &filled);
    return job_regain_gil(job, status) ? PyLong_FromUnsignedLongLong(filled) : nullptr;
}

static bool fill_lists(struct job *job, const jogak_summary *summary, struct array lists[LISTS])
{
    jogak_context *context = job->context;
    job_release_gil(job);
    jogak_status status =
        jogak_get_regions(context, JOGAK_HOLES, 0, summary->holes, lists[HOLES].items);
    if (status == JOGAK_OK)
        status = jogak_get_regions(context, JOGAK_PIECES, 0, summary->pieces, lists[PIECES].items);
    if (status == JOGAK_OK)
        status = jogak_get_placements(context, 0, summary->placements, lists[PLACEMENTS].items);
    return job_regain_gil(job, status);
}

static PyObject *match(struct job *job, const struct grid grids[])
{
    jogak_summary summary;
    job_release_gil(job);
    if (!job_regain_gil(job, jogak_match(job->context, &grids[0].view, &grids[1].view, &summary)))
        return nullptr;

    const struct module *module = job->module;
    struct array lists[LISTS] = {};
    PyObject *result = nullptr;
    if (new_records(&lists[HOLES], module, HOLE_OR_PIECE, sizeof(jogak_region), summary.holes) &&
        new_records(&lists[PIECES], module, HOLE_OR_PIECE, sizeof(jogak_region), summary.pieces) &&
        new_records(&lists[PLACEMENTS], module, PLACEMENT, sizeof(jogak_placement),
                    summary.placements) &&
        fill_lists(job, &summary, lists))
        result = Py_BuildValue("KOOO", (unsigned long long)summary.filled, lists[HOLES].object,
                               lists[PIECES].object, lists[PLACEMENTS].object);
    for (int list = 0; list < LISTS; list++)
        Py_XDECREF(lists[list].object);
    return result;
}

static PyObject *draw_match(struct job *job, const struct grid grids[])
{
    struct canvas canvas;
    struct scene *scene =
        canvas_open(&canvas) ? scene_new(job->rules, &grids[0].view, &grids[1].view) : nullptr;
    if (scene)
        write_svg(canvas.out, scene);
    PyObject *picture = canvas_close(&canvas, scene && !*scene->lacks_memory);
    scene_free(scene);
    return picture;
}

PyObject *core_solve(PyObject *self, PyObject *arguments)
{
    return call_on_pair(self, arguments, solve);
}

PyObject *core_match(PyObject *self, PyObject *arguments)
{
    return call_on_pair(self, arguments, match);
}

PyObject *core_draw_match(PyObject *self, PyObject *arguments)
{
    return call_on_pair(self, arguments, draw_match);
}
