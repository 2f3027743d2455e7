#include "grid.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLANCE = 32, /* cells enough to find a 1 in most grids */
    LONG_RUN = 4096,
    TILE_ROWS = 256,
    TILE_COLUMNS = 64,
    CELLS_BETWEEN_LOOKS = 1 << 20
};

/* Comparing 64-bit cells takes several times as long with SSE2 alone. */
#if defined __x86_64__ && defined __GLIBC__
#define WITH_BEST_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define WITH_BEST_VECTORS
#endif

/*
 * Writes 0 or 1 for each of `count` cells that are `step` bytes apart. False if any is neither zero
 * nor equal to `*one`; a NaN is equal to nothing. No alignment is needed.
 */
typedef bool read_fn(const char *cells, ptrdiff_t step, size_t count, const char *one,
                     uint8_t *restrict out);

/* A step that the compiler knows, and flags as wide as the cells, let it vectorise the loop. */
#define DEFINE_READER(name, type, flag_type)                                                       \
    static inline bool name##_by(const char *cells, ptrdiff_t step, size_t count, const char *one, \
                                 uint8_t *restrict out)                                            \
    {                                                                                              \
        type wanted;                                                                               \
        memcpy(&wanted, one, sizeof wanted);                                                       \
        flag_type strays = 0;                                                                      \
        for (size_t i = 0; i < count; i++) {                                                       \
            type cell;                                                                             \
            memcpy(&cell, cells + (ptrdiff_t)i * step, sizeof cell);                               \
            out[i] = cell != 0;                                                                    \
            strays |= (flag_type)((cell != 0) & (cell != wanted));                                 \
        }                                                                                          \
        return !strays;                                                                            \
    }                                                                                              \
    WITH_BEST_VECTORS static bool name(const char *cells, ptrdiff_t step, size_t count,            \
                                       const char *one, uint8_t *restrict out)                     \
    {                                                                                              \
        return step == sizeof(type) ? name##_by(cells, sizeof(type), count, one, out)              \
                                    : name##_by(cells, step, count, one, out);                     \
    }

DEFINE_READER(read_8_bits, uint8_t, uint8_t)
DEFINE_READER(read_16_bits, uint16_t, uint16_t)
DEFINE_READER(read_32_bits, uint32_t, uint32_t)
DEFINE_READER(read_64_bits, uint64_t, uint64_t)
DEFINE_READER(read_float, float, uint32_t)
DEFINE_READER(read_double, double, uint64_t)
DEFINE_READER(read_long_double, long double, uint64_t)
DEFINE_READER(read_complex, long double _Complex, uint64_t)

/* By the code of Python's struct module, after any mark of alignment. */
static read_fn *reader_for(const Py_buffer *buffer)
{
    switch (buffer->format[strspn(buffer->format, "@=^<>")]) {
    case 'f':
        return read_float;
    case 'd':
        return read_double;
    case 'g':
        return read_long_double;
    case 'Z':
        return read_complex;
    default:
        return buffer->itemsize == 1   ? read_8_bits
               : buffer->itemsize == 2 ? read_16_bits
               : buffer->itemsize == 4 ? read_32_bits
                                       : read_64_bits;
    }
}

static const char zero[sizeof(long double _Complex)];

struct reading {
    struct job *job;
    read_fn *read;
    bool is_boolean; /* any byte but 0 is true; Pillow's are 255 */
    const char *one; /* the first cell that is not zero, or `zero` until there is one */
    bool in_doubt;
    size_t cells_since_look;
};

/* False if there is no point in reading on. */
static bool read_run(struct reading *reading, const char *cells, ptrdiff_t step, size_t count,
                     uint8_t *out)
{
    if (!reading->read(cells, step, count, reading->one, out) && !reading->is_boolean) {
        const uint8_t *first = memchr(out, 1, count);
        if (reading->one == zero && first)
            reading->one = cells + (first - out) * step;
        reading->in_doubt = !reading->read(cells, step, count, reading->one, out);
    }
    reading->cells_since_look += count;
    if (reading->cells_since_look >= CELLS_BETWEEN_LOOKS) {
        reading->cells_since_look = 0;
        job_heed_signals(reading->job);
    }
    return !reading->in_doubt && !reading->job->interrupted;
}

static const char *cell_at(const Py_buffer *buffer, size_t row, size_t column)
{
    return (const char *)buffer->buf + (ptrdiff_t)row * buffer->strides[0] +
           (ptrdiff_t)column * buffer->strides[1];
}

