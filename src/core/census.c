#include "census.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 512, PREFETCH_WORDS = 128 };

static bool same_shape(const struct shape *a, const struct shape *b)
{
    if (a->height != b->height || a->width != b->width || a->cells != b->cells ||
        a->form_words != b->form_words)
        return false;
    uint64_t difference = 0;
    for (size_t i = 0; i < a->form_words; i++)
        difference |= a->form[i] ^ b->form[i];
    return difference == 0;
}

static uint64_t *next_slot(const struct census *census, uint64_t *slot)
{
    return slot + 1 < census->slots.items + census->slots.count ? slot + 1 : census->slots.items;
}

static bool reset_slots(const struct allocator *allocator, u64_array *slots, size_t count)
{
    /* One more, which stays empty, ends any search that does not wrap round. */
    if (!RESERVE(allocator, *slots, count + 1))
        return false;
    memset(slots->items, 0, (count + 1) * sizeof *slots->items);
    slots->count = count;
    return true;
}

static bool grow_slots(const struct allocator *allocator, struct census *census)
{
    size_t old_count = census->slots.count;
    size_t count = 4 * old_count;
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
            slot = next_slot(census, slot);
        *slot = entries[i];
    }
    return true;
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
    uint64_t hash = draft->hash;
    uint64_t *slot = census_home(census, hash);
    for (; *slot; slot = next_slot(census, slot)) {
        if (*slot >> 32 == hash && same_shape(census_shape(census, (uint32_t)*slot), draft)) {
            *id = (uint32_t)*slot;
            return true;
        }
    }
    if (!add) {
        *id = NO_SHAPE;
        return true;
    }

    size_t start = census->words.count;
    size_t end = start + shape_words(draft);
    if (end > UINT32_MAX || !RESERVE(allocator, census->words, end))
        return false;
    struct shape *shape = census_shape(census, start);
    memcpy(shape, draft, (end - start) * sizeof(uint64_t));
    shape->count[JOGAK_HOLES] = shape->count[JOGAK_PIECES] = 0;
    shape->first = UINT64_MAX;
    *id = (uint32_t)start;
    *slot = hash << 32 | start;
    census->words.count = end;
    census->shape_count++;
    return 2 * census->shape_count <= census->slots.count || grow_slots(allocator, census);
}

bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part, bool add)
{
    size_t ahead = FIRST_SHAPE;
    for (size_t id = FIRST_SHAPE; id < part->words.count; id = census_next(part, id)) {
        for (; ahead < MIN(id + PREFETCH_WORDS, part->words.count);
             ahead = census_next(part, ahead))
            __builtin_prefetch(census_home(census, census_shape(part, ahead)->hash));
        struct shape *shape = census_shape(part, id);
        if (!jogak_census_intern(allocator, census, shape, add, &shape->merged_id))
            return false;
        struct shape *merged = census_shape(census, shape->merged_id);
        merged->count[JOGAK_HOLES] += shape->count[JOGAK_HOLES];
        merged->count[JOGAK_PIECES] += shape->count[JOGAK_PIECES];
        merged->first = MIN(merged->first, shape->first);
    }
    return true;
}

void jogak_census_release(const struct allocator *allocator, struct census *census)
{
    RELEASE(allocator, census->words);
    RELEASE(allocator, census->slots);
    RELEASE(allocator, census->spare_slots);
}
