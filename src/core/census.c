#include "census.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 512 };

static uint32_t hash_shape(const struct shape *shape)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = shape->width * odd;
    for (size_t i = 0; i < shape->form_words; i++) {
        hash = (hash ^ shape->form[i]) * odd;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * odd >> 32);
}

static bool same_shape(const struct shape *a, const struct shape *b)
{
    return a->height == b->height && a->width == b->width && a->cells == b->cells &&
           a->form_words == b->form_words &&
           memcmp(a->form, b->form, a->form_words * sizeof *a->form) == 0;
}

/* Slots are in the order of their hashes, so a growing table is copied from start to end. */
static size_t home_slot(uint64_t hash, size_t slot_count)
{
    return (size_t)(hash * slot_count >> 32);
}

static bool reset_slots(const struct allocator *allocator, u64_array *slots, size_t count)
{
    if (!RESERVE(allocator, *slots, count))
        return false;
    memset(slots->items, 0, count * sizeof *slots->items);
    slots->count = count;
    return true;
}

static bool double_slots(const struct allocator *allocator, struct census *census)
{
    size_t old_count = census->slots.count;
    size_t count = 2 * old_count;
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
        size_t slot = home_slot(entries[i] >> 32, count);
        while (census->slots.items[slot])
            slot = (slot + 1) & (count - 1);
        census->slots.items[slot] = entries[i];
    }
    return true;
}

bool jogak_census_clear(const struct allocator *allocator, struct census *census)
{
    census->words.count = 0;
    census->shape_count = 0;
    struct shape *blank = census_draft(allocator, census, 0);
    if (!blank || !reset_slots(allocator, &census->slots, FIRST_SLOT_COUNT))
        return false;
    memset(blank, 0, sizeof *blank);
    census->words.count = FIRST_SHAPE;
    return true;
}

bool jogak_census_intern(const struct allocator *allocator, struct census *census, bool add,
                         uint32_t *id)
{
    struct shape *draft = census_shape(census, census->words.count);
    uint64_t *slots = census->slots.items;
    uint64_t hash = hash_shape(draft);
    size_t slot = home_slot(hash, census->slots.count);
    for (; slots[slot]; slot = (slot + 1) & (census->slots.count - 1)) {
        *id = (uint32_t)slots[slot];
        if (slots[slot] >> 32 == hash && same_shape(census_shape(census, *id), draft))
            return true;
    }

    *id = add ? (uint32_t)census->words.count : NO_SHAPE;
    if (!add)
        return true;
    draft->count[JOGAK_HOLES] = draft->count[JOGAK_PIECES] = 0;
    draft->first = UINT64_MAX;
    slots[slot] = hash << 32 | *id;
    census->words.count = census_next(census, *id);
    census->shape_count++;
    return 2 * census->shape_count <= census->slots.count || double_slots(allocator, census);
}

bool jogak_census_merge(const struct allocator *allocator, struct census *census,
                        struct census *part, bool add)
{
    for (size_t id = FIRST_SHAPE; id < part->words.count; id = census_next(part, id)) {
        struct shape *shape = census_shape(part, id);
        struct shape *draft = census_draft(allocator, census, shape->form_words);
        if (!draft)
            return false;
        memcpy(draft, shape, sizeof *shape + shape->form_words * sizeof *shape->form);
        if (!jogak_census_intern(allocator, census, add, &shape->number))
            return false;
        struct shape *merged = census_shape(census, shape->number);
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
