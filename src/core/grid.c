#include "grid.h"

jogak_status jogak_grid_check(const jogak_grid *grid)
{
    if ((unsigned)grid->layout > JOGAK_BITS_LSB)
        return JOGAK_BAD_ARGUMENT;
    if (grid->rows > JOGAK_MAX_SIDE || grid->columns > JOGAK_MAX_SIDE ||
        grid_cells(grid) > JOGAK_MAX_CELLS)
        return JOGAK_TOO_LARGE;
    if (grid->rows == 0 || grid->columns == 0)
        return JOGAK_OK;
    if (!grid->cells)
        return JOGAK_BAD_ARGUMENT;

    if (grid->layout != JOGAK_INT_ROWS) {
        bool rows_apart = grid->stride == 0 || grid->stride >= grid_row_bytes(grid);
        return rows_apart && grid->stride <= PTRDIFF_MAX / grid->rows ? JOGAK_OK
                                                                      : JOGAK_BAD_ARGUMENT;
    }
    size_t missing = 0;
    for (size_t row = 0; row < grid->rows; row++)
        missing += !grid_row(grid, row);
    return missing == 0 ? JOGAK_OK : JOGAK_BAD_ARGUMENT;
}
