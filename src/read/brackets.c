/*
 * What a bracket is becomes clear only when it closes. Until then it is read both as a row and as a
 * grid, and the first flaw in each reading is kept. A flaw is reported when its reading proves to
 * be the true one, so prose and code are passed over, and a damaged grid never is.
 */
#include "items.h"

#include <stddef.h>
#include <string.h>

static struct frame *top(struct brackets *brackets)
{
    return &brackets->frames[brackets->depth];
}

/* The nearest frame that has a role to give, or the outermost. */
static struct naming *nearest_naming(struct brackets *brackets)
{
    struct frame *frame = top(brackets);
    while (frame > brackets->frames && frame->naming.given[0] == NO_ROLE)
        frame--;
    return &frame->naming;
}

static enum role current_role(struct brackets *brackets)
{
    enum role named = nearest_naming(brackets)->given[0];
    return named != NO_ROLE ? named : brackets->expected;
}

static bool report(struct brackets *brackets, const struct flaw *flaw)
{
    return flaw->kind == NO_FLAW ||
           fail_for_flaw(brackets->lexer.source, flaw, current_role(brackets));
}

static bool looks_like_row(const struct frame *frame)
{
    return frame->numbers > 0 && frame->numbers >= frame->others && frame->rows == 0 &&
           !frame->holds_grid;
}

static void open_frame(struct brackets *brackets, const struct token *token, bool after_name)
{
    if (brackets->depth == MAX_DEPTH) {
        fail(brackets->lexer.source, token->spot, "brackets nest deeper than the limit of %d",
             MAX_DEPTH);
        return;
    }
    struct frame *parent = top(brackets);
    naming_open(&parent->naming, token);
    if (parent->latest == CELL_ITEM)
        parent->latest = OTHER_ITEM;

    brackets->depth++;
    struct frame *frame = top(brackets);
    memset(frame, 0, offsetof(struct frame, start));
    frame->rows_before = brackets->grid->view.rows;
    frame->start = token->spot;
    frame->as_row.kind = frame->as_grid.kind = NO_FLAW;
    if (*token->text == '(') {
        frame->closer = ')';
        frame->is_call = after_name && !parent->list_word;
        frame->may_wrap = !after_name;
    } else {
        frame->closer = *token->text == '[' ? ']' : '}';
        frame->must_close = frame->closer == ']';
    }
    parent->has_prefix = parent->list_word = false;

    row_clear(brackets->row);
    pass_token(&brackets->lexer);
    read_in_cadence(brackets, frame);
    if (frame->numbers > 0)
        note_flaw(&frame->as_grid, BAD_ROW, frame->start, NULL, 0);
}

/* A row that no grid can hold is passed over, unless it looks like part of a broken one. */
static void take_loose_row(struct brackets *brackets, const struct frame *row, enum item previous)
{
    struct source *source = brackets->lexer.source;
    enum role named = top(brackets)->naming.given[0];
    if (named != NO_ROLE && row->numbers >= SURELY_A_ROW)
        fail(source, row->start, "the %s is a flat list; each of its rows needs its own brackets",
             role_name(named));
    else if (previous == ROW_ITEM || (previous == GRID_ITEM && row->numbers > 1))
        fail(source, row->start, "this row is outside any grid; is a bracket missing?");
}

static bool fail_for_mixture(struct brackets *brackets, const struct frame *frame)
{
    return fail(brackets->lexer.source, frame->start,
                "rows and whole grids stand side by side here; is a bracket missing?");
}

static bool add_row(struct brackets *brackets, struct frame *parent, const struct frame *row)
{
    if (parent->rows == 0 && row->rows == 0 && brackets->grid->view.rows > 0 &&
        parent->closer != ')')
        return fail_for_mixture(brackets, parent);
    if (parent->rows == 0)
        parent->may_wrap |= parent->closer == ')' && row->closer != ')';
    adopt(&parent->as_grid, &row->as_row);
    parent->rows++;
    /* One row in parentheses may yet be an aside in prose. */
    if (parent->as_grid.kind != NO_FLAW)
        return (parent->closer == ')' && parent->rows == 1) || report(brackets, &parent->as_grid);
    return row->rows > 0 || grid_append(brackets->lexer.source, brackets->grid, brackets->row,
                                        row->start, current_role(brackets));
}

