/*
 * Regions of any size, as runs that are joined by union-find.
 *
 * Runs are numbered in reading order. Each links to an earlier run of its region, or to itself if
 * it is the earliest so far. Two runs in neighbouring rows touch exactly when one of them starts
 * over or under the other, so bit operations find every contact:
 *
 *     above    . # # # # . . # # .
 *     row      # # . . # # # # . .
 *     contact  . ^ . . ^ . . ^ . .
 *
 * and counting the starts up to a contact, in each row, gives the numbers of its two runs. For
 * diagonal contact a run counts as one cell longer.
 */
#include "../links.h"
#include "kernel.h"

bool KERNEL(runs_start)(struct worker *worker)
{
    const struct allocator *allocator = &worker->allocator;
    struct runs *runs = &worker->runs;
    size_t row_words = worker->row_words;
    size_t words = (1 + rows_per_strip(worker)) * row_words;
    if (!RESERVE(allocator, runs->rows, words + row_words) ||
        !RESERVE(allocator, runs->starts, words) || !RESERVE(allocator, runs->ranks, words))
        return false;
    memset(runs->rows.items, 0, row_words * sizeof *runs->rows.items);
    runs->open.count = runs->links.count = 0;
    return true;
}

/* Returns how many runs start in the strip. */
static size_t rank_starts(struct runs *runs, size_t row_words, size_t words, size_t first)
{
    const uint64_t *restrict cells = runs->rows.items;
    uint64_t *restrict starts = runs->starts.items;
    uint32_t *ranks = runs->ranks.items;
    starts[0] = cells[0] & ~(cells[0] << 1);
    for (size_t i = 1; i < row_words + words; i++)
        starts[i] = cells[i] & ~to_the_left(cells, i);
    uint32_t rank = (uint32_t)first - 1;
    for (size_t i = row_words; i-- > 0; rank -= count_bits(starts[i]))
        ranks[i] = rank;
    rank = (uint32_t)first - 1;
    for (size_t i = row_words; i < row_words + words; i++)
        ranks[i] = rank += count_bits(starts[i]);
    return rank + 1 - (uint32_t)first;
}

/* Rows end in a 0, so their edges always come in pairs. */
static void add_runs(struct worker *worker, uint32_t top, size_t rows)
{
    struct runs *runs = &worker->runs;
    const size_t row_words = worker->row_words;
    uint32_t *edges = worker->scratch.positions.items;
    const uint64_t *cells = runs->rows.items + row_words;
    const size_t count = list_edges(edges, cells, rows * row_words, worker->scratch.bits.items) / 2;

    /* Each edge gets its row. */
    static_assert(STRIP_CELLS / 64 * (STRIP_CELLS / 128) < 1 << 16, "the division must be exact");
    const uint32_t per_row = rows > 1 ? (1 << 16) / (uint32_t)row_words + 1 : 0;
    const uint32_t row_gap = (1 << COORDINATE_BITS) - 64 * (uint32_t)row_words;
    uint64_t *added = runs->open.items + runs->open.count;
    for (size_t i = 0; i < count; i += VECTOR_WORDS) {
        const int_vector some = (int_vector)load_vector(edges + 2 * i);
        const word_vector pairs = (word_vector)(some + ((some >> 6) * per_row >> 16) * row_gap);
        store_vector(added + i,
                     (byte_vector)(run_make(top, 0, 0) + (pairs << 32 >> (32 - COORDINATE_BITS)) +
                                   (pairs >> 32 & COORDINATE_MASK)));
    }
    runs->open.count += count;
}

/* Lists the bit after each contact. */
static size_t find_contacts(const struct worker *worker, size_t words)
{
    const struct runs *runs = &worker->runs;
    const size_t row_words = worker->row_words;
    const uint64_t *restrict cells = runs->rows.items;
    const uint64_t *restrict starts = runs->starts.items;
    uint64_t *restrict marks = worker->scratch.bits.items;
    const uint64_t lengthen = worker->scan->diagonal ? UINT64_MAX : 0;
    marks[0] = cells[0] | (cells[0] << 1 & lengthen);
    for (size_t i = 1; i < row_words + words; i++)
        marks[i] = cells[i] | (to_the_left(cells, i) & lengthen);
    for (size_t i = 0; i < words; i++)
        marks[i] = (starts[i] & marks[row_words + i]) | (starts[row_words + i] & marks[i]);
    return KERNEL(list_bits)(worker->scratch.positions.items, marks, words, 1);
}

