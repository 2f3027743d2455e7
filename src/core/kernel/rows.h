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

/* For a few rows, a call of memmove costs more than the copy. `to` is not after `from`. */
ALWAYS_INLINE void copy_words(uint64_t *to, const uint64_t *from, size_t words)
{
    size_t i = 0;
    for (; i + VECTOR_WORDS <= words; i += VECTOR_WORDS)
        store_vector(to + i, load_vector(from + i));
    for (; i < words; i++)
        to[i] = from[i];
}

/* Each cell of `from`, with those to its left and right. */
ALWAYS_INLINE void widen_row(uint64_t *restrict to, const uint64_t *restrict from, size_t words)
{
    const size_t last = words - 1;
    for (size_t i = 1; i < last; i++)
        to[i] = from[i] | from[i] << 1 | from[i] >> 1 | from[i - 1] >> 63 | from[i + 1] << 63;
    to[last] = from[last] | from[last] << 1 | from[last] >> 1 | (last ? from[last - 1] >> 63 : 0);
    if (last)
        to[0] = from[0] | from[0] << 1 | from[0] >> 1 | from[1] << 63;
}

/*
 * Replaces `marks` by the runs of `cells` that have a mark. An addition carries a mark to the right
 * end of its run. Nothing carries the other way, so there it moves by 1, 2, 4 and so on.
 */
ALWAYS_INLINE void keep_marked_runs(uint64_t *restrict marks, const uint64_t *restrict cells,
                                    size_t words)
{
    for (size_t i = 0; i < words; i++) {
        const uint64_t seeds = marks[i] & cells[i];
        uint64_t reached = seeds | (cells[i] & ~(cells[i] + seeds));
        uint64_t way = cells[i];
        UNROLLED
        for (int step = 1; step < 64; step *= 2) {
            reached |= reached >> step & way;
            way &= way >> step;
        }
        marks[i] = reached;
    }
    uint64_t carry = 0;
    for (size_t i = 0; i < words; i++) {
        marks[i] |= carry & cells[i] & ~(cells[i] + 1);
        carry = -(marks[i] >> 63);
    }
    for (size_t i = words; i-- > 0;) {
        const uint64_t last_run =
            cells[i] == UINT64_MAX ? UINT64_MAX : ~UINT64_C(1) << highest_bit(~cells[i]);
        marks[i] |= carry & last_run;
        carry = -(marks[i] & 1);
    }
}

#endif
