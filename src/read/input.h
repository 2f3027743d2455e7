/* What every reader takes and gives: bytes from a callback, grids, and errors. */
#ifndef INPUT_H
#define INPUT_H

#include <jogak.h>

/* Works like read(2). */
typedef ptrdiff_t read_fn(void *user, void *buffer, size_t size);

/* Both count from 1, and columns count characters. Line 0 is "nowhere in particular". */
struct spot {
    uint64_t line, column;
};

enum role { NO_ROLE, BOARD, TABLE };

/* What the text around a grid says of it. */
struct label {
    enum { UNNAMED, BY_TITLE, BY_KEY } naming;
    enum role role;      /* that its name gives; none if it has some other name */
    enum role mentioned; /* first, in the text that leads up to it */
    const char *doubt;   /* why an unnamed pair may not be in order, or null */
};

/* A bit a cell. Starts as all zeros, and keeps its memory when it is read into again. */
struct grid {
    jogak_grid view;
    uint8_t *bits;
    size_t capacity;
    jogak_resize_fn *resize; /* which gave `bits`; null for realloc */
    struct spot start;
    struct label label;
};

void grid_free(struct grid *grid);

struct read_error {
    enum { READ_OK, READ_BAD_INPUT, READ_NO_MEMORY } kind;
    struct spot spot;
    bool spoils_last_case; /* it was handed over so that a pipe need not wait, and is wrong */
    char message[320];     /* may quote the input, control codes and all */
};

/* The lines on which a grid in a comment was passed over, as far as they fit. */
struct passed_lines {
    struct line_range {
        uint64_t first, last;
    } ranges[32];
    size_t count;
    bool has_more;
};

#define NAME_THEM "; name the grids, as in \"game_board = ...\" and \"table = ...\""
#define TABLE_FIRST "the text around this pair mentions the table before the board" NAME_THEM

/* Puts the board first, by the grids' labels. Null, or why that is in doubt. */
const char *order_pair(struct grid pair[2], const struct grid **at_fault);

#endif
