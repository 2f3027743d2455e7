/* Building a grid, a row at a time, within the limits. Failures are left in the source. */
#ifndef GRID_H
#define GRID_H

#include "source.h"

/* The row that is being read. Its first cell is the lowest bit of the first word. */
struct row {
    size_t count;
    uint64_t words[JOGAK_MAX_SIDE / 64 + 1];
};

static inline void row_clear(struct row *row)
{
    row->count = 0;
    row->words[0] = 0;
}

/* Adds up to 63 cells. The caller has made sure that the row stays within the limit. */
static inline void row_push(struct row *row, uint64_t cells, unsigned count)
{
    uint64_t *word = &row->words[row->count / 64];
    unsigned used = row->count % 64;
    *word |= cells << used;
    if (used + count >= 64)
        word[1] = cells >> (64 - used);
    row->count += count;
}

static inline bool row_cell(const struct row *row, size_t column)
{
    return row->words[column / 64] >> column % 64 & 1;
}

static inline void row_drop_last(struct row *row)
{
    row->count--;
    row->words[row->count / 64] &= ~(UINT64_C(1) << row->count % 64);
}

bool fail_for_width(struct source *source);

static inline bool row_add(struct source *source, struct row *row, bool cell)
{
    if (row->count == JOGAK_MAX_SIDE)
        return fail_for_width(source);
    row_push(row, cell, 1);
    return true;
}

/* "board", "table" or "grid". */
const char *role_name(enum role role);

void grid_clear(struct grid *grid);
bool grid_check_size(struct source *source, struct spot spot, uint64_t rows, uint64_t columns);
bool grid_reserve(struct source *source, struct grid *grid, size_t bytes);

/* Of a grid that was built a row at a time. */
bool grid_has_zero(const struct grid *grid);

/* These two are for a grid that has its width. The second returns the bytes of the new rows, with
 * a word to spare, or null. */
size_t grid_most_rows(const struct grid *grid);
uint8_t *grid_add_rows(struct source *source, struct grid *grid, size_t count);

/* Adds a row, which must be as long as the others. `spot` and `role` are for the message. */
bool grid_append(struct source *source, struct grid *grid, const struct row *row, struct spot spot,
                 enum role role);

#endif
