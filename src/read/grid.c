#include "grid.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void grid_free(struct grid *grid)
{
    if (grid->resize)
        grid->resize(nullptr, grid->bits, grid->capacity, 0);
    else
        free(grid->bits);
    *grid = (struct grid){};
}

const char *role_name(enum role role)
{
    static const char *const names[] = {[NO_ROLE] = "grid", [BOARD] = "board", [TABLE] = "table"};
    return names[role];
}

void grid_clear(struct grid *grid)
{
    grid->view = (jogak_grid){.layout = JOGAK_BITS_LSB, .cells = grid->bits};
    grid->label = (struct label){};
}

bool grid_check_size(struct source *source, struct spot spot, uint64_t rows, uint64_t columns)
{
    if (rows > JOGAK_MAX_SIDE || columns > JOGAK_MAX_SIDE)
        return fail(source, spot, "the grid is larger than the limit of %" PRIu64 " cells a side",
                    JOGAK_MAX_SIDE);
    if (rows * columns > JOGAK_MAX_CELLS)
        return fail(source, spot, "the grid is larger than the limit of %" PRIu64 " cells",
                    JOGAK_MAX_CELLS);
    return true;
}

bool fail_for_width(struct source *source)
{
    return grid_check_size(source, source_spot(source), 1, JOGAK_MAX_SIDE + 1);
}

bool grid_reserve(struct source *source, struct grid *grid, size_t bytes)
{
    if (bytes <= grid->capacity)
        return true;
    size_t capacity = bytes + grid->capacity / 4 + 512;
    if (!grid->bits)
        grid->resize = source->resize;
    uint8_t *bits = grid->resize ? grid->resize(nullptr, grid->bits, grid->capacity, capacity)
                                 : realloc(grid->bits, capacity);
    if (!bits)
        return fail_for_memory(source);
    grid->view.cells = grid->bits = bits;
    grid->capacity = capacity;
    return true;
}

static bool fail_for_length(struct source *source, const jogak_grid *view, size_t count,
                            struct spot spot, enum role role)
{
    return fail(source, spot, "row %zu of the %s has %zu cell%s, %s %zu", view->rows + 1,
                role_name(role), count, count == 1 ? "" : "s",
                view->rows == 1 ? "but row 1 has" : "the others", view->columns);
}

size_t grid_most_rows(const struct grid *grid)
{
    return (size_t)MIN(JOGAK_MAX_SIDE, JOGAK_MAX_CELLS / grid->view.columns);
}

uint8_t *grid_add_rows(struct source *source, struct grid *grid, size_t count)
{
    const size_t offset = grid->view.rows * grid->view.stride;
    if (!grid_reserve(source, grid, offset + count * grid->view.stride + sizeof(uint64_t)))
        return nullptr;
    grid->view.rows += count;
    return grid->bits + offset;
}

bool grid_append(struct source *source, struct grid *grid, const struct row *row, struct spot spot,
                 enum role role)
{
    jogak_grid *view = &grid->view;
    if (view->rows == 0) {
        view->columns = row->count;
        view->stride = (row->count + 7) / 8;
    }
    if (row->count == 0)
        return fail(source, spot, "a row of the %s is empty", role_name(role));
    if (row->count != view->columns)
        return fail_for_length(source, view, row->count, spot, role);

    /* Whole words are copied; the next row overwrites the excess. */
    uint8_t *bits = grid_check_size(source, spot, view->rows + 1, view->columns)
                        ? grid_add_rows(source, grid, 1)
                        : nullptr;
    if (!bits)
        return false;
    for (size_t i = 0; i < (row->count + 63) / 64; i++)
        memcpy(bits + 8 * i, &row->words[i], 8);
    source->cell_offset = source_offset(source);
    return true;
}

bool grid_has_zero(const struct grid *grid)
{
    for (size_t row = 0; row < grid->view.rows; row++)
        for (size_t column = 0; column < grid->view.columns; column++)
            if (!(grid->bits[row * grid->view.stride + column / 8] >> column % 8 & 1))
                return true;
    return false;
}