/* Rows that follow on from each other are read as one. A grid that is not copied is only checked.
 */
static void read_by_rows(struct reading *reading, const struct grid *grid)
{
    size_t rows = grid->view.rows;
    size_t columns = grid->view.columns;
    ptrdiff_t step = grid->buffer.strides[1];
    if (grid->buffer.strides[0] == (ptrdiff_t)columns * step) {
        columns *= rows;
        rows = 1;
    }
    /* The run that has the first 1 is read twice, so a short one goes first. */
    uint8_t discarded[LONG_RUN];
    if (!read_run(reading, grid->buffer.buf, step, MIN(columns, GLANCE), discarded))
        return;
    for (size_t row = 0; row < rows; row++)
        for (size_t left = 0; left < columns; left += LONG_RUN)
            if (!read_run(reading, cell_at(&grid->buffer, row, left), step,
                          MIN(LONG_RUN, columns - left),
                          grid->copy ? grid->copy + row * columns + left : discarded))
                return;
}

/* For a transposed array. A tile is read down its columns, and turned while it is in the cache. */
static void read_by_columns(struct reading *reading, const struct grid *grid)
{
    size_t columns = grid->view.columns;
    uint8_t tile[TILE_COLUMNS][TILE_ROWS];
    for (size_t top = 0; top < grid->view.rows; top += TILE_ROWS) {
        size_t height = MIN(TILE_ROWS, grid->view.rows - top);
        for (size_t left = 0; left < columns; left += TILE_COLUMNS) {
            size_t width = MIN(TILE_COLUMNS, columns - left);
            for (size_t x = 0; x < width; x++)
                if (!read_run(reading, cell_at(&grid->buffer, top, left + x),
                              grid->buffer.strides[0], height, tile[x]))
                    return;
            uint8_t *corner = grid->copy + top * columns + left;
            for (size_t y = 0; y < height; y++)
                for (size_t x = 0; x < width; x++)
                    corner[y * columns + x] = tile[x][y];
        }
    }
}

static bool has_rows_of_bytes(const Py_buffer *buffer)
{
    return buffer->itemsize == 1 && buffer->strides[1] == 1 &&
           buffer->strides[0] >= buffer->shape[1];
}

static void raise_doubt(const struct job *job, PyObject *array, const char *name)
{
    PyObject *message = PyObject_CallFunction(job->module->explain_doubt, "Os", array, name);
    if (message)
        PyErr_SetObject(PyExc_ValueError, message);
    Py_XDECREF(message);
}

bool grid_take(struct grid *grid, struct job *job, PyObject *array, const char *name)
{
    Py_buffer *buffer = &grid->buffer;
    if (PyObject_GetBuffer(array, buffer, PyBUF_RECORDS_RO) < 0)
        return false;
    size_t rows = (size_t)buffer->shape[0];
    size_t columns = (size_t)buffer->shape[1];
    size_t cells = rows * columns;
    if (MAX(rows, columns) > JOGAK_MAX_SIDE || cells > JOGAK_MAX_CELLS)
        return succeeded(JOGAK_TOO_LARGE);
    grid->view = (jogak_grid){JOGAK_BYTES, buffer->buf, rows, columns, 0};
    job->cells += cells;
    if (cells == 0)
        return true;

    struct reading reading = {.job = job,
                              .read = reader_for(buffer),
                              .is_boolean = strchr(buffer->format, '?'),
                              .one = zero};
    if (has_rows_of_bytes(buffer)) {
        grid->view.stride = (size_t)buffer->strides[0];
        if (reading.is_boolean)
            return true;
    } else {
        grid->view.cells = grid->copy = PyMem_Malloc(cells);
        if (!grid->copy)
            return succeeded(JOGAK_NO_MEMORY);
    }
    job_release_gil(job);
    if (grid->copy && labs(buffer->strides[0]) < labs(buffer->strides[1]))
        read_by_columns(&reading, grid);
    else
        read_by_rows(&reading, grid);
    if (!job_regain_gil(job, JOGAK_OK))
        return false;
    if (reading.in_doubt)
        raise_doubt(job, array, name);
    return !reading.in_doubt;
}

void grid_release(struct grid *grid)
{
    PyBuffer_Release(&grid->buffer);
    PyMem_Free(grid->copy);
}
