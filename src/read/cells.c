#include "cells.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *after_zeros(const char *text)
{
    return text + strspn(text, "0");
}

static bool is_bit_width(const char *text)
{
    return !strcmp(text, "8") || !strcmp(text, "16") || !strcmp(text, "32") || !strcmp(text, "64");
}

/* Type suffixes, as in 1L, 1.0f, 1n and 1_u8. */
static bool is_suffix(const char *text)
{
    size_t letters = strspn(text, "_uUlLfFdDin");
    return text[letters] == '\0' || (letters > 0 && is_bit_width(text + letters));
}

static int parse_number(const char *text)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    int value = *text++ - '0';
    if (value != 0 && (value != 1 || negative))
        return NOT_A_CELL;
    if (*text == '.')
        text = after_zeros(text + 1);
    if (*text == 'e' || *text == 'E') {
        text += 1 + (text[1] == '+' || text[1] == '-');
        if (*text != '0')
            return NOT_A_CELL;
        text = after_zeros(text);
    }
    return is_suffix(text) ? value : NOT_A_CELL;
}

int parse_cell(const uint8_t *text, size_t length)
{
    if (length > 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text) {
        text++;
        length -= 2;
    }
    if (length == 1 && is_cell_mark(*text))
        return *text & 1;
    if (length <= 1 || length >= MAX_WORD || memchr(text, '\0', length))
        return NOT_A_CELL;

    char word[MAX_WORD];
    memcpy(word, text, length);
    word[length] = '\0';
    if (!isalpha(*text))
        return parse_number(word);
    char *argument = strchr(word, '(');
    if (argument && word[length - 1] == ')') {
        *argument = word[length - 1] = '\0';
        const char *bits = word + strcspn(word, "123456789");
        bool converts = bits[-1] == 't' && is_bit_width(bits); /* int8, float64 */
        return converts ? parse_number(argument + 1) : NOT_A_CELL;
    }
    if (strcasecmp(word, "true") == 0)
        return 1;
    return strcasecmp(word, "false") == 0 ? 0 : NOT_A_CELL;
}

bool fail_for_flaw(struct source *source, const struct flaw *flaw, enum role role)
{
    const char *grid = role_name(role);
    const char *text = flaw->text;
    if (strstr(text, "...") || strstr(text, "\u2026"))
        return fail(source, flaw->spot, "cells of the %s were left out (...); give all of them",
                    grid);
    switch (flaw->kind) {
    case EMPTY_CELL:
        return fail(source, flaw->spot, "the %s has an empty cell", grid);
    case MIXED_SEPARATORS:
        return fail(source, flaw->spot, "the %s mixes different separators or kinds of cell", grid);
    case STRAY_TEXT:
        return fail(source, flaw->spot, "the %s has '%s' between its rows", grid, text);
    case BAD_ROW:
        return fail(source, flaw->spot, "a row of the %s is empty or is not a list of cells", grid);
    default:
        return fail(source, flaw->spot, "a cell is %s%s in the %s, where only 0 and 1 can be",
                    isalpha((uint8_t)text[0]) && !text[1] ? "the letter " : "", text, grid);
    }
}

static uint64_t low_bytes(unsigned count)
{
    return UINT64_MAX >> (64 - 8 * count);
}

static struct cadence repeat(const uint8_t *unit, unsigned period, unsigned digit)
{
    bool drawn = is_drawn(unit[digit]);
    struct cadence cadence = {
        .period = period,
        .cells = 8 / period,
        .change = drawn ? '#' ^ '.' : 1,
        .word_mask = low_bytes(8 / period * period),
        .unit_mask = low_bytes(period),
    };
    for (unsigned cell = 0; cell < cadence.cells; cell++) {
        unsigned bit = 8 * (cell * period + digit);
        cadence.values |= UINT64_C(1) << bit;
        cadence.gather |= UINT64_C(1) << (56 + cell - bit);
        memcpy((uint8_t *)&cadence.zeros + (size_t)cell * period, unit, period);
    }
    cadence.zeros ^= (cadence.zeros & cadence.values) * cadence.change;
    return cadence;
}

