/* Which grid a key, a variable or a title speaks of. */
#ifndef NAMES_H
#define NAMES_H

#include "tokens.h"

/* By its parts: game_board, gameBoard and board2 are boards, but mutableListOf is no table. */
enum role role_of_word(const uint8_t *word, size_t length);

/* Whether a call of this name makes a list, as intArrayOf, asList and vec do. */
bool makes_a_list(const uint8_t *word, size_t length);

/* The names that have been seen directly inside one bracket. Starts as all zeros. */
struct naming {
    uint8_t heard[2]; /* roles since the phrase began; two only in a list, as in `board, table` */
    uint8_t given[2]; /* roles that wait for their grids */
    uint8_t words;    /* in the phrase */
    bool is_given;    /* what comes next has a name, whether or not it is a role */
    bool is_mid_list; /* the first of two given roles has been taken */
    bool after_comma;
    bool heard_key; /* the phrase is exactly a case file's key */
    bool owes_grid; /* and a colon has followed it */
};

/* Takes every token but the brackets. */
void naming_hear(struct naming *naming, const struct token *token);

/* A bracket opens. One that touches a name, as in `table{`, is given to it. */
void naming_open(struct naming *naming, const struct token *opener);

/* A bracket closes. `[board, table]` passes its names on to an `=` that may follow. */
void naming_close(struct naming *naming, const struct naming *inner, bool held_cells);

/* The role for a grid that has been found. */
enum role naming_take(struct naming *naming);

#endif
