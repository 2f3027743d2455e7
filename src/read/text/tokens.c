#include "tokens.h"

#include "../cadence.h"

/* A grid in an unsure comment is an error: the line may be a heading, or another language's. */
enum { SURE = 1, STARTS_LINE = 2 };

static const struct comment {
    const char *opener, *closer; /* no closer is the line's end */
    int traits;
} comments[] = {
    // clang-format off
    {"#if 0", "#endif", 0}, {"#if false", "#endif", 0}, {"#el", "#endif", 0}, {"#=\n", "=#", 0},
    {"##", nullptr, 0}, {"#", nullptr, SURE}, {"//", nullptr, SURE}, {"/*", "*/", SURE},
    {"<!--", "-->", SURE}, {"(* ", "*)", 0}, {"{- ", "-}", 0}, {"--[[", "]]", 0},
    {"\"\"\"", "\"\"\"", SURE | STARTS_LINE}, {"'''", "'''", SURE | STARTS_LINE},
    {"%{\n", "%}", STARTS_LINE}, {"=pod", "=cut", STARTS_LINE}, {"-- ", nullptr, 0}, {"=begin", "=end", STARTS_LINE}, {"--", nullptr, STARTS_LINE},
    {"%", nullptr, STARTS_LINE}, {";", nullptr, STARTS_LINE}, {"' ", nullptr, STARTS_LINE},
    {"REM ", nullptr, STARTS_LINE},
    // clang-format on
};

static const char *const long_signs[] = {"\"\"\"", "'''",  "```",  "==>", "-->", "^^", "...",
                                         "::",     ":=",   "==",   "!=",  "=>",  "<-", "->",
                                         "**",     "\\\\", "\\\"", "\\'", "\\n"};

/* These are no comments: C#, Swift's #expect, case #1, and #1 with a grid right after it. */
static const struct comment *check_hash(struct lexer *lexer, const struct comment *sure)
{
    static const struct comment unsure = {"#", nullptr, 0};
    struct source *source = lexer->source;
    const bool after_word = lexer->token.kind == WORD;
    char word[MAX_WORD];
    size_t end = 1 + copy_word(source, 1, ":.", word);
    bool is_number = isdigit((uint8_t)*word);
    if (is_among(word, "define expect require") || is_among(lexer->token.text, "c f") ||
        (is_number && (after_word || source_match(source, end, " ["))))
        return nullptr;
    bool is_attribute = peek(source, 1) == '[' && isalpha(peek(source, 2));
    return is_number || is_attribute || (after_word && isdigit(peek(source, 2))) ? &unsure : sure;
}

static const struct comment *find_comment(struct lexer *lexer, bool touches)
{
    const int byte = peek(lexer->source, 0);
    if (lexer->quote || lexer->comment || !is_one_of(byte, "#/<({-\"'%=;R") ||
        (byte == '/' && touches && is_token(&lexer->token, ":")))
        return nullptr;
    /* These are an empty cell, and Elixir's map. */
    if ((byte == ';' && is_cell_mark(peek(lexer->source, 1))) ||
        (source_match(lexer->source, 0, "%{") && peek(lexer->source, 2) > ' '))
        return nullptr;
    /* This is a drawn row that has lost its first quote. */
    if (byte == '#' && lexer->in_list && marks_end_in(lexer->source, '"'))
        return nullptr;
    /* In a list, triple quotes are a value. */
    bool starts =
        (lexer->token.kind == LINE_END || (byte == '%' && is_token(&lexer->token, ";"))) &&
        !lexer->in_long_string && !(lexer->in_list && is_one_of(byte, "\"'"));
    for (const struct comment *kind = comments; kind < comments + COUNT_OF(comments); kind++)
        if (byte == *kind->opener && (starts || !(kind->traits & STARTS_LINE)) &&
            source_match(lexer->source, 0, kind->opener))
            return strcmp(kind->opener, "#") == 0 ? check_hash(lexer, kind) : kind;
    return nullptr;
}

/* An apostrophe starts a string only where no word ends, and if its line has another. */
static bool opens_string(struct lexer *lexer, int quote, bool touches)
{
    if (quote == '"' ||
        (touches && lexer->token.kind == WORD && !is_among(lexer->token.text, "f r")))
        return quote == '"';
    size_t end = 1;
    while (end < REACH && peek(lexer->source, end) != quote && peek(lexer->source, end) >= ' ')
        end++;
    return end == REACH || peek(lexer->source, end) == quote;
}

