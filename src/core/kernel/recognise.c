/*
 * Counting the floods of windows.c. Those that the memo does not know go to tiles.c, which tells it
 * of them. While it knows them all, they are counted without a look at each.
 */
#include "tiles.h"
#include "windows.h"

/* Counting in the memo is quicker, but must be settled with the census when the band ends. */
static bool counts_in_memo(const struct worker *worker)
{
    enum { SMALL_BAND_WORDS = 256 };
    return (worker->bottom - worker->top) * worker->row_words > SMALL_BAND_WORDS;
}

ALWAYS_INLINE uint32_t *shape_counter(const struct worker *worker, uint32_t shape)
{
    return &census_shape(&worker->census, shape)->count[worker->scan->kind];
}

/* False if the memo does not know them all. */
ALWAYS_INLINE bool count_as_known(const struct worker *worker, size_t count, bool in_memo)
{
    enum { TOGETHER = 8 }; /* the last batch of floods was filled up */
    const uint64_t *floods = worker->windows.floods.items;
    struct memo *memo = worker->memo.items;
    uint32_t *shapes = worker->scratch.positions.items;
    uint64_t difference = 0;
    for (size_t first = 0; first < count; first += TOGETHER) {
        UNROLLED
        for (size_t i = first; i < first + TOGETHER; i++) {
            const size_t slot = memo_slot(floods[i]);
            difference |= memo->windows[slot] ^ floods[i];
            if (in_memo)
                memo->uncounted[slot]++;
            else
                shapes[i] = memo->shapes[slot];
        }
    }
    UNROLLED
    for (size_t i = 0; i < count && !in_memo; i++)
        ++*shape_counter(worker, shapes[i]);
    return difference == 0;
}

ALWAYS_INLINE uint32_t *slot_counter(const struct worker *worker, size_t slot, bool in_memo)
{
    struct memo *memo = worker->memo.items;
    return in_memo ? &memo->uncounted[slot] : shape_counter(worker, memo->shapes[slot]);
}

/* Counts the floods that the memo knows, and lists the others. Returns how many those are. */
ALWAYS_INLINE size_t count_known(const struct worker *worker, size_t count, bool in_memo)
{
    const uint64_t *floods = worker->windows.floods.items;
    if (worker->windows.knew_all) {
        if (count_as_known(worker, count, in_memo))
            return 0;
        for (size_t i = 0; i < count; i++)
            --*slot_counter(worker, memo_slot(floods[i]), in_memo);
    }
    const struct memo *memo = worker->memo.items;
    uint32_t *unknown = worker->windows.unknown.items;
    size_t unknown_count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t slot = memo_slot(floods[i]);
        const bool is_known = memo->windows[slot] == floods[i];
        *slot_counter(worker, slot, in_memo) += is_known;
        unknown[unknown_count] = (uint32_t)i;
        unknown_count += !is_known;
    }
    return unknown_count;
}

ALWAYS_INLINE uint64_t place_of(const struct worker *worker, const struct strip *strip,
                                size_t flood)
{
    const uint64_t window = worker->windows.floods.items[flood];
    const unsigned column = lowest_bit(window & SEED_ROW * EACH_BYTE) / 8;
    const jogak_position first = seed_position(
        worker, seed_at(worker, strip, worker->windows.origins.items[flood] + column));
    return place_make(first.row, first.column, first.column - column + lowest_bit(window) / 8, 0);
}

static bool list_known(struct worker *worker, const struct strip *strip)
{
    const uint64_t *floods = worker->windows.floods.items;
    const struct memo *memo = worker->memo.items;
    region_array *regions = &worker->ordered_regions;
    if (!RESERVE(&worker->allocator, *regions, regions->count + strip->floods))
        return false;
    /* In two loops, for the reason that splice_pairs gives. */
    uint32_t *known = worker->scratch.positions.items;
    size_t count = 0;
    for (size_t i = 0, total = strip->floods; i < total; i++) {
        known[count] = (uint32_t)i;
        count += (floods[i] != 0) & (memo->windows[memo_slot(floods[i])] == floods[i]);
    }
    struct region *restrict added = regions->items + regions->count;
    for (size_t i = 0; i < count; i++) {
        const size_t slot = memo_slot(floods[known[i]]);
        added[i] = (struct region){place_of(worker, strip, known[i]) | memo->orientations[slot],
                                   memo->shapes[slot],
                                   {NO_PARTNER}};
    }
    regions->count += count;
    return true;
}

/* A window has a byte for each column, and a tile one for each row. */
static uint64_t tile_of(uint64_t window)
{
    uint64_t form = window / SEED_ROW;
    UNROLLED
    for (unsigned half = 1; half < SMALL_TILE; half *= 2) {
        const uint64_t moved =
            (form >> 7 * half ^ form) & lower_halves(8 * half) & ~lower_halves(half);
        form ^= moved | moved << 7 * half;
    }
    return form;
}

bool KERNEL(recognise_strip)(struct worker *worker, const struct strip *strip, size_t *known,
                             size_t *unknown)
{
    struct windows *windows = &worker->windows;
    *unknown = counts_in_memo(worker) ? count_known(worker, strip->floods, true)
                                      : count_known(worker, strip->floods, false);
    windows->knew_all = *unknown == 0;
    if (worker->scan->lists_regions && !list_known(worker, strip))
        return false;
    for (size_t i = 0; i < *unknown; i++) {
        const size_t flood = windows->unknown.items[i];
        const uint64_t window = windows->floods.items[flood];
        *next_tile(worker, SMALL_TILE) = tile_of(window);
        if (!add_tile(worker, SMALL_TILE, place_of(worker, strip, flood), window))
            return false;
    }

    size_t failed = 0;
    if (strip->unsettled > 0 && strip->floods == strip->seeds)
        for (size_t i = 0; i < strip->floods; i++)
            failed += windows->floods.items[i] == 0;
    *known = strip->floods - *unknown - failed;
    for (size_t i = 0; i < SPECK_SHAPES; i++) {
        *shape_counter(worker, strip->specks.shapes[i]) += strip->specks.counts[i];
        *known += strip->specks.counts[i];
    }
    return true;
}

void KERNEL(recognise_finish)(struct worker *worker)
{
    if (counts_in_memo(worker))
        memo_settle(worker->memo.items, &worker->census, worker->scan->kind);
}
