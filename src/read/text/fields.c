/* Looking at the word or the cell that lies ahead, without passing it. */
#include "tokens.h"

/* Unlike isalnum, it costs no call. */
static bool is_in_word(int byte)
{
    return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
           byte == '_';
}

static bool extends_word(struct source *source, size_t ahead, int byte, const char *extra)
{
    size_t ignored;
    if (byte >= 0x80)
        return find_blank(source, ahead, &ignored) == NOT_BLANK;
    while (*extra && *extra != byte)
        extra++;
    return *extra || (byte == '\\' && peek(source, ahead + 1) == 'u');
}

size_t copy_word(struct source *source, size_t ahead, const char *extra, char word[MAX_WORD])
{
    size_t length = 0;
    for (; length + 1 < MAX_WORD; length++) {
        const int byte = peek(source, ahead + length);
        if (!is_in_word(byte) && !extends_word(source, ahead + length, byte, extra))
            break;
        word[length] = (char)byte;
    }
    /* A long word is cut between characters. */
    while (length + 4 > MAX_WORD && (peek(source, ahead + length) & 0xC0) == 0x80)
        length--;
    word[length] = '\0';
    return length;
}

/* A field takes in whatever touches it, so that `1x` and `1.5` are never read as a 1. */
int cell_ahead(struct source *source, char field[MAX_WORD], size_t *length)
{
    int first = peek(source, 0);
    *length = copy_word(source, 0, first == '#' ? "#.+-" : ".+-", field);
    /* "1", np.int64(1) or UInt8(0) */
    bool is_quoted = first == '"' || first == '\'';
    const char *bits = isalpha(first) ? strpbrk(field, "1368") : nullptr;
    if (!is_quoted && !(bits && bits[-1] == 't' && peek(source, *length) == '('))
        return *length + 4 < MAX_WORD ? parse_cell(field) : NOT_A_CELL;
    char inner[MAX_WORD] = "";
    size_t end = *length + 1 + copy_word(source, *length + 1, "#.+-", inner);
    int cell = peek(source, end) == (is_quoted ? first : ')') ? parse_cell(inner) : NOT_A_CELL;
    *length = cell == NOT_A_CELL ? *length : end + 1;
    return cell;
}

bool marks_end_in(struct source *source, int quote)
{
    size_t count = 0;
    while (count < REACH && is_one_of(peek(source, count), "01#."))
        count++;
    return count > 1 && peek(source, count) == quote;
}
