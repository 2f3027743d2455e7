/*
 * Counting the regions that are complete, and dropping their runs. Memory therefore follows the
 * regions that cross the current row, and not the whole grid.
 *
 * Every run shares the fate of its root. The runs of each fate are listed, some at a time, and
 * get a loop of their own, since no branch could predict which comes next.
 */
#include "../links.h"
#include "kernel.h"

enum fate { COMPLETE, GROWING, DROWNED };

/* Some of RUNS_PER_CHOICE consecutive runs. */
struct run_choice {
    uint32_t numbers[RUNS_PER_CHOICE + LIST_SLACK];
    size_t count;
};

/* A drowned run stays only where something may yet join it. Its pillar is in the sea's plane. */
static void keep_as_contacts(const struct worker *worker, size_t first, size_t end)
{
    uint8_t *fates = worker->harvest.fates.items;
    for (size_t i = first; i < end; i++) {
        if (fates[i] == DROWNED)
            worker->runs.open.items[i] = run_cells(worker->runs.open.items[i]);
        fates[i] = GROWING;
    }
}

/* A region may still grow if it is in the last row taken, be it by a pillar, or in the first row
 * below another band. */
static void decide_fates(const struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    const uint64_t *open = runs->open.items;
    const uint32_t *links = runs->links.items;
    const size_t count = runs->open.count;
    uint8_t *roots = memset(worker->harvest.root_fates.items, COMPLETE, count);

    uint32_t *pillars = worker->scratch.positions.items;
    const size_t pillar_count = KERNEL(pillars_list)(worker, pillars);
    for (size_t i = 0; i < pillar_count; i++)
        roots[links[pillars[i]]] = GROWING;
    size_t first_row_end = SEA + 1;
    while (worker->top > 0 && first_row_end < count && run_row(open[first_row_end]) == worker->top)
        roots[links[first_row_end++]] = GROWING;
    size_t last_row = count;
    while (end < worker->scan->grid->rows && last_row > SEA &&
           run_row(open[last_row - 1]) == end - 1)
        roots[links[--last_row]] = GROWING;
    roots[SEA] = DROWNED;

    uint8_t *fates = worker->harvest.fates.items;
    UNROLLED
    for (size_t i = 0; i < count; i++)
        fates[i] = roots[links[i]];
    memset(fates + count, COMPLETE, 64);
    keep_as_contacts(worker, SEA, first_row_end);
    keep_as_contacts(worker, last_row, count);
}

/* Lists those of the runs from `first` on that have this fate. */
static void choose_runs(const struct worker *worker, size_t first, uint8_t fate,
                        struct run_choice *choice)
{
    const uint8_t *fates = worker->harvest.fates.items + first;
    const size_t count = MIN(worker->runs.open.count - first, RUNS_PER_CHOICE);
    uint64_t chosen[RUNS_PER_CHOICE / 64];
    for (size_t word = 0; word < (count + 63) / 64; word++) {
        uint64_t bits = 0;
        UNROLLED
        for (size_t i = 0; i < 64; i += VECTOR_BYTES)
            bits |= byte_signs((byte_vector)(load_vector(fates + 64 * word + i) == fate)) << i;
        chosen[word] = bits & UINT64_MAX >> (64 - MIN(count - 64 * word, 64));
    }
    choice->count = KERNEL(list_bits)(choice->numbers, chosen, (count + 63) / 64, (uint32_t)first);
}

/* Gives each complete region a group, in order of their roots, and counts its runs there. A root
 * comes before the other runs of its region. */
static bool size_groups(struct worker *worker, size_t *total)
{
    u32_array *groups = &worker->harvest.groups;
    const uint32_t *links = worker->runs.links.items;
    uint32_t *targets = worker->harvest.targets.items;
    struct run_choice choice;
    groups->count = *total = 0;
    for (size_t first = 0; first < worker->runs.open.count; first += RUNS_PER_CHOICE) {
        choose_runs(worker, first, COMPLETE, &choice);
        if (choice.count == 0)
            continue;
        if (!RESERVE(&worker->allocator, *groups, groups->count + choice.count))
            return false;
        uint32_t *sizes = groups->items;
        uint32_t count = (uint32_t)groups->count;
        memset(sizes + count, 0, choice.count * sizeof *sizes);
        for (size_t i = 0; i < choice.count; i++) {
            const uint32_t run = choice.numbers[i];
            const uint32_t root = links[run];
            targets[run] = count;
            count += root == run;
            choice.numbers[i] = targets[run] = targets[root];
        }
        for (size_t i = 0; i < choice.count; i++)
            sizes[choice.numbers[i]]++;
        groups->count = count;
        *total += choice.count;
    }
    return true;
}

