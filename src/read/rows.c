#include "rows.h"

#include <inttypes.h>

/* The grid that is being read, and what is known of it. */
struct block {
    struct grid *grid;
    enum role role;
    struct line first; /* row */
    struct line size;  /* NO_LINE if it has none */
    struct line title; /* the line before its rows, if that is not empty */
    bool is_titled;
    size_t parts, square_parts, part_start; /* as empty lines divide it */
};

static void advance(struct rows *rows)
{
    read_line(&rows->reader, &rows->line);
}

static void skip_empty_lines(struct rows *rows)
{
    while (rows->line.kind == EMPTY_LINE)
        advance(rows);
}

static bool fail_for_size(struct rows *rows, const struct block *block, const char *what,
                          size_t found)
{
    const struct line *size = &block->size;
    if (size->flaw.kind != NO_FLAW && size->longest == rows->reader.row->count &&
        size->fields == 1 && size->longest > 2)
        return fail_for_flaw(rows->reader.source, &size->flaw, block->role);
    return fail(rows->reader.source, size->start,
                "this line is no row of 0 and 1, and as a size it means %" PRIu64 " x %" PRIu64
                ", but the %s has %s%zu %s",
                size->size[0], size->size[1], role_name(block->role),
                found > size->size[0] && *what == 'r' ? "at least " : "", found, what);
}

static bool set_size(struct rows *rows, struct block *block, const struct line *line)
{
    block->size = *line;
    /* A damaged row of digits may look like a huge size; the row after it will tell. */
    return (line->fields == 1 && line->marks > 2 && line->marks > line->others) ||
           grid_check_size(rows->reader.source, line->start, line->size[0], line->size[1]);
}

/* Takes the titles and the size line. False if no row follows them. */
static bool read_heading(struct rows *rows, struct block *block)
{
    struct source *source = rows->reader.source;
    const struct line *line = &rows->line;
    bool has_own_size = false;
    for (; skip_empty_lines(rows), line->kind != NO_LINE; advance(rows)) {
        bool fits = line->kind == ROW_LINE &&
                    (block->size.kind == NO_LINE || rows->reader.row->count == block->size.size[1]);
        if (line->is_size && !fits && !has_own_size) {
            has_own_size = set_size(rows, block, line);
        } else if (line->kind == ROW_LINE) {
            return true;
        } else if (line->is_size) {
            return fail(source, block->size.start,
                        "this number is followed by a size line; remove any count of cases or "
                        "stated answer");
        } else if (looks_damaged(line, rows->previous.columns, rows->previous_drawn)) {
            return fail_for_flaw(source, &line->flaw, block->role);
        } else {
            block->title = *line;
            block->is_titled = true;
            if (title_role(line) != NO_ROLE)
                block->role = block->grid->named = title_role(line);
        }
    }
    return has_own_size && fail_for_size(rows, block, "rows", 0);
}

static bool add_row(struct rows *rows, struct block *block)
{
    struct source *source = rows->reader.source;
    const struct line *line = &rows->line;
    const struct row *row = rows->reader.row;
    jogak_grid *view = &block->grid->view;

    /* A first line such as 10 is a size if the rows after it have that size, and not its own. */
    if (view->rows == 1 && row->count != view->columns && block->size.kind == NO_LINE &&
        block->first.is_size && row->count == block->first.size[1]) {
        block->size = block->first;
        view->rows = 0;
    }
    if (view->rows == 0) {
        block->first = *line;
        block->grid->start = line->start;
        if (block->is_titled && looks_damaged(&block->title, row->count, line->drawn))
            return fail_for_flaw(source, &block->title.flaw, block->role);
        if (block->size.kind != NO_LINE && row->count != block->size.size[1])
            return fail_for_size(rows, block, "columns", row->count);
    } else if (row->count < view->columns && line->gap.line && !block->first.gap.line) {
        return fail_for_flaw(source, &(struct flaw){EMPTY_CELL, line->gap, ""}, block->role);
    } else if (row->count == view->columns &&
               (line->separator != block->first.separator || line->drawn != block->first.drawn)) {
        return fail_for_flaw(source, &(struct flaw){MIXED_SEPARATORS, line->start, ""},
                             block->role);
    }
    return grid_append(source, block->grid, row, line->start, block->role);
}

