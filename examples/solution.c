/*
 * Programmers 84021 (퍼즐 조각 채우기), ready to paste into the judge. It takes four steps:
 * find the holes and the pieces, normalise them, turn the pieces, and match.
 */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 50, MAX_CELLS = 6, MAX_REGIONS = MAX_SIDE * MAX_SIDE / 2 };

struct cell {
    int row, column;
};

struct region {
    int size;
    struct cell cells[MAX_CELLS];
};

/* Step 1, find: collect the cells of `value` that are joined by their sides to `start`. */
static struct region flood(int **grid, int side, int value, bool seen[][MAX_SIDE],
                           struct cell start)
{
    static const struct cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    struct region region = {1, {start}};
    seen[start.row][start.column] = true;
    for (int next = 0; next < region.size; next++) { /* the list of cells is its own queue */
        for (int i = 0; i < 4; i++) {
            int row = region.cells[next].row + steps[i].row;
            int column = region.cells[next].column + steps[i].column;
            bool inside = row >= 0 && row < side && column >= 0 && column < side;
            if (inside && !seen[row][column] && grid[row][column] == value) {
                seen[row][column] = true;
                region.cells[region.size++] = (struct cell){row, column};
            }
        }
    }
    return region;
}

static int reading_order(const void *left, const void *right)
{
    const struct cell *a = left;
    const struct cell *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* Step 2, normalise: sort the cells and slide the first to [0, 0]. Now two regions that lie the
 * same way have the same list, wherever they were found. */
static void normalise(struct region *region)
{
    qsort(region->cells, (size_t)region->size, sizeof(struct cell), reading_order);
    struct cell first = region->cells[0];
    for (int i = 0; i < region->size; i++) {
        region->cells[i].row -= first.row;
        region->cells[i].column -= first.column;
    }
}

static int find_regions(int **grid, int side, int value, struct region *regions)
{
    bool seen[MAX_SIDE][MAX_SIDE] = {{false}};
    int count = 0;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            if (!seen[row][column] && grid[row][column] == value) {
                regions[count] = flood(grid, side, value, seen, (struct cell){row, column});
                normalise(&regions[count++]);
            }
        }
    }
    return count;
}

/* Step 3, turn: a quarter turn clockwise takes [row, column] to [column, -row]. */
static void turn(struct region *region)
{
    for (int i = 0; i < region->size; i++)
        region->cells[i] = (struct cell){region->cells[i].column, -region->cells[i].row};
    normalise(region);
}

static bool fits(struct region piece, const struct region *hole)
{
    if (piece.size != hole->size)
        return false;
    for (int turns = 0; turns < 4; turns++) {
        if (memcmp(piece.cells, hole->cells, (size_t)piece.size * sizeof(struct cell)) == 0)
            return true;
        turn(&piece);
    }
    return false;
}

/* Step 4, match: give each hole the first unused piece that fits. All the pieces that fit one hole
 * have the same shape, so no other choice could do better. */
int solution(int **game_board, size_t game_board_rows, size_t game_board_cols, int **table,
             size_t table_rows, size_t table_cols)
{
    (void)game_board_cols; /* both grids are square */
    (void)table_cols;
    struct region holes[MAX_REGIONS];
    struct region pieces[MAX_REGIONS];
    int hole_count = find_regions(game_board, (int)game_board_rows, 0, holes);
    int piece_count = find_regions(table, (int)table_rows, 1, pieces);

    bool used[MAX_REGIONS] = {false};
    int filled = 0;
    for (int hole = 0; hole < hole_count; hole++) {
        for (int piece = 0; piece < piece_count; piece++) {
            if (!used[piece] && fits(pieces[piece], &holes[hole])) {
                used[piece] = true;
                filled += holes[hole].size;
                break;
            }
        }
    }
    return filled;
}
