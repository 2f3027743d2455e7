#include "pool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Open addressing, at most half full. */
struct slot {
    uint64_t hash;
    struct pooled_shape *shape;
};

/* Null if memory ran out, which leaves the items as they were. */
static void *reserve(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    wanted = MAX(wanted, 2 * *capacity);
    items = reallocarray(items, wanted, item_size);
    if (items)
        *capacity = wanted;
    return items;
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

static bool reserve_slots(struct pool *pool, size_t shapes)
{
    if (2 * shapes <= pool->slot_count)
        return true;
    struct pool grown = {.slot_count = MAX(2 * pool->slot_count, 2)};
    grown.slots = calloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < pool->slot_count; i++) {
        const struct slot old = pool->slots[i];
        if (old.shape)
            *find_slot(&grown, old.hash, old.shape->key) = old;
    }
    free(pool->slots);
    pool->slots = grown.slots;
    pool->slot_count = grown.slot_count;
    return true;
}

/* The shape, its spans and its key share one block. Null if memory ran out. */
static struct pooled_shape *add_shape(struct pool *pool, jogak_context *context, uint64_t index,
                                      struct pooled_shape found)
{
    struct pooled_shape **shapes = reserve(pool->shapes, &pool->shape_capacity,
                                           pool->shape_count + 1, sizeof(struct pooled_shape *));
    if (!shapes)
        return nullptr;
    pool->shapes = shapes;
    jogak_cells cells = {};
    jogak_get_shape_pose(context, index, &found.pose);
    if ((!pool->draws || pool->draws(&found)) &&
        jogak_get_shape_cells(context, index, &cells) != JOGAK_OK)
        return nullptr;

    size_t span_bytes = cells.span_count * sizeof *cells.spans;
    size_t key_bytes = strlen(found.key) + 1;
    struct pooled_shape *shape = malloc(sizeof *shape + span_bytes + key_bytes);
    if (!shape)
        return nullptr;
    *shape = found;
    if (span_bytes > 0)
        shape->drawing =
            (jogak_cells){memcpy(shape + 1, cells.spans, span_bytes), cells.span_count};
    shape->key = memcpy((char *)(shape + 1) + span_bytes, found.key, key_bytes);
    return shapes[pool->shape_count++] = shape;
}

/* Only the shapes of several files can be there already. */
static struct pooled_shape *find_or_add_shape(struct pool *pool, jogak_context *context,
                                              uint64_t index, struct pooled_shape found)
{
    if (pool->has_keys && jogak_get_shape_key(context, index, &found.key) != JOGAK_OK)
        return nullptr;
    if (pool->file_count == 1)
        return add_shape(pool, context, index, found);
    if (!reserve_slots(pool, pool->shape_count + 1))
        return nullptr;
    const uint64_t hash = hash_key(found.key);
    struct slot *slot = find_slot(pool, hash, found.key);
    if (!slot->shape)
        *slot = (struct slot){hash, add_shape(pool, context, index, found)};
    return slot->shape;
}

/* Sets shapes[i] to the pooled shape for the latest job's shape i, unless that is too small. */
static bool count_shapes(struct pool *pool, uint32_t file, jogak_context *context, uint64_t count,
                         struct pooled_shape **shapes)
{
    for (uint64_t i = 0; i < count; i++) {
        jogak_shape listed;
        jogak_get_shape(context, i, &listed);
        if (listed.cells < pool->min_cells)
            continue;
        const struct pooled_shape found = {
            .cells = listed.cells,
            .earliest = {.file = file, .first = listed.first, .box = listed.box},
            .key = ""};
        shapes[i] = find_or_add_shape(pool, context, i, found);
        if (!shapes[i])
            return false;
        shapes[i]->count += listed.holes + listed.pieces;
        pool->regions += listed.holes + listed.pieces;
    }
    return true;
}

static bool add_copies(struct pooled_shape *const *shapes, uint32_t file,
                       const jogak_context *context, jogak_kind kind, uint64_t regions)
{
    for (uint64_t i = 0; i < regions; i++) {
        jogak_region region;
        jogak_get_region(context, kind, i, &region);
        struct pooled_shape *shape = shapes[region.shape];
        if (!shape)
            continue;
        struct copy *copies =
            reserve(shape->copies, &shape->copy_capacity, shape->count, sizeof *copies);
        if (!copies)
            return false;
        int turns;
        bool flipped;
        jogak_get_region_turn(context, kind, i, shape->pose, &turns, &flipped);
        shape->copies = copies;
        copies[shape->copy_count++] =
            (struct copy){file, region.first, region.box, (uint8_t)turns, flipped};
    }
    return true;
}

jogak_status pool_add(struct pool *pool, uint32_t file, jogak_context *context,
                      const jogak_grid *grid, jogak_kind kind)
{
    jogak_summary summary;
    const jogak_status status =
        (pool->lists_copies ? jogak_find_regions : jogak_census)(context, grid, kind, &summary);
    if (status != JOGAK_OK)
        return status;
    struct pooled_shape **shapes = calloc(summary.shapes + 1, sizeof(struct pooled_shape *));
    const bool is_added = shapes && count_shapes(pool, file, context, summary.shapes, shapes) &&
                          (!pool->lists_copies ||
                           add_copies(shapes, file, context, kind, summary.holes + summary.pieces));
    free(shapes);
    return is_added ? JOGAK_OK : JOGAK_NO_MEMORY;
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

struct description describe_pool(const struct pool *pool)
{
    char size[48] = "";
    char files[32] = "";
    if (pool->min_cells > 1)
        snprintf(size, sizeof size, " of at least %" PRIu64 " cells", pool->min_cells);
    if (pool->file_count > 1)
        snprintf(files, sizeof files, " in %u files", pool->file_count);
    struct description description;
    snprintf(description.text, sizeof description.text,
             "%" PRIu64 " region%s%s%s, %zu distinct shape%s", pool->regions, plural(pool->regions),
             size, files, pool->shape_count, plural(pool->shape_count));
    return description;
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
