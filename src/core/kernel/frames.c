/*
 * Middle-sized regions. A frame around each seed is read from the ribbons (ribbons.h) and flooded
 * (sweeps.h). A flood that is a whole region is erased there, and goes to tiles.c.
 */
#include "ribbons.h"
#include "sweeps.h"
#include "tiles.h"

enum { MOST_FRAMES = TOGETHER * 8 * VECTOR_BYTES / MIDDLE_TILE };

struct batch {
    struct frames frames;
    word_vector tiles[TOGETHER * LARGE_TILE]; /* their cells at first, and then their floods */
    uint32_t seeds[MOST_FRAMES];
    jogak_position firsts[MOST_FRAMES];
    struct ribbon_spot corners[MOST_FRAMES];
};

ALWAYS_INLINE uint8_t *frame_tile(struct batch *batch, unsigned side, size_t frame)
{
    return (uint8_t *)batch->tiles + frame * side * side / 8;
}

/* Takes the next seeds that are not erased, and returns how many those are. In two loops, for the
 * reason that splice_pairs gives. */
ALWAYS_INLINE size_t fill_batch(const struct worker *worker, struct ribbons ribbons,
                                struct batch *batch, unsigned side, const uint32_t **next,
                                const uint32_t *end)
{
    size_t count = 0;
    while (*next < end && count < TOGETHER * lane_count(side)) {
        const uint32_t *seeds = *next;
        const size_t some = MIN((size_t)(end - seeds), TOGETHER * lane_count(side) - count);
        *next += some;
        uint64_t alive = 0;
        for (size_t i = 0; i < some; i++) {
            const jogak_position first = seed_position(worker, seeds[i]);
            const struct ribbon_spot spot = spot_at(ribbons, side, first.row, first.column);
            alive |= (uint64_t)has_cell(ribbons, side, spot) << i;
        }
        for (; alive; alive &= alive - 1)
            batch->seeds[count++] = seeds[lowest_bit(alive)];
    }
    return count;
}

ALWAYS_INLINE struct outcome flood_batch(const struct worker *worker, struct ribbons ribbons,
                                         struct batch *batch, unsigned side, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const jogak_position first = batch->firsts[i] = seed_position(worker, batch->seeds[i]);
        batch->corners[i] = spot_at(ribbons, side, first.row - 1, first.column - seed_column(side));
        read_square(ribbons, side, batch->corners[i], frame_tile(batch, side, i));
    }
    const size_t unused = TOGETHER * lane_count(side) - count;
    if (unused > 0)
        memset(frame_tile(batch, side, count), 0, unused * side * side / 8);
    start_floods(&batch->frames, batch->tiles, side);
    return worker->scan->diagonal ? flood(&batch->frames, side, true)
                                  : flood(&batch->frames, side, false);
}

/* Takes regions that belong in tiles of this size. */
ALWAYS_INLINE bool take_regions(struct worker *worker, struct ribbons ribbons, struct batch *batch,
                                unsigned side, unsigned size, uint64_t regions)
{
    for (; regions; regions &= regions - 1) {
        const size_t i = lowest_bit(regions);
        const uint8_t *tile = frame_tile(batch, side, i);
        const struct ribbon_spot corner = batch->corners[i];
        erase_tile(ribbons, side, (struct ribbon_spot){corner.offset + side / 8, corner.shift},
                   tile, size);

        const unsigned indent = lowest_bit(get_lane(batch->frames.columns, i, side));
        if (size < side)
            shrink_tile(next_tile(worker, size), size, tile, side, indent);
        else
            copy_square(next_tile(worker, size), tile, side);
        const jogak_position first = batch->firsts[i];
        const uint32_t left = first.column + indent - seed_column(side);
        if (!add_tile(worker, size, place_make(first.row, first.column, left, 0), 0))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool take_by_size(struct worker *worker, struct ribbons ribbons, struct batch *batch,
                                unsigned side, uint64_t regions)
{
    const uint64_t over_small = regions & larger_than(&batch->frames, side, SMALL_TILE);
    const uint64_t over_middle = regions & larger_than(&batch->frames, side, MIDDLE_TILE);
    for (size_t v = 0; v < TOGETHER; v++)
        store_tiles(batch->tiles + v * side, batch->frames.floods[v] + 1, side);
    return take_regions(worker, ribbons, batch, side, SMALL_TILE, regions ^ over_small) &&
           take_regions(worker, ribbons, batch, side, MIDDLE_TILE, over_small ^ over_middle) &&
           (side < LARGE_TILE || take_regions(worker, ribbons, batch, side, side, over_middle));
}

/* What the regions would have cost as runs, by a sample of one. */
ALWAYS_INLINE size_t cycles_saved(struct batch *batch, unsigned side, uint64_t regions)
{
    enum { LEAST_REGION_COST = 256, RUN_COST = 44 };
    if (regions == 0)
        return 0;
    uint64_t sample[LARGE_TILE_WORDS];
    memcpy(sample, frame_tile(batch, side, lowest_bit(regions)), side * side / 8);
    return count_bits(regions) *
           MAX(LEAST_REGION_COST, RUN_COST * count_runs(sample, tile_words(side)));
}

ALWAYS_INLINE bool take_all(struct worker *worker, unsigned side, struct pace *pace)
{
    u32_array *seeds = &worker->slab.seeds;
    size_t total = seeds->count;
    /* The band below could not tell what is taken, so no frame may reach into it. */
    while (total > 0 && worker->bottom < worker->scan->grid->rows &&
           seed_position(worker, seeds->items[total - 1]).row + side - 2 > worker->bottom)
        total--;
    seeds->count = 0;
    if (total == 0)
        return true;

    struct ribbons ribbons;
    if (!cut_ribbons(worker, &ribbons, side))
        return false;
    const size_t ribbons_share = ribbons.rows * worker->row_words / total;
    const uint32_t *next = seeds->items, *end = next + total;
    struct batch batch;
    for (size_t count;
         pace->rests == 0 && (count = fill_batch(worker, ribbons, &batch, side, &next, end)) > 0;) {
        fetch_ahead(&worker->slab, 16);
        const struct outcome outcome = flood_batch(worker, ribbons, &batch, side, count);
        const uint64_t used = UINT64_MAX >> (64 - count);
        const uint64_t unsettled = used & (outcome.too_large | outcome.growing);
        for (uint64_t rest = unsettled; rest; rest &= rest - 1)
            seeds->items[seeds->count++] = batch.seeds[lowest_bit(rest)];
        const uint64_t regions = used & ~(unsettled | outcome.rejected);
        if (!take_by_size(worker, ribbons, &batch, side, regions) ||
            !worker_took_steps(worker, count * side))
            return false;
        /* A cycle goes on every four cells of a frame, and on each word of the ribbons. */
        weigh(pace, cycles_saved(&batch, side, regions),
              MAX(count, 16) * side * side / 4 + count * ribbons_share);
    }
    while (next < end)
        seeds->items[seeds->count++] = *next++;
    join_ribbons(worker, ribbons, side);
    return true;
}

bool KERNEL(frames_take)(struct worker *worker, unsigned side, struct pace *pace)
{
    return side == MIDDLE_TILE ? take_all(worker, MIDDLE_TILE, pace)
                               : take_all(worker, LARGE_TILE, pace);
}
