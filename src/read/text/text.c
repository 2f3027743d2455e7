/*
 * The walk through a text. A grid can start in two places, at an opener and at the start of a line.
 * From there a strict parser reads it (grids.h), and all other text is its context (context.h).
 */
#include "text.h"

#include "context.h"

#include <stdlib.h>

struct text {
    struct source *source;
    struct grid *grids;
    int count;            /* of this case's grids so far */
    uint64_t total;       /* and of the input's */
    bool is_ready;        /* this case can be handed over */
    bool token_waits;     /* it belongs to the next case */
    bool line_is_text;    /* the one that starts here has been tried as a row */
    bool after_grid;      /* no token of code has followed it yet */
    bool was_unnamed;     /* the last case, so that the text after it may still put it in doubt */
    bool shares_line;     /* the latest grid starts where the one before ends */
    uint64_t end_line;    /* of the latest grid, if it was in brackets */
    unsigned loose_cells; /* in a row, outside any bracket */
    struct spot doubt_spot;
    const char *doubt; /* the first about bare rows */
    struct rows rows;
    struct context context;
    struct parser parser;
};

struct text *text_new(struct source *source)
{
    struct text *text = calloc(1, sizeof *text);
    if (text) {
        text->source = text->context.source = text->parser.source = text->parser.lexer.source =
            source;
        text->context.parser = &text->parser;
        text->context.token = &text->parser.lexer.token;
    }
    return text;
}

/* For a fault that may come to light only after its case has been handed over. */
static void fail_late(struct text *text, struct spot spot, const char *message)
{
    text->source->error.spoils_last_case |= text->count == 0 && !failed(text->source);
    fail(text->source, spot, "%s", message);
}

/* Where the next grid goes. One that is too many is read only so that the error can point at it. */
static struct grid *expect_grid(struct text *text, struct label *label)
{
    const bool is_second = text->count == 1 && !text->parser.one_grid;
    const enum role by_order = is_second && text->grids->label.role != TABLE ? TABLE : BOARD;
    *label = grid_label(&text->context, is_second);
    if (!text->parser.one_grid)
        text->parser.role = label->role ? label->role : by_order;
    return &text->grids[is_second];
}

static void add_grid(struct text *text, struct grid *grid, struct label label, int opener)
{
    struct context *context = &text->context;
    struct label *first = &text->grids->label;
    const bool is_second = text->count == 1;
    if (!text->doubt) {
        text->doubt = text->rows.last.doubt;
        text->doubt_spot = grid->start;
    }
    if (text->parser.one_grid && text->count > 0)
        fail(text->source, grid->start, "a second grid starts here, where only one is expected");
    if (!is_second && split_scope(context))
        fail(text->source, split_scope(context)->start, "the grid before this bracket is alone");
    if (is_second && !opener != !text->end_line && !(label.role && first->role))
        fail(text->source, grid->start, "only one grid of this pair is in brackets; name them");
    if (++text->total > 2 && text->doubt)
        fail_late(text, text->doubt_spot, text->doubt);

    /* Words after an unnamed grid may be about it, as in "... is the table and ...". */
    if (is_second && !first->role && label.role && !context->phrase.binding)
        label.naming = BY_TITLE;
    grid->label = label;
    memcpy(context->names[is_second], context->assigned, MAX_WORD);
    *context->assigned = '\0';
    hand_over_mentions(context, &grid->label);
    place_grid(context, grid, opener == '{');
    /* Before two grids on one line, a title or a lone mention is the whole case's. */
    text->shares_line = is_second && grid->start.line == text->end_line;
    if (text->shares_line && !label.role && first->naming != BY_KEY) {
        bool is_named_row =
            context->line.words == 1 && first->mentioned == context->line.first && first->mentioned;
        *first = (struct label){.doubt = is_named_row ? "one name has two grids" NAME_THEM
                                                      : first->doubt};
    }
    context->line.used_second = false;
    context->order = is_second && !context->has_header ? NO_ROLE : context->order;
    context->line.has_grid = context->line.is_prose = context->after_list = text->after_grid =
        opener;
    text->end_line = opener ? text->source->line : 0;
    text->loose_cells = 0;
    text->count += text->count < (text->parser.one_grid ? 1 : 2);
}

static bool is_whole(const struct text *text)
{
    return text->count == 2 && !text->doubt && !split_scope(&text->context);
}

