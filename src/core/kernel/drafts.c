/* Counting the drafts of shapes that are too large for a tile. */
#include "forms.h"

enum { BATCH_WORDS = 512 };

bool KERNEL(count_drafts)(struct worker *worker)
{
    const uint64_t *drafts = worker->tally.drafts.items;
    const size_t words = worker->tally.drafts.count;
    worker->tally.drafts.count = 0;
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

bool KERNEL(add_draft)(struct worker *worker, struct shape *draft)
{
    draft->hash = form_hash(draft->form, draft->form_words);
    __builtin_prefetch(census_home(&worker->census, draft->hash));
    worker->tally.drafts.count += shape_words(draft);
    return worker->tally.drafts.count < BATCH_WORDS || KERNEL(count_drafts)(worker);
}
