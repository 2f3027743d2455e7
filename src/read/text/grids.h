/* The strict parsers. Once a grid has started, anything that is not part of it is an error. */
#ifndef GRIDS_H
#define GRIDS_H

#include "../cadence.h"
#include "tokens.h"

/* cells.c: the cells of one row, in a bracket or on a line */

/* The first thing that is wrong with a row. It is reported once the text is known to be one. */
struct flaw {
    enum flaw_kind { NO_FLAW, BAD_CELL, EMPTY_CELL, MIXED_CELLS } kind;
    struct spot spot;
    char text[MAX_WORD];
};

struct cells {
    int separator; /* a space, a tab, a comma, a semicolon or a bar; 0 if there is none */
    bool drawn;    /* with # and . */
    bool multiline;
    unsigned tabs_before;
    size_t wide_gap; /* the cells before one that is much wider than the first */
    struct spot start;
    uint64_t from, first_end, to; /* the offsets of the cells' text */
    struct flaw flaw;
};

struct parser {
    struct source *source;
    struct lexer lexer;
    bool one_grid;              /* is all that the input should have */
    enum role role;             /* what messages call the grid */
    struct cadence cadences[2]; /* on a line, and multiline */
    struct row row;
};

/* Reads into parser->row, and passes `closer`: a bracket or a quote, or 0 for the line's end, which
 * stays. Only a `multiline` row may have line ends and comments in it. False with a flaw. */
bool read_cells(struct parser *parser, int closer, bool multiline, struct cells *cells);

/* Adds the row whose text has just ended, then any that repeat it, until the grid has `most`. */
bool add_rows(struct parser *parser, const struct cells *cells, uint64_t from, struct grid *grid,
              size_t most);

bool fail_for_flaw(struct parser *parser, const struct flaw *flaw);

static inline int closer_of(int opener)
{
    return opener == '(' ? ')' : opener == '[' ? ']' : opener == '{' ? '}' : opener;
}

/* literal.c: reads the grid that the latest token opens, if a row comes first in that bracket.
 * Otherwise it reads nothing, and `flaw` says what kept the first item from being a row. */
bool read_literal(struct parser *parser, struct grid *grid, struct flaw *flaw);

/* lines.c: one line, as a row or as the text around rows */

/* What tells a title from a size, a header or a damaged row. */
struct outline {
    size_t length;                                 /* in bytes, with its line end */
    size_t words, fields;                          /* parted by any separator; by no blank */
    size_t numbers, cells, characters, marks, run; /* marks are 0, 1, # and . */
    bool is_label;                                 /* it names a grid, has a colon, or is a fence */
    bool is_rule;                                  /* such as ----- or |:-:|:-:| */
    bool is_numeric;                               /* for the most part */
    bool repeats;                                  /* a word, or has only short ones */
    bool counts_from_zero, has_brackets;
    uint64_t rows, columns; /* if it can be a size line */
};

struct line {
    enum { NO_LINE, EMPTY_LINE, ROW_LINE, TEXT_LINE } kind;
    struct mark start;
    int wrapper; /* the bracket or quote around a row's cells, or 0 */
    struct cells cells;
    struct outline outline;
};

/* Text is left unread; any other line is passed. A row starts with `index`, if that is given. */
void read_line(struct parser *parser, const size_t *index, struct line *line);
struct outline outline_line(struct source *source, size_t ahead);

/* rows.c: grids that have a row on each line */

struct block {
    struct line first, size; /* the size's outline has no rows if there is none */
    size_t height, width;
    size_t stacked; /* the rows of it and of the grids before it that might be one */
    size_t gaps;    /* places between its rows that have empty lines */
    bool is_indexed;
    bool is_cut; /* by text right under it */
    struct spot gap, uneven;
    const char *doubt; /* why it may be no grid; that stands if the input has more than two */
};

struct rows {
    enum { NO_GRID_YET, AFTER_ROWS, AFTER_LITERAL } latest;
    enum distance { PAST_TITLE, PAST_EMPTY_LINE, TOUCHING } distance; /* from the last grid */
    bool title_touches;
    struct line size, title; /* since the last grid */
    struct block last;
};

/* Called where a line starts. Reads a grid, an empty line or nothing, and returns which. */
int read_rows(struct rows *rows, struct parser *parser, bool is_second, struct grid *grid);
void check_last_rows(struct rows *rows, struct parser *parser);

#endif
