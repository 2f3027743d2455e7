/* Nothing closes a grid of bare rows, so the work is to be sure where it starts and ends. */
#include "grids.h"

#include <inttypes.h>

static size_t sized_height(const struct block *block)
{
    return (size_t)block->size.outline.rows;
}

static bool fail_for_size(struct parser *parser, const struct line *line, size_t rows, size_t width)
{
    const struct outline *size = &line->outline;
    /* A damaged row of digits may look like a size. */
    if (size->characters == width && width > 2 && line->kind == TEXT_LINE)
        return fail_for_flaw(parser, &line->cells.flaw);
    return grid_check_size(parser->source, line->cells.start, size->rows, size->columns) &&
           fail(parser->source, line->cells.start,
                "this line is no row, and as a size it means %" PRIu64 " x %" PRIu64
                ", but the grid has %zu x %zu",
                size->rows, size->columns, rows, width);
}

static bool fail_for_title(struct parser *parser, const struct line *title)
{
    const struct outline *text = &title->outline;
    const struct spot spot = title->cells.start;
    if (text->rows > 0 && text->characters < 3)
        return fail(parser->source, spot, "remove any count of cases or stated answer from here");
    if (text->marks + text->numbers > 0 && !text->is_label && title->cells.flaw.kind != NO_FLAW)
        return fail_for_flaw(parser, &title->cells.flaw);
    return fail(parser->source, spot,
                "this may be a damaged row; a title needs a line of its own that ends in a colon");
}

/* Text that touches rows could be one more if it is as wide, or would make them a square. */
static bool is_row_shaped(const struct outline *text, const struct block *block, bool is_above)
{
    const int separator = block->first.cells.separator;
    const size_t width = block->width;
    if (text->length >= REACH || (width > 1 && (separator ? text->cells : text->run) == width))
        return true;
    if (text->is_label || text->length == 0)
        return false;
    if (block->height + 1 == width && !sized_height(block) && !text->is_rule)
        return true;
    if (separator == ' ')
        return text->words == width && (text->repeats || !is_above);
    return separator ? text->fields == width : text->words == 1 && text->characters == width;
}

/* Among bracketed grids, a lone number is an answer, ##### a comment and (0, 1) a point. */
static bool is_text(struct rows *rows, struct parser *parser, const struct line *row)
{
    const struct outline *text = &row->outline;
    bool is_short = parser->row.count < (row->wrapper ? 3 : 2) || text->rows > 0;
    if (!is_short && !(row->cells.drawn && text->words == 1 && (!text->marks || text->run == 3)))
        return false;
    /* Before any grid, it goes by what comes first: a bracket, or two rows together. */
    for (size_t ahead = 0, together = 0; !rows->latest && together < 2 && ahead < REACH / 2;) {
        struct outline next = outline_line(parser->source, ahead);
        bool is_row = next.marks == next.characters || next.cells == next.words;
        together = is_row && next.characters > 1 ? together + 1 : 0;
        rows->latest = next.has_brackets && together == 0 ? AFTER_LITERAL : NO_GRID_YET;
        ahead += peek(parser->source, ahead) == END ? REACH : next.length;
    }
    return rows->latest == AFTER_LITERAL;
}

static void take_text(struct rows *rows, struct parser *parser, const struct line *line)
{
    const struct outline *text = &line->outline;
    const struct block *last = &rows->last;
    const bool is_below = rows->distance == TOUCHING;
    bool is_row = is_below && !sized_height(last) && text->characters == last->width;
    bool is_size =
        text->rows && !is_row && (!rows->size.outline.rows || rows->latest == AFTER_LITERAL);
    if (!is_size && rows->latest == AFTER_ROWS &&
        (text->is_numeric || (is_below && is_row_shaped(text, last, false)))) {
        parser->role = parser->one_grid ? parser->role : NO_ROLE;
        fail_for_title(parser, line);
        parser->source->error.spoils_last_case = is_below;
    }
    /* Right under rows, what is no label may be a stray line, as an empty one may. */
    bool may_stray = !is_size && (text->is_rule || (is_below && !text->is_label));
    rows->last.is_cut |= may_stray && !text->is_rule;
    rows->distance = may_stray && rows->distance ? PAST_EMPTY_LINE : PAST_TITLE;
    rows->title_touches = !is_size && !(text->is_rule && text->fields > 1);
    if (is_size)
        rows->size = *line;
    else if (!rows->title.outline.is_numeric)
        rows->title = *line;
}

