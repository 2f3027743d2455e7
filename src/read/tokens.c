#include "tokens.h"

#include "blanks.h"
#include "names.h"

#include <ctype.h>
#include <string.h>

enum { MAX_SUBSCRIPT = 80, MAX_CAPTION = 20 };

static bool is_one_of(int byte, const char *set)
{
    return byte > 0 && strchr(set, byte);
}

static void skip_block_comment(struct source *source, const char *opener, const char *closer)
{
    struct spot start = source_spot(source);
    skip(source, strlen(opener));
    while (!source_match(source, 0, closer)) {
        if (peek(source, 0) == END) {
            fail(source, start, "the input ends inside this comment");
            return;
        }
        skip_any(source);
    }
    skip(source, strlen(closer));
}

/* Leaves the line end. An escaped one does not count: it is part of what was commented out. */
static void skip_line_comment(struct lexer *lexer)
{
    struct source *source = lexer->source;
    uint8_t text[MAX_CAPTION];
    size_t count = 0;
    size_t length;
    for (int byte; (byte = peek(source, 0)) != END; skip(source, 1), count++) {
        if (byte != '\\' && find_blank(source, 0, &length) == LINE_END)
            break;
        text[count % MAX_CAPTION] = (uint8_t)byte;
    }
    if (lexer->token.starts_line && count <= MAX_CAPTION)
        lexer->aside = role_of_word(text, count);
}

static bool skip_long_string(struct lexer *lexer, const char *quotes)
{
    if (!source_match(lexer->source, 0, quotes))
        return false;
    if (lexer->token.starts_line && !lexer->in_long_string) {
        skip_block_comment(lexer->source, quotes, quotes);
    } else {
        lexer->in_long_string = !lexer->in_long_string;
        skip(lexer->source, strlen(quotes));
    }
    return true;
}

static bool skip_comment(struct lexer *lexer, int byte)
{
    struct source *source = lexer->source;
    const struct token *token = &lexer->token;
    if (lexer->in_string)
        return false;
    if (byte == '"' || byte == '\'')
        return peek(source, 1) == byte && skip_long_string(lexer, byte == '"' ? "\"\"\"" : "'''");

    /* These are no comments: C#, case #1, '#', "#{name}" and https:// */
    bool touches = token->touches && !token->starts_line;
    bool interpolates = !token->starts_line && byte == '#' && is_one_of(peek(source, 1), "{$");
    bool in_prose = byte == '#' ? lexer->after_name || isdigit(peek(source, 1)) || interpolates ||
                                      (touches && token->kind == QUOTE)
                                : touches && token->kind == COLON;
    if (!in_prose && (byte == '#' || source_match(source, 0, "//")))
        skip_line_comment(lexer);
    else if (source_match(source, 0, "/*"))
        skip_block_comment(source, "/*", "*/");
    else if (source_match(source, 0, "<!--"))
        skip_block_comment(source, "<!--", "-->");
    else
        return false;
    return true;
}

/* `name[0]` and `int[6,6]`: any plain bracket that touches a name, unless it is plainly a row. */
static size_t subscript_length(struct source *source)
{
    int cells = 0;
    for (size_t length = 1; length < MAX_SUBSCRIPT && cells < 3; length++) {
        int byte = peek(source, length);
        if (byte == ']')
            return length + 1;
        cells += is_one_of(byte, "01") && is_one_of(peek(source, length + 1), ", ]");
        if (byte < ' ' || byte == '[' || byte == '{')
            break;
    }
    return 0;
}

/* `[6][6]int` and `board [6][6] =`: single numbers, or none, before a type or a value. */
static size_t sizes_length(struct source *source)
{
    size_t length = 0;
    while (length < MAX_SUBSCRIPT && peek(source, length) == '[') {
        do
            length++;
        while (length < MAX_SUBSCRIPT && is_one_of(peek(source, length), "0123456789."));
        if (peek(source, length++) != ']')
            return 0;
    }
    if (isalpha(peek(source, length)))
        return length;
    return is_one_of(peek(source, length + (peek(source, length) == ' ')), "={") ? length : 0;
}

static bool skip_subscript(struct lexer *lexer)
{
    struct source *source = lexer->source;
    size_t length = lexer->after_name ? subscript_length(source) : 0;
    if (length == 0 && peek(source, 2) != ',')
        length = sizes_length(source);
    if (length == 0 || failed(source))
        return false;
    if (role_of_word(source->at, length) != NO_ROLE)
        lexer->aside = role_of_word(source->at, length);
    skip(source, length);
    lexer->after_name = true;
    return true;
}

