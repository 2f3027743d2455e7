#include "tokens.h"

/* A maker is made of nothing but these and digits, so `rotateArray` is none. */
static const char maker_parts[] =
    "array as board bool boolean byte char clone collections const constant copy data deep device "
    "double dtype float frame from grid immutable int integer jnp json linked list literal ast "
    "eval loads long matrix mutable nd new np number numpy of parse pd print return row seq short "
    "size "
    "std table tensor tf to torch tuple type typed ubyte uint unsigned usize vec vector vi vvi";

/* The length of the longest word in `list` that `text` starts with. */
static size_t longest_prefix(const char *text, const char *list)
{
    const int first = *text >= 'A' && *text <= 'Z' ? *text | 0x20 : *text;
    size_t longest = 0;
    for (const char *word = list; first && (word = strchr(word, first)); word++) {
        if (word > list && word[-1] != ' ')
            continue;
        size_t length = 1;
        while (text[length] && word[length] != ' ' &&
               (uint8_t)word[length] == tolower((uint8_t)text[length]))
            length++;
        if ((word[length] == ' ' || !word[length]) && length > longest)
            longest = length;
    }
    return longest;
}

bool is_among(const char *word, const char *list)
{
    size_t length = longest_prefix(word, list);
    return length > 0 && !word[length];
}

/* As a word or as a part of a name: game_board, gameBoard, boards, board2. */
static bool has_word(const char *text, const char *list)
{
    for (const uint8_t *at = (const uint8_t *)text, *start = at; *at; at++) {
        bool starts = at == start || !isalpha(at[-1]) || (islower(at[-1]) && isupper(*at));
        size_t length = starts ? longest_prefix((const char *)at, list) : 0;
        if (length > 0 && !islower(at[length + (at[length] == 's')]))
            return true;
    }
    return false;
}

/* JSON may have the Korean words as escapes. */
enum role role_of(const char *word)
{
    bool board =
        has_word(word, "board gameboard") || strstr(word, "보드") || strstr(word, "\\ubcf4\\ub4dc");
    bool table =
        has_word(word, "table") || strstr(word, "테이블") || strstr(word, "\\ud14c\\uc774\\ube14");
    return board == table ? NO_ROLE : board ? BOARD : TABLE;
}

bool is_maker(const char *word)
{
    for (size_t length = 1; *word && length > 0; word += length) {
        length = longest_prefix(word, maker_parts);
        length += length > 0 && word[length] == 's' && !islower((uint8_t)word[length + 1]);
        /* As in u8 and int32_t. */
        if (length == 0 && is_one_of(*word, "iuf") && isdigit((uint8_t)word[1]))
            length = 1;
        if (length == 0)
            length = strcmp(word, "_t") == 0 ? 2 : strspn(word, "_0123456789");
    }
    return !*word;
}

static int parse_number(const char *text)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    int value = *text++ - '0';
    if (value != 0 && (value != 1 || negative))
        return NOT_A_CELL;
    if (*text == '.')
        text += 1 + strspn(text + 1, "0");
    if (*text == 'e' || *text == 'E') {
        text += 1 + (text[1] == '+' || text[1] == '-');
        if (*text != '0')
            return NOT_A_CELL;
        text += strspn(text, "0");
    }
    /* A type's suffix, as in 1L, 1.0f, 1n and 1_u8. */
    size_t letters = *text ? strspn(text, "_uUlLfFdDin") : 0;
    bool ends = !text[letters] || (letters > 0 && is_among(text + letters, "8 16 32 64"));
    return ends ? value : NOT_A_CELL;
}

int parse_cell(const char *word)
{
    if (is_one_of(*word, "01#.") && !word[1])
        return *word & 1;
    if (!isalpha((uint8_t)*word))
        return parse_number(word);
    if (is_among(word, "true np.true_"))
        return 1;
    return is_among(word, "false np.false_") ? 0 : NOT_A_CELL;
}
