/*
 * The kernel finds the regions in a band of rows, a strip of a few rows at a time:
 *
 *     the caller's cells -> pack.c -> windows.c -> what is left -> runs.c -> harvest.c
 *                                         |                                      |
 *                                         +--------------> tally.c <-------------+
 *                                                             |
 *                                                canonical.c, then the census
 *
 * Labelling needs no shapes: label.c uses only pack.c and the links of runs.c.
 *
 * This folder is written once and compiled for each instruction set, which KERNEL_NAME names.
 * Functions that return bool return false when memory runs out or the job is cancelled.
 */
#ifndef JOGAK_KERNEL_H
#define JOGAK_KERNEL_H

#include "../geometry.h"
#include "../worker.h"
#include "vector.h"

#define KERNEL_PASTE(name, set) jogak_##name##_##set
#define KERNEL_EXPAND(name, set) KERNEL_PASTE(name, set)
#define KERNEL(name) KERNEL_EXPAND(name, KERNEL_NAME)

/* The tallest region that the windows take. */
enum { WINDOW_REACH = 6 };

/* The windows keep two bytes for each cell of a strip, which should stay in the L1 cache. */
enum { STRIP_CELLS = 12 * 1024 };

static inline size_t rows_per_strip(const struct worker *worker)
{
    size_t rows = MAX(STRIP_CELLS / (64 * worker->row_words), 1);
    return MIN(rows, worker->bottom - worker->top);
}

/* Rows are packed with the leftmost cell in the lowest bit, and the regions' cells as 1. Rows
 * outside the grid are empty; `top` is at least -1. */
void KERNEL(pack_rows)(const struct worker *worker, ptrdiff_t top, size_t count, uint64_t *words);

bool KERNEL(windows_start)(struct worker *worker, uint32_t top, size_t strip_rows);
/* Takes the small regions that start in a strip, and writes out the cells that remain. */
bool KERNEL(windows_take)(struct worker *worker, uint32_t top, size_t rows, uint64_t *remaining);

bool KERNEL(runs_start)(struct worker *worker, size_t strip_rows);
/* Adds a link for each run of the strip that follows the first row of worker->runs.rows. */
bool KERNEL(runs_link)(struct worker *worker, size_t rows);
/* Links that strip, lists its runs, and harvests now and then. */
bool KERNEL(runs_take)(struct worker *worker, uint32_t top, size_t rows);
bool KERNEL(runs_join_band)(struct worker *worker, const struct worker *below);

bool KERNEL(link_band)(struct worker *worker);
bool KERNEL(number_runs)(struct worker *workers, unsigned bands, uint64_t *count);
bool KERNEL(paint_band)(struct worker *worker);

/* Counts and removes the regions that cannot grow, now that the rows above `end` are taken. */
bool KERNEL(harvest)(struct worker *worker, uint32_t end);

/* Appends to worker->drafts the shape of the region that has these runs, given in reading order.
 * Null on failure. */
struct shape *KERNEL(draft_shape)(struct worker *worker, const uint64_t *runs, size_t run_count);

/* Counts a region, by the next call of tally_drafts at the latest. `window` is 0 if it has none. */
bool KERNEL(tally_region)(struct worker *worker, const uint64_t *runs, size_t run_count,
                          uint64_t window);
bool KERNEL(tally_drafts)(struct worker *worker);

/* This multiplier gives each of the contest's 307 fixed shapes an entry of its own. Any odd number
 * would be correct, since an entry holds its whole window. */
ALWAYS_INLINE struct memo_entry *memo_entry(struct memo_entry *memo, uint64_t window)
{
    return &memo[window * UINT64_C(0x2EF0354C062A0699) >> (64 - MEMO_BITS)];
}

#endif