static void start_line(struct text *text)
{
    const struct lexer *lexer = &text->parser.lexer;
    const int depth = text->context.depth;
    bool in_list = lexer->in_list || lexer->strings_are_data || text->context.scopes[depth].numbers;
    /* MATLAB has bare rows in one bracket. */
    if (depth > 0 && in_list && !text->context.scopes[depth].numbers &&
        text->context.scopes[depth].outer.name) {
        struct outline line = outline_line(text->source, 0);
        in_list = line.cells < 2 || line.cells < line.words || line.fields > 1 || line.has_brackets;
    }
    struct label label;
    struct grid *grid = expect_grid(text, &label);
    int found = TEXT_LINE;
    if (!lexer->comment && !(depth > 0 && in_list))
        found = read_rows(&text->rows, &text->parser, text->count == 1, grid);
    text->source->error.spoils_last_case &= text->count == 0;
    if (found == ROW_LINE)
        add_grid(text, grid, label, 0);
    /* Without a size, a grid is whole only once the line under it has been seen. */
    bool is_open = text->rows.distance == TOUCHING && !text->rows.last.size.outline.rows;
    text->is_ready = is_whole(text) && !is_open && found != NO_LINE;
    text->line_is_text = found == TEXT_LINE || found == NO_LINE;
}

/* Where a grid belongs, `null` or `[]` would let its partner pair up with another case's. */
static void end_phrase(struct text *text)
{
    const struct phrase *phrase = &text->context.phrase;
    struct scope *scope = &text->context.scopes[text->context.depth];
    bool is_needed = phrase->binding ? phrase->is_key : text->count == 1 && !text->parser.one_grid;
    if (phrase->lead == AFTER_NULL && phrase->words <= 1 && is_needed && scope->kind != OBJECT)
        fail(text->source, text->context.token->spot, "the value that ends here should be a grid");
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
        fail(text->source, text->grids->start, "this line has one grid, but its header names two");
    hear_line_end(context);
    text->is_ready = is_whole(text);
    text->line_is_text = false;
}

/* Whether this token, the first after a grid, is an operator, a slice or a comprehension. */
static bool applies_to_grid(const struct context *context, const struct token *token)
{
    const int next = token->kind == SIGN || token->kind == OPENER ? peek(context->source, 0) : ' ';
    if ((is_token(token, ".") && isalpha(next)) || (is_token(token, "|") && next == '>'))
        return true;
    if (context->depth == 0 && !context->line.has_grid && *context->previous.text != '\\')
        return false;
    if (is_token(token, "["))
        return next == ':' || (token->touches && next != '[');
    if (token->kind == NUMBER)
        return token->touches || is_one_of(*token->text, "+-");
    /* A transposition, and Markdown's bold. */
    if (is_token(token, "'"))
        return token->touches && (token->kind == SIGN || context->parser->lexer.quote);
    return is_among(token->text, "+ - * % ^ & @ ~ == != for if") ||
           (is_among(token->text, "< > **") && is_one_of(next, token->touches ? "=012" : " =012"));
}

static void take_opener(struct text *text)
{
    const int opener = (uint8_t)*text->context.token->text;
    struct flaw flaw = {};
    struct label label;
    struct grid *grid = expect_grid(text, &label);
    if (!opens_call(&text->context) && read_literal(&text->parser, grid, &flaw)) {
        text->rows = (struct rows){.latest = AFTER_LITERAL};
        add_grid(text, grid, label, opener);
    } else if (!text->parser.lexer.quote) {
        open_scope(&text->context, &flaw);
    }
}

static void take_other(struct text *text, const struct token *token)
{
    struct context *context = &text->context;
    const struct phrase *phrase = &context->phrase;
    const int quote = text->parser.lexer.quote;
    const bool is_row = token->kind == QUOTE ? quote && marks_end_in(text->source, quote)
                                             : strspn(token->text, "01") > 2;
    if (token->kind == WORD || token->kind == BINDER)
        text->loose_cells = 0;
    text->loose_cells += (token->cell != NOT_A_CELL || is_row) &&
                         (context->depth == 0 || (quote && token->kind != QUOTE));
    if (text->loose_cells == 3) {
        check_last_rows(&text->rows, &text->parser);
        fail(text->source, token->spot, "these cells are outside any grid; give each row a line");
    }
    if (token->kind == SEPARATOR)
        end_phrase(text);
    count_in_scope(context, is_row);
    hear_token(context);
    bool sets_cell = token->cell != NOT_A_CELL && phrase->declared.count > 1 && text->total > 0;
    bool repeats =
        token->kind == BINDER && text->count == 1 && phrase->name == text->grids->label.role;
    if (phrase->is_key && phrase->binding && (sets_cell || repeats))
        fail_late(text, token->spot, "this changes a grid that was given; write out the result");
}

