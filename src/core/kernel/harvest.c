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

/* A region may still grow if it is in the last row taken, be it by a pillar, or in the first row
 * below another band. */
static void keep_growing_regions(struct worker *worker, uint32_t end)
{
    struct runs *runs = &worker->runs;
    const uint64_t *open = runs->open.items;
    size_t pillar_count = KERNEL(pillars_list)(worker, runs->positions.items);
    for (size_t i = 0; i < pillar_count; i++)
        keep_region(runs, runs->positions.items[i]);
    keep_region(runs, SEA);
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

/*
 * Labels the runs, and returns how many groups there are. A root opens a group. Any other run links
 * to an earlier one, which has its label already. With a start of 10 and the spares left out:
 *
 *     run      10  11  12  13  14
 *     link     10   4  12  10  13
 *     label    10   4  11  10  10
 */
static size_t label_runs(struct runs *runs, uint32_t start)
{
    uint32_t *links = runs->links.items;
    uint32_t *roots = runs->groups.items;
    size_t count = runs->open.count;
    uint32_t groups = SPARE_GROUPS;
    for (uint32_t i = start; i < count; i++) {
        uint32_t link = links[i];
        uint32_t is_root = -(uint32_t)(link == i);
        links[i] = ((start + groups) & is_root) | (links[link] & ~is_root);
        roots[groups] = i;
        groups -= is_root;
    }
    return groups;
}

/* Replaces each group's root by its number of runs. */
static void size_groups(struct runs *runs, uint32_t start, size_t count)
{
    const uint32_t *labels = runs->links.items;
    uint32_t *groups = runs->groups.items;
    for (size_t i = SPARE_GROUPS; i < count; i++)
        groups[i] = is_kept(runs, groups[i]) ? STAYS : 0;
    for (size_t i = start; i < runs->open.count; i++) {
        uint32_t is_old = -(uint32_t)(labels[i] < start);
        groups[(i % SPARE_GROUPS & is_old) | ((labels[i] - start) & ~is_old)]++;
    }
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

/* Moves each complete group's runs together, and closes up the others behind their first run. The
 * sea's are painted, and stay only in the rows where something may yet join them. */
static void separate_runs(struct worker *worker, uint32_t start, uint32_t end)
{
    struct runs *runs = &worker->runs;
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
        } else if (link == SEA) {
            if (has_sea(worker))
                paint_run(&worker->sea.band, open[i]);
            bool is_under_band = worker->top > 0 && run_row(open[i]) == worker->top;
            if (!is_under_band && run_row(open[i]) != end - 1)
                continue;
        }
        links[kept] = link;
        open[kept++] = open[i];
    }
    runs->open.count = runs->links.count = kept;
    KERNEL(pillars_renumber)(worker, start);
}

static bool count_complete_regions(struct worker *worker, uint32_t end)
{
    struct runs *runs = &worker->runs;
    uint32_t start = has_sea(worker) ? SEA + 1 : first_complete_root(runs);
    if (!RESERVE(&worker->allocator, runs->groups, SPARE_GROUPS + runs->open.count - start))
        return false;
    uint32_t *groups = memset(runs->groups.items, 0, SPARE_GROUPS * sizeof *groups);
    size_t group_count = label_runs(runs, start);
    size_groups(runs, start, group_count);
    size_t complete = lay_out_groups(groups, group_count);
    if (!RESERVE(&worker->allocator, runs->grouped, complete) ||
        !worker_took_steps(worker, runs->open.count))
        return false;
    separate_runs(worker, start, end);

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
    if (!RESERVE(&worker->allocator, runs->kept_roots, words))
        return false;
    memset(runs->kept_roots.items, 0, words * sizeof *runs->kept_roots.items);
    keep_growing_regions(worker, end);
    return count_complete_regions(worker, end) && KERNEL(tally_drafts)(worker);
}
