/* Handing a region with a small box to tiles.c, which counts them in batches. */
#ifndef JOGAK_TILES_H
#define JOGAK_TILES_H

#include "kernel.h"
#include "lanes.h"

ALWAYS_INLINE struct tile_queue *tile_queue(struct worker *worker, unsigned side)
{
    return &worker->tiles.queues[side / MIDDLE_TILE];
}

/* Where the next region is to be drawn. `side` is the one that tile_side gives. The region starts
 * in the top row, but need not lie at the right. */
ALWAYS_INLINE uint64_t *next_tile(struct worker *worker, unsigned side)
{
    const struct tile_queue *queue = tile_queue(worker, side);
    return queue->forms.items + queue->origins.count * tile_words(side);
}

/* Once it is drawn. `place` has no orientation yet. */
ALWAYS_INLINE bool add_tile(struct worker *worker, unsigned side, uint64_t place, uint64_t window)
{
    struct tile_queue *queue = tile_queue(worker, side);
    const size_t index = queue->origins.count++;
    queue->origins.items[index] = (struct tile_origin){place, window};
    return index + 1 < TILE_BATCH || KERNEL(tiles_count)(worker, side);
}

#endif
