/*
 * Short lines that say what the grids under them are: a title such as `table`, or a header such as
 * `table | game_board | result`. They may be mere prose, so they only give hints.
 */
#ifndef CAPTIONS_H
#define CAPTIONS_H

#include "tokens.h"

/* Starts as all zeros. */
struct captions {
    struct {
        int words; /* but for roles, and the names of other usual columns */
        enum role first, last;
        bool has_grid;
    } line;
    enum role title;  /* for the next grid */
    enum role column; /* of the next grid, under a header */
};

/* Takes every token that is outside all brackets. */
void captions_hear(struct captions *captions, const struct token *token);

/* The hint for a grid that has been found. */
enum role captions_take(struct captions *captions, bool is_outermost);

#endif
