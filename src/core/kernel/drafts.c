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

/* It differs from kernel to kernel, but a context has only one. */
static uint32_t long_form_hash(const uint64_t *form, size_t words)
{
    const uint32_t odd = 0x9E3779B1;
    int_vector salts = {0};
    for (uint32_t i = 0; i < VECTOR_INTS; i++)
        salts[i] = i * odd;
    int_vector sums = {0};
    size_t i = 0;
    for (; i + VECTOR_WORDS <= words; i += VECTOR_WORDS, salts += VECTOR_INTS * odd) {
        int_vector terms = (int_vector)load_vector(form + i);
        terms = (terms ^ terms >> 16 ^ salts) * odd;
        terms = (terms ^ terms >> 15) * odd;
        sums += terms ^ terms >> 16;
    }
    const uint64_t sum = sum_words((word_vector)sums);
    return form_hash(form + i, words - i) + (uint32_t)(sum + (sum >> 32));
}

bool KERNEL(add_draft)(struct worker *worker, struct shape *draft)
{
    draft->hash = long_form_hash(draft->form, draft->form_words);
    __builtin_prefetch(census_home(&worker->census, draft->hash));
    worker->tally.drafts.count += shape_words(draft);
    return worker->tally.drafts.count < BATCH_WORDS || KERNEL(count_drafts)(worker);
}
