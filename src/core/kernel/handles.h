/*
 * In a list of runs, a handle stands for cells that are kept in a record: a patch (patches.c), or
 * all the runs of a strand but its last (strands.c). It has their first row, and then in place of
 * columns: its kind, how many rows it covers from bit 32 on, and the index of its record.
 */
#ifndef JOGAK_HANDLES_H
#define JOGAK_HANDLES_H

#include "kernel.h"

constexpr uint64_t STRAND_HANDLE = RUN_IS_HANDLE;
constexpr uint64_t PATCH_HANDLE = RUN_IS_HANDLE | RUN_IS_HANDLE >> 1;

ALWAYS_INLINE uint64_t handle_make(uint64_t kind, uint32_t row, uint64_t rows, size_t index)
{
    return run_make(row, 0, 0) | kind | rows << 32 | index;
}

ALWAYS_INLINE bool is_strand(uint64_t run)
{
    return (run & PATCH_HANDLE) == STRAND_HANDLE;
}

ALWAYS_INLINE bool is_patch(uint64_t run)
{
    return (run & PATCH_HANDLE) == PATCH_HANDLE;
}

/* How many rows an item of a list of runs covers. */
ALWAYS_INLINE uint32_t run_rows(uint64_t run)
{
    return run & RUN_IS_HANDLE ? (uint8_t)(run >> 32) : 1;
}

ALWAYS_INLINE struct patch *patch_of(const struct worker *worker, uint64_t handle)
{
    return &worker->patches.list.items[(uint32_t)handle];
}

/* The top left of its block. */
ALWAYS_INLINE jogak_position patch_origin(const struct worker *worker, uint64_t handle)
{
    return (jogak_position){run_row(handle), worker->patches.columns.items[(uint32_t)handle]};
}

ALWAYS_INLINE const struct strand *strand_of(const struct worker *worker, uint64_t handle)
{
    return &worker->strands.list.items[(uint32_t)handle];
}

ALWAYS_INLINE uint32_t strand_moves(const struct strand *strand)
{
    return run_row(strand->last) - run_row(strand->first);
}

ALWAYS_INLINE void fetch_strand(const struct strand *strand)
{
    UNROLLED
    for (size_t byte = 0; byte < sizeof *strand; byte += CACHE_LINE)
        __builtin_prefetch((const uint8_t *)strand + byte);
    __builtin_prefetch((const uint8_t *)(strand + 1) - 1);
}

/* Writes the runs that the handle stands for. */
ALWAYS_INLINE void unfold_strand(const struct worker *worker, uint64_t handle, uint64_t *runs)
{
    const struct strand *strand = strand_of(worker, handle);
    const size_t rows = run_rows(handle);
    uint64_t left = run_cells(runs[0] = strand->first), right = 0; /* neither waits for the other */
    UNROLLED
    for (size_t i = 1; i < rows; i++) {
        left += run_make(1, 0, 0) + ((uint64_t)strand->moves[LEFT][i - 1] << COORDINATE_BITS);
        right += (uint64_t)strand->moves[RIGHT][rows - i];
        runs[i] = left - right;
    }
}

#endif
