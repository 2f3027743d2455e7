/*
 * Counting the regions that are complete, and dropping their runs. Memory therefore follows the
 * regions that cross the current row, and not the whole grid.
 *
 * Runs that follow one another in the list often have the same root. Such a streak is sorted and
 * moved as one. The streaks of each fate are listed and get a loop of their own, since no branch
 * could predict which comes next. Loops are split for the reason that splice_pairs gives.
 */
#include "../links.h"
#include "handles.h"
#include "lanes.h"

enum fate { COMPLETE, GROWING };

/* Runs are moved so many at a time. */
enum { STRIDE = 8 };

/* A region may still grow if it reaches the band above or the last row taken, or has a pillar that
 * stands. */
static void decide_fates(const struct worker *worker, uint32_t end)
{
    const uint64_t *open = worker->runs.open.items;
    const uint32_t *links = worker->runs.links.items;
    const size_t count = worker->runs.open.count;
    uint8_t *fates = memset(worker->harvest.fates.items, COMPLETE, count);
    for (size_t i = 0; worker->top > 0 && i < count && run_row(open[i]) == worker->top; i++)
        fates[links[i]] = GROWING;
    for (size_t i = count; end < worker->scan->grid->rows && i > 0 &&
                           run_row(open[i - 1]) + run_rows(open[i - 1]) == end;
         i--)
        fates[links[i - 1]] = GROWING;
    uint32_t *pillars = worker->scratch.positions.items;
    for (size_t i = 0, standing = KERNEL(pillars_list)(worker, pillars); i < standing; i++)
        fates[links[pillars[i]]] = GROWING;
}

/* Lists where the streaks among some runs end, and returns how many there are. */
static size_t list_streaks(uint32_t *ends, const uint32_t *links, size_t first, size_t count)
{
    uint64_t lasts[RUNS_PER_SORTING / 64];
    const size_t last_word = (count - 1) / 64;
    for (size_t word = 0; word <= last_word; word++) {
        uint64_t goes_on = 0;
        UNROLLED
        for (size_t i = 0; i < 64; i += VECTOR_INTS) {
            const uint32_t *some = links + first + 64 * word + i;
            goes_on |= int_signs((int_vector)((int_vector)load_vector(some) ==
                                              (int_vector)load_vector(some + 1)))
                       << i;
        }
        lasts[word] = ~goes_on;
    }
    const uint64_t last = UINT64_C(1) << (count - 1) % 64;
    lasts[last_word] = (lasts[last_word] & (last - 1)) | last;
    return KERNEL(list_bits)(ends, lasts, last_word + 1, (uint32_t)first + 1);
}

/* Lists the streaks of each fate. */
static bool sort_streaks(struct worker *worker)
{
    struct harvest *harvest = &worker->harvest;
    const uint32_t *links = worker->runs.links.items;
    const uint8_t *fates = harvest->fates.items;
    harvest->complete.count = harvest->growing.count = 0;
    for (size_t first = 0, end = worker->runs.open.count; first < end;) {
        uint32_t bounds[1 + RUNS_PER_SORTING + LIST_SLACK];
        bounds[0] = (uint32_t)first;
        const size_t count =
            list_streaks(bounds + 1, links, first, MIN(end - first, RUNS_PER_SORTING));
        first = bounds[count];
        if (!RESERVE(&worker->allocator, harvest->complete, harvest->complete.count + count) ||
            !RESERVE(&worker->allocator, harvest->growing, harvest->growing.count + count))
            return false;
        uint8_t own_fates[RUNS_PER_SORTING];
        UNROLLED
        for (size_t i = 0; i < count; i++)
            own_fates[i] = fates[links[bounds[i]]];
        struct streak *complete = harvest->complete.items + harvest->complete.count;
        struct streak *growing = harvest->growing.items + harvest->growing.count;
        for (size_t i = 0; i < count; i++) {
            const unsigned fate = own_fates[i];
            const uint64_t streak = load_word(bounds + i); /* this bound and the next */
            store_word(complete, streak);
            store_word(growing, streak);
            complete += fate ^ GROWING;
            growing += fate;
        }
        harvest->complete.count = (size_t)(complete - harvest->complete.items);
        harvest->growing.count = (size_t)(growing - harvest->growing.items);
    }
    return true;
}

/* It reads and writes whole strides. */
ALWAYS_INLINE void move_runs(uint64_t *to, const uint64_t *from, size_t count)
{
    size_t i = 0;
    do
        copy_vectors(to + i, from + i, STRIDE / VECTOR_WORDS);
    while ((i += STRIDE) < count);
}

/* Lists the complete regions, and places each streak among its region's runs. A root starts its
 * region's first streak, and its target counts the runs so far. */
