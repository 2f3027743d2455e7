/* Counting the drafts of shapes that are too large for a tile. */
#include "kernel.h"

enum { BATCH_WORDS = 512 };

static bool count_drafts(struct worker *worker)
{
    const uint64_t *drafts = worker->drafts.items;
    const size_t words = worker->drafts.count;
    worker->drafts.count = 0;
    const struct shape *draft;
    for (size_t i = 0; i < words; i += shape_words(draft)) {
        draft = (const struct shape *)(drafts + i);
        census_fetch_match(&worker->census, draft->hash, draft->form_words);
    }
    for (size_t i = 0; i < words; i += shape_words(draft)) {
        draft = (const struct shape *)(drafts + i);
        uint32_t id;
        if (!jogak_census_intern(&worker->allocator, &worker->census, draft, worker->adds_shapes,
                                 &id) ||
            !count_region(worker, id, draft->first))
            return false;
    }
    return true;
}

bool KERNEL(tally_draft)(struct worker *worker, const struct shape *draft)
{
    __builtin_prefetch(census_home(&worker->census, draft->hash));
    worker->drafts.count += shape_words(draft);
    return worker->drafts.count < BATCH_WORDS || count_drafts(worker);
}

bool KERNEL(tally_finish)(struct worker *worker)
{
    for (unsigned side = SMALL_TILE; side <= LARGE_TILE; side *= 2)
        if (!KERNEL(tiles_count)(worker, side))
            return false;
    return count_drafts(worker);
}