static void skip_to_token(struct lexer *lexer)
{
    struct source *source = lexer->source;
    struct token *token = &lexer->token;
    for (;;) {
        int byte = peek(source, 0);
        if (byte == ',' || byte == ']' || (byte >= '0' && byte <= '9'))
            return;
        if (byte == '[') {
            if (!skip_subscript(lexer))
                return;
            continue;
        }

        enum blank blank = skip_blank(source);
        if (blank == LINE_END) {
            token->starts_line = true;
            lexer->in_string = false;
        } else if (blank == NOT_BLANK && byte == '\\') {
            /* It continues a line, or escapes a bracket in Markdown or a quote in a string. */
            lexer->in_string ^= peek(source, 1) == '"';
            skip(source, 1);
        } else if (blank == NOT_BLANK && !skip_comment(lexer, byte)) {
            return;
        }
        while (source->at < source->end && *source->at == ' ')
            source->at++;
        /* Highlighted code has a tag between a name and its subscript. */
        if (byte != '<')
            token->touches = lexer->after_name = false;
    }
}

static bool continues_word(struct source *source, size_t ahead)
{
    int byte = peek(source, ahead);
    size_t length;
    if (byte >= 0x80)
        return find_blank(source, ahead, &length) == NOT_BLANK;
    return isalnum(byte) || byte == '_';
}

/* A number takes in whatever touches it, so that `1x` and `1.5` are never read as a 1. */
static size_t number_length(struct source *source, size_t start)
{
    size_t end = start + 1;
    while (end < MAX_WORD &&
           (continues_word(source, end) || peek(source, end) == '.' ||
            (is_one_of(peek(source, end), "+-") && is_one_of(peek(source, end - 1), "eE"))))
        end++;
    return end;
}

/* Extends a name to take in a conversion such as np.int64(1) or UInt8(0). */
static bool measure_conversion(struct source *source, size_t *length)
{
    size_t end = *length;
    while (end < MAX_WORD / 2 && (isalnum(peek(source, end)) || peek(source, end) == '.'))
        end++;
    if (peek(source, end) != '(' || !is_one_of(peek(source, end + 1), "01"))
        return false;
    end = number_length(source, end + 1);
    if (peek(source, end++) != ')' || parse_cell(source->at, end) == NOT_A_CELL)
        return false;
    *length = end;
    return true;
}

static enum token_kind measure(struct lexer *lexer, int byte, size_t *length)
{
    struct source *source = lexer->source;
    if (byte == '"' || byte == '\'') {
        size_t end = is_one_of(peek(source, 1), "01#.tTfF") ? number_length(source, 1) : 0;
        if (end && peek(source, end) == byte && parse_cell(source->at, end + 1) != NOT_A_CELL) {
            *length = end + 1;
            return NUMBER;
        }
        lexer->in_string ^= byte == '"';
        return QUOTE;
    }
    if (isdigit(byte) || (is_one_of(byte, "+-.") && isdigit(peek(source, 1)))) {
        *length = number_length(source, 0);
        return NUMBER;
    }
    if (continues_word(source, 0)) {
        while (*length < MAX_WORD && continues_word(source, *length))
            ++*length;
        return measure_conversion(source, length) ? NUMBER : WORD;
    }

    static const struct {
        const char *text;
        enum token_kind kind;
    } signs[] = {{"...", SIGN},  {"::", SIGN},  {":=", EQUALS}, {":", COLON},    {"==", SIGN},
                 {"=>", EQUALS}, {"=", EQUALS}, {"<-", EQUALS}, {";", SEMICOLON}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (byte == *signs[i].text && source_match(source, 0, signs[i].text)) {
            *length = strlen(signs[i].text);
            return signs[i].kind;
        }
    }
    if (byte == '\0')
        fail(source, source_spot(source), "a zero byte: this is not UTF-8 text");
    return SIGN;
}

static enum token_kind classify(struct lexer *lexer, size_t *length)
{
    int byte = peek(lexer->source, 0);
    *length = 1;
    switch (byte) {
    case END:
        return NO_MORE;
    case '[':
    case '{':
    case '(':
        return OPENER;
    case ']':
    case '}':
    case ')':
        return CLOSER;
    case ',':
        return COMMA;
    case '0':
    case '1':
        /* The last cell of every row comes this way. */
        return peek(lexer->source, 1) == ']' ? NUMBER : measure(lexer, byte, length);
    default:
        return measure(lexer, byte, length);
    }
}

void next_token(struct lexer *lexer)
{
    struct source *source = lexer->source;
    struct token *token = &lexer->token;
    pass_token(lexer);
    /* Lines are also passed between tokens, by a cadence. The first token follows line 0. */
    token->starts_line = source->line != token->spot.line;
    lexer->in_string &= !token->starts_line;
    token->touches = true;
    skip_to_token(lexer);

    token->kind = classify(lexer, &token->length);
    token->text = source->at;
    token->spot = source_spot(source);
    if (failed(source)) {
        token->kind = NO_MORE;
    } else if (token->kind == NUMBER || token->kind == WORD) {
        token->cell = parse_cell(token->text, token->length);
        if (token->cell != NOT_A_CELL)
            token->kind = CELL;
    }
    lexer->after_name = token->kind == WORD && token->text[token->length - 1] < 0x80;
}
