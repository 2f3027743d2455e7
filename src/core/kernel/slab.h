/* What slab.c shares with the stages that it drives. */
#ifndef JOGAK_SLAB_H
#define JOGAK_SLAB_H

#include "kernel.h"

enum {
    WINDOW_REACH = 6,         /* the tallest region that the windows take */
    LOOK_BACK = WINDOW_REACH, /* rows above the slab */
    LOOK_AHEAD = LARGE_TILE - 2,
    SLAB_MARGIN = VECTOR_WORDS + 1 /* words before and after them all */
};

/* Where a row starts in slab->rows and slab->taken. A seed is the number of a bit in either. */
ALWAYS_INLINE size_t slab_word(const struct worker *worker, uint32_t row)
{
    return SLAB_MARGIN + (row + LOOK_BACK - worker->slab.top) * worker->row_words;
}

ALWAYS_INLINE const uint64_t *slab_row(const struct worker *worker, uint32_t row)
{
    return worker->slab.rows.items + slab_word(worker, row);
}

ALWAYS_INLINE jogak_position seed_position(const struct worker *worker, uint32_t seed)
{
    const uint32_t pitch = 64 * (uint32_t)worker->row_words;
    seed -= 64 * SLAB_MARGIN;
    return (jogak_position){worker->slab.top + seed / pitch - LOOK_BACK, seed % pitch};
}

/* Bands are joined by the runs of their first rows, so no handle may stand there. */
ALWAYS_INLINE bool starts_under_band(const struct worker *worker)
{
    return worker->slab.top == worker->top && worker->top > 0;
}

/* Packing only waits for memory, so busier loops fetch its cache lines, a few at a time. */
ALWAYS_INLINE void fetch_ahead(struct slab *slab, size_t lines)
{
    enum { TO_L2_CACHE = 2 };
    const uintptr_t ahead = slab->ahead;
    if (ahead >= slab->ahead_end)
        return;
    UNROLLED
    for (size_t i = 0; i < lines; i++)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it need not point into any object */
        __builtin_prefetch((const void *)(ahead + i * CACHE_LINE), 0, TO_L2_CACHE);
    slab->ahead += lines * CACHE_LINE;
}

/* Writes a bitmap of some rows' seeds, and up to a vector of no meaning after it. */
void KERNEL(mark_seeds)(const struct worker *worker, uint32_t top, size_t rows, uint64_t *seeds);

/* Notes what a stage has saved, less what it cost, both roughly in processor cycles. One that has
 * wasted too much rests, each time for longer, so a blank margin costs little of what follows it.
 */
ALWAYS_INLINE void weigh(struct pace *pace, size_t saved, size_t cost)
{
    if (pace->rests > 0)
        return;
    pace->waste = MAX(pace->waste + cost, saved) - saved;
    if (pace->waste == 0)
        pace->last_rest = 0;
    if (pace->waste > PATIENCE) {
        pace->rests = pace->last_rest = MIN(2 * pace->last_rest + 2, LONGEST_REST);
        pace->waste = PATIENCE * 3 / 4;
    }
}

/* Whether the stage works on this slab. */
ALWAYS_INLINE bool wakes(struct pace *pace)
{
    pace->rests -= pace->rests > 0;
    return pace->rests == 0;
}

/* Whether what is left of the slab is worth cutting into patches. */
bool KERNEL(slab_is_tangled)(const struct worker *worker);

bool KERNEL(windows_start)(struct worker *worker);
/* Counts strips for as long as they hold only small regions, and marks nothing as taken. */
bool KERNEL(windows_skim)(struct worker *worker, uint32_t *reached);
/* Marks the regions that start in the rows just above `row`, which are counted already. */
void KERNEL(windows_look_back)(struct worker *worker, uint32_t row);
/* Takes the small regions from `top` on, and adds the seeds of the others to slab->seeds. Without
 * `retries` it misses some that windows_skim and windows_look_back take. */
bool KERNEL(windows_take)(struct worker *worker, uint32_t top, bool retries);

/* Takes the regions of slab->seeds that fit, and leaves there the seeds of the others. */
bool KERNEL(frames_take)(struct worker *worker, unsigned side, struct pace *pace);

#endif
