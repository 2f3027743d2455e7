#include "context.h"

int scope_kind(const struct context *context)
{
    const struct token *opener = &context->parser->lexer.token;
    const struct token *previous = &context->previous;
    bool follows_name = opener->touches && previous->kind == WORD;
    if (is_token(opener, "("))
        return follows_name && !is_maker(previous->text) ? CALL : WRAPPER;
    if (is_token(opener, "["))
        return follows_name || (opener->touches && previous->kind == CLOSER) ? SUBSCRIPT : LIST;
    return LIST;
}

void open_scope(struct context *context, int kind, const struct flaw *flaw)
{
    const struct token *opener = &context->parser->lexer.token;
    if (context->depth == MAX_DEPTH) {
        fail(context->parser->source, opener->spot, "brackets nest deeper than the limit of %d",
             MAX_DEPTH);
        return;
    }
    context->scopes[++context->depth] =
        (struct scope){kind,  closer_of(*opener->text),           opener->spot, context->phrase,
                       *flaw, .follows_list = context->after_list};
    context->phrase = (struct phrase){0};
    context->after_list = false;
}

/* In code, anything but a maker that leads up to a grid is applied to it. */
static void check_lead(struct source *source, const struct phrase *phrase, bool in_bracket)
{
    if (phrase->lead == AFTER_OPERATOR ||
        (phrase->lead == AFTER_WORD &&
         (phrase->binding == BY_EQUALS || (in_bracket && !phrase->roles))))
        fail(source, phrase->lead_spot,
             "this is applied to the grid after it; write out the result");
}

/* A list of numbers is passed over only if it is short, has a name of its own, or is arguments. */
static void close_without_grid(struct context *context, const struct scope *scope,
                               const struct phrase *inner)
{
    struct source *source = context->parser->source;
    const struct scope *parent = scope - 1;
    struct phrase *phrase = &context->phrase;
    const bool is_list = scope->numbers > 1 && scope->numbers >= scope->words &&
                         scope->kind != SUBSCRIPT && scope->kind != OBJECT;
    const bool is_row = is_list && scope->cells > 2 && scope->kind != CALL;
    const bool is_bound =
        phrase->binding != UNBOUND || (parent->kind == WRAPPER && parent->outer.binding != UNBOUND);
    const bool is_item = context->depth > 0 && parent->kind == LIST && scope->kind != CALL;
    const bool is_loose = is_list && !is_bound;
    context->after_list = is_list;
    if (is_row && is_bound && given_label(context).role != NO_ROLE)
        fail(source, scope->start,
             "this is a flat list; each row of a grid needs its own brackets");
    if (is_item && parent->flaw.kind != NO_FLAW && scope->numbers >= scope->words + !is_list)
        fail_for_flaw(context->parser, &parent->flaw);
    if ((is_loose && (is_row || is_item)) || (is_list && scope->follows_list))
        fail(source, scope->start,
             "this row is outside any grid; is a bracket missing, or a row before it damaged?");
    if ((scope->has_key || context->parser->lexer.hid_grid) && scope->kind == OBJECT &&
        phrase->binding != BY_COLON &&
        (context->depth == 0 || parent->outer.binding != BY_COLON ||
         !context->parser->lexer.hid_grid))
        fail(source, scope->start,
             "this object should have a board and a table, as lists outside any string");

    /* A section such as [table], or a key such as case["table"]. */
    if (scope->closer == ']' && phrase->binding == UNBOUND && inner->roles) {
        phrase->roles |= inner->roles;
        phrase->role = inner->role;
    }
    if (scope->kind == LIST && (is_list || scope->numbers + scope->words == 0))
        phrase->lead = is_list ? AFTER_NUMBER : AFTER_NULL;
    if (scope->closer == ']' && scope->numbers == 0)
        add_size(phrase, 0);
}

