#include "../stencil.h"
#include "grids.h"

/* What lies between two cells. Spaces beside a tab are padding, and both are beside a comma. */
struct gap {
    int separator;
    unsigned count;
    struct spot empty_cell; /* at its second separator */
    bool ends_line;
};

static int strength(int separator)
{
    return separator == 0 ? 0 : separator == ' ' ? 1 : separator == '\t' ? 2 : 3;
}

static struct gap read_gap(struct parser *parser, int closer, bool multiline)
{
    struct source *source = parser->source;
    struct gap gap = {};
    for (size_t length;; skip(source, length)) {
        int separator = peek(source, 0);
        enum blank blank = find_blank(source, 0, &length);
        gap.ends_line = blank == LINE_BREAK || separator == END;
        if (is_one_of(separator, multiline ? "," : ",;|"))
            length = 1;
        else if (blank != NOT_BLANK && (multiline || blank != LINE_BREAK))
            separator = blank == TAB && !multiline ? '\t' : ' ';
        else if (multiline && is_one_of(separator, "#/<") && skip_comment(&parser->lexer))
            separator = ' ', length = 0;
        else if (!closer && (length = source_match(source, 0, "\"\"")) > 0)
            continue;
        else
            return gap;
        if (strength(separator) > strength(gap.separator))
            gap = (struct gap){.separator = separator};
        if (separator != ' ' && strength(separator) == strength(gap.separator) && ++gap.count == 2)
            gap.empty_cell = source_spot(source);
    }
}

/* Unless a spot is given, the flaw is whatever comes next. */
static bool note_flaw(struct source *source, struct flaw *flaw, enum flaw_kind kind,
                      struct spot spot)
{
    *flaw = (struct flaw){.kind = kind, .spot = spot.line ? spot : source_spot(source)};
    if (copy_word(source, 0, "#.+-/", flaw->text) == 0 && peek(source, 0) != END)
        memcpy(flaw->text, (char[2]){(char)(*source->at ? *source->at : 1)}, 2);
    return false;
}

static int style_of(const struct cells *cells)
{
    return 1 + 2 * cells->separator + cells->drawn;
}

/* One cell, and then all that keep its cadence. In a row such as 0110, a cell is one mark. */
static bool read_cell(struct parser *parser, int separator, bool is_unbroken, struct cells *cells)
{
    struct source *source = parser->source;
    struct row *row = &parser->row;
    char field[MAX_WORD];
    size_t length = 1;
    const int first = peek(source, 0);
    int cell = !is_unbroken          ? cell_ahead(source, field, &length)
               : is_cell_mark(first) ? first & 1
                                     : NOT_A_CELL;
    if (cell == NOT_A_CELL || (row->count > 0 && !is_unbroken && !separator))
        return note_flaw(source, &cells->flaw, BAD_CELL, (struct spot){});
    bool drawn = is_drawn(peek(source, first == '"' || first == '\''));
    if (row->count > 0 && (drawn != cells->drawn ||
                           ((row->count > 1 || is_unbroken) && separator != cells->separator)))
        return note_flaw(source, &cells->flaw, MIXED_CELLS, (struct spot){});
    cells->drawn = drawn;

    uint64_t start = source_offset(source);
    skip(source, length);
    if (row_add(source, row, cell) && row->count > 1) {
        struct cadence *cadence = &parser->cadences[cells->multiline];
        cells->separator = separator;
        if (row->count > 2 && length == 1 && start - cells->to > cadence->units[cell].length)
            cells->wide_gap = row->count - 1;
        cadence_learn(cadence, source, (uint64_t[]){cells->to, start, start + length}, cell,
                      style_of(cells));
        cadence_read(cadence, source, row, JOGAK_MAX_SIDE);
    }
    cells->to = source_offset(source);
    cells->first_end = row->count == 1 ? cells->to : cells->first_end;
    return !failed(source);
}

bool read_cells(struct parser *parser, int closer, bool multiline, struct cells *cells)
{
    struct source *source = parser->source;
    struct gap gap = read_gap(parser, closer, multiline);
    *cells = (struct cells){
        .multiline = multiline, .start = source_spot(source), .from = source_offset(source)};
    row_clear(&parser->row);
    /* A bar may start a row, as in Markdown. */
    if (gap.separator == '\t')
        cells->tabs_before = gap.count;
    else if (!gap.ends_line && gap.count > (gap.separator == '|'))
        return note_flaw(source, &cells->flaw, EMPTY_CELL, cells->start);

    const int first = peek(source, 0);
    bool is_unbroken = !multiline && is_cell_mark(first) && is_cell_mark(peek(source, 1)) &&
                       is_drawn(first) == is_drawn(peek(source, 1));
    while (closer ? peek(source, 0) != closer : !gap.ends_line) {
        if (parser->row.count > 0 && gap.count > 1)
            break;
        if (!read_cell(parser, gap.separator, is_unbroken, cells))
            return false;
        gap = read_gap(parser, closer, multiline);
    }
    if (parser->row.count > 0 && gap.count > 1 && (closer || !gap.ends_line))
        return note_flaw(source, &cells->flaw, EMPTY_CELL, gap.empty_cell);
    /* A separator at the end is an empty cell only if the row turns out to be short. */
    if (!closer && gap.count > (gap.separator == '|'))
        cells->flaw = (struct flaw){EMPTY_CELL, source_spot(source), ""};
    skip(source, closer != 0);
    return true;
}

bool add_rows(struct parser *parser, const struct cells *cells, uint64_t from, struct grid *grid,
              size_t most)
{
    struct source *source = parser->source;
    const struct cadence *cadence = &parser->cadences[cells->multiline];
    struct row_frame *frame = &(struct row_frame){};
    if (parser->row.count < grid->view.columns && cells->flaw.kind != NO_FLAW)
        return fail_for_flaw(parser, &cells->flaw);
    if (grid_append(source, grid, &parser->row, cells->start, parser->role) && most > 0 &&
        cadence->style == style_of(cells) &&
        unit_learn(&frame->close, source, cells->to, source_offset(source)) &&
        frame->close.length) {
        cadence_learn(&frame->open, source, (uint64_t[]){from, cells->from, cells->first_end},
                      row_cell(&parser->row, 0), 0);
        stencil_read_rows(cadence, frame, source, grid, most);
        cadence_read_rows(cadence, frame, source, &parser->row, grid, most);
    }
    return !failed(source);
}

bool fail_for_flaw(struct parser *parser, const struct flaw *flaw)
{
    struct source *source = parser->source;
    const char *grid = role_name(parser->role);
    const char *text = flaw->text;
    if (flaw->kind == EMPTY_CELL)
        return fail(source, flaw->spot, "the %s has an empty cell; write 0 or 1 there", grid);
    if (strstr(text, "...") || strstr(text, "\u2026"))
        return fail(source, flaw->spot, "cells of the %s were left out (...); give them all", grid);
    if (flaw->kind != BAD_CELL)
        return fail(source, flaw->spot,
                    "the %s mixes separators or kinds of cell, or has rows left out (...)", grid);
    if (!*text)
        return fail(source, flaw->spot, "the input ends inside a grid");
    if (is_one_of(*text, "\r\n[{("))
        return fail(source, flaw->spot, "a row of the %s lacks its closing bracket or quote", grid);
    return fail(source, flaw->spot, "a cell is %s%s in the %s, where only 0 and 1 can be",
                isalpha((uint8_t)*text) && !text[1] ? "the letter " : "",
                is_one_of(*text, "\"'") ? "quoted text" : text, grid);
}
