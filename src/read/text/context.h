/* The text around grids. It can name a grid or refuse the input, and never makes or drops one. */
#ifndef CONTEXT_H
#define CONTEXT_H

#include "grids.h"

enum { MAX_DEPTH = 64 };

/* The text since the latest grid, separator, opener or line end. */
struct phrase {
    enum { UNBOUND, BY_COLON, BY_EQUALS } binding; /* whether it has given a name */
    enum role name;
    bool is_key;           /* its latest word of a role is `game_board`, `board` or `table` */
    unsigned words, roles; /* since the binding; a bit for each role */
    enum role role;        /* the latest */
    enum { NO_LEAD, AFTER_WORD, AFTER_NUMBER, AFTER_NULL, AFTER_OPERATOR } lead; /* makers aside */
    struct spot lead_spot;
    struct sizes {
        unsigned count; /* of brackets such as [6] and [N] */
        uint64_t rows, columns;
    } declared;
};

/* An open bracket. */
struct scope {
    enum { LIST, OBJECT, SUBSCRIPT, CALL, WRAPPER } kind; /* a wrapper is (...) or a maker's call */
    int closer;
    struct spot start;
    struct phrase outer; /* what led up to it */
    struct flaw flaw;    /* of its first item, if it was meant as a grid */
    uint64_t grids, named_grids, numbers, cells, words;
    bool follows_list, is_named, has_key, has_extras;
};

struct context {
    struct source *source;
    struct parser *parser;
    const struct token *token;
    struct token previous;
    struct phrase phrase;
    struct {
        unsigned words;
        enum role first, last;
        bool has_grid, says_first;
        bool used_second; /* of `names` */
        bool is_prose;    /* it has what no header has */
    } line;
    struct label title;   /* from the nearest line above that has words */
    struct label pending; /* mentions and doubts since the last grid's line */
    enum role order;      /* which comes first, by a header or by `table, board =` */
    bool has_header, had_table_first;
    char word[MAX_WORD], assigned[MAX_WORD]; /* the latest, and the latest before an = */
    char names[2][MAX_WORD];                 /* those of the last pair */
    bool after_list;                         /* or a grid, with at most a comma since */
    int depth;
    struct scope scopes[1 + MAX_DEPTH]; /* the first is the text itself */
};

/* labels.c: what words and signs say of the next grid */

void hear_token(struct context *context);
void hear_line_end(struct context *context);

/* For a grid that starts here, or for the bracket that has just closed. */
struct label given_label(const struct context *context);
struct label grid_label(const struct context *context, bool is_second);

/* Moves the mentions so far to a grid that has been read. */
void hand_over_mentions(struct context *context, struct label *label);

/* scopes.c: brackets keep cases apart, and show what was meant as a grid but is none */

bool opens_call(const struct context *context);
void open_scope(struct context *context, const struct flaw *flaw);

/* True if the bracket only wrapped one grid, so that what follows it applies to that grid. */
bool close_scope(struct context *context);

/* Any token of code that is no bracket. */
void count_in_scope(struct context *context, bool is_row);

/* The outermost open bracket that has a grid whose partner is not in it, or null. */
const struct scope *split_scope(const struct context *context);

void place_grid(struct context *context, const struct grid *grid, bool has_braces);
void check_scopes_closed(const struct context *context);

#endif
