#include "grids.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONG_WORD = 4 };
constexpr uint64_t HAS_LONG_WORD = UINT64_C(1) << 63;

static void skip_any_of(struct source *source, const char *set)
{
    while (is_one_of(peek(source, 0), set))
        skip(source, 1);
}

static bool skip_index(struct source *source, size_t index)
{
    char number[MAX_WORD];
    snprintf(number, sizeof number, "%zu", index);
    skip_any_of(source, " |\"");
    size_t length = source_match(source, 0, number);
    skip(source, length);
    skip_any_of(source, "\"");
    bool is_there = length > 0 && is_one_of(peek(source, 0), " \t,;|");
    skip(source, is_there);
    return is_there;
}

/* `[0, 1]`, `- [0, 1]` or `"01"`. Returns its opener, or 0. */
static int skip_wrapper(struct source *source)
{
    const struct mark start = source_mark(source);
    char field[MAX_WORD];
    size_t length;
    skip_spaces(source, &length);
    skip(source, source_match(source, 0, "- "));
    int opener = peek(source, 0);
    bool is_wrapped =
        is_one_of(opener, "[{(") || (is_one_of(opener, "\"'") && is_cell_mark(peek(source, 1)) &&
                                     cell_ahead(source, field, &length) == NOT_A_CELL);
    skip(source, is_wrapped);
    if (!is_wrapped)
        source_return(source, start);
    return is_wrapped ? opener : 0;
}

void read_line(struct parser *parser, const size_t *index, struct line *line)
{
    struct source *source = parser->source;
    line->kind = peek(source, 0) == END ? NO_LINE : TEXT_LINE;
    line->start = source_mark(source);
    bool lacks_index = index && !skip_index(source, *index);
    if (lacks_index)
        source_return(source, line->start);
    line->wrapper = skip_wrapper(source);
    size_t length = 0;
    bool is_whole = read_cells(parser, closer_of(line->wrapper), false, &line->cells) &&
                    (skip_spaces(source, &length) == LINE_BREAK || peek(source, 0) == END);
    size_t count = parser->row.count;
    if (line->kind == TEXT_LINE && is_whole && (count > 0 ? !lacks_index : !line->wrapper)) {
        line->kind = count > 0 ? ROW_LINE : EMPTY_LINE;
        skip(source, length);
        return;
    }
    /* So many cells are meant as a row. */
    if ((count > 2 && line->cells.separator && !line->cells.drawn && !line->wrapper) ||
        !within_reach(source, line->start)) {
        if (line->cells.flaw.kind != NO_FLAW)
            fail_for_flaw(parser, &line->cells.flaw);
        fail(source, line->cells.start, "this row has more than cells, or a wrong row number");
    }
    source_return(source, line->start);
}

static void outline_word(struct outline *outline, const char *word, size_t length, uint64_t *seen)
{
    char *end;
    const uint64_t whole = strtoull(word, &end, 10);
    const bool is_whole = isdigit((uint8_t)*word) && !*end;
    /* A # that starts a line may be the mark of a comment or a heading. */
    const bool counts = outline->words > 0 || word[strspn(word, "#")];
    const bool is_cell = counts && parse_cell(word) != NOT_A_CELL;
    outline->cells += is_cell;
    outline->numbers += is_cell || (end > word && strspn(word, "+-.e0123456789") == length);
    outline->is_label |= role_of(word) != NO_ROLE || strpbrk(word, ":`");
    outline->is_rule &= strspn(word, "-=:") == length;
    outline->counts_from_zero &= is_whole && whole == outline->words;
    outline->columns = is_whole && *word != '0' && outline->words < 2 ? whole : 0;
    outline->rows = outline->words++ == 0 ? outline->columns : outline->rows;

    unsigned hash = 0;
    for (size_t i = 0, run = 0; i < length && counts; i++) {
        run = is_cell_mark(word[i]) ? run + 1 : 0;
        outline->run = run > outline->run ? run : outline->run;
        outline->marks += run > 0;
        outline->characters += (word[i] & 0xC0) != 0x80;
        hash = (31 * hash + (uint8_t)word[i]) % 61;
    }
    outline->repeats |= *seen >> hash & 1;
    *seen |= UINT64_C(1) << hash | (length >= LONG_WORD ? HAS_LONG_WORD : 0);
}

static void sum_up(struct outline *line, uint64_t seen)
{
    const size_t others = line->characters - line->marks;
    const bool has_several = line->words > 1;
    if (!line->rows || !line->columns || line->fields > line->words || line->has_brackets)
        line->rows = line->columns = 0;
    line->is_rule &= line->characters >= 3;
    line->repeats |= !(seen & HAS_LONG_WORD) || line->words <= line->numbers + 1;
    line->is_numeric = line->marks > (has_several ? 2 * others + 2 : others) ||
                       (line->numbers > has_several && 2 * line->numbers >= line->words);
    line->is_numeric &= !line->is_label;
}

struct outline outline_line(struct source *source, size_t ahead)
{
    struct outline outline = {.is_rule = true, .counts_from_zero = true};
    char word[REACH];
    uint64_t seen = 0;
    for (size_t size = 0, separators = 0, length, ends = false; !ends;) {
        const size_t at = ahead + outline.length;
        const int byte = peek(source, at);
        const int next = is_one_of(byte, "[{(\"'") ? peek(source, at + 1) : 'a';
        const enum blank blank = find_blank(source, at, &length);
        outline.length += blank == NOT_BLANK ? 1 : length;
        outline.has_brackets |= is_one_of(byte, "[{(") && next < 0x80 && !isalpha(next);
        outline.is_label |= is_one_of(byte, "\"'") && next == byte && peek(source, at + 2) == byte;
        /* JSON and bracketed grids can be long, and are no damaged rows. */
        ends = blank == LINE_BREAK || byte == END || at + 1 >= REACH ||
               (outline.has_brackets && is_one_of(next, "[{\""));
        if (!ends && blank == NOT_BLANK && !is_one_of(byte, ",;|\"'[]")) {
            word[size++] = (char)(byte ? byte : '?');
        } else if (size > 0) {
            word[size] = '\0';
            outline_word(&outline, word, size, &seen);
            outline.fields = separators + 1;
            size = 0;
        }
        separators += is_one_of(byte, ",;") || ((blank == TAB || byte == '|') && outline.words > 0);
    }
    sum_up(&outline, seen);
    return outline;
}
