/*
 * Counting drafted shapes. A lookup in a large census misses the cache twice, for the slot and for
 * the shape, so drafts wait for a batch in which both are fetched ahead, many at a time.
 */
#include "kernel.h"

enum { BATCH_WORDS = 512 };

static bool count_draft(struct worker *worker, const struct shape *draft)
{
    /* The memo outlasts the scan, so what it holds must be in the census. */
    bool add = worker->adds_shapes || draft->window;
    struct region region = {.place = draft->first, .partner = NO_PARTNER};
    if (!jogak_census_intern(&worker->allocator, &worker->census, draft, add, &region.shape))
        return false;
    struct shape *shape = census_shape(&worker->census, region.shape);
    shape->count[worker->scan->kind]++;
    shape->first = MIN(shape->first, region.place);

    /* The first entry is kept for the window 0, which stands for "no region". */
    struct memo_entry *memo = worker->windows.memo.items;
    struct memo_entry *entry = memo_entry(memo, draft->window);
    if (entry != memo)
        *entry = (struct memo_entry){draft->window, region.shape, place_orientation(region.place)};

    region_array *regions = &worker->late_regions;
    if (!worker->scan->lists_regions)
        return true;
    if (!RESERVE(&worker->allocator, *regions, regions->count + 1))
        return false;
    regions->items[regions->count++] = region;
    return true;
}

static void prefetch_match(const struct census *census, uint64_t hash)
{
    const uint64_t *slot = census_home(census, hash);
    while (*slot && *slot >> 32 != hash)
        slot++;
    const uint64_t *shape = census->words.items + (uint32_t)*slot;
    __builtin_prefetch(shape);
    __builtin_prefetch(shape + SHAPE_HEADER_WORDS + 1);
}

bool KERNEL(tally_drafts)(struct worker *worker)
{
    const uint64_t *drafts = worker->drafts.items;
    size_t words = worker->drafts.count;
    worker->drafts.count = 0;
    for (size_t i = 0; i < words; i += shape_words((const struct shape *)(drafts + i)))
        prefetch_match(&worker->census, ((const struct shape *)(drafts + i))->hash);
    for (size_t i = 0; i < words; i += shape_words((const struct shape *)(drafts + i)))
        if (!count_draft(worker, (const struct shape *)(drafts + i)))
            return false;
    return true;
}

bool KERNEL(tally_plane)(struct worker *worker, const struct plane *plane)
{
    struct shape *draft = KERNEL(draft_plane)(worker, plane);
    if (!draft)
        return false;
    draft->window = 0;
    return KERNEL(tally_drafts)(worker);
}

bool KERNEL(tally_region)(struct worker *worker, const uint64_t *runs, size_t run_count,
                          uint64_t window)
{
    struct shape *draft = KERNEL(draft_shape)(worker, runs, run_count);
    if (!draft)
        return false;
    draft->window = window;
    __builtin_prefetch(census_home(&worker->census, draft->hash));
    return worker->drafts.count < BATCH_WORDS || KERNEL(tally_drafts)(worker);
}
