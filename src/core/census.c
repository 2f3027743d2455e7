#include "census.h"

enum { FIRST_SLOT_COUNT = 512, MERGE_BATCH = 64, MATCH_BATCH = 512 };

static bool reset_words(const struct allocator *allocator, u64_array *words, size_t count)
{
    if (!RESERVE(allocator, *words, count))
        return false;
    memset(words->items, 0, count * sizeof *words->items);
    words->count = count;
    return true;
}

/* Returns how many of the slots are filled. It may write one more. */
static size_t copy_filled(uint64_t *entries, const uint64_t *slots, size_t count)
{
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        entries[filled] = slots[i];
        filled += slots[i] != 0;
    }
    return filled;
}

bool jogak_census_grow(const struct allocator *allocator, struct census *census, size_t shapes)
{
    size_t old_count = census->slots.count;
    size_t count = old_count;
    while (count < SLOTS_PER_SHAPE * (census->shape_count + shapes))
        count *= 2;
    if (!RESERVE(allocator, census->spare_slots, census->shape_count + 1))
        return false;
    uint64_t *entries = census->spare_slots.items;
    const size_t entry_count = copy_filled(entries, census->slots.items, old_count);

    if (!reset_words(allocator, &census->slots, count))
        return false;
    for (size_t i = 0; i < entry_count; i++) {
        uint64_t *slot = census_home(census, entries[i] >> 32);
        while (*slot)
            slot = census_next_slot(census, slot);
        *slot = entries[i];
    }
    return true;
}

bool jogak_census_reserve(const struct allocator *allocator, struct census *census, size_t shapes,
                          size_t words)
{
    if (!census_has_slots(census, shapes) && !jogak_census_grow(allocator, census, shapes))
        return false;
    const uint64_t end = (uint64_t)census->words.count + shapes * SHAPE_HEADER_WORDS + words;
    return end <= UINT32_MAX && RESERVE(allocator, census->words, (size_t)end);
}

static bool start_sketches(const struct allocator *allocator, struct census *census)
{
    return census->sketches.count > 0 ||
           reset_words(allocator, &census->sketches, (1 << SKETCH_BITS) / 64);
}

bool jogak_census_add_sketch(const struct allocator *allocator, struct census *census,
                             uint64_t sketch)
{
    if (!start_sketches(allocator, census))
        return false;
    const size_t bit = sketch_bit(sketch);
    census->sketches.items[bit / 64] |= UINT64_C(1) << bit % 64;
    return true;
}

bool jogak_census_clear(const struct allocator *allocator, struct census *census)
{
    census->shape_count = census->sketches.count = 0;
    if (!RESERVE(allocator, census->words, FIRST_SHAPE) ||
        !reset_words(allocator, &census->slots, FIRST_SLOT_COUNT))
        return false;
    *census_shape(census, NO_SHAPE) = (struct shape){};
    census->words.count = FIRST_SHAPE;
    return true;
}

bool jogak_census_intern(const struct allocator *allocator, struct census *census,
                         const struct shape *draft, bool add, uint32_t *id)
{
    if (add && !jogak_census_reserve(allocator, census, 1, draft->form_words))
        return false;
    uint64_t *slot = census_find(census, census_home(census, draft->hash), draft->hash, draft->form,
                                 draft->form_words, draft);
    if (add && !*slot) {
        struct shape *shape = census_add(census, slot, draft->hash, draft->form, draft->form_words);
        shape->cells = draft->cells;
        shape->height = draft->height;
        shape->width = draft->width;
        shape->symmetries = draft->symmetries;
    }
    *id = (uint32_t)*slot;
    return true;
}

static void add_counts(struct shape *to, const struct shape *from)
{
    to->count[JOGAK_HOLES] += from->count[JOGAK_HOLES];
    to->count[JOGAK_PIECES] += from->count[JOGAK_PIECES];
    to->first = MIN(to->first, from->first);
}

bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part)
{
    if (part->sketches.count > 0 && !start_sketches(allocator, census))
        return false;
    for (size_t i = 0; i < part->sketches.count; i++)
        census->sketches.items[i] |= part->sketches.items[i];
    for (size_t id = FIRST_SHAPE; id < part->words.count;) {
        struct shape *shapes[MERGE_BATCH];
        size_t count = 0;
        for (; count < MERGE_BATCH && id < part->words.count; id = census_next(part, id))
            shapes[count++] = census_shape(part, id);
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(census_home(census, shapes[i]->hash));
        for (size_t i = 0; i < count; i++)
            census_fetch_match(census, shapes[i]->hash, shapes[i]->form_words);
        for (size_t i = 0; i < count; i++) {
            if (!jogak_census_intern(allocator, census, shapes[i], true, &shapes[i]->merged_id))
                return false;
            add_counts(census_shape(census, shapes[i]->merged_id), shapes[i]);
        }
    }
    return true;
}

/* `entries` are slots of `part`. */
static void add_some_matches(const struct census *census, const struct census *part,
                             const uint64_t *entries, size_t count)
{
    enum { USUAL_WORDS = 4 };
    uint64_t *slots[MATCH_BATCH];
    for (size_t i = 0; i < count; i++)
        slots[i] = census_fetch_match(census, (uint32_t)(entries[i] >> 32), USUAL_WORDS);
    for (size_t i = 0; i < count; i++)
        census_fetch_shape(part, (uint32_t)entries[i] & -(uint32_t)(*slots[i] != 0), USUAL_WORDS);
    for (size_t i = 0; i < count; i++) {
        if (!*slots[i])
            continue;
        const struct shape *shape = census_shape(part, (uint32_t)entries[i]);
        const uint64_t *slot =
            census_find(census, slots[i], shape->hash, shape->form, shape->form_words, shape);
        if (*slot)
            add_counts(census_shape(census, (uint32_t)*slot), shape);
    }
}

/* Both tables are in the order of their hashes, so they are read side by side, and only shapes that
 * may match are touched. */
void jogak_census_add_matches(const struct census *census, const struct census *part,
                              unsigned share, unsigned shares)
{
    size_t next = (size_t)((uint64_t)part->slots.count * share / shares);
    const size_t end = (size_t)((uint64_t)part->slots.count * (share + 1) / shares);
    uint64_t entries[MATCH_BATCH] = {};
    while (next < end) {
        const size_t some = MIN(end - next, MATCH_BATCH);
        add_some_matches(census, part, entries,
                         copy_filled(entries, part->slots.items + next, some));
        next += some;
    }
}

void jogak_census_release(const struct allocator *allocator, struct census *census)
{
    RELEASE(allocator, census->words);
    RELEASE(allocator, census->slots);
    RELEASE(allocator, census->spare_slots);
    RELEASE(allocator, census->sketches);
}
