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

typedef uint8_t eight_bytes __attribute__((vector_size(8)));
typedef uint16_t eight_shorts __attribute__((vector_size(16)));
typedef uint32_t eight_ints __attribute__((vector_size(32)));

/* Copies a region from one tile to a smaller one. */
ALWAYS_INLINE void shrink_tile(uint64_t *form, unsigned size, const uint8_t *tile, unsigned side,
                               unsigned indent)
{
    UNROLLED
    for (size_t row = 0; row < size; row += 8, tile += side, form += size / 8) {
        eight_ints ints;
        eight_shorts shorts;
        memcpy(side == LARGE_TILE ? (void *)&ints : &shorts, tile, side);
        shorts = side == LARGE_TILE ? __builtin_convertvector(ints >> indent, eight_shorts)
                                    : shorts >> indent;
        const eight_bytes bytes = __builtin_convertvector(shorts, eight_bytes);
        if (size == SMALL_TILE)
            memcpy(form, &bytes, sizeof bytes);
        else
            memcpy(form, &shorts, sizeof shorts);
    }
}

#endif
