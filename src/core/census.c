#include "census.h"

enum { FIRST_SLOT_COUNT = 512, MERGE_BATCH = 64 };

static bool reset_slots(const struct allocator *allocator, u64_array *slots, size_t count)
{
    if (!RESERVE(allocator, *slots, count))
        return false;
    memset(slots->items, 0, count * sizeof *slots->items);
    slots->count = count;
    return true;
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
    size_t entry_count = 0;
    for (size_t i = 0; i < old_count; i++) {
        entries[entry_count] = census->slots.items[i];
        entry_count += census->slots.items[i] != 0;
    }

    if (!reset_slots(allocator, &census->slots, count))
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

bool jogak_census_clear(const struct allocator *allocator, struct census *census)
{
    census->shape_count = 0;
    if (!RESERVE(allocator, census->words, FIRST_SHAPE) ||
        !reset_slots(allocator, &census->slots, FIRST_SLOT_COUNT))
        return false;
    *census_shape(census, NO_SHAPE) = (struct shape){0};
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

static bool merge_batch(const struct allocator *allocator, struct census *census,
                        struct shape *const *shapes, size_t count, bool add)
{
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(census_home(census, shapes[i]->hash));
    for (size_t i = 0; i < count; i++)
        census_fetch_match(census, shapes[i]->hash, shapes[i]->form_words);
    for (size_t i = 0; i < count; i++) {
        struct shape *shape = shapes[i];
        if (!jogak_census_intern(allocator, census, shape, add, &shape->merged_id))
            return false;
        if (shape->merged_id == NO_SHAPE)
            continue;
        struct shape *merged = census_shape(census, shape->merged_id);
        merged->count[JOGAK_HOLES] += shape->count[JOGAK_HOLES];
        merged->count[JOGAK_PIECES] += shape->count[JOGAK_PIECES];
        merged->first = MIN(merged->first, shape->first);
    }
    return true;
}

bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part, bool add, unsigned share, unsigned shares)
{
    for (size_t id = FIRST_SHAPE, batch = 0; id < part->words.count; batch++) {
        struct shape *shapes[MERGE_BATCH];
        size_t count = 0;
        for (; count < MERGE_BATCH && id < part->words.count; id = census_next(part, id))
            shapes[count++] = census_shape(part, id);
        if (batch % shares == share && !merge_batch(allocator, census, shapes, count, add))
            return false;
    }
    return true;
}

void jogak_census_release(const struct allocator *allocator, struct census *census)
{
    RELEASE(allocator, census->words);
    RELEASE(allocator, census->slots);
    RELEASE(allocator, census->spare_slots);
}
