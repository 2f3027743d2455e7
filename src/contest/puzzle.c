#include "puzzle.h"

#include <string.h>

struct puzzle puzzle_empty(int size)
{
    struct puzzle puzzle = {.size = size};
    memset(puzzle.cells[JOGAK_HOLES], 1, sizeof puzzle.cells[JOGAK_HOLES]);
    return puzzle;
}

jogak_grid puzzle_grid(const struct puzzle *puzzle, jogak_kind kind)
{
    size_t size = (size_t)puzzle->size;
    return (jogak_grid){JOGAK_BYTES, puzzle->cells[kind], size, size, CONTEST_MAX_SIZE};
}

bool puzzle_has(const struct puzzle *puzzle, jogak_kind kind, int row, int column)
{
    return row >= 0 && column >= 0 && row < puzzle->size && column < puzzle->size &&
           puzzle->cells[kind][row][column] == kind;
}

static bool has_room(const struct puzzle *puzzle, jogak_kind kind, int row, int column)
{
    return row >= 0 && column >= 0 && row < puzzle->size && column < puzzle->size &&
           !puzzle_has(puzzle, kind, row, column) && !puzzle_has(puzzle, kind, row - 1, column) &&
           !puzzle_has(puzzle, kind, row + 1, column) &&
           !puzzle_has(puzzle, kind, row, column - 1) && !puzzle_has(puzzle, kind, row, column + 1);
}

bool puzzle_put(struct puzzle *puzzle, jogak_kind kind, struct part part)
{
    int row;
    int column;
    for (figure rest = part.shape; figure_pop(&rest, &row, &column);)
        if (!has_room(puzzle, kind, part.top + row, part.left + column))
            return false;
    while (figure_pop(&part.shape, &row, &column))
        puzzle->cells[kind][part.top + row][part.left + column] = (uint8_t)kind;
    return true;
}

bool puzzle_pack(struct puzzle *puzzle, jogak_kind kind, figure shape, int start)
{
    int size = puzzle->size;
    int row = start / size;
    int column = start % size;
    for (int tried = 0; tried < size * size; tried++) {
        if (puzzle_put(puzzle, kind, (struct part){shape, row, column}))
            return true;
        if (++column == size) {
            column = 0;
            row = (row + 1) % size;
        }
    }
    return false;
}

bool puzzle_from_parts(const struct parts *parts, bool repack, struct puzzle *puzzle)
{
    *puzzle = puzzle_empty(parts->size);
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        for (int i = 0; i < parts->counts[kind]; i++) {
            struct part part = parts->items[kind][i];
            if (repack ? !puzzle_pack(puzzle, kind, part.shape, 0)
                       : !puzzle_put(puzzle, kind, part))
                return false;
        }
    }
    return true;
}

bool solver_open(struct solver *solver)
{
    solver->failed = jogak_create(nullptr, &solver->context) != JOGAK_OK;
    return !solver->failed;
}

void solver_close(struct solver *solver)
{
    jogak_destroy(solver->context);
}

static bool succeeds(struct solver *solver, jogak_status status)
{
    solver->failed |= status != JOGAK_OK;
    return !solver->failed;
}

uint64_t puzzle_answer(struct solver *solver, const struct puzzle *puzzle)
{
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    uint64_t filled;
    return succeeds(solver, jogak_solve(solver->context, &board, &table, &filled)) ? filled : 0;
}

/* Null, with the regions in `parts` unless that is null; or the constraint that is broken. */
static const char *take_apart(struct solver *solver, const jogak_grid *board,
                              const jogak_grid *table, struct parts *parts)
{
    jogak_context *context = solver->context;
    jogak_summary summary;
    if (parts)
        parts->size = parts->counts[JOGAK_HOLES] = parts->counts[JOGAK_PIECES] = 0;
    if (!succeeds(solver, jogak_match(context, board, table, &summary)))
        return jogak_status_text(JOGAK_NO_MEMORY);
    const char *breach = contest_breach(context, &summary, board, table);
    if (breach || !parts)
        return breach;

    parts->size = (int)board->rows;
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        int count = (int)(kind == JOGAK_HOLES ? summary.holes : summary.pieces);
        for (int i = 0; i < count; i++) {
            jogak_region region;
            jogak_cells cells;
            if (!succeeds(solver, jogak_get_region(context, kind, (uint64_t)i, &region)) ||
                !succeeds(solver, jogak_get_region_cells(context, kind, (uint64_t)i, &cells)))
                return jogak_status_text(JOGAK_NO_MEMORY);
            struct part part = {0, (int)region.box.top, (int)region.box.left};
            for (const jogak_span *span = cells.spans; span < cells.spans + cells.span_count;
                 span++)
                part.shape |= ((1U << span->length) - 1) *
                              figure_cell((int)span->row - part.top, (int)span->column - part.left);
            parts->items[kind][parts->counts[kind]++] = part;
        }
    }
    return nullptr;
}

void puzzle_parts(struct solver *solver, const struct puzzle *puzzle, struct parts *parts)
{
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    take_apart(solver, &board, &table, parts);
}

bool puzzle_is_valid(struct solver *solver, const struct puzzle *puzzle)
{
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    return !take_apart(solver, &board, &table, nullptr);
}

const char *puzzle_from_grids(struct solver *solver, const jogak_grid *board,
                              const jogak_grid *table, struct puzzle *puzzle)
{
    struct parts parts;
    const char *breach = take_apart(solver, board, table, &parts);
    if (!breach)
        puzzle_from_parts(&parts, false, puzzle);
    return breach;
}
