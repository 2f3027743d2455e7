/*
 * The walk through a text. A grid can start in two places, at an opener and at the start of a line.
 * From there a strict parser reads it (grids.h), and all other text is its context (context.h).
 */
#include "text.h"

#include "context.h"

#include <stdlib.h>

struct text {
    struct grid *grids;
    int count;        /* of this case's grids so far */
    uint64_t total;   /* and of the input's */
    bool is_ready;    /* this case can be handed over */
    bool token_waits; /* it belongs to the next case */
    bool line_is_text;
    bool after_grid;      /* no token of code has followed it yet */
    bool was_unnamed;     /* the last case, so that the text after it may still put it in doubt */
    uint64_t end_line;    /* of the latest grid, if it was in brackets */
    bool shares_line;     /* it starts where the one before ends */
    unsigned loose_cells; /* in a row, outside any bracket */
    const char *doubt;    /* from `rows` */
    struct spot doubt_spot;
    struct rows rows;
    struct context context;
    struct parser parser;
};

struct text *text_new(struct source *source)
{
    struct text *text = calloc(1, sizeof *text);
    if (text) {
        text->parser.source = text->parser.lexer.source = source;
        text->context.parser = &text->parser;
    }
    return text;
}

/* Where the next grid goes. One that is too many is read only so that the error can point at it. */
static struct grid *expect_grid(struct text *text, struct label *label)
{
    *label = grid_label(&text->context, text->count == 1);
    if (text->rows.one_grid)
        return text->grids;
    text->parser.role = label->role                                            ? label->role
                        : text->count == 1 && text->grids->label.role != TABLE ? TABLE
                                                                               : BOARD;
    return &text->grids[text->count == 1];
}

static void add_grid(struct text *text, struct grid *grid, struct label label, int opener)
{
    struct source *source = text->parser.source;
    struct context *context = &text->context;
    struct label *first = &text->grids->label;
    const struct scope *split = text->count == 1 ? NULL : split_scope(context);
    if (text->rows.doubt && !text->doubt) {
        text->doubt = text->rows.doubt;
        text->doubt_spot = grid->start;
    }
    if (text->rows.one_grid && text->count > 0)
        fail(source, grid->start, "a second grid starts here, where only one is expected");
    if (split)
        fail(source, split->start, "the grid before this bracket has no partner outside it");
    if (text->count == 1 && !opener != !text->end_line && !(label.role && first->role))
        fail(source, grid->start,
             "only one grid of this pair is in brackets; write both alike, or name them");
    if (++text->total > 2 && text->doubt) {
        fail(source, text->doubt_spot, "%s", text->doubt);
        source->error.spoils_last_case = text->count == 0;
    }

    grid->label = label;
    memcpy(context->names[text->count == 1], context->assigned, MAX_WORD);
    hand_over_mentions(context, &grid->label);
    place_grid(context, grid, opener == '{');
    /* Before two grids on one line, a title or a lone mention is the whole case's. */
    text->shares_line = text->count == 1 && grid->start.line == text->end_line;
    if (text->shares_line && !label.role && first->naming != BY_KEY)
        *first = (struct label){.doubt = first->doubt};
    if (text->count == 1 && !context->has_header)
        context->order = NO_ROLE;
    context->line.has_grid = context->after_list = text->after_grid = opener != 0;
    text->end_line = opener ? source->line : 0;
    text->loose_cells = 0;
    text->count += text->count < 2;
}

static bool is_whole(const struct text *text)
{
    return text->count == 2 && !text->doubt && !split_scope(&text->context);
}

static void start_line(struct text *text)
{
    const struct lexer *lexer = &text->parser.lexer;
    const struct scope *scope = &text->context.scopes[text->context.depth];
    int found = TEXT_LINE;
    if (!lexer->comment && !(text->context.depth > 0 &&
                             (lexer->in_list || lexer->strings_are_data || scope->numbers > 0))) {
        struct label label;
        struct grid *grid = expect_grid(text, &label);
        found = read_rows(&text->rows, &text->parser, text->count == 1, grid);
        lexer->source->error.spoils_last_case &= text->count == 0;
        if (found == ROW_LINE)
            add_grid(text, grid, label, 0);
    }
    /* Without a size, a grid is whole only once the line under it has been seen. */
    bool is_open = found == ROW_LINE && text->rows.distance == TOUCHING &&
                   text->rows.last_size.line.kind == NO_LINE;
    text->is_ready = is_whole(text) && !is_open && found != NO_LINE;
    text->line_is_text = found == TEXT_LINE || found == NO_LINE;
}

