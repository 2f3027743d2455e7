/*
 * Counting the regions that are complete, and dropping their runs. Memory therefore follows the
 * regions that cross the current row, and not the whole grid.
 *
 * Every run shares the fate of its root. The runs of each fate are listed, a block at a time, and
 * get a loop of their own, since no branch could predict which comes next.
 */
#include "../links.h"
#include "kernel.h"

enum fate { COMPLETE, GROWING, DROWNED };

enum { BLOCK_RUNS = 2048 };

struct block {
    uint32_t runs[BLOCK_RUNS + LIST_SLACK];
    size_t count;
};

/* A region may still grow if it is in the last row taken, be it by a pillar, or in the first row
 * below another band. Calls `keep` on the runs that show it. */
static void keep_growing_regions(struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    const uint64_t *open = runs->open.items;
    const uint32_t *links = runs->links.items;
    uint8_t *fates = memset(worker->harvest.fates.items, COMPLETE, runs->open.count);
    size_t pillar_count = KERNEL(pillars_list)(worker, runs->positions.items);
    for (size_t i = 0; i < pillar_count; i++)
        fates[links[runs->positions.items[i]]] = GROWING;
    size_t under_band = SEA + 1;
    for (; worker->top > 0 && under_band < runs->open.count &&
           run_row(open[under_band]) == worker->top;
         under_band++)
        fates[links[under_band]] = GROWING;
    size_t last_row = runs->open.count;
    for (;
         end < worker->scan->grid->rows && last_row > SEA && run_row(open[last_row - 1]) == end - 1;
         last_row--)
        fates[links[last_row - 1]] = GROWING;
    fates[SEA] = DROWNED;

    for (size_t i = SEA + 1, count = runs->open.count; i < count; i++)
        fates[i] = fates[links[i]];
    /* The sea's runs are painted, and stay only in the rows where something may yet join them. */
    for (size_t i = SEA; i < under_band; i++)
        fates[i] |= GROWING;
    for (size_t i = last_row; i < runs->open.count; i++)
        fates[i] |= GROWING;
}

/* Lists the runs from `first` on, up to a block's worth, that have this fate. */
ALWAYS_INLINE void select_runs(const struct worker *worker, size_t first, enum fate fate,
                               struct block *block)
{
    const uint8_t *fates = worker->harvest.fates.items + first;
    const size_t count = MIN(worker->runs.open.count - first, BLOCK_RUNS);
    uint64_t chosen[BLOCK_RUNS / 64];
    for (size_t word = 0; word < (count + 63) / 64; word++) {
        uint64_t bits = 0;
        UNROLLED
        for (size_t i = 0; i < 64; i += VECTOR_BYTES) {
            const byte_vector some = load_vector(fates + 64 * word + i);
            bits |= byte_signs(
                        (byte_vector)(fate == COMPLETE ? some == 0 : (some & (uint8_t)fate) != 0))
                    << i;
        }
        chosen[word] = bits & UINT64_MAX >> (64 - MIN(count - 64 * word, 64));
    }
    block->count = KERNEL(list_bits)(block->runs, chosen, (count + 63) / 64, (uint32_t)first);
}

static void paint_drowned_runs(const struct worker *worker)
{
    struct block block;
    for (size_t first = SEA + 1; first < worker->runs.open.count; first += BLOCK_RUNS) {
        select_runs(worker, first, DROWNED, &block);
        KERNEL(paint_runs)(&worker->sea.band, worker->runs.open.items, block.runs, block.count);
    }
}

/*
 * Leaves in harvest->groups the size of each complete region, in order of their roots, and replaces
 * the links of their runs by its number there. A root comes before the other runs of its region.
 */
static bool size_groups(struct worker *worker, size_t *total)
{
    u32_array *groups = &worker->harvest.groups;
    uint32_t *links = worker->runs.links.items;
    struct block block;
    groups->count = *total = 0;
    for (size_t first = 0; first < worker->runs.open.count; first += BLOCK_RUNS) {
        select_runs(worker, first, COMPLETE, &block);
        if (block.count == 0)
            continue;
        if (!RESERVE(&worker->allocator, *groups, groups->count + block.count))
            return false;
        uint32_t *sizes = groups->items;
        uint32_t count = (uint32_t)groups->count;
        memset(sizes + count, 0, block.count * sizeof *sizes);
        for (size_t i = 0; i < block.count; i++) {
            const uint32_t run = block.runs[i];
            const uint32_t root = links[run];
            links[run] = count;
            count += root == run;
            sizes[links[run] = links[root]]++;
        }
        groups->count = count;
        *total += block.count;
    }
    return true;
}

/* Moves each complete region's runs together, and turns its size into the end of its runs. */
static void gather_groups(const struct worker *worker)
{
    const uint64_t *open = worker->runs.open.items;
    const uint32_t *numbers = worker->runs.links.items;
    uint32_t *ends = worker->harvest.groups.items;
    uint64_t *grouped = worker->harvest.grouped.items;
    uint32_t total = 0;
    for (size_t i = 0; i < worker->harvest.groups.count; i++) {
        const uint32_t size = ends[i];
        ends[i] = total;
        total += size;
    }
    struct block block;
    for (size_t first = 0; first < worker->runs.open.count; first += BLOCK_RUNS) {
        select_runs(worker, first, COMPLETE, &block);
        for (size_t i = 0; i < block.count; i++)
            grouped[ends[numbers[block.runs[i]]]++] = open[block.runs[i]];
    }
}

/* Closes up the runs that stay. Those before the first gap keep their numbers. */
static bool close_up(struct worker *worker)
{
    struct runs *runs = &worker->runs;
    const uint8_t *fates = worker->harvest.fates.items;
    uint32_t gap = 0;
    while (gap < runs->open.count && fates[gap] & GROWING)
        gap++;
    if (!RESERVE(&worker->allocator, worker->harvest.numbers, runs->open.count))
        return false;
    uint32_t *numbers = worker->harvest.numbers.items;
    uint64_t *open = runs->open.items;
    uint32_t *links = runs->links.items;
    uint32_t kept = gap;
    struct block block;
    for (size_t first = gap; first < runs->open.count; first += BLOCK_RUNS) {
        select_runs(worker, first, GROWING, &block);
        for (size_t i = 0; i < block.count; i++, kept++) {
            const uint32_t run = block.runs[i];
            const uint32_t root = links[run];
            numbers[run] = kept;
            const uint32_t moved = numbers[MAX(root, gap)];
            links[kept] = root < gap ? root : moved;
            open[kept] = open[run];
        }
    }
    runs->open.count = runs->links.count = kept;
    KERNEL(pillars_renumber)(worker, gap);
    return true;
}

bool KERNEL(harvest)(struct worker *worker, uint32_t end)
{
    struct harvest *harvest = &worker->harvest;
    const size_t count = worker->runs.open.count;
    if (!RESERVE(&worker->allocator, harvest->fates, count + 64))
        return false;
    keep_growing_regions(worker, end);
    if (has_sea(worker))
        paint_drowned_runs(worker);
    size_t complete;
    if (!size_groups(worker, &complete) ||
        !RESERVE(&worker->allocator, harvest->grouped, complete) ||
        !worker_took_steps(worker, count))
        return false;
    gather_groups(worker);
    if (!close_up(worker))
        return false;

    for (size_t i = 0, first = 0; i < harvest->groups.count; first = harvest->groups.items[i++])
        if (!KERNEL(tally_runs)(worker, harvest->grouped.items + first,
                                harvest->groups.items[i] - first))
            return false;
    return true;
}
