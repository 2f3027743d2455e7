/* What patches.c shares with peel.c and seams.c. */
#ifndef JOGAK_QUILT_H
#define JOGAK_QUILT_H

#include "kernel.h"

/* A group of blocks is peeled side by side, to hide each step's latency. */
enum { GROUP_BLOCKS = MIN(4 * PATCH_LANES, 64), GROUP_VECTORS = GROUP_BLOCKS / PATCH_LANES };

/*
 * Some rows of the slab, cut into blocks. A row of blocks is a course, and blocks are numbered in
 * reading order. One more course comes before them and one after, for what they meet there.
 *
 * A cell's label is the number of its patch within its block, from 1 on, or 0 if it is empty. Only
 * those on a block's edges are kept. Each table has the labels at one position along two opposite
 * edges, in the low and the high byte: top and bottom for ROWS, left and right for COLUMNS.
 */
struct quilt {
    uint32_t top, rows; /* it has no rows if the slab's only one is listed as runs */
    size_t course_blocks;
    size_t first, end; /* of the real blocks */
    size_t table_size; /* in `cells` and `labels` */
    uint16_t *cells;   /* a table for each of a block's rows */
    uint16_t *labels;  /* a table for each axis and position */
    uint32_t *starts;  /* where each block's patches start in the list of runs */
};

ALWAYS_INLINE uint32_t labelled_item(const uint32_t *starts, size_t block, unsigned label)
{
    return starts[block] + label - 1;
}

ALWAYS_INLINE uint16_t *label_table(const struct quilt *quilt, enum axis axis, size_t position)
{
    return quilt->labels + ((size_t)axis * PATCH_SIDE + position) * quilt->table_size;
}

/* Lists the patches of the group that starts at this block, and writes its labels and starts. */
bool KERNEL(peel_group)(struct worker *worker, const struct quilt *quilt, size_t block);

/* Lets a row of worker->runs.rows, which is linked, stand for the course from this block on. */
void KERNEL(label_runs)(const struct worker *worker, const struct quilt *quilt, size_t block,
                        size_t row);

/* Unites what touches across the blocks' edges. */
void KERNEL(link_seams)(const struct worker *worker, const struct quilt *quilt);

#endif
