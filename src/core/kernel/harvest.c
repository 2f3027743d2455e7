/*
 * Counting the regions that are complete, and dropping their runs. Memory therefore follows the
 * regions that cross the current row, and not the whole grid.
 */
#include "kernel.h"

/* Flags a group that stays. A grid has at most 2^31 runs, so no offset that is used has this bit. */
#define STAYS UINT32_C(0x80000000)
#define STAYS_UNSEEN UINT32_MAX

enum { BATCH_WORDS = 512 };

/* Replaces each link by the number of its region's group, and counts each group's runs. */
static size_t number_groups(uint32_t *links, size_t count, uint32_t *sizes)
{
    uint32_t groups = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t link = links[i];
        links[i] = groups;
        sizes[groups] = 0;
        groups += link == i;
        links[i] = links[link];
        sizes[links[i]]++;
    }
    return groups;
}

/* A region may still grow if it is in the last row taken, or in the first below another band. */
static void mark_growing(const struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    const uint64_t *open = runs->open.items;
    if (worker->top > 0)
        for (size_t i = 0; i < runs->open.count && run_row(open[i]) == worker->top; i++)
            runs->groups.items[runs->links.items[i]] = STAYS_UNSEEN;
    if (end < worker->scan->grid->rows)
        for (size_t i = runs->open.count; i > 0 && run_row(open[i - 1]) == end - 1; i--)
            runs->groups.items[runs->links.items[i - 1]] = STAYS_UNSEEN;
}

/* Turns the sizes of complete groups into offsets, and returns their total. */
static size_t lay_out_groups(uint32_t *groups, size_t count)
{
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (groups[i] == STAYS_UNSEEN)
            continue;
        uint32_t size = groups[i];
        groups[i] = total;
        total += size;
    }
    return total;
}

/* Moves each complete group's runs together, and closes up the others behind their first run. */
static void separate_runs(struct runs *runs)
{
    uint64_t *open = runs->open.items;
    uint32_t *links = runs->links.items;
    uint32_t *groups = runs->groups.items;
    uint64_t *grouped = runs->grouped.items;
    size_t count = runs->open.count;
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t *group = &groups[links[i]];
        if (*group < STAYS) {
            grouped[(*group)++] = open[i];
            continue;
        }
        if (*group == STAYS_UNSEEN)
            *group = STAYS | kept;
        links[kept] = *group & ~STAYS;
        open[kept++] = open[i];
    }
    runs->open.count = kept;
}

static bool count_draft(struct worker *worker, const struct shape *draft)
{
    struct region region = {.place = draft->first, .partner = NO_PARTNER};
    if (!jogak_census_intern(&worker->allocator, &worker->census, draft, worker->adds_shapes, &region.shape))
        return false;
    struct shape *shape = census_shape(&worker->census, region.shape);
    shape->count[worker->scan->kind]++;
    shape->first = MIN(shape->first, region.place);

    region_array *regions = &worker->large_regions;
    if (!worker->scan->lists_regions)
        return true;
    if (!RESERVE(&worker->allocator, *regions, regions->count + 1))
        return false;
    regions->items[regions->count++] = region;
    return true;
}

/* A lookup in a large census misses the cache twice, for the slot and for the shape. Drafts are
 * looked up in batches so that both can be fetched ahead, many at a time. */
static bool count_drafts(struct worker *worker)
{
    const struct census *census = &worker->census;
    const uint64_t *start = worker->drafts.items;
    size_t words = worker->drafts.count;
    worker->drafts.count = 0;
    for (size_t i = 0; i < words; i += shape_words((const struct shape *)(start + i))) {
        uint64_t hash = ((const struct shape *)(start + i))->number;
        const uint64_t *home = census_home(census, hash);
        uint64_t slot = *home >> 32 == hash ? *home : home[1];
        const uint64_t *shape = census->words.items + (slot >> 32 == hash ? (uint32_t)slot : NO_SHAPE);
        __builtin_prefetch(shape);
        __builtin_prefetch(shape + SHAPE_HEADER_WORDS);
    }
    for (size_t i = 0; i < words; i += shape_words((const struct shape *)(start + i)))
        if (!count_draft(worker, (const struct shape *)(start + i)))
            return false;
    return true;
}

static bool take_region(struct worker *worker, const uint64_t *runs, size_t run_count)
{
    const struct shape *draft = KERNEL(draft_shape)(worker, runs, run_count);
    if (!draft)
        return false;
    __builtin_prefetch(census_home(&worker->census, draft->number));
    return worker->drafts.count < BATCH_WORDS || count_drafts(worker);
}

static size_t largest_group(const uint32_t *sizes, size_t count)
{
    size_t largest = 0;
    for (size_t i = 1; i < count; i++)
        largest = sizes[i] > sizes[largest] ? i : largest;
    return largest;
}

bool KERNEL(harvest)(struct worker *worker, uint32_t end)
{
    struct runs *runs = &worker->runs;
    if (runs->open.count == 0)
        return true;
    if (!RESERVE(&worker->allocator, runs->groups, runs->open.count))
        return false;
    uint32_t *groups = runs->groups.items;
    size_t group_count = number_groups(runs->links.items, runs->open.count, groups);

    /* At the very end, one region may have most of the grid's runs. It is left where it lies. */
    bool is_last = worker->top == 0 && end == worker->scan->grid->rows;
    if (is_last)
        groups[largest_group(groups, group_count)] = STAYS_UNSEEN;
    else
        mark_growing(worker, end);
    size_t complete = lay_out_groups(groups, group_count);
    if (!RESERVE(&worker->allocator, runs->grouped, complete))
        return false;
    separate_runs(runs);

    uint32_t start = 0;
    for (size_t i = 0; i < group_count && start < complete; i++) {
        if (groups[i] >= STAYS)
            continue;
        if (!take_region(worker, runs->grouped.items + start, groups[i] - start))
            return false;
        start = groups[i];
    }
    if (is_last && !take_region(worker, runs->open.items, runs->open.count))
        return false;
    runs->open.count = is_last ? 0 : runs->open.count;
    return count_drafts(worker);
}
