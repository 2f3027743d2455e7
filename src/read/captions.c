#include "captions.h"

#include "names.h"

enum { MAX_TITLE_EXTRAS = 2, PROSE = 1000 };

static enum role title_in_line(const struct captions *captions)
{
    bool is_title =
        captions->line.first == captions->line.last && captions->line.words <= MAX_TITLE_EXTRAS;
    return is_title ? captions->line.first : NO_ROLE;
}

/* What follows a grid on its line describes that grid, and not the next. */
static void end_line(struct captions *captions)
{
    bool has_words = captions->line.words > 0 || captions->line.first != NO_ROLE;
    if (has_words && !captions->line.has_grid) {
        bool is_header = captions->line.first != captions->line.last && captions->line.words == 0;
        captions->column = is_header ? captions->line.first : NO_ROLE;
        /* One word may be the language after a Markdown fence. */
        if (captions->line.first != NO_ROLE || captions->line.words > 1)
            captions->title = title_in_line(captions);
    }
    memset(&captions->line, 0, sizeof captions->line);
}

void captions_hear(struct captions *captions, const struct token *token)
{
    if (token->starts_line)
        end_line(captions);
    if (token->kind == EQUALS)
        captions->line.words = PROSE;
    if (token->kind != WORD || is_word(token, "result") || is_word(token, "expected") ||
        is_word(token, "name") || is_word(token, "id"))
        return;
    enum role role = role_of_word(token->text, token->length);
    if (role == NO_ROLE) {
        captions->line.words += captions->line.words < PROSE;
        return;
    }
    captions->line.last = role;
    if (captions->line.first == NO_ROLE)
        captions->line.first = role;
}

enum role captions_take(struct captions *captions, bool is_outermost)
{
    enum role role = captions->line.first != NO_ROLE ? title_in_line(captions) : captions->title;
    if (is_outermost && captions->column != NO_ROLE) {
        role = captions->column;
        captions->column = role == TABLE ? BOARD : TABLE;
    }
    captions->title = NO_ROLE;
    memset(&captions->line, 0, sizeof captions->line);
    captions->line.has_grid = true;
    return role;
}
