#include "pool.h"

#include "../base/base.h"

#include <stdlib.h>
#include <string.h>

/* Open addressing, at most half full. */
struct slot {
    uint64_t hash;
    struct pooled_shape *shape;
};

static void *reserve(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    *capacity = MAX(wanted, 2 * *capacity);
    return must_have(reallocarray(items, *capacity, item_size));
}

/* FNV-1a, with its strong high bits folded into the low ones that pick a slot. */
static uint64_t hash_key(const char *key)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *key; key++)
        hash = (hash ^ (uint8_t)*key) * UINT64_C(0x100000001B3);
    return hash ^ hash >> 32;
}

/* The slot that has this key, or else the empty one where it belongs. */
static struct slot *find_slot(const struct pool *pool, uint64_t hash, const char *key)
{
    for (uint64_t i = hash;; i++) {
        struct slot *slot = &pool->slots[i & (pool->slot_count - 1)];
        if (!slot->shape || (slot->hash == hash && strcmp(slot->shape->key, key) == 0))
            return slot;
    }
}

static void reserve_slots(struct pool *pool, size_t shapes)
{
    struct slot *old = pool->slots;
    size_t old_count = pool->slot_count;
    if (2 * shapes <= old_count)
        return;
    while (pool->slot_count < 2 * shapes)
        pool->slot_count = MAX(2 * pool->slot_count, 1);
    pool->slots = new_array(pool->slot_count, sizeof *pool->slots);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].shape)
            *find_slot(pool, old[i].hash, old[i].shape->key) = old[i];
    free(old);
}

/* The shape, its spans and its key share one block. */
static struct pooled_shape *add_shape(struct pool *pool, jogak_context *context, uint64_t index,
                                      struct pooled_shape found)
{
    jogak_cells cells = {0};
    must(jogak_get_shape_pose(context, index, &found.pose));
    if (!pool->draws || pool->draws(&found))
        must(jogak_get_shape_cells(context, index, &cells));

    size_t span_bytes = cells.span_count * sizeof *cells.spans;
    size_t key_bytes = strlen(found.key) + 1;
    struct pooled_shape *shape = must_have(malloc(sizeof *shape + span_bytes + key_bytes));
    *shape = found;
    if (span_bytes > 0)
        shape->drawing =
            (jogak_cells){memcpy(shape + 1, cells.spans, span_bytes), cells.span_count};
    shape->key = memcpy((char *)(shape + 1) + span_bytes, found.key, key_bytes);

    pool->shapes = reserve(pool->shapes, &pool->shape_capacity, pool->shape_count + 1,
                           sizeof(struct pooled_shape *));
    return pool->shapes[pool->shape_count++] = shape;
}

/* Adds the count of one of the latest job's shapes. Null if the shape is too small. */
static struct pooled_shape *count_shape(struct pool *pool, uint32_t file, jogak_context *context,
                                        uint64_t index)
{
    jogak_shape listed;
    must(jogak_get_shape(context, index, &listed));
    if (listed.cells < pool->min_cells)
        return NULL;
    struct pooled_shape found = {
        .cells = listed.cells,
        .earliest = {.file = file, .first = listed.first, .box = listed.box},
        .key = ""};
    if (pool->has_keys)
        must(jogak_get_shape_key(context, index, &found.key));

    struct pooled_shape *shape;
    if (pool->file_count == 1) {
        shape = add_shape(pool, context, index, found);
    } else {
        reserve_slots(pool, pool->shape_count + 1);
        uint64_t hash = hash_key(found.key);
        struct slot *slot = find_slot(pool, hash, found.key);
        shape = slot->shape ? slot->shape : add_shape(pool, context, index, found);
        *slot = (struct slot){hash, shape};
    }
    shape->count += listed.holes + listed.pieces;
    pool->regions += listed.holes + listed.pieces;
    return shape;
}

/* `shapes` has the pooled shape for each of the latest job's, with its count up to date. */
static void add_copies(struct pooled_shape *const *shapes, uint32_t file,
                       const jogak_context *context, jogak_kind kind, uint64_t regions)
{
    for (uint64_t i = 0; i < regions; i++) {
        jogak_region region;
        must(jogak_get_region(context, kind, i, &region));
        struct pooled_shape *shape = shapes[region.shape];
        if (!shape)
            continue;
        int turns;
        bool flipped;
        must(jogak_get_region_turn(context, kind, i, shape->pose, &turns, &flipped));
        shape->copies =
            reserve(shape->copies, &shape->copy_capacity, shape->count, sizeof *shape->copies);
        shape->copies[shape->copy_count++] =
            (struct copy){file, region.first, region.box, (uint8_t)turns, flipped};
    }
}

void pool_add(struct pool *pool, uint32_t file, jogak_context *context, const jogak_grid *grid,
              jogak_kind kind)
{
    jogak_summary summary;
    must((pool->lists_copies ? jogak_find_regions : jogak_census)(context, grid, kind, &summary));
    struct pooled_shape **shapes = new_array(summary.shapes, sizeof(struct pooled_shape *));
    for (uint64_t i = 0; i < summary.shapes; i++)
        shapes[i] = count_shape(pool, file, context, i);
    if (pool->lists_copies)
        add_copies(shapes, file, context, kind, summary.holes + summary.pieces);
    free(shapes);
}

static int compare_shapes(const void *left, const void *right)
{
    const struct pooled_shape *a = *(struct pooled_shape *const *)left;
    const struct pooled_shape *b = *(struct pooled_shape *const *)right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    if (a->earliest.file != b->earliest.file)
        return a->earliest.file < b->earliest.file ? -1 : 1;
    if (a->earliest.first.row != b->earliest.first.row)
        return a->earliest.first.row < b->earliest.first.row ? -1 : 1;
    return (int)a->earliest.first.column - (int)b->earliest.first.column;
}

void pool_sort(struct pool *pool)
{
    if (pool->shape_count > 1)
        qsort(pool->shapes, pool->shape_count, sizeof(struct pooled_shape *), compare_shapes);
}

void pool_free(struct pool *pool)
{
    for (size_t i = 0; i < pool->shape_count; i++) {
        free(pool->shapes[i]->copies);
        free(pool->shapes[i]);
    }
    free(pool->shapes);
    free(pool->slots);
}