static void take_code(struct text *text, const struct token *token)
{
    struct context *context = &text->context;
    struct lexer *lexer = &text->parser.lexer;
    const struct scope *scope = &context->scopes[context->depth];
    if (text->after_grid && applies_to_grid(context, token))
        fail_late(text, token->spot, "this is applied to a grid; write out the result");
    const bool ends_pair = text->after_grid && is_token(token, "]");
    text->after_grid = false;
    if (token->kind == OPENER && is_whole(text)) {
        /* Words in parentheses may still be about this case. */
        text->is_ready = text->token_waits = !is_token(token, "(") || peek(text->source, 0) < 'a';
        if (!text->is_ready)
            open_scope(context, &(struct flaw){});
    } else if (token->kind == OPENER) {
        take_opener(text);
    } else if (token->kind == CLOSER && !lexer->quote) {
        text->after_grid = close_scope(context) || ends_pair;
        text->is_ready = scope->kind == OBJECT && scope->named_grids > 1 && is_whole(text);
    } else {
        take_other(text, token);
    }
    /* In a list or an object a string is data, unless it is the grid that a key asks for. */
    scope = &context->scopes[context->depth];
    bool is_asked = lexer->quote && context->phrase.is_key && peek(text->source, 0) == '[';
    if (!lexer->quote || token->kind == QUOTE)
        lexer->strings_are_data = (scope->kind == OBJECT || scope->closer == ']') && !is_asked;
}

static void end_text(struct text *text)
{
    struct source *source = text->source;
    const struct grid *first = text->grids;
    end_line(text);
    check_scopes_closed(&text->context);
    check_last_rows(&text->rows, &text->parser);
    if (text->total == 0)
        fail(source, source_spot(source), "no grid found; one looks like [[0,1],[1,1]]");
    bool is_alone = text->count == 1 && !text->parser.one_grid;
    if (is_alone && !text->end_line && first->view.rows == 2 * first->view.columns)
        fail(source, first->start,
             "one grid found; if these rows are two, put an empty line between");
    if (is_alone)
        fail(source, first->start, "one grid found, the %s is missing",
             role_name(first->label.role == TABLE ? BOARD : TABLE));
    const char *doubt = text->context.pending.doubt;
    if (doubt && text->count > 0)
        text->grids->label.doubt = doubt;
    else if (doubt && text->was_unnamed)
        fail_late(text, text->doubt_spot, doubt);
}

/* Reads until a case is ready or the input has ended. */
static bool walk(struct text *text, struct grid *grids)
{
    const struct token *token = text->context.token;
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
        if (token->kind == NO_MORE)
            end_text(text);
        else if (token->kind == LINE_END)
            end_line(text);
        else if (token->within == IN_CODE)
            take_code(text, token);
        else
            hear_token(&text->context);
    }
    return !failed(text->source);
}

bool text_next_case(struct text *text, struct grid pair[2])
{
    if (!walk(text, pair) || text->count < 2)
        return false;
    text->was_unnamed = pair[0].label.role == NO_ROLE;
    /* If titles stand under their grids, then this was the first of two. */
    if (text->was_unnamed && !pair[0].label.mentioned &&
        (pair[1].label.naming != BY_KEY || !pair[1].label.role))
        text->context.pending.mentioned = pair[1].label.mentioned;
    const struct grid *at_fault = pair;
    const char *fault = order_pair(pair, &at_fault);
    return !fault || fail(text->source, at_fault->start, "%s", fault);
}

static bool has_key(const struct grid *grid)
{
    return grid->label.naming == BY_KEY && grid->label.role != NO_ROLE;
}

bool text_next_record(struct text *text, struct grid pair[2])
{
    struct source *source = text->source;
    struct lexer *lexer = &text->parser.lexer;
    const uint64_t line = source->line;
    if (peek(source, 0) != '{' || !text_next_case(text, pair) || !has_key(&pair[0]) ||
        !has_key(&pair[1]) || !is_token(&lexer->token, "}") || text->context.depth > 0 ||
        lexer->in_long_string || source->passed.count > 0)
        return false;
    text->context.previous = lexer->token;
    if (next_token(lexer)->kind != LINE_END || source->at[-1] != '\n' || source->line != line + 1)
        return false;
    text->count = 0;
    end_line(text);
    return true;
}

bool text_only_grid(struct text *text, enum role role, struct grid *grid)
{
    text->parser.one_grid = true;
    text->parser.role = role;
    return walk(text, grid);
}