static bool size_groups(struct worker *worker)
{
    struct harvest *harvest = &worker->harvest;
    const size_t count = harvest->complete.count;
    if (!RESERVE(&worker->allocator, harvest->groups, count) ||
        !RESERVE(&worker->allocator, harvest->owners, count) ||
        !RESERVE(&worker->allocator, harvest->places, count))
        return false;
    const struct streak *streaks = harvest->complete.items;
    const uint32_t *links = worker->runs.links.items;
    uint32_t *owners = harvest->owners.items;
    uint32_t *places = harvest->places.items;
    uint32_t *targets = harvest->targets.items;
    struct group *group = harvest->groups.items;
    UNROLLED
    for (size_t i = 0; i < count; i++)
        owners[i] = links[streaks[i].first];
    for (size_t i = 0; i < count; i++) {
        const struct streak streak = streaks[i];
        const uint32_t root = group->root = owners[i];
        const uint32_t before = places[i] = targets[root] & -(uint32_t)(root != streak.first);
        targets[root] = before + streak.end - streak.first;
        group += root == streak.first;
    }
    harvest->groups.count = (size_t)(group - harvest->groups.items);
    return true;
}

/* Moves each complete region's runs together, with room for a stride after them. */
static bool gather_groups(struct worker *worker)
{
    struct harvest *harvest = &worker->harvest;
    uint32_t *targets = harvest->targets.items;
    uint64_t total = 0;
    for (size_t i = 0; i < harvest->groups.count; i++) {
        struct group *group = &harvest->groups.items[i];
        group->run_count = targets[group->root];
        targets[group->root] = (uint32_t)total;
        total += group->run_count + STRIDE;
    }
    if (total > UINT32_MAX || !RESERVE(&worker->allocator, harvest->grouped, (size_t)total))
        return false;

    const struct streak *streaks = harvest->complete.items;
    const size_t count = harvest->complete.count;
    const uint64_t *open = worker->runs.open.items;
    const uint32_t *owners = harvest->owners.items;
    uint32_t *places = harvest->places.items;
    uint64_t *grouped = harvest->grouped.items;
    UNROLLED
    for (size_t i = 0; i < count; i++)
        places[i] += targets[owners[i]];
    for (size_t i = 0; i < count; i++)
        move_runs(grouped + places[i], open + streaks[i].first, streaks[i].end - streaks[i].first);
    return true;
}

static bool tally_groups(struct worker *worker)
{
    const struct harvest *harvest = &worker->harvest;
    const uint64_t *runs = harvest->grouped.items;
    for (size_t i = 0; i < harvest->groups.count; i++) {
        const size_t count = harvest->groups.items[i].run_count;
        if (!KERNEL(tally_runs)(worker, runs, count))
            return false;
        runs += count + STRIDE;
    }
    return true;
}

/* Closes up the runs that stay. A whole stride may be written only into a gap as wide. */
static void close_up(struct worker *worker)
{
    struct runs *runs = &worker->runs;
    uint64_t *open = runs->open.items;
    uint32_t *links = runs->links.items;
    uint32_t *targets = worker->harvest.targets.items;
    const struct streak *next = worker->harvest.growing.items;
    const struct streak *end = next + worker->harvest.growing.count;
    uint32_t kept = 0;
    for (; next < end && next->first == kept; kept = next++->end)
        targets[kept] = kept;
    const uint32_t first_moved = kept;
    for (; next < end; next++) {
        const uint32_t first = next->first, count = next->end - first;
        targets[first] = kept;
        const uint32_t root = targets[links[first]];
        if (first - kept < STRIDE) {
            for (size_t i = 0; i < count; i++) {
                open[kept + i] = open[first + i];
                links[kept + i] = root;
            }
        } else {
            size_t i = 0;
            do {
                move_runs(open + kept + i, open + first + i, STRIDE);
                for (size_t lane = 0; lane < STRIDE; lane++)
                    links[kept + i + lane] = root;
            } while ((i += STRIDE) < count);
        }
        kept += count;
    }
    runs->open.count = runs->links.count = kept;
    KERNEL(pillars_renumber)(worker, first_moved);
}

bool KERNEL(harvest)(struct worker *worker, uint32_t end)
{
    const struct allocator *allocator = &worker->allocator;
    struct harvest *harvest = &worker->harvest;
    struct runs *runs = &worker->runs;
    const size_t count = runs->open.count;
    if (count == 0)
        return true;
    if (!RESERVE(allocator, harvest->fates, count) ||
        !RESERVE(allocator, harvest->targets, count) ||
        !RESERVE(allocator, runs->links, count + 64) ||
        !RESERVE(allocator, runs->open, count + STRIDE))
        return false;
    memset(runs->links.items + count, 0, 64 * sizeof *runs->links.items);
    flatten(runs->links.items, 0, count);
    decide_fates(worker, end);
    if (!sort_streaks(worker) || !size_groups(worker) || !gather_groups(worker) ||
        !worker_took_steps(worker, count))
        return false;
    close_up(worker);
    return tally_groups(worker) && KERNEL(keep_records)(worker, worker, 0);
}
