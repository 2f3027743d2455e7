/* The strict parsers. Once a grid has started, anything that is not part of it is an error. */
#ifndef GRIDS_H
#define GRIDS_H

#include "../cadence.h"
#include "tokens.h"

/* cells.c: the cells of one row, in a bracket or on a line */

/* The first thing that is wrong with a row. It is reported once the text is known to be one. */
struct flaw {
    enum { NO_FLAW, BAD_CELL, EMPTY_CELL, MIXED_CELLS } kind;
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
    uint64_t from, to; /* the offsets of the cells' text */
    struct flaw flaw;
};

struct parser {
    struct source *source;
    struct lexer lexer;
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

struct line {
    enum { NO_LINE, EMPTY_LINE, ROW_LINE, TEXT_LINE } kind;
    struct mark start;
    int wrapper; /* the bracket or quote around a row's cells, or 0 */
    struct cells cells;
};

/* What tells a title from a size, a header or a damaged row. */
struct outline {
    size_t length;        /* in bytes, with its line end */
    size_t words, fields; /* parted by any separator, and by those that are no blank */
    size_t numbers, cells, characters, marks, run; /* marks are 0, 1, # and . */
    bool is_label;                                 /* it names a grid, has a colon, or is a fence */
    bool is_rule;                                  /* such as ----- or |:-:|:-:| */
    bool is_sentence;                              /* no word comes twice, and one is long */
    bool is_size, counts_from_zero, has_brackets;
    uint64_t size[2];
};

/* Text is left unread, and any other line is passed. A row starts with `index`, if that is given.
 */
void read_line(struct parser *parser, const size_t *index, struct line *line);

struct outline outline_line(struct source *source, size_t ahead);
bool is_mostly_numbers(const struct outline *outline);

/* Whether it could be one more row above or below rows like these: by its width, or because
 * it would make them a square. */
bool is_row_shaped(const struct outline *outline, const struct cells *cells, size_t rows,
                   size_t columns, bool is_above);

/* rows.c: grids that have a row on each line */

struct heading {
    struct line line; /* NO_LINE if there is none */
    struct outline outline;
};

struct rows {
    bool one_grid;
    enum { NO_GRID_YET, AFTER_ROWS, AFTER_LITERAL } latest;
    struct heading size, title; /* since the last grid */
    bool title_touches;

    struct heading last_size;
    struct cells last_cells;
    size_t height, width;
    size_t stacked; /* the rows of the last grid and those before it that might be one */
    enum { TOUCHING, PAST_TEXT, PAST_EMPTY_LINE, PAST_LABEL } distance;
    const char *doubt; /* why the last may be no grid; it stands if the input has more than two */
};

/* Called where a line starts. Reads a grid, an empty line or nothing, and returns which. */
int read_rows(struct rows *rows, struct parser *parser, bool is_second, struct grid *grid);
void check_last_rows(struct rows *rows, struct parser *parser);

#endif
