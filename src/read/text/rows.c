/* Nothing closes a grid of bare rows, so most of the work is to be sure where it starts and ends.
 */
#include "grids.h"

#include <inttypes.h>

struct block {
    struct grid *grid;
    struct heading first; /* row */
    struct heading size;
    bool is_indexed;
    size_t gaps; /* places between its rows that have empty lines */
    struct spot gap, uneven;
};

static size_t rows_in(const struct heading *size)
{
    return size->line.kind == NO_LINE ? SIZE_MAX : (size_t)size->outline.size[0];
}

static bool fail_for_size(struct parser *parser, const struct heading *size, size_t rows,
                          size_t columns)
{
    /* A damaged row of digits may look like a size. */
    if (size->outline.characters == columns && columns > 2 && size->line.kind == TEXT_LINE)
        return fail_for_flaw(parser, &size->line.cells.flaw);
    const uint64_t *sides = size->outline.size;
    return grid_check_size(parser->source, size->line.cells.start, sides[0], sides[1]) &&
           fail(parser->source, size->line.cells.start,
                "this line is no row of 0 and 1, and as a size it means %" PRIu64 " x %" PRIu64
                ", but the %s has %zu x %zu",
                sides[0], sides[1], role_name(parser->role), rows, columns);
}

static bool fail_for_title(struct parser *parser, const struct heading *title)
{
    const struct cells *cells = &title->line.cells;
    if (title->outline.is_size && title->outline.characters < 3)
        return fail(parser->source, cells->start,
                    "two numbers stand here; remove any count of cases or stated answer");
    if (title->outline.marks + title->outline.numbers > 0 && !title->outline.is_label &&
        cells->flaw.kind != NO_FLAW)
        return fail_for_flaw(parser, &cells->flaw);
    return fail(parser->source, cells->start,
                "this line touches rows of 0 and 1, and may be a damaged one; a title needs a line "
                "of its own, and may end in a colon");
}

/* Among bracketed grids, a lone number is an answer, ##### a comment and (0, 1) a point. */
static bool is_text(struct rows *rows, struct parser *parser, const struct heading *row)
{
    const struct outline *outline = &row->outline;
    bool is_short =
        row->line.wrapper ? parser->row.count < 3 : parser->row.count == 1 || outline->is_size;
    if (!is_short && !(row->line.cells.drawn && outline->words == 1 &&
                       (outline->marks == 0 || outline->run == 3)))
        return false;
    for (size_t ahead = 0, together = 0; rows->latest == NO_GRID_YET && together < 2 &&
                                         ahead < REACH / 2 && peek(parser->source, ahead) != END;) {
        struct outline next = outline_line(parser->source, ahead);
        together =
            next.characters > 1 && (next.marks == next.characters || next.cells == next.words)
                ? together + 1
                : 0;
        if (next.has_brackets && together == 0)
            rows->latest = AFTER_LITERAL;
        ahead += next.length;
    }
    return rows->latest == AFTER_LITERAL;
}

static void take_text(struct rows *rows, struct parser *parser, const struct heading *text)
{
    const struct outline *outline = &text->outline;
    bool is_below = rows->latest == AFTER_ROWS && rows->distance == TOUCHING;
    bool is_open = is_below && rows->last_size.line.kind == NO_LINE;
    bool is_shaped =
        is_row_shaped(outline, &rows->last_cells, is_open ? rows->height : 0, rows->width, false);
    if (outline->is_size && !(is_open && outline->characters == rows->width) &&
        (rows->size.line.kind == NO_LINE || rows->latest == AFTER_LITERAL)) {
        rows->size = *text;
        rows->distance = PAST_LABEL;
        rows->title_touches = false;
        return;
    }
    if ((is_below && is_shaped) || (rows->latest == AFTER_ROWS && is_mostly_numbers(outline))) {
        parser->role = rows->one_grid ? parser->role : NO_ROLE;
        fail_for_title(parser, text);
        parser->source->error.spoils_last_case = is_below;
    }
    if (rows->distance != PAST_LABEL)
        rows->distance = outline->is_rule                                         ? PAST_EMPTY_LINE
                         : rows->distance == PAST_EMPTY_LINE || outline->is_label ? PAST_LABEL
                                                                                  : PAST_TEXT;
    if (!is_mostly_numbers(&rows->title.outline))
        rows->title = *text;
    rows->title_touches = !(outline->is_rule && outline->fields > 1);
}