/* Moves each complete region's runs together, and turns its size into the end of its runs. */
static void gather_groups(const struct worker *worker)
{
    const uint64_t *open = worker->runs.open.items;
    const uint32_t *targets = worker->harvest.targets.items;
    uint32_t *ends = worker->harvest.groups.items;
    uint64_t *grouped = worker->harvest.grouped.items;
    uint32_t total = 0;
    for (size_t i = 0; i < worker->harvest.groups.count; i++) {
        const uint32_t size = ends[i];
        ends[i] = total;
        total += size;
    }
    struct run_choice choice;
    for (size_t first = 0; first < worker->runs.open.count; first += RUNS_PER_CHOICE) {
        choose_runs(worker, first, COMPLETE, &choice);
        /* In three loops, for the reason that unite_pairs gives. */
        uint32_t places[RUNS_PER_CHOICE];
        for (size_t i = 0; i < choice.count; i++)
            places[i] = targets[choice.numbers[i]];
        for (size_t i = 0; i < choice.count; i++)
            places[i] = ends[places[i]]++;
        for (size_t i = 0; i < choice.count; i++)
            grouped[places[i]] = open[choice.numbers[i]];
    }
}

/* Closes up the runs that stay. Those before the first gap keep their numbers. */
static void close_up(struct worker *worker)
{
    struct runs *runs = &worker->runs;
    const uint8_t *fates = worker->harvest.fates.items;
    uint32_t gap = 0;
    while (load_word(fates + gap) == GROWING * EACH_BYTE)
        gap += 8;
    while (fates[gap] == GROWING)
        gap++;
    uint32_t *targets = worker->harvest.targets.items;
    uint64_t *open = runs->open.items;
    uint32_t *links = runs->links.items;
    uint32_t kept = gap;
    struct run_choice choice;
    for (size_t first = gap; first < runs->open.count; first += RUNS_PER_CHOICE) {
        choose_runs(worker, first, GROWING, &choice);
        for (size_t i = 0; i < choice.count; i++, kept++) {
            const uint32_t run = choice.numbers[i];
            const uint32_t root = links[run];
            targets[run] = kept;
            const uint32_t moved = targets[MAX(root, gap)];
            links[kept] = root < gap ? root : moved;
            open[kept] = open[run];
        }
    }
    runs->open.count = runs->links.count = kept;
    KERNEL(pillars_renumber)(worker, gap);
}

bool KERNEL(harvest)(struct worker *worker, uint32_t end)
{
    struct harvest *harvest = &worker->harvest;
    const size_t count = worker->runs.open.count;
    if (!RESERVE(&worker->allocator, harvest->fates, count + 64) ||
        !RESERVE(&worker->allocator, harvest->root_fates, count) ||
        !RESERVE(&worker->allocator, harvest->targets, count))
        return false;
    flatten(worker->runs.links.items, count);
    decide_fates(worker, end);
    size_t complete;
    if (!size_groups(worker, &complete) ||
        !RESERVE(&worker->allocator, harvest->grouped, complete) ||
        !worker_took_steps(worker, count))
        return false;
    gather_groups(worker);
    if (has_sea(worker))
        KERNEL(toggle_runs)(worker, &worker->sea.band, harvest->grouped.items, complete);
    close_up(worker);

    for (size_t i = 0, first = 0; i < harvest->groups.count; first = harvest->groups.items[i++])
        if (!KERNEL(tally_runs)(worker, harvest->grouped.items + first,
                                harvest->groups.items[i] - first))
            return false;
    return KERNEL(strands_keep)(worker, worker, SEA);
}
