#include "context.h"

#include <stdlib.h>

static bool follows_name(const struct context *context)
{
    return context->token->touches && context->previous.kind == WORD;
}

bool opens_call(const struct context *context)
{
    return is_token(context->token, "(") && follows_name(context) && !is_maker(context->word);
}

void open_scope(struct context *context, const struct flaw *flaw)
{
    const struct token *opener = context->token;
    if (context->depth == MAX_DEPTH) {
        fail(context->source, opener->spot, "brackets nest deeper than the limit of %d", MAX_DEPTH);
        return;
    }
    struct scope *scope = &context->scopes[++context->depth];
    *scope = (struct scope){LIST, closer_of(*opener->text), opener->spot, context->phrase,
                            .flaw = *flaw};
    if (scope->closer == ')')
        scope->kind = opens_call(context) ? CALL : WRAPPER;
    else if (scope->closer == ']' &&
             (follows_name(context) || (opener->touches && context->previous.kind == CLOSER)))
        scope->kind = SUBSCRIPT;
    scope->follows_list = context->after_list;
    context->phrase = (struct phrase){};
    context->after_list = false;
}

static void add_size(struct sizes *sizes, const char *number)
{
    *sizes = (struct sizes){sizes->count + 1, sizes->columns, strtoull(number, nullptr, 10)};
}

void count_in_scope(struct context *context, bool is_row)
{
    const struct token *token = context->token;
    const struct token *previous = &context->previous;
    struct scope *scope = &context->scopes[context->depth];
    if (token->kind == NUMBER && scope->closer == ']')
        add_size(&scope->outer.declared, token->text);
    /* The rows of a std::array, whose grid may have two pairs of braces. */
    if (is_token(token, ">") && previous->kind == NUMBER)
        context->phrase.declared = (struct sizes){3, strtoull(previous->text, nullptr, 10), 0};
    if (is_token(previous, "{") && is_one_of(*token->text, "\"'"))
        scope->kind = OBJECT;
    scope->numbers += token->kind == NUMBER || is_row;
    scope->cells += is_row ? 2 : token->cell != NOT_A_CELL;
    scope->words += token->kind == WORD || token->kind == BINDER;
    context->after_list &= token->kind == WORD || is_token(token, ",");
}

/* In code, anything but a maker that leads up to a grid is applied to it. */
static void check_lead(const struct context *context, const struct phrase *phrase)
{
    bool is_code = phrase->binding == BY_EQUALS || (context->depth > 0 && !phrase->roles);
    if (phrase->lead == AFTER_OPERATOR || (phrase->lead == AFTER_WORD && is_code))
        fail(context->source, phrase->lead_spot, "this is applied to a grid; write out the result");
}

/* A list of numbers is passed over only if it is short, has a name of its own, or is arguments. */
static void check_list(struct context *context, const struct scope *scope)
{
    const struct scope *parent = scope - 1;
    const bool is_row = scope->cells > 2 && scope->kind != CALL;
    const bool is_item = context->depth > 0 && parent->kind == LIST && scope->kind != CALL;
    const bool is_bound =
        scope->outer.binding || (parent->kind == WRAPPER && parent->outer.binding);
    const bool is_list = context->after_list = scope->numbers > 1;
    if (is_item && parent->flaw.kind != NO_FLAW && (is_list || scope->words == 0))
        fail_for_flaw(context->parser, &parent->flaw);
    if (is_list && is_row && is_bound && given_label(context).role != NO_ROLE)
        fail(context->source, scope->start, "this is a flat list; each row needs its own brackets");
    if (is_list && (scope->follows_list || (!is_bound && (is_row || is_item))))
        fail(context->source, scope->start, "this row is outside any grid; is a bracket missing?");
}

static void close_without_grid(struct context *context, const struct scope *scope,
                               const struct phrase *inner)
{
    struct phrase *phrase = &context->phrase;
    const bool hid_grid = context->parser->lexer.hid_grid && scope[-1].outer.binding != BY_COLON;
    if ((hid_grid || (scope->kind == OBJECT && scope->has_key)) && phrase->binding != BY_COLON)
        fail(context->source, scope->start, "this should have a board and a table as lists");
    context->after_list = false;
    if (scope->numbers > 0 && scope->numbers >= scope->words && scope->kind != SUBSCRIPT &&
        scope->kind != OBJECT)
        check_list(context, scope);

    /* A section such as [table], or a key such as case["table"]. */
    if (scope->closer == ']' && phrase->binding == UNBOUND && inner->roles) {
        phrase->roles |= inner->roles;
        phrase->role = inner->role;
    }
    if (scope->kind == LIST && (context->after_list || scope->numbers + scope->words == 0))
        phrase->lead = context->after_list ? AFTER_NUMBER : AFTER_NULL;
    if (scope->closer == ']' && scope->numbers == 0)
        add_size(&phrase->declared, "");
}