static uint64_t differences(const struct cadence *cadence, uint64_t text)
{
    return text ^ cadence->zeros ^ (text & cadence->values) * cadence->change;
}

struct cadence cadence_of(const char *unit)
{
    return repeat((const uint8_t *)unit, (unsigned)strlen(unit), 0);
}

/* Takes only plain blanks, so that lines and columns can still be counted. */
static bool measure_separator(const uint8_t *text, size_t length, size_t *indent)
{
    *indent = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n' && *indent == 0)
            *indent = length - i;
        else if (text[i] == '\r' ? i + 1 == length || text[i + 1] != '\n'
                                 : !text[i] || !strchr(" \t,;", text[i]))
            return false;
    }
    return true;
}

void cadence_learn(struct cadence *cadence, const struct source *source, uint64_t start,
                   size_t cell_length, int separator)
{
    uint64_t period = source_offset(source) - start;
    if (period > MAX_WORD || period <= cell_length || start < source->buffer_offset)
        return;
    const uint8_t *unit = source->at - period;
    unsigned digit = *unit == '"' || *unit == '\'';
    size_t indent;
    if (!is_cell_mark(unit[digit]) ||
        !measure_separator(unit + cell_length, period - cell_length, &indent))
        return;
    if (period <= 8 && indent == 0) {
        *cadence = repeat(unit, (unsigned)period, digit);
    } else if (isdigit(*unit)) {
        *cadence = (struct cadence){
            .period = (unsigned)period, .change = 1, .is_long = true, .indent = indent};
        memcpy(cadence->unit, unit, period);
    } else {
        return;
    }
    cadence->separator = separator;
    cadence->separator_length = period - cell_length;
}

static void read_long(const struct cadence *cadence, struct source *source, struct row *row)
{
    while ((size_t)(source->end - source->at) >= cadence->period && row->count < JOGAK_MAX_SIDE &&
           (*source->at | 1) == '1' &&
           !memcmp(source->at + 1, cadence->unit + 1, cadence->period - 1)) {
        row_push(row, *source->at & 1, 1);
        source->at += cadence->period;
        if (cadence->indent > 0) {
            source_new_line(source);
            source->column_offset -= cadence->indent - 1;
        }
    }
}

/* Cells are collected in a register, and reach the row up to 63 at a time. */
static void read_short(const struct cadence *learnt, struct source *source, struct row *row)
{
    const struct cadence cadence = *learnt;
    const uint8_t *at = source->at;
    for (bool keeps = true; keeps && row->count + 64 <= JOGAK_MAX_SIDE;) {
        uint64_t cells = 0;
        unsigned count = 0;
        while (count < 56 && (keeps = source->end - at >= 8)) {
            uint64_t text;
            memcpy(&text, at, sizeof text);
            uint64_t wrong = differences(&cadence, text) & cadence.word_mask;
            uint64_t gathered = (text & cadence.values) * cadence.gather >> 56;
            if (wrong) {
                for (; !(wrong & cadence.unit_mask); wrong >>= 8 * cadence.period) {
                    cells |= (gathered & 1) << count++;
                    gathered >>= 1;
                    at += cadence.period;
                }
                keeps = false;
                break;
            }
            cells |= gathered << count;
            count += cadence.cells;
            at += (size_t)cadence.cells * cadence.period;
        }
        row_push(row, cells, count);
    }
    source->at = at;
}

size_t cadence_read(const struct cadence *cadence, struct source *source, struct row *row)
{
    size_t before = row->count;
    if (cadence->is_long)
        read_long(cadence, source, row);
    else if (cadence->period > 0)
        read_short(cadence, source, row);
    return row->count - before;
}
