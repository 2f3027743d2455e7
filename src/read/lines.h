/* One line of text without brackets: its cells, and what else it could be. */
#ifndef LINES_H
#define LINES_H

#include "cells.h"

enum line_kind { NO_LINE, EMPTY_LINE, ROW_LINE, OTHER_LINE };

struct line {
    enum line_kind kind;
    struct spot start;
    int separator; /* a space, a tab, a comma or a semicolon; 0 if there is none */
    bool drawn;    /* with # and . */
    struct flaw flaw;
    struct flaw as_one_cell; /* a first field such as 10 is a row alone, but a flaw before others */
    struct spot gap;         /* where an empty cell would be, if the line ends in a separator */

    /* What tells a title from a damaged row. Lengths are in characters. */
    size_t fields, numbers, cells;
    size_t longest;       /* field */
    size_t marks, others; /* characters that are 0, 1, # or ., and those that are not */
    size_t variety;       /* of the other characters in its first field */
    size_t runs[2];       /* the longest of 0 and 1, and of # and . */
    bool is_size;         /* it is one or two whole numbers */
    uint64_t size[2];
    bool names[TABLE + 1]; /* by role */
};

struct line_reader {
    struct source *source;
    struct row *row;
    struct cadence cadence;
};

/* Leaves a row's cells in reader->row. */
void read_line(struct line_reader *reader, struct line *line);

/* Whether a line that is no row was meant as one, beside rows of this kind. */
bool looks_damaged(const struct line *line, size_t columns, bool drawn);

enum role title_role(const struct line *line);

#endif
