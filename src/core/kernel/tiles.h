/* Handing a region with a small box to tiles.c, which counts them in batches. */
#ifndef JOGAK_TILES_H
#define JOGAK_TILES_H

#include "kernel.h"
#include "lanes.h"

ALWAYS_INLINE struct tile_queue *tile_queue(struct worker *worker, unsigned side)
{
    return &worker->tiles.queues[side / MIDDLE_TILE];
}

/*
 * `side` is the one that tile_side gives. The region starts in the top row of `form`, but need not
 * lie at its right. `place` has no orientation yet.
 */
ALWAYS_INLINE bool add_tile(struct worker *worker, unsigned side, const uint64_t *form,
                            uint64_t place, uint64_t window)
{
    struct tile_queue *queue = tile_queue(worker, side);
    const size_t index = queue->origins.count++;
    uint64_t *queued = queue->forms.items + index * tile_words(side);
    queue->origins.items[index] = (struct tile_origin){place, window};
    UNROLLED
    for (size_t i = 0; i < tile_words(side); i++)
        queued[i] = form[i];
    return index + 1 < TILE_BATCH || KERNEL(tiles_count)(worker, side);
}

#endif