static bool add_line(struct parser *parser, struct block *block, const struct line *line,
                     struct grid *grid)
{
    const size_t count = parser->row.count;
    const struct cells *cells = &line->cells;
    const struct cells *first = &block->first.cells;
    /* A first line such as 10 is a size if the rows after it have that size, and not its own. */
    if (grid->view.rows == 1 && !sized_height(block) && count != grid->view.columns &&
        count == block->first.outline.columns) {
        block->size = block->first;
        block->first = *line;
        grid->view.rows = block->gaps = 0;
    }
    if (grid->view.rows == 0 && sized_height(block) && count != block->size.outline.columns)
        return fail_for_size(parser, &block->size, 1, count);
    if (2 * cells->wide_gap == count)
        return fail(parser->source, cells->start,
                    "these may be two grids; put one under the other");
    if (cells->separator == '\t' && cells->tabs_before != first->tabs_before)
        return fail_for_flaw(parser, &(struct flaw){EMPTY_CELL, cells->start, ""});
    bool differs = cells->separator != first->separator || line->wrapper != block->first.wrapper;
    if (cells->drawn != first->drawn || (differs && count == grid->view.columns))
        return fail_for_flaw(parser, &(struct flaw){MIXED_CELLS, cells->start, ""});
    if (cells->start.column != first->start.column || (cells->drawn && cells->separator == ' '))
        block->uneven = block->is_indexed || line->wrapper ? block->uneven : cells->start;
    size_t most = sized_height(block) ? sized_height(block) : SIZE_MAX;
    return add_rows(parser, cells, line->start.offset, grid, block->is_indexed ? 0 : most);
}

/* The line under a Markdown table's header. */
static void skip_rule(struct source *source)
{
    struct outline outline = outline_line(source, 0);
    skip(source, outline.is_rule && outline.fields > 1 ? outline.length : 0);
}

/* Reads on from the first row. A grid with a size ends without looking further. */
static bool read_block(struct rows *rows, struct parser *parser, struct block *block,
                       struct grid *grid)
{
    struct line line = block->first;
    while (line.kind == ROW_LINE && add_line(parser, block, &line, grid)) {
        block->height = grid->view.rows;
        block->width = grid->view.columns;
        rows->distance = TOUCHING;
        if (block->height == sized_height(block))
            return true;
        if (block->height == 1 && line.cells.separator == '|')
            skip_rule(parser->source);
        read_line(parser, block->is_indexed ? &block->height : nullptr, &line);
        const bool has_gap = line.kind == EMPTY_LINE;
        if (has_gap && (block->gaps == 0 || block->gaps + 1 < block->height))
            rows->distance = PAST_EMPTY_LINE;
        block->gap = has_gap && block->gaps == 0 ? line.cells.start : block->gap;
        while (line.kind == EMPTY_LINE && (sized_height(block) || parser->one_grid))
            read_line(parser, block->is_indexed ? &block->height : nullptr, &line);
        block->gaps += has_gap && line.kind == ROW_LINE && !sized_height(block);
    }
    if (sized_height(block) && line.kind == TEXT_LINE && line.cells.flaw.kind != NO_FLAW)
        return fail_for_flaw(parser, &line.cells.flaw);
    return !sized_height(block) || fail_for_size(parser, &block->size, block->height, block->width);
}

static void check_block(const struct rows *rows, struct parser *parser, const struct block *block,
                        const struct grid *grid)
{
    struct source *source = parser->source;
    const struct cells *first = &block->first.cells;
    const bool is_double_spaced = block->gaps > 0 && block->gaps + 1 == block->height;
    const bool touches = (rows->title_touches || is_double_spaced) && !block->is_indexed;
    if (touches && is_row_shaped(&rows->title.outline, block, true))
        fail_for_title(parser, &rows->title);
    if ((block->uneven.line || block->gaps > 0) && !grid_has_zero(grid))
        fail(source, block->gaps ? block->gap : block->uneven,
             "this grid has no 0, so its blanks may be meant as cells; write those as 0 or .");
    if (block->gaps > 0 && !is_double_spaced && (block->height != block->width || first->drawn))
        fail(source, block->gap, "this may part two grids, or be a stray line in one; remove it");
    /* A separator that ends each row may stand before an empty last column. */
    if (first->flaw.kind != NO_FLAW && block->height == block->width + 1 && !sized_height(block))
        fail_for_flaw(parser, &first->flaw);
    if (!sized_height(block) && block->width == 1 && block->height == 2 &&
        block->first.outline.rows)
        fail(source, grid->start, "this 1 may be a size line, or the first row; use brackets");
}