/* One grid leaves its bracket only if that just wraps it, or has given it its name. */
static void close_around_one_grid(struct context *context, const struct scope *scope,
                                  const struct phrase *inner, bool one_grid)
{
    struct source *source = context->parser->source;
    bool has_extras = scope->grids > 1 || scope->has_extras || (!inner->binding && inner->lead);
    if (scope->kind == CALL)
        fail(source, scope->start,
             "this call has one grid, and may change it; give the grid alone, or both of a case");
    else if (has_extras || !(scope->kind == WRAPPER || scope->is_named || one_grid))
        fail(source, scope->start,
             "this bracket has a grid without its partner; a board and its table belong together");
    check_lead(source, &scope->outer, context->depth > 0);
}

static bool close_innermost(struct context *context, bool one_grid)
{
    const struct scope *scope = &context->scopes[context->depth--];
    const struct phrase inner = context->phrase;
    context->phrase = scope->grids == 0 ? scope->outer : (struct phrase){0};
    if (scope->grids == 0)
        close_without_grid(context, scope, &inner);
    else if (scope->grids % 2)
        close_around_one_grid(context, scope, &inner, one_grid);
    if (context->depth == 0 || (scope->grids > 0 && scope->kind == OBJECT))
        context->parser->lexer.hid_grid = false;
    return scope->grids % 2;
}

/* Prose is full of parentheses that do not pair up. */
bool close_scope(struct context *context, bool one_grid)
{
    const struct token *closer = &context->parser->lexer.token;
    while (context->scopes[context->depth].closer == ')' && !is_token(closer, ")"))
        close_innermost(context, one_grid);
    if (context->scopes[context->depth].closer == *closer->text)
        return close_innermost(context, one_grid);
    return is_token(closer, "]") && fail(context->parser->source, closer->spot,
                                         "this closes a bracket that was never opened");
}

const struct scope *split_scope(const struct context *context)
{
    for (int i = 1; i <= context->depth; i++)
        if (context->scopes[i].grids % 2)
            return &context->scopes[i];
    return NULL;
}

void place_grid(struct context *context, const struct grid *grid, bool has_braces)
{
    struct source *source = context->parser->source;
    const struct phrase *phrase = &context->phrase;
    const struct phrase *declared = phrase;
    const jogak_grid *view = &grid->view;
    if (phrase->sizes == 0 && context->scopes[context->depth].outer.sizes > 2)
        declared = &context->scopes[context->depth].outer;
    /* C fills up what a declaration has room for. */
    bool differs = (declared->size[0] && declared->size[0] != view->rows) ||
                   (declared->size[1] && declared->size[1] != view->columns) ||
                   (!declared->size[1] && view->rows * view->columns == 1);
    if (has_braces && declared->sizes >= 2 && differs)
        fail(source, grid->start,
             "this grid is %zu x %zu, but is declared with another size; write all of its cells",
             view->rows, view->columns);
    /* A type of the program's own, as in Cells{{0, 1}}, is no operator. */
    if (!has_braces || phrase->lead != AFTER_WORD)
        check_lead(source, phrase, context->depth > 0);

    bool is_named = false;
    for (struct scope *scope = context->scopes + 1; scope <= context->scopes + context->depth;
         scope++) {
        scope->is_named = is_named =
            scope->outer.name != NO_ROLE || (is_named && scope->kind != CALL);
        scope->grids++;
        scope->named_grids += grid->label.role != NO_ROLE;
        if (scope->kind == OBJECT && scope->has_key && scope->named_grids > 1 &&
            scope->grids > scope->named_grids)
            fail(source, grid->start, "this object has other grids besides its board and table");
    }
    context->phrase = (struct phrase){0};
    context->title = (struct label){0};
}

void check_scopes_closed(const struct context *context)
{
    for (const struct scope *scope = context->scopes + context->depth; scope > context->scopes;
         scope--) {
        bool is_code = scope->closer == ')' ||
                       (scope->closer == '}' && scope->kind != OBJECT && scope->grids > 0);
        if (!is_code || scope->grids % 2 || scope->cells > 2)
            fail(context->parser->source, scope->start,
                 "the input ends before this bracket is closed");
    }
}
