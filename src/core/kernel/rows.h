/* Operations on whole runs of packed rows, which take no step for each run. */
#ifndef JOGAK_ROWS_H
#define JOGAK_ROWS_H

#include "vector.h"

#include <stdbool.h>

ALWAYS_INLINE bool all_zero(const uint64_t *words, size_t count)
{
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    return any == 0;
}

/* Each cell of `from`, with those to its left and right. */
ALWAYS_INLINE void widen_row(uint64_t *restrict to, const uint64_t *restrict from, size_t words)
{
    for (size_t i = 0; i < words; i++)
        to[i] = from[i] | from[i] << 1 | from[i] >> 1;
    for (size_t i = 1; i < words; i++)
        to[i] |= from[i - 1] >> 63;
    for (size_t i = 1; i < words; i++)
        to[i - 1] |= from[i] << 63;
}

/*
 * Replaces `marks` by the runs of `cells` that have a mark. An addition carries a mark to the right
 * end of its run. Nothing carries the other way, so there it moves by 1, 2, 4 and so on.
 */
ALWAYS_INLINE void keep_marked_runs(uint64_t *restrict marks, const uint64_t *restrict cells,
                                    size_t words)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t seeds = (marks[i] | carry) & cells[i];
        marks[i] = (((cells[i] + seeds) ^ cells[i]) & cells[i]) | seeds;
        carry = marks[i] >> 63;
    }
    for (size_t i = words; i-- > 0;) {
        marks[i] |= carry << 63 & cells[i];
        carry = (marks[i] & ~(cells[i] + 1)) != 0;
    }
    for (size_t i = 0; i < words; i++) {
        uint64_t way = cells[i];
        uint64_t reached = marks[i];
        UNROLLED
        for (int step = 1; step < 64; step *= 2) {
            reached |= reached >> step & way;
            way &= way >> step;
        }
        marks[i] = reached;
    }
}

#endif