static enum item close_row(struct brackets *brackets, const struct frame *row)
{
    struct frame *parent = top(brackets);
    bool is_named = parent->naming.is_given && parent->rows == 0;
    if (brackets->depth > 0 && !parent->is_call && !is_named) {
        add_row(brackets, parent, row);
        return ROW_ITEM;
    }
    brackets->grid->view.rows = row->rows_before;
    take_loose_row(brackets, row, previous_item(parent));
    return is_named || row->numbers == 1 ? OTHER_ITEM : ROW_ITEM;
}

static bool is_object(const struct frame *frame)
{
    return frame->must_close && frame->closer == '}';
}

/* Other grids in a case's JSON object would otherwise pair up as a case of their own. */
static void check_members(struct brackets *brackets, const struct grid *grid)
{
    struct frame *frame = top(brackets);
    while (frame > brackets->frames && !is_object(frame))
        frame--;
    frame->named_grids += grid->named != NO_ROLE;
    frame->unnamed_grids += grid->named == NO_ROLE;
    if (is_object(frame) && frame->named_grids > 1 && frame->unnamed_grids > 0)
        fail(brackets->lexer.source, grid->start,
             "this object has other grids besides its board and table");
}

static enum item close_grid(struct brackets *brackets, const struct frame *frame)
{
    struct frame *parent = top(brackets);
    struct grid *grid = brackets->grid;
    if (parent->rows == 0 && !report(brackets, &frame->as_grid))
        return OTHER_ITEM;
    if (frame->holds_grid || grid->view.rows != frame->rows || parent->rows > 0 ||
        previous_item(parent) == ROW_ITEM)
        fail_for_mixture(brackets, frame);
    grid->start = frame->start;
    grid->named = naming_take(nearest_naming(brackets));
    grid->hinted = captions_take(&brackets->captions, brackets->depth == 0);
    if (grid->hinted == NO_ROLE)
        grid->hinted = brackets->lexer.aside;
    brackets->lexer.aside = NO_ROLE;
    check_members(brackets, grid);
    return GRID_ITEM;
}

static enum item judge_frame(struct brackets *brackets, struct frame *frame)
{
    struct frame *parent = top(brackets);
    if (frame->rows == 0) {
        if (looks_like_row(frame) && !frame->is_call)
            return close_row(brackets, frame);
        return OTHER_ITEM;
    }
    if (frame->closer != ')' || frame->rows > 1)
        return close_grid(brackets, frame);
    bool flawed = frame->as_grid.kind != NO_FLAW;
    if (parent->naming.given[0] != NO_ROLE || (!flawed && (frame->has_comma || !frame->may_wrap)))
        return close_grid(brackets, frame);
    if (flawed) {
        frame->as_row = frame->as_grid;
        brackets->grid->view.rows = frame->rows_before;
        return OTHER_ITEM;
    }
    frame->as_row.kind = NO_FLAW;
    return close_row(brackets, frame);
}

/* The parentheses in `(int[]){0, 1}` and `new List<int>() {0, 1}`. */
static bool starts_a_row(struct source *source, const struct frame *frame)
{
    return frame->closer == ')' && frame->numbers == 0 && frame->rows == 0 &&
           (peek(source, 1) == '{' || source_match(source, 1, " {"));
}

/* True if it was a grid. */
static bool close_frame(struct brackets *brackets)
{
    struct frame *frame = top(brackets);
    end_prefix(brackets, frame);
    brackets->depth--;
    struct frame *parent = top(brackets);
    enum item item = judge_frame(brackets, frame);
    bool holds_grid = item == GRID_ITEM || frame->holds_grid;

    if (item != ROW_ITEM && !holds_grid && !starts_a_row(brackets->lexer.source, frame)) {
        adopt(&parent->as_grid, &frame->as_row);
        note_flaw(&parent->as_grid, BAD_ROW, frame->start, NULL, 0);
        parent->others++;
    }
    note_flaw(&parent->as_row, BAD_ROW, frame->start, NULL, 0);
    naming_close(&parent->naming, &frame->naming, holds_grid || looks_like_row(frame));
    parent->naming.owes_grid &= !holds_grid;
    parent->holds_grid |= holds_grid;
    parent->latest = item;
    return item == GRID_ITEM;
}