static void end_part(struct block *block)
{
    const jogak_grid *view = &block->grid->view;
    block->parts++;
    block->square_parts += view->rows - block->part_start == view->columns && view->columns > 1;
    block->part_start = view->rows;
}

static bool is_full(const struct block *block)
{
    return block->size.kind != NO_LINE && block->grid->view.rows == block->size.size[0];
}

static bool read_rows(struct rows *rows, struct block *block)
{
    while (rows->line.kind == ROW_LINE && !is_full(block)) {
        if (!add_row(rows, block))
            return false;
        advance(rows);
        if (rows->line.kind == ROW_LINE)
            continue;
        end_part(block);
        if (rows->one_grid || (block->size.kind != NO_LINE && !is_full(block)))
            skip_empty_lines(rows);
    }
    return !failed(rows->reader.source);
}

/* The line that ended the rows must not be one more of them. */
static bool check_ending(struct rows *rows, const struct block *block, bool table_may_follow)
{
    const struct line *line = &rows->line;
    const jogak_grid *view = &block->grid->view;
    bool is_sized = block->size.kind != NO_LINE;
    bool next_is_size = line->is_size && !rows->one_grid && (is_full(block) || view->columns > 2) &&
                        (line->fields > 1 || line->longest != view->columns || is_full(block));
    if (line->kind == OTHER_LINE && !next_is_size &&
        looks_damaged(line, view->columns, block->first.drawn))
        return fail_for_flaw(rows->reader.source, &line->flaw, block->role);
    if (is_sized && !is_full(block))
        return fail_for_size(rows, block, "rows", view->rows);
    if (line->kind == ROW_LINE && !table_may_follow &&
        (rows->one_grid || rows->reader.row->count == view->columns))
        return fail_for_size(rows, block, "rows", view->rows + 1);
    return true;
}

static bool check_readings(struct rows *rows, const struct block *block)
{
    struct source *source = rows->reader.source;
    const struct grid *grid = block->grid;
    size_t height = grid->view.rows;
    size_t width = grid->view.columns;
    if (block->size.kind != NO_LINE)
        return true;
    if (width == 1 && height == 2 && block->first.is_size)
        return fail(source, grid->start,
                    "this 1 may be a size line, or the first of two rows; use brackets");
    if (rows->one_grid && block->parts > 1 && block->square_parts == block->parts)
        return fail(source, grid->start,
                    "this may be one grid of %zu x %zu with empty lines in it, or %zu grids of "
                    "%zu x %zu; one grid is expected",
                    height, width, block->parts, width, width);

    /* Stray empty lines could turn one case into two. */
    size_t together = rows->previous.rows + height;
    if (rows->grids != 1 || block->is_titled || rows->previous.columns != width ||
        (together != width && together != 2))
        return true;
    skip_empty_lines(rows);
    if (rows->line.kind == ROW_LINE && rows->reader.row->count == width)
        return fail(source, grid->start,
                    "this may start the table, or go on with the board after a stray empty line; "
                    "remove the empty line, or give the grids titles");
    return true;
}

bool rows_next(struct rows *rows, enum role expected, struct grid *grid)
{
    if (!rows->started)
        advance(rows);
    rows->started = true;
    grid_clear(grid);
    bool is_board = rows->grids % 2 == 0 && !rows->one_grid;
    struct block block = {.grid = grid, .role = expected};
    if (!is_board)
        block.size = rows->board_size;

    if (!read_heading(rows, &block) || !read_rows(rows, &block) ||
        !check_ending(rows, &block, is_board) || !check_readings(rows, &block))
        return false;
    if (is_board)
        rows->board_size = block.size;
    rows->previous = grid->view;
    rows->previous_drawn = block.first.drawn;
    rows->grids++;
    return true;
}
