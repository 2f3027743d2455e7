/*
 * Counting the regions that are complete, and dropping their runs. Memory therefore follows the
 * regions that cross the current row, and not the whole grid.
 *
 * Runs before the first complete region's earliest run all stay where they are, so a harvest starts
 * there, and a region that grows across the whole grid is not walked again and again. From that
 * start on, each link is replaced by a label: either an index before the start, as it was, or the
 * start plus the number of the region's group.
 */
#include "kernel.h"

/* Flags a group that stays. A grid has at most 2^31 runs, so no size or offset has this bit. */
#define STAYS UINT32_C(0x80000000)
#define STAYS_UNSEEN UINT32_MAX

/* Runs that link before the start are counted in turn by these, so no count waits for the last. */
enum { SPARE_GROUPS = 8 };

static void keep_region(struct runs *runs, size_t run)
{
    uint32_t *links = runs->links.items;
    for (; links[run] != run; run = links[run])
        links[run] = links[links[run]];
    runs->kept_roots.items[run / 64] |= UINT64_C(1) << run % 64;
}

static bool is_kept(const struct runs *runs, size_t root)
{
    return runs->kept_roots.items[root / 64] >> root % 64 & 1;
}

/* A region may still grow if it is in the last row taken, or in the first below another band. */
static void keep_growing_regions(struct worker *worker, uint32_t end)
{
    struct runs *runs = &worker->runs;
    const uint64_t *open = runs->open.items;
    if (worker->top > 0)
        for (size_t i = 0; i < runs->open.count && run_row(open[i]) == worker->top; i++)
            keep_region(runs, i);
    if (end < worker->scan->grid->rows)
        for (size_t i = runs->open.count; i > 0 && run_row(open[i - 1]) == end - 1; i--)
            keep_region(runs, i - 1);
}

static uint32_t first_complete_root(const struct runs *runs)
{
    uint32_t run = 0;
    while (run < runs->open.count && (runs->links.items[run] != run || is_kept(runs, run)))
        run++;
    return run;
}

/* Labels the runs, counts each group's, and returns how many groups there are. */
static size_t label_runs(struct runs *runs, uint32_t start)
{
    uint32_t *links = runs->links.items;
    uint32_t *sizes = runs->groups.items;
    size_t count = runs->open.count;
    uint32_t groups = SPARE_GROUPS;
    for (uint32_t i = start; i < count; i++) {
        uint32_t link = links[i];
        links[i] = start + groups;
        sizes[groups] = is_kept(runs, i) ? STAYS : 0;
        groups += link == i;
        uint32_t label = links[i] = links[link];
        uint32_t is_old = -(uint32_t)(label < start);
        sizes[(i % SPARE_GROUPS & is_old) | ((label - start) & ~is_old)]++;
    }
    return groups;
}

/* Turns the sizes of complete groups into offsets, and returns their total. */
static size_t lay_out_groups(uint32_t *groups, size_t count)
{
    uint32_t total = 0;
    for (size_t i = SPARE_GROUPS; i < count; i++) {
        uint32_t size = groups[i];
        groups[i] = size >= STAYS ? STAYS_UNSEEN : total;
        total += size >= STAYS ? 0 : size;
    }
    return total;
}

/* Moves each complete group's runs together, and closes up the others behind their first run. */
static void separate_runs(struct runs *runs, uint32_t start)
{
    uint64_t *open = runs->open.items;
    uint32_t *links = runs->links.items;
    uint32_t *groups = runs->groups.items;
    uint64_t *grouped = runs->grouped.items;
    size_t count = runs->open.count;
    uint32_t kept = start;
    for (size_t i = start; i < count; i++) {
        uint32_t link = links[i];
        if (link >= start) {
            uint32_t *group = &groups[link - start];
            if (*group < STAYS) {
                grouped[(*group)++] = open[i];
                continue;
            }
            if (*group == STAYS_UNSEEN)
                *group = STAYS | kept;
            link = *group & ~STAYS;
        }
        links[kept] = link;
        open[kept++] = open[i];
    }
    runs->open.count = kept;
}

static bool count_complete_regions(struct worker *worker)
{
    struct runs *runs = &worker->runs;
    uint32_t start = first_complete_root(runs);
    if (!RESERVE(&worker->allocator, runs->groups, SPARE_GROUPS + runs->open.count - start))
        return false;
    uint32_t *groups = memset(runs->groups.items, 0, SPARE_GROUPS * sizeof *groups);
    size_t group_count = label_runs(runs, start);
    size_t complete = lay_out_groups(groups, group_count);
    if (!RESERVE(&worker->allocator, runs->grouped, complete) ||
        !worker_took_steps(worker, runs->open.count))
        return false;
    separate_runs(runs, start);

    for (size_t i = SPARE_GROUPS, first = 0; i < group_count; i++) {
        if (groups[i] >= STAYS)
            continue;
        if (!KERNEL(tally_region)(worker, runs->grouped.items + first, groups[i] - first, 0))
            return false;
        first = groups[i];
    }
    return true;
}

bool KERNEL(harvest)(struct worker *worker, uint32_t end)
{
    struct runs *runs = &worker->runs;
    size_t words = runs->open.count / 64 + 1;
    if (runs->open.count == 0)
        return true;
    if (!RESERVE(&worker->allocator, runs->kept_roots, words))
        return false;
    memset(runs->kept_roots.items, 0, words * sizeof *runs->kept_roots.items);

    if (worker->top > 0 || end < worker->scan->grid->rows) {
        keep_growing_regions(worker, end);
        return count_complete_regions(worker) && KERNEL(tally_drafts)(worker);
    }
    /* At the very end, one region may have most of the runs, and so most likely the middle one. It
     * is counted where it lies, to save a copy. */
    keep_region(runs, runs->open.count / 2);
    if (!count_complete_regions(worker) || !worker_took_steps(worker, runs->open.count) ||
        !KERNEL(tally_region)(worker, runs->open.items, runs->open.count, 0))
        return false;
    runs->open.count = 0;
    return KERNEL(tally_drafts)(worker);
}
