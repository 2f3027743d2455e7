#include "context.h"

/* More words than this are prose that happens to mention a board or a table. */
enum { MAX_TITLE_WORDS = 4, BOTH_ROLES = 1 << BOARD | 1 << TABLE };

static const char header_words[] = "answer auto const expected game id let name result val var";

/* Escaped Latin letters and other encodings could hide a name. */
static bool is_readable(const char *word)
{
    for (const uint8_t *at = (const uint8_t *)word; *at;) {
        int first = *at++;
        int more = first < 0x80 ? 0 : first < 0xC2 ? 4 : 1 + (first >= 0xE0) + (first >= 0xF0);
        for (; more > 0; more--)
            if ((*at++ & 0xC0) != 0x80)
                return false;
    }
    return !strstr(word, "\\u006") && !strstr(word, "\\u007");
}

static void hear_word(struct context *context, const struct token *token)
{
    struct phrase *phrase = &context->phrase;
    struct label *pending = &context->pending;
    const enum role role = role_of(token->text);
    /* A line with a JSON string is no title and no header. */
    context->line.words += token->within == IN_DATA_STRING ? 1 + MAX_TITLE_WORDS : 1;
    context->line.is_prose |= token->within == IN_DATA_STRING;
    context->line.is_prose |= !role && !is_among(token->text, header_words);
    context->line.says_first |= is_among(token->text, "first 먼저");
    phrase->words++;
    bool after_table = context->line.last == TABLE || pending->mentioned == TABLE;
    if ((role == BOARD && after_table) ||
        (context->line.says_first && (context->line.first ? context->line.first : role) == TABLE))
        pending->doubt = TABLE_FIRST;
    if (role != NO_ROLE) {
        context->line.first = context->line.first ? context->line.first : role;
        context->line.last = phrase->role = role;
        phrase->roles |= 1U << role;
        phrase->is_key = is_among(token->text, "board game_board table");
    }
    pending->mentioned = pending->mentioned ? pending->mentioned : role;
    if (context->line.used_second && strcmp(token->text, context->names[0]) == 0)
        pending->doubt = "this pair is later used in the other order" NAME_THEM;
    context->line.used_second |= strcmp(token->text, context->names[1]) == 0;
    memcpy(context->word, token->text, MAX_WORD);
    if (!is_readable(token->text))
        pending->doubt = "the text around this pair is not plain UTF-8" NAME_THEM;
    if (token->within == IN_CODE && !is_maker(token->text)) {
        phrase->lead = is_among(token->text, "nil none null") ? AFTER_NULL : AFTER_WORD;
        phrase->lead_spot = token->spot;
    }
}

/* Other names for a table name nothing, but are a reason for doubt. */
static void hear_other_name(struct context *context)
{
    char *word = context->word;
    word[strcspn(word, "0123456789")] = '\0';
    if (!context->pending.mentioned &&
        (is_among(word, "t tbl pieces 조각") || strstr(word, "table")))
        context->pending.mentioned = TABLE;
}

static bool is_header(const struct context *context)
{
    return context->line.first != context->line.last && !context->line.is_prose;
}

static enum role role_of_title(const struct phrase *phrase)
{
    return phrase->words <= MAX_TITLE_WORDS && phrase->roles != BOTH_ROLES ? phrase->role : NO_ROLE;
}

static void hear_binder(struct context *context, bool is_colon)
{
    struct phrase *phrase = &context->phrase;
    const struct token *previous = &context->previous;
    enum role name = is_colon && previous->kind != QUOTE ? role_of_title(phrase) : phrase->role;
    /* In `table: Grid =` the second word is a type. */
    if (!is_colon && phrase->binding == BY_COLON && phrase->name &&
        (!name || isupper((uint8_t)*previous->text)))
        name = phrase->name;
    if (!is_colon)
        memcpy(context->assigned, context->word, MAX_WORD);
    if (phrase->words == 1 || (phrase->words > 1 && !is_colon))
        hear_other_name(context);
    if (!is_colon && is_header(context)) {
        context->order = context->line.first;
        context->has_header = false;
        name = NO_ROLE;
    }
    context->scopes[context->depth].has_key |= is_colon && phrase->is_key && phrase->words == 1;
    *phrase = (struct phrase){is_colon ? BY_COLON : BY_EQUALS, name, phrase->is_key && name,
                              .declared = phrase->declared};
}

