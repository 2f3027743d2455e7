#include "shrink.h"

#include <string.h>

/* Beyond these, trying cell by cell or line by line would take too long to be worth it. */
enum { FEW_CELLS = 60, FEW_LINES = 12 };

struct shrinker {
    attempt_fn *attempt;
    void *user;
    bool gave_up;
    struct solver *solver;
    struct puzzle best;
    struct parts parts; /* of the best */
    struct parts draft;
};

static int count_cells(const struct puzzle *puzzle)
{
    int count = 0;
    for (int row = 0; row < puzzle->size; row++)
        for (int column = 0; column < puzzle->size; column++)
            count += puzzle_has(puzzle, JOGAK_HOLES, row, column) +
                     puzzle_has(puzzle, JOGAK_PIECES, row, column);
    return count;
}

static bool is_smaller(const struct puzzle *a, const struct puzzle *b)
{
    return a->size != b->size ? a->size < b->size : count_cells(a) < count_cells(b);
}

static bool adopt(struct shrinker *shrinker, const struct puzzle *candidate)
{
    if (shrinker->gave_up || !is_smaller(candidate, &shrinker->best) ||
        !puzzle_is_valid(shrinker->solver, candidate))
        return false;
    enum attempt result = shrinker->attempt(shrinker->user, candidate);
    shrinker->gave_up = result == GIVE_UP;
    if (result != FAILS)
        return false;
    shrinker->best = *candidate;
    puzzle_parts(shrinker->solver, candidate, &shrinker->parts);
    return true;
}

static bool adopt_draft(struct shrinker *shrinker, bool repack)
{
    struct puzzle candidate;
    return !shrinker->gave_up && puzzle_from_parts(&shrinker->draft, repack, &candidate) &&
           adopt(shrinker, &candidate);
}

static void drop(struct parts *parts, jogak_kind kind, int first, int count)
{
    struct part *items = parts->items[kind];
    count = MIN(count, parts->counts[kind] - first);
    parts->counts[kind] -= count;
    memmove(items + first, items + first + count,
            (size_t)(parts->counts[kind] - first) * sizeof *items);
}

/* Halves first, then quarters, down to single regions. */
static bool remove_regions(struct shrinker *shrinker)
{
    const int *counts = shrinker->parts.counts;
    bool shrunk = false;
    for (int chunk = (MAX(counts[0], counts[1]) + 1) / 2; chunk > 0; chunk /= 2) {
        for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
            for (int first = 0; first < counts[kind];) {
                shrinker->draft = shrinker->parts;
                drop(&shrinker->draft, kind, first, chunk);
                if (adopt_draft(shrinker, false))
                    shrunk = true;
                else
                    first += chunk;
            }
        }
    }
    return shrunk;
}

/* A bit for each corner that a grid is cropped toward: the board's two, then the table's. */
static bool crop(struct shrinker *shrinker, int size, int corners)
{
    struct parts *draft = &shrinker->draft;
    *draft = shrinker->parts;
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++, corners >>= 2) {
        struct part *items = draft->items[kind];
        struct part least = items[0];
        for (int i = 0; i < draft->counts[kind]; i++)
            least.left = MIN(least.left, items[i].left);
        for (int i = 0; i < draft->counts[kind]; i++) {
            items[i].top -= corners & 1 ? draft->size - size : least.top;
            items[i].left -= corners & 2 ? draft->size - size : least.left;
        }
    }
    draft->size = size;
    return adopt_draft(shrinker, false);
}

/* Moves the regions together; or, for a fault that depends on where they lie, leaves them there. */
static bool reduce_size(struct shrinker *shrinker)
{
    for (int size = CONTEST_MIN_SIZE; size < shrinker->best.size; size++) {
        if (size > FEW_LINES && size % 8 != 0 && size < shrinker->best.size - 2)
            continue;
        shrinker->draft = shrinker->parts;
        shrinker->draft.size = size;
        if (adopt_draft(shrinker, true))
            return true;
        for (int corners = 0; corners < 16; corners++)
            if ((size <= FEW_LINES || corners % 5 == 0) && crop(shrinker, size, corners))
                return true;
    }
    return false;
}

/* Both grids lose the same row and column. */
static bool remove_lines(struct shrinker *shrinker, int lost_row, int lost_column)
{
    struct puzzle candidate = puzzle_empty(shrinker->best.size - 1);
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        for (int row = 0; row < candidate.size; row++)
            for (int column = 0; column < candidate.size; column++)
                candidate.cells[kind][row][column] =
                    shrinker->best
                        .cells[kind][row + (row >= lost_row)][column + (column >= lost_column)];
    return adopt(shrinker, &candidate);
}

static bool remove_any_lines(struct shrinker *shrinker)
{
    int size = shrinker->best.size;
    for (int i = 0; i < size * size && size > CONTEST_MIN_SIZE && size <= FEW_LINES; i++)
        if (remove_lines(shrinker, i / size, i % size))
            return true;
    return false;
}

/* Cell -1 is none. */
static bool clear_cell(struct puzzle *puzzle, jogak_kind kind, int cell)
{
    if (cell < 0)
        return true;
    if (!puzzle_has(puzzle, kind, cell / puzzle->size, cell % puzzle->size))
        return false;
    puzzle->cells[kind][cell / puzzle->size][cell % puzzle->size] = !kind;
    return true;
}

/* One cell, or one from each grid, since a piece and its hole must shrink together. */
static bool remove_cells(struct shrinker *shrinker)
{
    int cells =
        count_cells(&shrinker->best) > FEW_CELLS ? 0 : shrinker->best.size * shrinker->best.size;
    for (int hole_cell = -1; hole_cell < cells; hole_cell++) {
        struct puzzle smaller = shrinker->best;
        if (!clear_cell(&smaller, JOGAK_HOLES, hole_cell))
            continue;
        for (int piece_cell = -1; piece_cell < cells; piece_cell++) {
            struct puzzle candidate = smaller;
            if (clear_cell(&candidate, JOGAK_PIECES, piece_cell) && adopt(shrinker, &candidate))
                return true;
        }
    }
    return false;
}

static bool remove_pairs(struct shrinker *shrinker)
{
    const int *counts = shrinker->parts.counts;
    for (int i = 0; i < counts[0] * counts[1] && counts[0] * counts[1] <= FEW_CELLS; i++) {
        shrinker->draft = shrinker->parts;
        drop(&shrinker->draft, JOGAK_HOLES, i / counts[1], 1);
        drop(&shrinker->draft, JOGAK_PIECES, i % counts[1], 1);
        if (adopt_draft(shrinker, false))
            return true;
    }
    return false;
}

void shrink(struct solver *solver, const struct puzzle *failure, attempt_fn *attempt, void *user)
{
    struct shrinker *shrinker = &(struct shrinker){attempt, user, false, solver, .best = *failure};
    puzzle_parts(solver, &shrinker->best, &shrinker->parts);
    for (bool shrunk = true; shrunk && !shrinker->gave_up;) {
        shrunk = remove_regions(shrinker);
        shrunk |= reduce_size(shrinker) || remove_pairs(shrinker) || remove_cells(shrinker) ||
                  remove_any_lines(shrinker);
    }
}
