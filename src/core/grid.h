/* Finding the way around a caller's grid. */
#ifndef JOGAK_GRID_H
#define JOGAK_GRID_H

#include <jogak.h>

jogak_status jogak_grid_check(const jogak_grid *grid);

static inline uint64_t grid_cells(const jogak_grid *grid)
{
    return (uint64_t)grid->rows * grid->columns;
}

static inline size_t grid_row_bytes(const jogak_grid *grid)
{
    return grid->layout == JOGAK_BYTES ? grid->columns : (grid->columns + 7) / 8;
}

static inline const void *grid_row(const jogak_grid *grid, size_t row)
{
    if (grid->layout == JOGAK_INT_ROWS)
        return ((const int *const *)grid->cells)[row];
    return (const uint8_t *)grid->cells +
           row * (grid->stride ? grid->stride : grid_row_bytes(grid));
}

#endif