/* Where a grid belongs, `null` or `[]` would let its partner pair up with another case's. */
static void end_phrase(struct text *text)
{
    const struct phrase *phrase = &text->context.phrase;
    struct scope *scope = &text->context.scopes[text->context.depth];
    bool is_needed = phrase->binding ? phrase->is_key : text->count == 1 && !text->rows.one_grid;
    if (phrase->lead == AFTER_NULL && phrase->words <= 1 && is_needed && scope->kind != OBJECT)
        fail(text->parser.source, text->parser.lexer.token.spot,
             "the value that ends here should be a grid");
    scope->has_extras |= !phrase->binding && phrase->lead;
}

/* The rest of a grid's line belongs to that grid. */
static void end_line(struct text *text)
{
    struct context *context = &text->context;
    end_phrase(text);
    if (text->count == 2 && text->shares_line)
        context->pending.mentioned = NO_ROLE;
    if (context->line.has_grid && text->count > 0)
        hand_over_mentions(context, &text->grids[text->count - 1].label);
    if (context->line.has_grid && text->count == 1 && context->has_header && !text->after_grid)
        fail(text->parser.source, text->grids->start,
             "this line has one grid, but its header names two");
    hear_line_end(context);
    text->is_ready = is_whole(text);
    text->line_is_text = false;
}

/* Whether this token, the first after a grid, is an operator, a slice or a comprehension. */
static bool applies_to_grid(const struct text *text)
{
    const struct lexer *lexer = &text->parser.lexer;
    const struct token *token = &lexer->token;
    const int next = token->kind == SIGN || token->kind == OPENER ? peek(lexer->source, 0) : ' ';
    if ((is_token(token, ".") && isalpha(next)) || (is_token(token, "|") && next == '>'))
        return true;
    if (text->context.depth == 0 && !text->context.line.has_grid &&
        *text->context.previous.text != '\\')
        return false;
    if (is_token(token, "["))
        return next == ':' || (token->touches && next != '[');
    if (token->kind == NUMBER)
        return token->touches || is_one_of(*token->text, "+-");
    /* A transposition, and Markdown's bold. */
    if (is_token(token, "'") || is_token(token, "**"))
        return token->touches == is_token(token, "'") && (token->kind == SIGN || lexer->quote);
    return is_among(token->text, "+ - * / % ^ & @ ~ == != for if") ||
           (is_among(token->text, "< >") && is_one_of(next, " =01"));
}

static void take_opener(struct text *text)
{
    const int opener = *text->parser.lexer.token.text;
    const int kind = scope_kind(&text->context);
    struct flaw flaw = {0};
    struct label label;
    struct grid *grid = expect_grid(text, &label);
    if (kind != CALL && read_literal(&text->parser, grid, &flaw)) {
        text->rows = (struct rows){.one_grid = text->rows.one_grid, .latest = AFTER_LITERAL};
        add_grid(text, grid, label, opener);
    } else if (!text->parser.lexer.quote) {
        open_scope(&text->context, kind, &flaw);
    }
}

static void take_other(struct text *text)
{
    const struct lexer *lexer = &text->parser.lexer;
    const struct token *token = &lexer->token;
    struct context *context = &text->context;
    struct scope *scope = &context->scopes[context->depth];
    if (token->kind == WORD || token->kind == BINDER)
        text->loose_cells = 0;
    bool is_row = token->kind == QUOTE ? lexer->quote && marks_end_in(lexer->source, lexer->quote)
                                       : strspn(token->text, "01") > 2;
    bool is_cells = token->cell != NOT_A_CELL || is_row;
    if (is_cells && (context->depth == 0 || (lexer->quote && token->kind != QUOTE)) &&
        ++text->loose_cells == 3) {
        check_last_rows(&text->rows, &text->parser);
        fail(lexer->source, token->spot,
             "these cells are outside any grid; a row needs a line or brackets of its own");
    }
    if (token->kind == SEPARATOR)
        end_phrase(text);
    if (token->kind == NUMBER && scope->closer == ']')
        add_size(&scope->outer, strtoull(token->text, NULL, 10));
    /* The rows of a std::array, whose grid may have two pairs of braces. */
    if (is_token(token, ">") && context->previous.kind == NUMBER)
        context->phrase = (struct phrase){.sizes = 3, {strtoull(context->previous.text, NULL, 10)}};
    if (is_token(&context->previous, "{") && is_one_of(*token->text, "\"'"))
        scope->kind = OBJECT;
    scope->numbers += token->kind == NUMBER || is_row;
    scope->cells += is_cells + is_row;
    scope->words += token->kind == WORD || token->kind == BINDER;
    context->after_list &= token->kind == WORD || is_token(token, ",");
    hear_token(context);
    bool sets_cell = token->cell != NOT_A_CELL && context->phrase.sizes > 1 && text->total > 0;
    bool renames = token->kind == BINDER && text->count == 1 &&
                   context->phrase.name == text->grids->label.role;
    if (context->phrase.is_key && context->phrase.binding && (sets_cell || renames)) {
        fail(lexer->source, token->spot,
             "this changes a grid that was given above; write out the result");
        lexer->source->error.spoils_last_case = text->count == 0;
    }
}