/* Stray lines could turn one case into two. */
static void find_doubt(struct block *block, const struct block *last, bool is_near)
{
    const size_t width = block->width;
    is_near &= width == last->width && last->height != width;
    block->stacked = block->height + (is_near && last->stacked < width ? last->stacked : 0);
    bool is_square = block->stacked == width && block->height < width;
    if (is_near && (last->is_cut || is_square || block->height + last->height == 2))
        block->doubt = "a stray line may have cut a grid here; remove it, or title the grids";
    else if (block->height == 1 && (width == 1 || block->first.outline.rows))
        block->doubt = "this may be a grid, a size or a stated answer; remove it, or use brackets";
}

static bool read_grid(struct rows *rows, struct parser *parser, struct block *block,
                      struct grid *grid)
{
    const struct block *last = &rows->last;
    const enum distance distance = rows->distance;
    if (rows->title.outline.is_numeric)
        return fail_for_title(parser, &rows->title);
    grid_clear(grid);
    grid->start = block->first.cells.start;
    if (read_block(rows, parser, block, grid))
        check_block(rows, parser, block, grid);
    if (!sized_height(block))
        find_doubt(block, last, distance != PAST_TITLE);
    if (distance == TOUCHING && !sized_height(block) && !failed(parser->source)) {
        fail_for_size(parser, &last->size, last->height + block->height, last->width);
        parser->source->error.spoils_last_case = true;
    }
    *rows = (struct rows){AFTER_ROWS, rows->distance, .last = *block};
    return !failed(parser->source);
}

/* A header has an empty corner and counts from 0, and so do the rows under it. */
static bool starts_indexed(struct parser *parser, struct line *line)
{
    struct source *source = parser->source;
    const struct outline header = line->outline;
    bool lacks_first = parser->row.count == 0 && line->cells.flaw.kind == EMPTY_CELL;
    if (!header.counts_from_zero || !header.words || !(lacks_first || isblank(peek(source, 0))))
        return false;
    skip(source, header.length);
    skip_rule(source);
    struct outline next = outline_line(source, 0);
    if (header.words < 3 && (next.words != header.words + 1 || next.numbers != next.words)) {
        source_return(source, line->start);
        return false;
    }
    do
        read_line(parser, &(size_t){}, line);
    while (line->kind == EMPTY_LINE);
    return line->kind == ROW_LINE || fail_for_title(parser, line);
}

int read_rows(struct rows *rows, struct parser *parser, bool is_second, struct grid *grid)
{
    const bool inherits = is_second && !rows->size.outline.rows && !parser->one_grid;
    struct block block = {.size = inherits ? rows->last.size : rows->size};
    struct line *line = &block.first;
    read_line(parser, nullptr, line);
    if (line->kind == EMPTY_LINE || line->kind == NO_LINE) {
        rows->distance = rows->distance ? PAST_EMPTY_LINE : PAST_TITLE;
        rows->title_touches = false;
        return (int)line->kind;
    }

    /* Only a short row, or one without separators, can be anything else. */
    bool is_row = line->kind == ROW_LINE && (parser->row.count == block.size.outline.columns ||
                                             (parser->row.count > 2 && line->cells.separator));
    if (!is_row && within_reach(parser->source, line->start)) {
        source_return(parser->source, line->start);
        line->outline = outline_line(parser->source, 0);
        block.is_indexed = rows->distance != TOUCHING && starts_indexed(parser, line);
        bool is_own_size = inherits && sized_height(&block) && line->outline.rows;
        if (!block.is_indexed &&
            (line->kind == TEXT_LINE || is_own_size || is_text(rows, parser, line))) {
            take_text(rows, parser, line);
            return TEXT_LINE;
        }
        if (!block.is_indexed)
            read_line(parser, nullptr, line);
    }
    return read_grid(rows, parser, &block, grid) ? ROW_LINE : NO_LINE;
}

void check_last_rows(struct rows *rows, struct parser *parser)
{
    if (rows->latest == NO_GRID_YET && rows->title.outline.is_numeric)
        fail_for_title(parser, &rows->title);
    else if (rows->latest != AFTER_LITERAL && rows->size.outline.rows)
        fail_for_size(parser, &rows->size, 0, 0);
}
