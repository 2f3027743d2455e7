/*
 * A tight flood fill: no recursion, no allocation, a padded copy instead of bounds checks, a 64-bit
 * key for each shape, and a hash table. It is for contest cases only. The other baseline, flood
 * fill with pairwise comparison, is examples/solution.c.
 */
#include "bench.h"

#include <string.h>

enum { PITCH = 64, SLOTS = 512 };

struct tally {
    uint64_t keys[SLOTS];
    int counts[SLOTS];
};

static uint64_t key_of(const unsigned *cells, int count)
{
    unsigned top = cells[0] / PITCH;
    unsigned bottom = top;
    unsigned left = PITCH;
    unsigned right = 0;
    for (int i = 0; i < count; i++) {
        bottom = cells[i] / PITCH > bottom ? cells[i] / PITCH : bottom;
        left = cells[i] % PITCH < left ? cells[i] % PITCH : left;
        right = cells[i] % PITCH > right ? cells[i] % PITCH : right;
    }
    uint64_t turns[4] = {};
    for (int i = 0; i < count; i++) {
        unsigned row = cells[i] / PITCH;
        unsigned column = cells[i] % PITCH;
        turns[0] |= UINT64_C(1) << (8 * (row - top) + column - left);
        turns[1] |= UINT64_C(1) << (8 * (column - left) + bottom - row);
        turns[2] |= UINT64_C(1) << (8 * (bottom - row) + right - column);
        turns[3] |= UINT64_C(1) << (8 * (right - column) + row - top);
    }
    for (int i = 1; i < 4; i++)
        turns[0] = turns[i] < turns[0] ? turns[i] : turns[0];
    return turns[0];
}

static int *count_for(struct tally *tally, uint64_t key)
{
    size_t slot = key * UINT64_C(0x9E3779B97F4A7C15) >> 55;
    while (tally->keys[slot] && tally->keys[slot] != key)
        slot = (slot + 1) % SLOTS;
    tally->keys[slot] = key;
    return &tally->counts[slot];
}

/* Holes add to the tally, and pieces take from it. */
static int sweep(int **grid, int size, int value, struct tally *tally)
{
    static const int steps[] = {1, PITCH, -1, -PITCH};
    uint8_t open[52 * PITCH] = {};
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            open[(row + 1) * PITCH + column + 1] = grid[row][column] == value;

    int filled = 0;
    for (int row = 1; row <= size; row++) {
        for (int start = row * PITCH + 1; start <= row * PITCH + size; start++) {
            if (!open[start])
                continue;
            unsigned cells[8] = {(unsigned)start};
            int count = 1;
            open[start] = 0;
            for (int i = 0; i < count; i++) {
                for (int step = 0; step < 4; step++) {
                    unsigned next = cells[count] = cells[i] + (unsigned)steps[step];
                    count += open[next];
                    open[next] = 0;
                }
            }
            int *waiting = count_for(tally, key_of(cells, count));
            filled += value == 1 && *waiting > 0 ? count : 0;
            *waiting += 1 - 2 * value;
        }
    }
    return filled;
}

int tight_flood_fill(int **board, size_t board_rows, size_t, int **table, size_t table_rows, size_t)
{
    struct tally tally = {};
    sweep(board, (int)board_rows, 0, &tally);
    return sweep(table, (int)table_rows, 1, &tally);
}
