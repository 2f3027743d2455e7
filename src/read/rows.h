/* Text without brackets: a row a line, with titles, size lines and empty lines around the grids. */
#ifndef ROWS_H
#define ROWS_H

#include "lines.h"

struct rows {
    struct line_reader reader;
    struct line line; /* the next one; it has been read but not used */
    bool started;
    bool one_grid; /* the input is a single grid, so empty lines part nothing */
    uint64_t grids;
    struct line board_size; /* a size line before a board holds for its table too */
    jogak_grid previous;    /* only its size is used */
    bool previous_drawn;
};

/* Reads on to the end of the next grid. False at the end of the input, or with an error. */
bool rows_next(struct rows *rows, enum role expected, struct grid *grid);

#endif