void hear_token(struct context *context)
{
    const struct token *token = context->token;
    struct phrase *phrase = &context->phrase;
    /* The word after a fence is its language. */
    bool is_language = token->touches && is_token(&context->previous, "```");
    if (token->kind == WORD && (!is_language || role_of(token->text)))
        hear_word(context, token);
    if (token->within != IN_CODE)
        return;
    if (token->kind == BINDER && (phrase->words > 0 || !context->line.has_grid))
        hear_binder(context, is_token(token, ":"));
    if (token->kind == SEPARATOR)
        *phrase = (struct phrase){};
    context->line.is_prose |= token->kind == SIGN && strchr(token->text, '>');

    /* In prose a dash or a star is punctuation, unless a number comes before it. */
    bool is_sum =
        context->depth > 0 || phrase->binding == BY_EQUALS || phrase->lead == AFTER_NUMBER;
    bool negates =
        is_token(token, "~") || (is_token(token, "!") && !(token->touches && phrase->words > 0));
    if (token->kind == NUMBER || negates ||
        (token->kind == SIGN && is_sum && is_among(token->text, "+ - * % ^ == != $"))) {
        phrase->lead = token->kind == NUMBER ? AFTER_NUMBER : AFTER_OPERATOR;
        phrase->lead_spot = token->spot;
    }
}

void hear_line_end(struct context *context)
{
    struct phrase *phrase = &context->phrase;
    /* A name reaches into the next line only if its value has not begun. */
    bool goes_on =
        (phrase->binding == BY_EQUALS || (phrase->binding == BY_COLON && context->depth > 0)) &&
        (phrase->lead == NO_LEAD || phrase->lead == AFTER_OPERATOR);
    if (context->line.words > 0 && !context->line.has_grid) {
        if (context->line.words == 1)
            hear_other_name(context);
        bool is_short = context->line.words <= MAX_TITLE_WORDS;
        bool names_one = is_short && context->line.first == context->line.last;
        context->title.naming = is_short ? BY_TITLE : UNNAMED;
        context->title.role = names_one ? context->line.first : NO_ROLE;
        if (context->depth == 0 && !goes_on) {
            context->had_table_first |= context->has_header && context->order == TABLE;
            context->has_header = is_header(context) && phrase->binding != BY_EQUALS;
            context->order = context->has_header ? context->line.first : NO_ROLE;
        }
    }
    if (!goes_on)
        *phrase = (struct phrase){};
    /* Prose may leave a parenthesis open. */
    const struct scope *scope = &context->scopes[context->depth];
    context->depth -= scope->kind == WRAPPER && scope->grids == 0 && context->previous.kind == WORD;
    context->after_list &= is_token(&context->previous, ",");
    memset(&context->line, 0, sizeof context->line);
}

static struct label label_from(const struct phrase *phrase)
{
    enum role role = phrase->name != NO_ROLE ? phrase->name : role_of_title(phrase);
    return (struct label){.naming = role || phrase->binding ? BY_KEY : UNNAMED, .role = role};
}

/* A name reaches through a wrapper, and a key through any bracket but a call's. */
struct label given_label(const struct context *context)
{
    struct label label = label_from(&context->phrase);
    for (const struct scope *scope = &context->scopes[context->depth];
         scope > context->scopes && scope->kind != CALL && label.role == NO_ROLE; scope--)
        if (scope->outer.name || (scope->kind == WRAPPER && scope->grids == 0 && !label.naming))
            label = label_from(&scope->outer);
    return label;
}

struct label grid_label(const struct context *context, bool is_second)
{
    struct label label = given_label(context);
    if (label.role == NO_ROLE && context->order != NO_ROLE)
        return (struct label){BY_KEY,
                              .role = (context->order == BOARD) == is_second ? TABLE : BOARD};
    if (label.role == NO_ROLE && (context->title.role != NO_ROLE || label.naming == UNNAMED))
        label = context->title;
    if (context->had_table_first)
        label.doubt = "a header that puts the table first may still hold" NAME_THEM;
    return label;
}

void hand_over_mentions(struct context *context, struct label *label)
{
    if (label->mentioned == NO_ROLE)
        label->mentioned = context->pending.mentioned;
    if (label->mentioned == TABLE && context->pending.mentioned == BOARD)
        label->doubt = TABLE_FIRST;
    label->doubt = context->pending.doubt ? context->pending.doubt : label->doubt;
    context->pending = (struct label){};
}
