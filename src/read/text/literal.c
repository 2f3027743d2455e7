/*
 * A grid in brackets:
 *
 *     grid  = opener row { [","] row } [","] closer
 *     row   = quote cells quote | maker opener cells closer | maker "(" row ")"
 *     maker = words and signs that only build a list, such as `new int[]` or `vec!`; or nothing
 */
#include "grids.h"

#include <stdlib.h>

struct row_text {
    struct cells cells;
    uint64_t size; /* that its type declares, or 0 */
    bool is_string, is_wrapped;
    bool is_call; /* its cells are in parentheses */
};

/* Passes a bracket that is part of a type, as in `int[] {`, `[6]int{`, `(int[]){` and `List() {`.
 */
static bool skip_type_bracket(struct source *source, int opener, uint64_t *size)
{
    char inside[MAX_WORD];
    size_t end = opener == '{' ? 0 : copy_word(source, 0, opener == '(' ? "[] " : ".", inside);
    if (opener == '{' || peek(source, end++) != closer_of(opener))
        return false;
    size_t next = end;
    while (next < 2 * MAX_WORD && isspace(peek(source, next)))
        next++;
    if (peek(source, next) != '{' && !(opener == '[' && isalpha(peek(source, end))))
        return false;
    *size = opener == '[' ? strtoull(inside, nullptr, 10) : *size;
    skip(source, end);
    return true;
}

/* Moves on to the opener after the maker that starts here. False if something else comes. */
static bool skip_maker(struct lexer *lexer, uint64_t *size)
{
    const struct token *token = &lexer->token;
    bool after_word = false;
    for (const char *signs = "& @ <";; next_in_code(lexer)) {
        /* In board[0], the bracket is a subscript. */
        if (token->kind == OPENER && !skip_type_bracket(lexer->source, *token->text, size))
            return !(after_word && is_token(token, "["));
        after_word = token->kind == WORD;
        if (token->kind == WORD && is_maker(token->text))
            signs = ". :: < > !";
        else if (token->kind != OPENER && !is_among(token->text, signs))
            return false;
    }
}

/* From the row's first token to its last. If it has no flaw, then that token is at fault. */
static bool read_row(struct parser *parser, struct row_text *row)
{
    struct lexer *lexer = &parser->lexer;
    const struct token *token = &lexer->token;
    *row = (struct row_text){.is_string = is_token(token, "\"") || is_token(token, "'")};
    row_clear(&parser->row);
    if (row->is_string && token->kind == QUOTE)
        lexer->quote = 0;
    if (!row->is_string && !skip_maker(lexer, &row->size))
        return false;
    char field[MAX_WORD];
    size_t length;
    int next = peek(parser->source, 0);
    row->is_wrapped = is_token(token, "(") &&
                      (next == '[' || next == '{' ||
                       (isalpha(next) && cell_ahead(parser->source, field, &length) == NOT_A_CELL));
    if (row->is_wrapped && (next_in_code(lexer), !skip_maker(lexer, &row->size)))
        return false;
    row->is_call = is_token(token, "(");
    const struct spot start = token->spot;
    bool is_closed = read_cells(parser, closer_of(*token->text), !row->is_string, &row->cells);
    row->cells.start = start;
    return is_closed && (!row->is_wrapped || is_token(next_in_code(lexer), ")"));
}

/* Cells come first in a row, and what stops them is no sign that this is a record or a list of
 * grids. */
static bool starts_grid(struct parser *parser, int opener, const struct row_text *row,
                        bool is_whole)
{
    if (!is_whole)
        return parser->row.count > 0 && !row->is_string && row->cells.flaw.kind != NO_FLAW &&
               !is_one_of(*row->cells.flaw.text, "[{(:=");
    /* In ([0, 1]) the parentheses only wrap a row. In [f(g(0, 1))], f may well be a grid. */
    bool is_alone = opener == '(' && !row->is_call && peek(parser->source, 0) == ')';
    return parser->row.count > 0 && !is_alone;
}

bool read_literal(struct parser *parser, struct grid *grid, struct flaw *flaw)
{
    struct source *source = parser->source;
    struct lexer *lexer = &parser->lexer;
    const struct token *token = &lexer->token;
    const struct lexer before = *lexer;
    const struct mark start = source_mark(source);
    const int opener = (uint8_t)*token->text;
    struct row_text first;
    lexer->strings_are_data = false;
    next_in_code(lexer);
    bool is_whole = read_row(parser, &first);
    bool is_key = first.is_string && opener == '{' && peek(source, 0) == ':';
    if (is_key || !starts_grid(parser, opener, &first, is_whole)) {
        *flaw = first.cells.flaw;
        *lexer = before;
        source_return(source, start);
        return false;
    }

    grid_clear(grid);
    grid->start = before.token.spot;
    struct row_text row = first;
    for (uint64_t from = 0; is_whole; is_whole = read_row(parser, &row)) {
        if (row.is_string != first.is_string || row.cells.drawn != first.cells.drawn)
            return fail_for_flaw(parser, &(struct flaw){MIXED_CELLS, row.cells.start, ""});
        if (row.size > 0 && row.size != parser->row.count)
            return fail(source, row.cells.start,
                        "this row is declared with another size; write all of its cells");
        add_rows(parser, &row.cells, from, grid, from > 0 ? SIZE_MAX : 0);
        from = source_offset(source);
        if (is_token(next_in_code(lexer), ","))
            next_in_code(lexer);
        lexer->quote = *token->text == closer_of(opener) ? before.quote : lexer->quote;
        if (*token->text == closer_of(opener))
            return true;
    }
    if (row.cells.flaw.kind != NO_FLAW)
        return fail_for_flaw(parser, &row.cells.flaw);
    if (token->kind == NO_MORE || is_among(token->text, "... \u2026"))
        return fail_for_flaw(parser, token->kind == NO_MORE
                                         ? &(struct flaw){BAD_CELL, token->spot, ""}
                                         : &(struct flaw){BAD_CELL, token->spot, "..."});
    return fail(source, token->spot,
                "the %s has '%s' between its rows; write out each row, and nothing else",
                role_name(parser->role), token->text);
}
