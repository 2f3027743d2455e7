/* Text as blanks, words and signs. Comments and strings are cut into tokens too, and marked. */
#ifndef TOKENS_H
#define TOKENS_H

#include "../source.h"

#include <ctype.h>
#include <string.h>

enum { NOT_A_CELL = -1, MAX_WORD = 64 };

static inline bool is_one_of(int byte, const char *set)
{
    bool found = false;
    for (size_t i = 0, count = strlen(set); i < count; i++)
        found |= set[i] == byte;
    return found;
}

/* blanks.c: white space, in text that has been through a browser, a terminal or a string */

enum blank { NOT_BLANK, SPACE, TAB, LINE_BREAK };

enum blank find_blank(struct source *source, size_t ahead, size_t *length);

/* Passes the blanks that come next on this line, and returns what stands after them. */
enum blank skip_spaces(struct source *source, size_t *length);

/* words.c: the words that mean something. A `list` has words in lower case, parted by spaces. */

bool is_among(const char *word, const char *list);
enum role role_of(const char *word);

/* Whether it only builds or copies a list, as do `new`, `intArrayOf` and `deepcopy`. */
bool is_maker(const char *word);

/* 0 or 1 for any usual spelling of them. Nothing is rounded. */
int parse_cell(const char *word);

/* fields.c */

/* Copies the letters, digits and `extra` signs from `ahead` on, and returns their length. */
size_t copy_word(struct source *source, size_t ahead, const char *extra, char word[MAX_WORD]);

/* Copies the field that comes next, and returns its value if it is a cell. */
int cell_ahead(struct source *source, char field[MAX_WORD], size_t *length);

/* Whether two or more of 0, 1, # and . come next, and then `quote`. */
bool marks_end_in(struct source *source, int quote);

/* tokens.c */

struct token {
    enum { LINE_END, NO_MORE, OPENER, CLOSER, SEPARATOR, BINDER, QUOTE, NUMBER, WORD, SIGN } kind;
    enum { IN_CODE, IN_COMMENT, IN_DATA_STRING } within;
    bool touches; /* no blank lies between it and the token before */
    int cell;
    struct spot spot;
    char text[MAX_WORD]; /* longer words come in parts */
};

struct lexer {
    struct source *source;
    struct token token;
    bool in_list; /* the latest token of code was an opener, a separator or = */
    const struct comment *comment;
    struct spot comment_start;
    int quote;             /* that will end the string; a line end does so too */
    bool in_long_string;   /* in triple quotes that are no comment */
    bool strings_are_data; /* as in JSON, where nothing in them is a grid */
    size_t grid_signs;     /* openers and cells in a row, in a comment or such a string */
    bool hid_grid;         /* such a string had one */
};

static inline bool is_token(const struct token *token, const char *text)
{
    return *token->text == *text && strcmp(token->text, text) == 0;
}

const struct token *next_token(struct lexer *lexer);

/* The next that is no line end and no part of a comment. */
const struct token *next_in_code(struct lexer *lexer);

/* Passes the comment that starts here, if one does. */
bool skip_comment(struct lexer *lexer);

#endif