/* Returns the length of the token that starts with `byte`, and sets its kind. */
static size_t measure(struct lexer *lexer, int byte, bool touches)
{
    struct source *source = lexer->source;
    struct token *token = &lexer->token;
    if (is_one_of(byte, "[]{}(),;")) {
        token->kind = is_one_of(byte, "[{(") ? OPENER : is_one_of(byte, ",;") ? SEPARATOR : CLOSER;
        return 1;
    }
    bool is_quote = is_one_of(byte, "\"'`") && !lexer->comment &&
                    (lexer->quote ? byte == lexer->quote : opens_string(lexer, byte, touches));
    bool is_number = isdigit(byte) || (is_one_of(byte, "+-.") && isdigit(peek(source, 1)));
    size_t length = 0;
    if (is_number || is_one_of(byte | 0x20, "tfnuib") || (is_quote && !lexer->quote))
        token->cell = cell_ahead(source, token->text, &length);
    token->kind = is_number || token->cell != NOT_A_CELL ? NUMBER : WORD;
    if (token->kind == NUMBER || (length = copy_word(source, 0, "", token->text)) > 0)
        return length;

    for (size_t i = 0; i < COUNT_OF(long_signs) && length == 0 && byte != lexer->quote; i++)
        length = byte == *long_signs[i] ? source_match(source, 0, long_signs[i]) : 0;
    token->kind = length == 0 && is_quote ? QUOTE : SIGN;
    if (token->kind == QUOTE)
        lexer->quote = lexer->quote ? 0 : byte;
    lexer->in_long_string ^= length == 3 && is_one_of(byte, "\"'") && token->within == IN_CODE;
    if (byte == '\0')
        fail(source, token->spot, "a zero byte: this is not UTF-8 text");
    return length > 0 ? length : 1;
}

/* Four openers and cells in a row are part of a grid that nobody will read. */
static void watch_for_grid(struct lexer *lexer)
{
    const struct token *token = &lexer->token;
    size_t signs = strspn(token->text, "01");
    if (token->text[signs] || (signs < 5 && lexer->grid_signs == 0))
        signs = token->cell != NOT_A_CELL;
    lexer->grid_signs += signs + (token->kind == OPENER);
    if (signs == 0 && (token->kind == WORD || token->kind == NUMBER))
        lexer->grid_signs = 0;
    if (signs == 0 || lexer->grid_signs < 4)
        return;
    if (token->within == IN_DATA_STRING)
        lexer->hid_grid = true;
    else if (!(lexer->comment->traits & SURE))
        fail(lexer->source, lexer->comment_start,
             "'%s' may or may not make a comment of the grid after it; remove one of them",
             lexer->comment->opener);
    else
        note_passed_line(lexer->source, token->spot.line);
}

/* An escaped line end is part of the comment or the string that it is in. */
static void end_line(struct lexer *lexer)
{
    lexer->token.kind = LINE_END;
    if (peek(lexer->source, 0) == '\\' && isalpha(peek(lexer->source, 1)))
        return;
    if (lexer->comment && !lexer->comment->closer)
        lexer->comment = nullptr;
    lexer->quote = 0;
}

const struct token *next_token(struct lexer *lexer)
{
    struct source *source = lexer->source;
    struct token *token = &lexer->token;
    const bool is_data = lexer->quote && lexer->strings_are_data;
    const uint64_t start = source_offset(source);
    size_t length;
    /* In a JSON string only a real line end is a blank. */
    bool breaks = (!is_data || is_one_of(peek(source, 0), "\r\n")) &&
                  skip_spaces(source, &length) == LINE_BREAK;
    const int byte = peek(source, 0);
    const bool touches = source_offset(source) == start && token->kind != LINE_END;
    const struct comment *opened = breaks ? nullptr : find_comment(lexer, touches);
    const char *closer = lexer->comment ? lexer->comment->closer : nullptr;
    token->spot = source_spot(source);
    token->cell = NOT_A_CELL;
    token->within = opened || lexer->comment          ? IN_COMMENT
                    : is_data && byte != lexer->quote ? IN_DATA_STRING
                                                      : IN_CODE;

    if (byte == END && closer && lexer->comment->traits & SURE) {
        fail(source, lexer->comment_start, "the input ends inside this comment");
    } else if (breaks) {
        end_line(lexer);
    } else if (opened || (closer && source_match(source, 0, closer))) {
        length = strlen(opened ? opened->opener : closer);
        lexer->comment = opened;
        lexer->comment_start = token->spot;
        token->kind = SIGN;
    } else if (is_data && byte >= 0x80 && find_blank(source, 0, &length) != NOT_BLANK) {
        token->kind = SIGN;
    } else if (byte != END) {
        length = measure(lexer, byte, touches);
    }
    if (byte == END || failed(source)) {
        *token = (struct token){.kind = NO_MORE, .cell = NOT_A_CELL, .spot = token->spot};
        return token;
    }

    size_t kept = length < MAX_WORD ? length : MAX_WORD - 1;
    memcpy(token->text, source->at, kept);
    token->text[kept] = '\0';
    token->touches = touches;
    skip(source, length);
    if (is_one_of(byte, ":=<") && is_among(token->text, ": = := <- =>"))
        token->kind = BINDER;
    if (token->within != IN_CODE) {
        watch_for_grid(lexer);
    } else if (token->kind != LINE_END) {
        lexer->in_list = token->kind == OPENER || token->kind == SEPARATOR || is_token(token, "=");
        lexer->grid_signs = 0;
    }
    return token;
}

const struct token *next_in_code(struct lexer *lexer)
{
    while (next_token(lexer)->kind == LINE_END || lexer->token.within == IN_COMMENT)
        continue;
    return &lexer->token;
}

bool skip_comment(struct lexer *lexer)
{
    bool found = find_comment(lexer, false);
    while (found && next_token(lexer)->kind != NO_MORE && lexer->comment)
        continue;
    return found;
}