/* Prose is full of parentheses that do not pair up. In a row or a grid, a wrong closer is a flaw.
 */
static bool take_closer(struct brackets *brackets, const struct token *original)
{
    /* A copy, since closing a frame may move the source's buffer. */
    const uint8_t closer = *original->text;
    const struct token *token = &(struct token){CLOSER, &closer, 1, .spot = original->spot};
    while (brackets->depth > 0) {
        struct frame *frame = top(brackets);
        if (frame->closer == closer)
            return close_frame(brackets);
        if (frame->rows > 0 || looks_like_row(frame)) {
            note(&frame->as_row, BAD_CELL, token);
            note(&frame->as_grid, STRAY_TEXT, token);
            return close_frame(brackets);
        }
        if (frame->closer != ')')
            break;
        close_frame(brackets);
    }
    take_other(brackets, top(brackets), token);
    return false;
}

static void check_end(struct brackets *brackets)
{
    struct source *source = brackets->lexer.source;
    for (int depth = brackets->depth; depth > 0; depth--) {
        const struct frame *frame = &brackets->frames[depth];
        bool is_list = frame->closer != ')' || !(frame->is_call || frame->may_wrap);
        if (frame->rows > 0 || (is_list && looks_like_row(frame)))
            fail(source, source_spot(source), "the input ends inside a grid");
        else if (frame->must_close || (is_list && depth == brackets->depth && !frame->holds_grid))
            fail(source, frame->start, "the input ends before this bracket is closed");
    }
}

/* A case file's key with anything but a grid would otherwise drop a case without a word. */
static void check_owed_grid(struct brackets *brackets, const struct token *token)
{
    const struct frame *frame = top(brackets);
    if (frame->naming.owes_grid && is_object(frame))
        fail(brackets->lexer.source, token->spot, "the value that ends here should be a grid");
}

/* What is left of a grid that has lost an opener, or was closed too soon. */
static void check_opened(struct brackets *brackets, const struct token *closer, bool after_cell)
{
    const struct frame *frame = top(brackets);
    bool after_row = brackets->depth == 0 && frame->latest == ROW_ITEM;
    if (after_row ||
        (after_cell && frame->holds_grid && *closer->text == ']' && frame->closer != ']'))
        fail(brackets->lexer.source, closer->spot, "this closes a bracket that was never opened");
}

bool brackets_next(struct brackets *brackets, enum role expected, struct grid *grid)
{
    const struct token *token = &brackets->lexer.token;
    brackets->expected = expected;
    brackets->grid = grid;
    grid_clear(grid);
    for (;;) {
        enum token_kind previous = token->kind;
        next_token(&brackets->lexer);
        struct frame *frame = top(brackets);
        if (brackets->depth == 0)
            captions_hear(&brackets->captions, token);
        if (brackets->depth == 0 && token->kind != COMMA && token->kind != NO_MORE)
            count_bare_cells(brackets, token);

        switch (token->kind) {
        case NO_MORE:
            check_end(brackets);
            return false;
        case OPENER:
            open_frame(brackets, token, previous == WORD && token->touches);
            continue;
        case CLOSER:
            check_owed_grid(brackets, token);
            check_opened(brackets, token, previous == CELL);
            if (take_closer(brackets, token))
                return !failed(brackets->lexer.source);
            continue;
        case CELL:
        case NUMBER:
            if (brackets->depth > 0)
                take_number(brackets, frame, token);
            else
                frame->latest = OTHER_ITEM;
            break;
        case COMMA:
        case SEMICOLON:
            check_owed_grid(brackets, token);
            take_separator(brackets, frame, token);
            break;
        default:
            take_other(brackets, frame, token);
        }
        naming_hear(&frame->naming, token);
    }
}
