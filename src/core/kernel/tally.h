/*
 * What counting tiles and counting drafts share. A lookup in a large census misses the cache twice,
 * for the slot and for the shape, so both work in batches and fetch each ahead, many at a time.
 */
#ifndef JOGAK_TALLY_H
#define JOGAK_TALLY_H

#include "kernel.h"

/* Once the home slot has been fetched, fetches the likely shape. A search can go on from there. */
ALWAYS_INLINE uint64_t *prefetch_match(const struct census *census, uint64_t hash, size_t words)
{
    uint64_t *slot = census_home(census, hash);
    uint64_t stops = 1 << (NEAR_SLOTS - 1);
    UNROLLED
    for (size_t i = 0; i < NEAR_SLOTS; i += VECTOR_WORDS) {
        const word_vector some = (word_vector)load_vector(slot + i);
        stops |= word_signs((word_vector)((some == 0) | (some >> 32 == hash))) << i;
    }
    slot += lowest_bit(stops);
    const uint64_t *shape = census->words.items + (uint32_t)*slot;
    __builtin_prefetch(shape);
    __builtin_prefetch(shape + SHAPE_HEADER_WORDS - 1 + MIN(words, 4));
    return slot;
}

ALWAYS_INLINE bool count_region(struct worker *worker, uint32_t id, uint64_t place)
{
    struct shape *shape = census_shape(&worker->census, id);
    shape->count[worker->scan->kind]++;
    shape->first = MIN(shape->first, place);
    if (!worker->scan->lists_regions)
        return true;
    region_array *regions = &worker->late_regions;
    if (!RESERVE(&worker->allocator, *regions, regions->count + 1))
        return false;
    regions->items[regions->count++] = (struct region){{place}, id, NO_PARTNER};
    return true;
}

#endif
