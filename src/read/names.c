#include "names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A longer phrase before a colon is prose that happens to mention a board or a table. */
enum { MAX_LABEL_WORDS = 3 };

/* In any case. A `whole` part is not just the middle of a longer run of letters. */
static bool has_part(const uint8_t *word, size_t length, const char *part, bool whole)
{
    size_t size = strlen(part);
    for (size_t end = length; end >= size; end--) {
        const uint8_t *start = word + end - size;
        if ((*start | 0x20) != ((uint8_t)*part | 0x20) ||
            strncasecmp((const char *)start, part, size) != 0)
            continue;
        bool starts =
            start == word || !isalpha(start[-1]) || (islower(start[-1]) && isupper(*start));
        size_t next = end + (end < length && word[end] == 's');
        if (!whole || (starts && (next == length || !islower(word[next]))))
            return true;
    }
    return false;
}

enum role role_of_word(const uint8_t *word, size_t length)
{
    bool board = has_part(word, length, "board", true) ||
                 has_part(word, length, "gameboard", true) || has_part(word, length, "보드", false);
    bool table = has_part(word, length, "table", true) || has_part(word, length, "테이블", false);
    if (board == table)
        return NO_ROLE;
    return board ? BOARD : TABLE;
}

bool makes_a_list(const uint8_t *word, size_t length)
{
    static const char *const parts[] = {"array", "list", "vec", "seq", "tuple", "matrix"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (has_part(word, length, parts[i], false))
            return true;
    return false;
}

static void end_phrase(struct naming *naming)
{
    naming->heard[0] = naming->heard[1] = NO_ROLE;
    naming->words = 0;
    naming->heard_key = false;
}

static void forget_given(struct naming *naming)
{
    naming->given[0] = naming->given[1] = NO_ROLE;
    naming->is_given = naming->is_mid_list = false;
}

/* A phrase without a role changes nothing: in `table: Grid =` the name is still `table`. */
static void give(struct naming *naming)
{
    if (naming->heard[0] != NO_ROLE)
        memcpy(naming->given, naming->heard, sizeof naming->given);
    naming->is_given |= naming->words > 0;
    end_phrase(naming);
}

static void hear_word(struct naming *naming, const struct token *token)
{
    enum role role = role_of_word(token->text, token->length);
    bool continues_list = naming->after_comma && naming->heard[0] && !naming->heard[1];
    if (naming->after_comma && !(role && continues_list))
        end_phrase(naming);
    if (role != NO_ROLE) {
        naming->heard[1] = NO_ROLE;
        naming->heard[continues_list] = (uint8_t)role;
    }
    naming->heard_key = token->touches && naming->words == 0 &&
                        (is_word(token, "game_board") || is_word(token, "table"));
    if (naming->words <= MAX_LABEL_WORDS)
        naming->words++;
}

/* A name reaches into the next line only if it is the last thing on its own. */
static void start_line(struct naming *naming)
{
    if (naming->words > 0)
        forget_given(naming);
    end_phrase(naming);
}

void naming_hear(struct naming *naming, const struct token *token)
{
    if (token->starts_line)
        start_line(naming);
    switch (token->kind) {
    case WORD:
        hear_word(naming, token);
        break;
    case COLON:
        naming->owes_grid |= naming->heard_key;
        if (naming->words > MAX_LABEL_WORDS || naming->heard[1] != NO_ROLE)
            end_phrase(naming);
        give(naming);
        break;
    case EQUALS:
        give(naming);
        break;
    case SEMICOLON:
        end_phrase(naming);
        forget_given(naming);
        break;
    case COMMA:
        if (!naming->is_mid_list)
            forget_given(naming);
        break;
    default:
        break;
    }
    naming->after_comma = token->kind == COMMA;
}

void naming_open(struct naming *naming, const struct token *opener)
{
    if (opener->starts_line)
        start_line(naming);
    if (naming->heard[0] != NO_ROLE && naming->heard[1] == NO_ROLE && !naming->after_comma &&
        (*opener->text == '{' || (*opener->text == '(' && opener->touches)))
        give(naming);
    naming->after_comma = false;
}

void naming_close(struct naming *naming, const struct naming *inner, bool held_cells)
{
    if (held_cells) {
        end_phrase(naming);
        if (!naming->is_mid_list)
            forget_given(naming);
    } else if (inner->heard[1] != NO_ROLE) {
        memcpy(naming->heard, inner->heard, sizeof naming->heard);
    }
}

enum role naming_take(struct naming *naming)
{
    enum role role = naming->given[0];
    naming->is_mid_list = naming->given[1] != NO_ROLE;
    if (naming->is_mid_list) {
        naming->given[0] = naming->given[1];
        naming->given[1] = NO_ROLE;
    }
    return role;
}