static void take_token(struct text *text)
{
    struct lexer *lexer = &text->parser.lexer;
    const struct token *token = &lexer->token;
    const struct scope *scope = &text->context.scopes[text->context.depth];
    if (token->kind == LINE_END || token->within != IN_CODE) {
        token->kind == LINE_END ? end_line(text) : hear_token(&text->context);
        return;
    }
    if (text->after_grid && applies_to_grid(text)) {
        fail(lexer->source, token->spot,
             "'%s' is applied to the grid before it; write out the result", token->text);
        lexer->source->error.spoils_last_case = text->count == 0;
    }
    const bool ends_pair = text->after_grid && is_token(token, "]");
    text->after_grid = false;
    if (token->kind == OPENER && is_whole(text)) {
        text->is_ready = text->token_waits = true;
    } else if (token->kind == OPENER) {
        take_opener(text);
    } else if (token->kind == CLOSER && !lexer->quote) {
        bool ends_object = scope->kind == OBJECT && scope->named_grids > 1;
        text->after_grid = close_scope(&text->context, text->rows.one_grid) || ends_pair;
        text->is_ready = ends_object && is_whole(text);
    } else {
        take_other(text);
    }
    /* In a list or an object a string is data, unless it is the grid that a key asks for. */
    scope = &text->context.scopes[text->context.depth];
    if (!lexer->quote || token->kind == QUOTE)
        lexer->strings_are_data =
            (scope->kind == OBJECT || scope->closer == ']') &&
            !(lexer->quote && text->context.phrase.is_key && peek(lexer->source, 0) == '[');
}

static void end_text(struct text *text)
{
    struct source *source = text->parser.source;
    struct context *context = &text->context;
    struct label ignored;
    end_line(text);
    expect_grid(text, &ignored);
    check_scopes_closed(context);
    check_last_rows(&text->rows, &text->parser);
    const jogak_grid *view = &text->grids->view;
    if (text->total == 0)
        fail(source, source_spot(source),
             "no grid found; expected rows of 0 and 1, such as [[0,1],[1,1]], outside any comment");
    if (text->count == 1 && !text->rows.one_grid)
        fail(source, text->grids->start, "one grid found, the %s is missing%s",
             role_name(text->grids->label.role == TABLE ? BOARD : TABLE),
             !text->end_line && view->rows == 2 * view->columns
                 ? "; if these rows are both grids, put an empty line between them"
                 : "");
    if (text->count > 0 && context->pending.doubt)
        text->grids->label.doubt = context->pending.doubt;
    if (text->count == 0 && text->was_unnamed && context->pending.doubt && !failed(source)) {
        fail(source, source_spot(source), "%s; %s", context->pending.doubt, how_to_name);
        source->error.spoils_last_case = true;
    }
}

/* Reads until a case is ready or the input has ended. */
static bool walk(struct text *text, struct grid *grids)
{
    const struct token *token = &text->parser.lexer.token;
    text->grids = grids;
    text->count = 0;
    for (text->is_ready = false; !text->is_ready && token->kind != NO_MORE;) {
        if (token->kind == LINE_END && !text->line_is_text) {
            start_line(text);
            continue;
        }
        if (!text->token_waits) {
            text->context.previous = *token;
            next_token(&text->parser.lexer);
        }
        text->token_waits = false;
        token->kind == NO_MORE ? end_text(text) : take_token(text);
    }
    return !failed(text->parser.source);
}

bool text_next_case(struct text *text, struct grid pair[2])
{
    struct read_error error;
    if (!walk(text, pair) || text->count < 2)
        return false;
    text->was_unnamed = pair[0].label.role == NO_ROLE;
    /* If titles stand under their grids, then this was the first of two. */
    if (text->was_unnamed && pair[1].label.naming == BY_TITLE)
        text->context.pending.mentioned = pair[1].label.role;
    return !order_pair(pair, &error) || fail(text->parser.source, error.spot, "%s", error.message);
}

bool text_only_grid(struct text *text, enum role role, struct grid *grid)
{
    text->rows.one_grid = true;
    text->parser.role = role;
    return walk(text, grid);
}