/* One grid leaves its bracket only if that just wraps it, or has given it its name. */
static bool close_innermost(struct context *context)
{
    const struct scope *scope = &context->scopes[context->depth--];
    const struct phrase inner = context->phrase;
    const bool is_split = scope->grids % 2;
    const bool has_extras = scope->grids > 1 || scope->has_extras || (!inner.binding && inner.lead);
    const bool wraps = scope->kind == WRAPPER || scope->is_named || context->parser->one_grid;
    context->phrase = scope->grids == 0 ? scope->outer : (struct phrase){};
    if (scope->grids == 0)
        close_without_grid(context, scope, &inner);
    if (is_split && scope->kind == CALL)
        fail(context->source, scope->start,
             "this call may change its one grid; write out the result");
    if (is_split && (has_extras || !wraps))
        fail(context->source, scope->start, "a grid in this bracket lacks its board or its table");
    if (is_split)
        check_lead(context, &scope->outer);
    if (context->depth == 0 || (scope->grids > 0 && scope->kind == OBJECT))
        context->parser->lexer.hid_grid = false;
    return is_split;
}

/* Prose is full of parentheses that do not pair up. */
bool close_scope(struct context *context)
{
    const int closer = (uint8_t)*context->token->text;
    while (context->scopes[context->depth].closer == ')' && closer != ')')
        close_innermost(context);
    if (context->scopes[context->depth].closer == closer)
        return close_innermost(context);
    return closer == ']' && fail(context->source, context->token->spot, "this ] was never opened");
}

const struct scope *split_scope(const struct context *context)
{
    for (int i = 1; i <= context->depth; i++)
        if (context->scopes[i].grids % 2)
            return &context->scopes[i];
    return nullptr;
}

void place_grid(struct context *context, const struct grid *grid, bool has_braces)
{
    struct scope *innermost = &context->scopes[context->depth];
    const size_t rows = grid->view.rows, columns = grid->view.columns;
    struct sizes size = context->phrase.declared;
    if (size.count == 0 && innermost->outer.declared.count > 2)
        size = innermost->outer.declared;
    /* C fills up what a declaration has room for. */
    bool differs = size.columns ? size.columns != columns : rows * columns == 1;
    if (has_braces && size.count > 1 && (differs || (size.rows && size.rows != rows)))
        fail(context->source, grid->start, "this grid is declared with another size; write it all");
    /* A type of the program's own, as in Cells{{0, 1}}, is no operator. */
    if (!has_braces || context->phrase.lead != AFTER_WORD)
        check_lead(context, &context->phrase);

    for (struct scope *scope = context->scopes + 1; scope <= innermost; scope++) {
        scope->is_named = scope->outer.name || (scope[-1].is_named && scope->kind != CALL);
        scope->grids++;
        scope->named_grids += grid->label.role != NO_ROLE;
        if (scope == innermost && scope->closer == ']' && scope->grids > 2 && columns == 1)
            fail(context->source, scope->start, "this may be one grid with a third dimension");
        /* As in zip(boards, tables). */
        if (scope[-1].kind == CALL && scope[-1].grids > 2 && scope->grids == 1 &&
            scope->kind != CALL && grid->label.role == NO_ROLE)
            fail(context->source, scope->start,
                 "this call may pair its lists of grids in another way" NAME_THEM);
        bool has_others = scope->named_grids > 1 && scope->grids > scope->named_grids;
        if (scope->kind == OBJECT && scope->has_key && has_others)
            fail(context->source, grid->start, "this object has other grids too; remove them");
    }
    context->phrase = (struct phrase){};
    context->title = (struct label){};
}

void check_scopes_closed(const struct context *context)
{
    for (int i = context->depth; i > 0; i--) {
        const struct scope *scope = &context->scopes[i];
        bool is_block = scope->closer == '}' && scope->kind != OBJECT && scope->grids > 0;
        if (!(scope->closer == ')' || is_block) || scope->grids % 2 || scope->cells > 2)
            fail(context->source, scope->start, "the input ends before this bracket is closed");
    }
}
