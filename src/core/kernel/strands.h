/*
 * In a list of runs, a handle stands for all the runs of a strand but its last (see strands.c). It
 * has the first run's row, and then in place of columns: RUN_IS_STRAND, the number of moves from
 * bit 32 on, and the index of its record.
 */
#ifndef JOGAK_STRANDS_H
#define JOGAK_STRANDS_H

#include "kernel.h"

ALWAYS_INLINE uint32_t strand_moves(const struct strand *strand)
{
    return run_row(strand->last) - run_row(strand->first);
}

ALWAYS_INLINE uint64_t strand_handle(const struct strand *strand, size_t index)
{
    return run_make(run_row(strand->first), 0, 0) | RUN_IS_STRAND |
           (uint64_t)strand_moves(strand) << 32 | index;
}

ALWAYS_INLINE const struct strand *strand_of(const struct worker *worker, uint64_t handle)
{
    return &worker->strands.list.items[(uint32_t)handle];
}

ALWAYS_INLINE void fetch_strand(const struct strand *strand)
{
    UNROLLED
    for (size_t byte = 0; byte < sizeof *strand; byte += CACHE_LINE)
        __builtin_prefetch((const uint8_t *)strand + byte);
    __builtin_prefetch((const uint8_t *)(strand + 1) - 1);
}

/* How many rows an item of a list of runs covers. */
ALWAYS_INLINE uint32_t run_rows(uint64_t run)
{
    return run & RUN_IS_STRAND ? (uint8_t)(run >> 32) : 1;
}

/* Writes the runs that the handle stands for. */
ALWAYS_INLINE void unfold_strand(const struct worker *worker, uint64_t handle, uint64_t *runs)
{
    const struct strand *strand = strand_of(worker, handle);
    uint64_t run = run_cells(runs[0] = strand->first);
    for (size_t i = 1; i < run_rows(handle); i++)
        runs[i] = run += run_make(1, 0, 0) +
                         ((uint64_t)strand->moves[LEFT][i - 1] << COORDINATE_BITS) -
                         (uint64_t)strand->moves[RIGHT][run_rows(handle) - i];
}

#endif
