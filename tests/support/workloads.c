#include "workloads.h"

#include <stdlib.h>

enum { EMPTY, PLACED, GROWING };

static const size_t row_steps[] = {SIZE_MAX, 1, 0, 0, SIZE_MAX, SIZE_MAX, 1, 1};
static const size_t column_steps[] = {0, 0, SIZE_MAX, 1, SIZE_MAX, 1, SIZE_MAX, 1};

static bool holds(struct bitmap bitmap, size_t row, size_t column, uint8_t value)
{
    return row < bitmap.rows && column < bitmap.columns && *bitmap_at(bitmap, row, column) == value;
}

static bool has_room(struct bitmap bitmap, size_t row, size_t column, int sides)
{
    for (int side = 0; side < sides; side++)
        if (holds(bitmap, row + row_steps[side], column + column_steps[side], PLACED))
            return false;
    return holds(bitmap, row, column, EMPTY);
}

/* Grows from the one cell in `frontier`, by a random neighbour at a time. */
static size_t grow(struct bitmap bitmap, size_t *frontier, size_t *cells, size_t wanted, int sides,
                   uint64_t *seed)
{
    size_t size = 0;
    for (size_t waiting = 1; waiting > 0 && size < wanted;) {
        size_t chosen = random_below(seed, waiting);
        size_t cell = frontier[chosen];
        frontier[chosen] = frontier[--waiting];
        if (bitmap.cells[cell] != EMPTY)
            continue;
        bitmap.cells[cell] = GROWING;
        cells[size++] = cell;
        for (int side = 0; side < 4; side++) {
            size_t row = cell / bitmap.columns + row_steps[side];
            size_t column = cell % bitmap.columns + column_steps[side];
            if (has_room(bitmap, row, column, sides))
                frontier[waiting++] = row * bitmap.columns + column;
        }
    }
    return size;
}

static struct bitmap grow_pieces(size_t rows, size_t columns, size_t fewest, size_t most, int sides,
                                 uint64_t *seed)
{
    struct bitmap bitmap = bitmap_new(rows, columns);
    size_t *cells = allocate(most, sizeof *cells);
    size_t *frontier = allocate(4 * most + 1, sizeof *frontier);
    for (size_t start = 0; start < rows * columns; start++) {
        if (!has_room(bitmap, start / columns, start % columns, sides))
            continue;
        *frontier = start;
        size_t wanted = fewest + random_below(seed, most - fewest + 1);
        size_t size = grow(bitmap, frontier, cells, wanted, sides, seed);
        for (size_t i = 0; i < size; i++)
            bitmap.cells[cells[i]] = size >= fewest ? PLACED : EMPTY;
    }
    free(cells);
    free(frontier);
    return bitmap;
}

struct bitmap packed_pieces(size_t rows, size_t columns, size_t fewest, size_t most, uint64_t *seed)
{
    return grow_pieces(rows, columns, fewest, most, 4, seed);
}

struct bitmap spaced_pieces(size_t rows, size_t columns, size_t fewest, size_t most, uint64_t *seed)
{
    return grow_pieces(rows, columns, fewest, most, 8, seed);
}

/* Random heights on a coarse lattice, interpolated, and cut a little above the middle. */
struct bitmap smooth_mask(size_t rows, size_t columns, size_t grain, uint64_t *seed)
{
    struct bitmap heights = bitmap_new(rows / grain + 2, columns / grain + 2);
    for (size_t i = 0; i < heights.rows * heights.columns; i++)
        heights.cells[i] = (uint8_t)random_below(seed, 256);
    struct bitmap mask = bitmap_new(rows, columns);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const uint8_t *upper = bitmap_at(heights, row / grain, column / grain);
            const uint8_t *lower = upper + heights.columns;
            size_t down = row % grain;
            size_t right = column % grain;
            size_t height = (grain - down) * ((grain - right) * upper[0] + right * upper[1]) +
                            down * ((grain - right) * lower[0] + right * lower[1]);
            *bitmap_at(mask, row, column) = height > 140 * grain * grain;
        }
    }
    bitmap_free(heights);
    return mask;
}

/* A random depth-first walk through the cells whose row and column are both even. */
static void carve_maze(struct bitmap bitmap)
{
    uint64_t seed = 1;
    size_t *path = allocate(bitmap.rows * bitmap.columns, sizeof *path);
    bitmap.cells[0] = PLACED;
    for (size_t length = 1; length > 0;) {
        size_t row = path[length - 1] / bitmap.columns;
        size_t column = path[length - 1] % bitmap.columns;
        size_t ways[4];
        size_t count = 0;
        for (size_t side = 0; side < 4; side++)
            if (holds(bitmap, row + 2 * row_steps[side], column + 2 * column_steps[side], EMPTY))
                ways[count++] = row_steps[side] * bitmap.columns + column_steps[side];
        if (count == 0) {
            length--;
            continue;
        }
        size_t step = ways[random_below(&seed, count)];
        path[length] = path[length - 1] + 2 * step;
        bitmap.cells[path[length] - step] = bitmap.cells[path[length]] = PLACED;
        length++;
    }
    free(path);
}

static size_t from_edge(size_t position, size_t length)
{
    return position < length - 1 - position ? position : length - 1 - position;
}

static bool in_pattern(struct bitmap bitmap, size_t row, size_t column, enum pattern pattern)
{
    size_t down = from_edge(row, bitmap.rows);
    size_t across = from_edge(column, bitmap.columns);
    switch (pattern) {
    case CHECKERBOARD:
        return (row + column) % 2 == 0;
    case DIAGONAL_STAIRS:
        return (row + column) % 4 < 2;
    case NESTED_RINGS:
        return (down < across ? down : across) % 2 == 0;
    case ONE_SNAKE: /* up and down the columns, which makes the most runs */
        return column % 2 == 0 || row == (column % 4 == 1 ? 0 : bitmap.rows - 1);
    case STRIPES:
        return column % 2 == 0;
    default:
        return false;
    }
}

struct bitmap patterned(size_t rows, size_t columns, enum pattern pattern)
{
    struct bitmap bitmap = bitmap_new(rows, columns);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            *bitmap_at(bitmap, row, column) = in_pattern(bitmap, row, column, pattern);
    if (pattern == MAZE)
        carve_maze(bitmap);
    return bitmap;
}

struct bitmap half_matching_table(struct bitmap holes)
{
    struct bitmap table = bitmap_turned(holes);
    for (size_t row = table.rows / 2; row < table.rows; row++) {
        uint8_t *cells = bitmap_at(table, row, 0);
        for (size_t left = 0, right = table.columns - 1; left < right; left++, right--) {
            uint8_t swapped = cells[left];
            cells[left] = cells[right];
            cells[right] = swapped;
        }
    }
    /* An empty row keeps the halves from joining into shapes of other sizes. */
    for (size_t column = 0; column < table.columns && table.rows > 2; column++)
        *bitmap_at(table, table.rows / 2, column) = 0;
    return table;
}
