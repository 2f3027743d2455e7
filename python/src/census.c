/*
 * shapes: everything about a grid's shapes, copied out of the context into a few flat blocks.
 * Only jogak_find_regions lists regions, and it leaves the shapes in order of first appearance, so
 * they are ranked here.
 */
#include "array.h"
#include "call.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH = 256, FIRST_CAPACITY = 4096 };

struct census_region {
    jogak_position first;
    jogak_box box;
    uint64_t cells, shape;
};

struct census_shape {
    jogak_position first;
    jogak_box box;
    uint64_t cells, count;
};

/* Strings of bytes, end to end. String i runs from bounds[i] to bounds[i + 1]. */
struct strings {
    char *bytes;
    size_t capacity, count;
    uint64_t *bounds;
};

struct census {
    jogak_summary summary;
    struct array shapes, regions;
    struct strings keys, spans;
    uint64_t *order; /* by rank: the shape's index in the low half, below what it is sorted by */
    uint32_t *ranks; /* by index */
};

static jogak_status append(struct strings *strings, const void *bytes, size_t size)
{
    size_t used = strings->bounds[strings->count];
    if (used + size >= strings->capacity) {
        size_t capacity = MAX(2 * (used + size), FIRST_CAPACITY);
        char *grown = realloc(strings->bytes, capacity);
        if (!grown)
            return JOGAK_NO_MEMORY;
        strings->bytes = grown;
        strings->capacity = capacity;
    }
    memcpy(strings->bytes + used, bytes, size);
    strings->bounds[++strings->count] = used + size;
    return JOGAK_OK;
}

static PyObject *strings_to_tuple(const struct strings *strings)
{
    return Py_BuildValue("y#y#", strings->bytes ? strings->bytes : "",
                         (Py_ssize_t)strings->bounds[strings->count], strings->bounds,
                         (Py_ssize_t)((strings->count + 1) * sizeof *strings->bounds));
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Most frequent first, then by first appearance. A grid has at most 2^31 regions. */
static jogak_status rank_shapes(const jogak_context *context, struct census *census)
{
    size_t count = census->summary.shapes;
    for (size_t index = 0; index < count; index++) {
        jogak_shape shape;
        jogak_status status = jogak_get_shape(context, index, &shape);
        if (status != JOGAK_OK)
            return status;
        census->order[index] = ~shape.pieces << 32 | index;
    }
    qsort(census->order, count, sizeof *census->order, ascending);
    for (size_t rank = 0; rank < count; rank++)
        census->ranks[(uint32_t)census->order[rank]] = (uint32_t)rank;
    return JOGAK_OK;
}

static jogak_status copy_shape(jogak_context *context, struct census *census, size_t rank)
{
    uint32_t index = (uint32_t)census->order[rank];
    jogak_shape shape;
    jogak_status status = jogak_get_shape(context, index, &shape);
    if (status != JOGAK_OK)
        return status;
    struct census_shape *shapes = census->shapes.items;
    shapes[rank] = (struct census_shape){shape.first, shape.box, shape.cells, shape.pieces};

    const char *key;
    jogak_cells cells;
    status = jogak_get_shape_key(context, index, &key);
    if (status == JOGAK_OK)
        status = append(&census->keys, key, strlen(key));
    if (status == JOGAK_OK)
        status = jogak_get_shape_cells(context, index, &cells);
    if (status == JOGAK_OK)
        status = append(&census->spans, cells.spans, cells.span_count * sizeof *cells.spans);
    return status;
}

static jogak_status copy_regions(const jogak_context *context, struct census *census, size_t first)
{
    jogak_region batch[BATCH];
    size_t count = MIN(BATCH, census->summary.pieces - first);
    jogak_status status = jogak_get_regions(context, JOGAK_PIECES, first, count, batch);
    struct census_region *regions = census->regions.items;
    for (size_t i = 0; i < count && status == JOGAK_OK; i++)
        regions[first + i] = (struct census_region){batch[i].first, batch[i].box, batch[i].cells,
                                                    census->ranks[batch[i].shape]};
    return status;
}

static jogak_status copy_results(struct job *job, struct census *census)
{
    size_t shapes = census->summary.shapes;
    census->order = calloc(shapes + 1, sizeof *census->order);
    census->ranks = calloc(shapes + 1, sizeof *census->ranks);
    census->keys.bounds = calloc(shapes + 1, sizeof *census->keys.bounds);
    census->spans.bounds = calloc(shapes + 1, sizeof *census->spans.bounds);
    if (!census->order || !census->ranks || !census->keys.bounds || !census->spans.bounds)
        return JOGAK_NO_MEMORY;

    jogak_status status = rank_shapes(job->context, census);
    for (size_t rank = 0; rank < shapes && status == JOGAK_OK; rank++) {
        status = copy_shape(job->context, census, rank);
        if (status == JOGAK_OK && rank % BATCH == BATCH - 1)
            status = job_heed_signals(job);
    }
    for (size_t first = 0; first < census->summary.pieces && status == JOGAK_OK; first += BATCH) {
        status = copy_regions(job->context, census, first);
        if (status == JOGAK_OK)
            status = job_heed_signals(job);
    }
    return status;
}

static void release(struct census *census)
{
    Py_XDECREF(census->shapes.object);
    Py_XDECREF(census->regions.object);
    free(census->keys.bytes);
    free(census->keys.bounds);
    free(census->spans.bytes);
    free(census->spans.bounds);
    free(census->order);
    free(census->ranks);
}

static PyObject *take_census(struct job *job, const struct grid grids[])
{
    struct census census = {};
    jogak_summary *summary = &census.summary;
    job_release_gil(job);
    if (!job_regain_gil(job,
                        jogak_find_regions(job->context, &grids[0].view, JOGAK_PIECES, summary)))
        return nullptr;

    PyObject *result = nullptr;
    if (new_records(&census.shapes, job->module, CENSUS_SHAPE, sizeof(struct census_shape),
                    summary->shapes) &&
        new_records(&census.regions, job->module, CENSUS_REGION, sizeof(struct census_region),
                    summary->pieces)) {
        job_release_gil(job);
        if (job_regain_gil(job, copy_results(job, &census)))
            result = Py_BuildValue("OONN", census.shapes.object, census.regions.object,
                                   strings_to_tuple(&census.keys), strings_to_tuple(&census.spans));
    }
    release(&census);
    return result;
}

PyObject *core_shapes(PyObject *self, PyObject *arguments)
{
    return call_on_mask(self, arguments, take_census);
}