static bool add_line(struct parser *parser, struct block *block, const struct line *line)
{
    const size_t count = parser->row.count;
    const struct cells *cells = &line->cells;
    const struct cells *first = &block->first.line.cells;
    jogak_grid *view = &block->grid->view;
    /* A first line such as 10 is a size if the rows after it have that size, and not its own. */
    if (view->rows == 1 && block->size.line.kind == NO_LINE && block->first.outline.is_size &&
        count != view->columns && count == block->first.outline.size[1]) {
        block->size = block->first;
        view->rows = block->gaps = 0;
    }
    if (view->rows == 0)
        block->first.line = *line;
    if (view->rows == 0 && block->size.line.kind != NO_LINE && count != block->size.outline.size[1])
        return fail_for_size(parser, &block->size, 1, count);
    if (cells->separator == '\t' && cells->tabs_before != first->tabs_before)
        return fail_for_flaw(parser, &(struct flaw){EMPTY_CELL, cells->start, ""});
    if (cells->drawn != first->drawn && count == 3)
        return fail_for_flaw(parser, &(struct flaw){BAD_CELL, cells->start, "..."});
    if (count == view->columns &&
        (cells->separator != first->separator || cells->drawn != first->drawn ||
         line->wrapper != block->first.line.wrapper))
        return fail_for_flaw(parser, &(struct flaw){MIXED_CELLS, cells->start, ""});
    if (2 * cells->wide_gap == count)
        return fail(parser->source, cells->start,
                    "these may be two grids side by side; put one under the other");
    if (!block->is_indexed && !line->wrapper &&
        (cells->start.column != first->start.column || (cells->drawn && cells->separator == ' ')))
        block->uneven = cells->start;
    return add_rows(parser, cells, line->start.offset, block->grid,
                    block->is_indexed ? 0 : rows_in(&block->size));
}

/* The line under a Markdown table's header. */
static void skip_rule(struct source *source)
{
    struct outline outline = outline_line(source, 0);
    skip(source, outline.is_rule && outline.fields > 1 ? outline.length : 0);
}

/* Reads on from a row that has just been read. A grid with a size ends without looking further. */
static bool read_block(struct rows *rows, struct parser *parser, struct block *block,
                       struct line line)
{
    const size_t *height = &block->grid->view.rows;
    while (line.kind == ROW_LINE && add_line(parser, block, &line)) {
        const bool is_sized = block->size.line.kind != NO_LINE;
        rows->distance = TOUCHING;
        if (*height == rows_in(&block->size))
            return true;
        if (*height == 1 && line.cells.separator == '|')
            skip_rule(parser->source);
        read_line(parser, block->is_indexed ? height : NULL, &line);
        bool has_gap = line.kind == EMPTY_LINE;
        if (has_gap && !(rows->one_grid && *height > 1 && block->gaps + 1 == *height))
            rows->distance = PAST_EMPTY_LINE;
        block->gap = has_gap && block->gaps == 0 ? line.cells.start : block->gap;
        while (line.kind == EMPTY_LINE && (is_sized || (rows->one_grid && !block->is_indexed)))
            read_line(parser, NULL, &line);
        block->gaps += has_gap && line.kind == ROW_LINE && !is_sized;
    }
    if (block->size.line.kind != NO_LINE && line.kind == TEXT_LINE &&
        line.cells.flaw.kind != NO_FLAW)
        return fail_for_flaw(parser, &line.cells.flaw);
    return block->size.line.kind == NO_LINE ||
           fail_for_size(parser, &block->size, *height, block->grid->view.columns);
}

static bool check_block(const struct rows *rows, struct parser *parser, const struct block *block)
{
    const struct outline *title = &rows->title.outline;
    const jogak_grid *view = &block->grid->view;
    const bool is_double_spaced = block->gaps > 0 && block->gaps + 1 == view->rows;
    bool touches = (rows->title_touches || is_double_spaced) && !block->is_indexed;
    if (touches && title->length > 0 &&
        is_row_shaped(title, &block->first.line.cells,
                      block->size.line.kind == NO_LINE ? view->rows : 0, view->columns, true))
        return fail_for_title(parser, &rows->title);
    if ((block->uneven.line || block->gaps > 0) && !grid_has_zero(block->grid))
        return fail(
            parser->source, block->gaps ? block->gap : block->uneven,
            "this grid has no 0, so its blanks may be meant as cells; write those as 0 or .");
    if (block->gaps > 0 && !is_double_spaced &&
        (view->rows != view->columns || parser->role == NO_ROLE))
        return fail(parser->source, block->gap,
                    "this may be one grid of %zu x %zu, or several; remove the empty lines, or all "
                    "grids but one",
                    view->rows, view->columns);
    if (block->size.line.kind == NO_LINE && view->columns == 1 && view->rows == 2 &&
        block->first.outline.is_size)
        return fail(parser->source, block->grid->start,
                    "this 1 may be a size line, or the first of two rows; use brackets");
    return true;
}

