/*
 * The sea: one region of a band that has so many runs that it is kept as a plane instead.
 *
 * In a dense grid nearly every run belongs to one region. Once that shows, the plane gets a copy of
 * every row, and other regions are erased from it as they are counted. The sea is what remains.
 *
 * Most of its runs need not even be linked. The shore is the part that is known to be sea, and each
 * run that touches it from below joins it by bit operations:
 *
 *     above    ~ ~ . . . # # . . ~       ~  the shore
 *     row      . # # # # # . # . .       #  other cells
 *     becomes  . ~ ~ ~ ~ ~ . # . .       the run above that now touches the shore is "drowned"
 *
 * In union-find the sea is run number SEA, which has no cells. A drowned run is united with it, and
 * the next harvest drops its whole region.
 */
#include "../links.h"
#include "strands.h"

_Static_assert(MIN_SEA_RUNS > LARGE_TILE * LARGE_TILE / 2, "a sea must not fit a tile");

static bool shore_reaches(const struct plane *shore, uint32_t row)
{
    return shore->bottom == row && !all_zero(plane_row(shore, row - 1), shore->row_words);
}

bool KERNEL(sea_take)(struct worker *worker, uint32_t top, size_t rows)
{
    struct plane *shore = &worker->sea.shore;
    const size_t row_words = worker->row_words;
    uint64_t *cells = worker->runs.rows.items + row_words;
    if (!has_sea(worker))
        return true;
    if (!plane_extend(&worker->allocator, &worker->sea.band, top + (uint32_t)rows))
        return false;
    copy_words(plane_row(&worker->sea.band, top), cells, rows * row_words);
    if (!shore_reaches(shore, top))
        return true;

    carry_last_row(shore->words.items, top - 1 - shore->top, row_words);
    shore->top = top - 1;
    shore->bottom = top + (uint32_t)rows;
    for (uint32_t row = top; row < shore->bottom; row++, cells += row_words) {
        uint64_t *taken = plane_row(shore, row);
        keep_touched_runs(taken, taken - row_words, cells, row_words, worker->scan->diagonal,
                          worker->scratch.bits.items);
        /* Bands are joined by the runs of their last rows, so those stay runs as well. */
        for (size_t i = 0; i < row_words && row + 1 < worker->bottom; i++)
            cells[i] ^= taken[i];
    }
    return true;
}

void KERNEL(sea_drown)(struct worker *worker, uint32_t top, size_t rows)
{
    const struct plane *shore = &worker->sea.shore;
    struct runs *runs = &worker->runs;
    if (!has_sea(worker) || shore->bottom <= top)
        return;
    /* The strip starts with the row above `top`, so each of its rows meets the shore's next. */
    const size_t row_words = worker->row_words;
    size_t words = rows * row_words;
    uint64_t *wet = worker->scratch.bits.items;
    if (worker->scan->diagonal)
        widen_row(wet, plane_row(shore, top), words);
    else
        copy_words(wet, plane_row(shore, top), words);
    if (shore->bottom == worker->bottom) {
        copy_words(wet + words, plane_row(shore, shore->bottom - 1), row_words);
        words += row_words;
    }
    const uint64_t *cells = runs->rows.items;
    for (size_t i = 0; i < words; i++)
        wet[i] &= cells[i] & ~((wet[i] & cells[i]) << 1);
    uint32_t *drowned = worker->scratch.positions.items;
    uint32_t *seas = worker->scratch.partners.items;
    const size_t count = KERNEL(list_bits)(drowned, wet, words, 0);
    for (size_t i = 0; i < count; i++) {
        drowned[i] = run_at(runs, drowned[i]);
        seas[i] = SEA;
    }
    unite_pairs(runs->links.items, drowned, seas, count);
}

static uint32_t first_open_row(const struct runs *runs)
{
    return run_row(runs->open.items[SEA + 1]);
}

/* The root of a region worth a plane, or else SEA. If there is one, it most likely has the middle
 * run. */
static uint32_t find_vast_region(const struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    const uint32_t *links = runs->links.items;
    const uint32_t root = links[runs->open.count / 2];
    if (root == SEA)
        return SEA;
    size_t size = 0;
    for (size_t i = root; i < runs->open.count; i++)
        size += links[i] == root ? run_rows(runs->open.items[i]) : 0;
    return size >= MIN_SEA_RUNS && size >= (end - first_open_row(runs)) * worker->row_words ? root
                                                                                            : SEA;
}

static void toggle_open_runs(const struct worker *worker)
{
    const u64_array *open = &worker->runs.open;
    KERNEL(toggle_runs)(worker, &worker->sea.band, open->items + SEA + 1, open->count - (SEA + 1));
}

