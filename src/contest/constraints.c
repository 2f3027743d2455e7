#include "constraints.h"

const char *contest_breach(const jogak_context *context, const jogak_summary *summary,
                           const jogak_grid *board, const jogak_grid *table)
{
    size_t size = board->rows;
    if (board->columns != size || table->rows != size || table->columns != size)
        return "the board and the table must be squares of one size";
    if (size < CONTEST_MIN_SIZE || size > CONTEST_MAX_SIZE)
        return "the grids must be from 3 x 3 to 50 x 50";
    if (summary->holes == 0)
        return "the board must have a hole";
    if (summary->pieces == 0)
        return "the table must have a piece";
    for (uint64_t i = 0; i < summary->shapes; i++) {
        jogak_shape shape;
        if (jogak_get_shape(context, i, &shape) == JOGAK_OK && shape.cells > CONTEST_MAX_CELLS)
            return shape.holes ? "a hole may have at most 6 cells"
                               : "a piece may have at most 6 cells";
    }
    return nullptr;
}
