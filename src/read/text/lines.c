#include "grids.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONG_WORD = 4 };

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
    *line = (struct line){.kind = peek(source, 0) == END ? NO_LINE : TEXT_LINE,
                          .start = source_mark(source)};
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
        fail(
            source, line->cells.start,
            "this row is not like the others; remove what surrounds its cells, or mend its number");
    }
    source_return(source, line->start);
}

static void outline_word(struct outline *outline, const char *word, size_t length, uint64_t seen[4])
{
    char *end;
    const uint64_t whole = strtoull(word, &end, 10);
    const bool is_whole = isdigit((uint8_t)*word) && !*end;
    /* A # that starts a line may be the mark of a comment or a heading. */
    const bool counts = outline->words > 0 || word[strspn(word, "#")];
    const bool is_cell = counts && parse_cell(word) != NOT_A_CELL;
    outline->cells += is_cell;
    outline->numbers +=
        is_cell || (strspn(word, "+-.e0123456789") == length && strpbrk(word, "0123456789"));
    outline->is_label |= role_of(word) != NO_ROLE || strchr(word, ':') || strchr(word, '`');
    outline->is_rule &= strspn(word, "-=:") == length;
    outline->counts_from_zero &= is_whole && whole == outline->words;
    outline->is_size &= is_whole && *word != '0' && outline->words < 2;
    if (outline->is_size)
        outline->size[1] = outline->size[outline->words] = whole;
    outline->words++;

    uint8_t hash = 0;
    for (size_t i = 0, run = 0; i < length; i++) {
        run = is_cell_mark(word[i]) ? run + 1 : 0;
        outline->run = run > outline->run ? run : outline->run;
        outline->marks += counts && run > 0;
        outline->characters += (word[i] & 0xC0) != 0x80;
        hash = (uint8_t)(31 * hash + word[i]);
    }
    outline->is_sentence &= !(seen[hash / 64] >> hash % 64 & 1);
    seen[hash / 64] |= UINT64_C(1) << hash % 64;
}

struct outline outline_line(struct source *source, size_t ahead)
{
    struct outline outline = {
        .is_rule = true, .is_sentence = true, .is_size = true, .counts_from_zero = true};
    char word[REACH];
    uint64_t seen[4] = {0};
    size_t size = 0, longest = 0, separators = 0;
    for (bool ends = false; !ends;) {
        size_t length, at = ahead + outline.length;
        int byte = peek(source, at);
        enum blank blank = find_blank(source, at, &length);
        /* JSON and bracketed grids can be long, and are no damaged rows. */
        bool opens = is_one_of(byte, "[{(");
        bool is_code = opens && is_one_of(peek(source, at + 1), "[{\"");
        outline.has_brackets |=
            opens && !isalpha(peek(source, at + 1)) && peek(source, at + 1) < 0x80;
        outline.length += blank == NOT_BLANK ? 1 : length;
        ends = blank == LINE_BREAK || byte == END || is_code || at + 1 >= REACH;
        if (!ends && blank == NOT_BLANK && !is_one_of(byte, ",;|\"'[]")) {
            word[size++] = (char)(byte ? byte : '?');
            continue;
        }
        if (size > 0) {
            word[size] = '\0';
            outline_word(&outline, word, size, seen);
            outline.fields = separators + 1;
        }
        longest = size > longest ? size : longest;
        size = 0;
        separators += is_one_of(byte, ",;") || ((blank == TAB || byte == '|') && outline.words > 0);
    }
    outline.is_size &=
        outline.words > 0 && outline.fields <= outline.words && !outline.has_brackets;
    outline.is_rule &= outline.characters >= 3;
    outline.is_sentence &= longest >= LONG_WORD && outline.words > outline.numbers + 1;
    outline.is_label |= outline.words == 0 && peek(source, ahead) != '[';
    return outline;
}

bool is_mostly_numbers(const struct outline *outline)
{
    size_t others = outline->characters - outline->marks;
    bool has_marks = outline->marks > (outline->words > 1 ? 2 : 1) * others;
    bool has_numbers =
        outline->numbers > (outline->words > 1) && 2 * outline->numbers >= outline->words;
    return !outline->is_label && (has_marks || has_numbers);
}

bool is_row_shaped(const struct outline *outline, const struct cells *cells, size_t rows,
                   size_t columns, bool is_above)
{
    if (outline->length >= REACH ||
        (columns > 1 && (cells->separator ? outline->cells : outline->run) == columns))
        return true;
    if (rows > 0 && rows + 1 == columns && !outline->is_label && !outline->is_rule)
        return true;
    if (outline->is_label || !cells->separator)
        return !outline->is_label && outline->words == 1 && outline->characters == columns;
    if (cells->separator != ' ')
        return outline->fields == columns;
    return outline->words == columns && !(is_above && outline->is_sentence);
}
