/* A case as text. `jogak solve` reads every one of these forms back. */
#ifndef FORMATS_H
#define FORMATS_H

#include "puzzle.h"

#include <stdio.h>

struct punctuation {
    const char *open, *row_open, *comma, *row_close, *between_rows, *close;
};

struct format {
    const char *name;
    struct punctuation grid;
    const char *before_board, *before_table;
    const char *before_answer, *end; /* null for a form without the answer */
    bool has_size_line;
};

extern const struct format jsonl_format, contest_format, plain_format;

void write_puzzle(FILE *out, const struct puzzle *puzzle, uint64_t expected,
                  const struct format *format);

/* The grids are JOGAK_BYTES or JOGAK_BITS_LSB, and have their strides set. */
void write_case(FILE *out, const jogak_grid *board, const jogak_grid *table, uint64_t expected,
                const struct format *format);

#endif