/* A run simply takes a link from above. Only where it touches several runs, which is rarer and
 * hard to predict, must regions be united, so those pairs are put aside for a loop of their own. */
[[gnu::noinline]] static void link_contacts(const struct worker *worker, size_t count)
{
    const struct runs *runs = &worker->runs;
    const size_t row_words = worker->row_words;
    uint32_t *contacts = worker->scratch.positions.items;
    const uint64_t *starts = runs->starts.items;
    const uint32_t *ranks = runs->ranks.items;
    const uint64_t *starts_below = starts + row_words;
    const uint32_t *ranks_below = ranks + row_words;
    uint32_t *links = runs->links.items;
    uint32_t *merges = worker->scratch.partners.items;
    size_t merge_count = 0;
    size_t previous = SIZE_MAX;
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        const size_t upper = run_before(starts, ranks, contacts[i]);
        const size_t lower = run_before(starts_below, ranks_below, contacts[i]);
        links[lower] = links[links[upper]];
        merges[merge_count] = (uint32_t)upper;
        merge_count += lower == previous;
        previous = lower;
    }
    /* Runs that touch the same run below are next to each other. */
    for (size_t i = 0; i < merge_count; i++)
        contacts[i] = merges[i] - 1;
    unite_pairs(links, contacts, merges, merge_count);
}

bool KERNEL(runs_link)(struct worker *worker, size_t rows)
{
    struct runs *runs = &worker->runs;
    size_t row_words = worker->row_words;
    size_t words = rows * row_words;
    size_t first = runs->links.count;
    size_t end = first + rank_starts(runs, row_words, words, first);
    if (!RESERVE(&worker->allocator, runs->links, end))
        return false;
    start_sets(runs->links.items, first, end);
    runs->links.count = end;
    if (end > first)
        link_contacts(worker, find_contacts(worker, words));
    return true;
}

bool KERNEL(runs_list)(struct worker *worker, uint32_t top, size_t rows)
{
    struct runs *runs = &worker->runs;
    if (!RESERVE(&worker->allocator, runs->open, runs->links.count + VECTOR_WORDS))
        return false;
    if (runs->links.count > runs->open.count)
        add_runs(worker, top, rows);
    return true;
}

bool KERNEL(runs_join_band)(struct worker *worker, struct worker *below)
{
    struct runs *runs = &worker->runs;
    uint32_t seam = (uint32_t)runs->open.count;
    if (!RESERVE(&worker->allocator, runs->open, seam + below->runs.open.count) ||
        !RESERVE(&worker->allocator, runs->links, seam + below->runs.open.count))
        return false;
    uint64_t *open = runs->open.items;
    for (size_t i = 0; i < below->runs.open.count; i++) {
        open[seam + i] = below->runs.open.items[i];
        runs->links.items[seam + i] = seam + below->runs.links.items[i];
    }
    runs->open.count += below->runs.open.count;
    if (!KERNEL(keep_records)(worker, below, seam))
        return false;

    uint32_t reach = worker->scan->diagonal;
    uint32_t upper = seam;
    uint32_t lower = seam;
    while (upper > 0 && run_row(open[upper - 1]) == below->top - 1)
        upper--;
    while (upper < seam && lower < runs->open.count && run_row(open[lower]) == below->top) {
        if (run_first(open[upper]) < run_end(open[lower]) + reach &&
            run_first(open[lower]) < run_end(open[upper]) + reach)
            unite(runs->links.items, upper, lower);
        if (run_end(open[upper]) < run_end(open[lower]))
            upper++;
        else
            lower++;
    }
    return true;
}
