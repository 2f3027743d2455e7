/* Bracketed text: a grid is a bracket that holds rows, and a row is a bracket that holds cells. */
#ifndef BRACKETS_H
#define BRACKETS_H

#include "captions.h"
#include "names.h"

enum { MAX_DEPTH = 64 };

enum { UNKNOWN_SEPARATOR, BY_BLANKS, BY_COMMAS };
enum item { NO_ITEM, SEPARATOR, CELL_ITEM, ROW_ITEM, GRID_ITEM, OTHER_ITEM };

/* An open bracket, and what has been seen directly inside it. The text itself is frame 0. */
struct frame {
    uint8_t closer;
    bool is_call;    /* of a function that makes no list, so it is neither a row nor a grid */
    bool may_wrap;   /* a single row in it is that row, as in np.array([0, 1]) */
    bool must_close; /* it is data, not code that may have been pasted in part */
    bool holds_grid, has_comma;
    bool list_word;  /* the latest words would make a list if they were called */
    bool has_prefix; /* words or signs that are fine if a row follows, as in `new int[]{` */
    int separator;
    enum item latest, before_separator;
    uint32_t numbers, others, rows;
    uint32_t named_grids, unnamed_grids; /* in a JSON object */
    size_t rows_before;                  /* that the grid had when this opened */
    struct naming naming;
    struct spot start;
    struct flaw as_row, as_grid;
};

struct brackets {
    struct lexer lexer;
    struct row *row;
    struct grid *grid;
    enum role expected;
    struct cadence cadence;
    uint64_t cell_start; /* the offset of the latest cell */
    size_t cell_length;
    size_t bare_cells; /* in an unbroken series outside any bracket */
    struct flaw prefix;
    struct captions captions;
    int depth;
    struct frame frames[1 + MAX_DEPTH];
};

/* Reads on to the end of the next grid. False at the end of the input, or with an error. */
bool brackets_next(struct brackets *brackets, enum role expected, struct grid *grid);

#endif