static bool read_grid(struct rows *rows, struct parser *parser, struct block *block)
{
    const int distance = rows->latest == AFTER_ROWS ? (int)rows->distance : PAST_LABEL;
    if (is_mostly_numbers(&rows->title.outline))
        return fail_for_title(parser, &rows->title);
    grid_clear(block->grid);
    block->grid->start = block->first.line.cells.start;
    if (!read_block(rows, parser, block, block->first.line) || !check_block(rows, parser, block))
        return false;
    const size_t height = block->grid->view.rows;
    const size_t width = block->grid->view.columns;
    const bool is_sized = block->size.line.kind != NO_LINE;
    if (distance == TOUCHING && !is_sized && rows->last_size.line.kind != NO_LINE) {
        fail_for_size(parser, &rows->last_size, rows->height + height, rows->width);
        parser->source->error.spoils_last_case = true;
    }

    /* Stray lines could turn one case into two. */
    bool may_continue =
        !is_sized && distance != PAST_LABEL && width == rows->width && rows->height != width;
    size_t stacked = height + (may_continue && rows->stacked < width ? rows->stacked : 0);
    const char *doubt = NULL;
    if (may_continue && (distance == PAST_TEXT || (stacked == width && height < width) ||
                         height + rows->height == 2))
        doubt = "this may start a grid, or go on with the one before after a stray line; remove "
                "that line, or title the grids";
    else if (height == 1 && !is_sized && !block->first.line.wrapper &&
             (width == 1 || block->first.outline.is_size))
        doubt = "this number may be a grid, a size or a stated answer; remove it, or use brackets";
    *rows = (struct rows){rows->one_grid,
                          AFTER_ROWS,
                          .last_size = block->size,
                          block->first.line.cells,
                          height,
                          width,
                          stacked,
                          rows->distance,
                          doubt};
    return true;
}

/* A header that counts from 0 is one only if the line under it is a row with the number 0. */
static bool starts_indexed(struct parser *parser, struct heading *first)
{
    const struct outline *header = &first->outline;
    if (!header->counts_from_zero || header->words == 0 ||
        !(is_one_of(peek(parser->source, 0), " \t,;|") || source_match(parser->source, 0, "\"\"")))
        return false;
    skip(parser->source, header->length);
    skip_rule(parser->source);
    struct line line = {.kind = TEXT_LINE};
    struct outline next = outline_line(parser->source, 0);
    if (next.words == header->words + 1 && next.numbers == next.words)
        read_line(parser, &(size_t){0}, &line);
    if (line.kind == ROW_LINE)
        first->line = line;
    else
        source_return(parser->source, first->line.start);
    return line.kind == ROW_LINE;
}

int read_rows(struct rows *rows, struct parser *parser, bool is_second, struct grid *grid)
{
    struct block block = {.grid = grid, .size = rows->size};
    struct heading *first = &block.first;
    if (rows->size.line.kind == NO_LINE && is_second && !rows->one_grid)
        block.size = rows->last_size;
    read_line(parser, NULL, &first->line);
    if (first->line.kind == EMPTY_LINE || first->line.kind == NO_LINE) {
        rows->distance = rows->distance == PAST_LABEL ? PAST_LABEL : PAST_EMPTY_LINE;
        rows->title_touches = false;
        return first->line.kind;
    }

    /* Only a short row, or one of digits or marks alone, can be anything else. */
    bool fits = block.size.line.kind != NO_LINE && parser->row.count == block.size.outline.size[1];
    if (first->line.kind == TEXT_LINE ||
        (!fits && (parser->row.count < 3 || !first->line.cells.separator) &&
         within_reach(parser->source, first->line.start))) {
        source_return(parser->source, first->line.start);
        first->outline = outline_line(parser->source, 0);
        block.is_indexed = (rows->latest != AFTER_ROWS || rows->distance != TOUCHING) &&
                           starts_indexed(parser, first);
        bool is_own_size = first->outline.is_size && block.size.line.kind != NO_LINE &&
                           rows->size.line.kind == NO_LINE;
        if (!block.is_indexed &&
            (first->line.kind == TEXT_LINE || is_own_size || is_text(rows, parser, first))) {
            take_text(rows, parser, first);
            return TEXT_LINE;
        }
        if (!block.is_indexed)
            read_line(parser, NULL, &first->line);
    }
    return read_grid(rows, parser, &block) ? ROW_LINE : NO_LINE;
}

void check_last_rows(struct rows *rows, struct parser *parser)
{
    if (rows->latest == NO_GRID_YET && is_mostly_numbers(&rows->title.outline))
        fail_for_title(parser, &rows->title);
    else if (rows->latest != AFTER_LITERAL && rows->size.line.kind != NO_LINE)
        fail_for_size(parser, &rows->size, 0, 0);
}
