/* The words and signs of bracketed text, without its blanks, comments, subscripts and sizes. */
#ifndef TOKENS_H
#define TOKENS_H

#include "cells.h"

#include <string.h>

enum token_kind {
    NO_MORE,
    OPENER,
    CLOSER,
    COMMA,
    SEMICOLON,
    CELL,
    NUMBER, /* that is no cell */
    WORD,
    QUOTE,
    EQUALS, /* or := or <- or => */
    COLON,
    SIGN
};

/* A token is not passed until the next is asked for, so its text stays in the source's buffer. */
struct token {
    enum token_kind kind;
    const uint8_t *text;
    size_t length;
    struct spot spot;
    int cell;
    bool starts_line;
    bool touches; /* no blank lies between it and the token before */
};

struct lexer {
    struct source *source;
    struct token token;
    bool in_string; /* where # and // start no comment; it ends with the line at the latest */
    bool in_long_string;
    enum role aside; /* in the latest short comment line or subscript, such as `# table` */
    bool after_name; /* so that a bracket here is a subscript */
};

/* Passes the current token, and nothing after it. */
static inline void pass_token(struct lexer *lexer)
{
    skip(lexer->source, lexer->token.length);
    lexer->token.length = 0;
}

static inline bool is_word(const struct token *token, const char *word)
{
    return token->length == strlen(word) && memcmp(token->text, word, token->length) == 0;
}

void next_token(struct lexer *lexer);

#endif