static bool start_sea(struct worker *worker, uint32_t root, uint32_t end)
{
    struct sea *sea = &worker->sea;
    plane_start(&sea->band, first_open_row(&worker->runs), worker->row_words);
    plane_start(&sea->shore, 0, worker->row_words);
    if (!plane_extend(&worker->allocator, &sea->band, end) ||
        !RESERVE(&worker->allocator, sea->shore.words,
                 (1 + rows_per_strip(worker)) * worker->row_words))
        return false;
    toggle_open_runs(worker);
    relink(worker->runs.links.items, worker->runs.open.count, root, SEA);
    return true;
}

/* The last row's drowned runs become shore. */
static bool extend_shore(struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    struct plane *shore = &worker->sea.shore;
    if (shore->bottom != end)
        plane_start(shore, end - 1, worker->row_words);
    if (!plane_extend(&worker->allocator, shore, end))
        return false;
    for (size_t i = runs->open.count - 1; i > SEA && run_row(runs->open.items[i]) == end - 1; i--)
        if (runs->links.items[i] == SEA)
            KERNEL(toggle_runs)(worker, shore, (uint64_t[]){runs->open.items[i] & ~RUN_GOES_UP}, 1);
    return true;
}

static bool sea_may_grow(const struct worker *worker, uint32_t end)
{
    const u32_array *links = &worker->runs.links;
    bool may_grow = end < worker->bottom && shore_reaches(&worker->sea.shore, end);
    for (size_t i = SEA + 1; i < links->count && !may_grow; i++)
        may_grow = links->items[i] == SEA;
    return may_grow;
}

bool KERNEL(sea_review)(struct worker *worker, uint32_t end)
{
    if (!has_sea(worker)) {
        const uint32_t root = worker->pillars.any_stands ? SEA : find_vast_region(worker, end);
        if (root == SEA)
            return true;
        if (!start_sea(worker, root, end) || !KERNEL(harvest)(worker, end))
            return false;
    }
    if (end < worker->bottom && !extend_shore(worker, end))
        return false;
    if (sea_may_grow(worker, end))
        return true;
    toggle_open_runs(worker);
    if (!KERNEL(tally_plane)(worker, &worker->sea.band))
        return false;
    plane_start(&worker->sea.band, end, worker->row_words);
    return true;
}

/* Adds a band's part of the region. If that has the band's sea, it is the band's plane without the
 * other regions. */
static bool add_to_whole(struct worker *first, const struct worker *band, size_t end, uint32_t root)
{
    const struct runs *runs = &first->runs;
    struct plane *whole = &first->sea.whole;
    const struct plane *part = &band->sea.band;
    const bool has_plane = has_sea(band) && runs->links.items[band->first_run] == root;
    if (has_plane) {
        if (!plane_extend(&first->allocator, whole, part->bottom))
            return false;
        copy_words(plane_row(whole, part->top), part->words.items,
                   (part->bottom - part->top) * part->row_words);
    }
    for (size_t i = band->first_run + 1; i < end; i++) {
        if ((runs->links.items[i] == root) == has_plane)
            continue;
        if (!plane_extend(&first->allocator, whole,
                          run_row(runs->open.items[i]) + run_rows(runs->open.items[i])))
            return false;
        KERNEL(toggle_runs)(first, whole, &runs->open.items[i], 1);
    }
    return worker_took_steps(first, end - band->first_run);
}

/* Counts the region of this root from a plane, and leaves its runs to be dropped. */
static bool drain(struct worker *workers, unsigned bands, uint32_t root)
{
    const struct runs *runs = &workers->runs;
    plane_start(&workers->sea.whole, run_row(runs->open.items[root]), workers->row_words);
    for (unsigned i = 0; i < bands; i++)
        if (!add_to_whole(workers, &workers[i],
                          i + 1 < bands ? workers[i + 1].first_run : runs->open.count, root))
            return false;
    relink(runs->links.items, runs->open.count, root, SEA);
    return KERNEL(tally_plane)(workers, &workers->sea.whole);
}

bool KERNEL(sea_finish)(struct worker *workers, unsigned bands)
{
    uint32_t *links = workers->runs.links.items;
    for (unsigned i = 0; i < bands; i++) {
        uint32_t root = links[workers[i].first_run];
        if (has_sea(&workers[i]) && (i == 0 || root != SEA) && !drain(workers, bands, root))
            return false;
        links[workers[i].first_run] = SEA;
    }
    plane_start(&workers->sea.band, 0, workers->row_words);
    uint32_t root = find_vast_region(workers, workers->bottom);
    return root == SEA || drain(workers, bands, root);
}
