/*
 * The sea: one region of a band that has so many runs that it is kept as a plane instead.
 *
 * In a dense grid nearly every run belongs to one region. Once that shows, each run that touches
 * the sea in the row above is moved into it by bit operations, and runs.c sees only the rest:
 *
 *     above    ~ ~ . . . # # . . ~       ~  the sea
 *     row      . # # # # # . # . .       #  other cells
 *     becomes  . ~ ~ ~ ~ ~ . # . .       the run above that now touches the sea is "drowned"
 *
 * In union-find the sea is run number SEA, which has no cells. A drowned run is united with it, and
 * the next harvest paints its whole region into the plane.
 */
#include "../links.h"
#include "kernel.h"

/* Fewer are quicker to list, however small the grid. */
enum { MIN_SEA_RUNS = 2048 };

/* The cells that rows of the sea touch in the row above or below. */
ALWAYS_INLINE void reach_of(uint64_t *restrict reach, const uint64_t *restrict sea, size_t words,
                            bool diagonal)
{
    if (diagonal)
        widen_row(reach, sea, words);
    else
        copy_words(reach, sea, words);
}

bool KERNEL(sea_take)(struct worker *worker, uint32_t top, size_t rows)
{
    struct plane *sea = &worker->sea.band;
    const size_t row_words = worker->row_words;
    if (!has_sea(worker) || sea->bottom != top || all_zero(plane_row(sea, top - 1), row_words))
        return true;
    if (!plane_extend(&worker->allocator, sea, top + (uint32_t)rows))
        return false;
    uint64_t *cells = worker->runs.rows.items + row_words;
    for (uint32_t row = top; row < sea->bottom; row++, cells += row_words) {
        uint64_t *taken = plane_row(sea, row);
        reach_of(taken, taken - row_words, row_words, worker->scan->diagonal);
        keep_marked_runs(taken, cells, row_words);
        /* Bands are joined by the runs of their last rows, so those stay runs as well. */
        for (size_t i = 0; i < row_words && row + 1 < worker->bottom; i++)
            cells[i] ^= taken[i];
    }
    return true;
}

void KERNEL(sea_drown)(struct worker *worker, uint32_t top, size_t rows)
{
    const struct plane *sea = &worker->sea.band;
    struct runs *runs = &worker->runs;
    if (!has_sea(worker) || sea->bottom <= top)
        return;
    /* The strip's rows follow the row above it, so each lies beside the sea's next row. */
    const size_t row_words = worker->row_words;
    size_t words = rows * row_words;
    uint64_t *wet = runs->marks.items;
    reach_of(wet, plane_row(sea, top), words, worker->scan->diagonal);
    if (sea->bottom == worker->bottom) {
        memcpy(wet + words, plane_row(sea, sea->bottom - 1), row_words * sizeof *wet);
        words += row_words;
    }
    const uint64_t *cells = runs->rows.items;
    for (size_t i = 0; i < words; i++)
        wet[i] &= cells[i] & ~((wet[i] & cells[i]) << 1);
    const size_t count = KERNEL(list_bits)(runs->positions.items, wet, words, 0);
    for (size_t i = 0; i < count; i++)
        unite_nearby(runs->links.items, SEA, run_at(runs, runs->positions.items[i]));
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
    size_t size = 0;
    for (size_t i = root; i < runs->open.count; i++)
        size += links[i] == root;
    return size >= MIN_SEA_RUNS && size >= (end - first_open_row(runs)) * worker->row_words ? root
                                                                                            : SEA;
}

bool KERNEL(sea_prepare)(struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    flatten(runs->links.items, runs->open.count);
    if (!has_sea(worker)) {
        uint32_t root = worker->pillars.any_stands ? SEA : find_vast_region(worker, end);
        if (root == SEA)
            return true;
        plane_start(&worker->sea.band, first_open_row(&worker->runs), worker->row_words);
        relink(runs->links.items, runs->open.count, root, SEA);
    }
    size_t last = runs->open.count - 1;
    while (runs->links.items[last] != SEA)
        last--;
    return plane_extend(&worker->allocator, &worker->sea.band, run_row(runs->open.items[last]) + 1);
}

bool KERNEL(sea_retire)(struct worker *worker, uint32_t end)
{
    struct plane *sea = &worker->sea.band;
    const u32_array *links = &worker->runs.links;
    if (!has_sea(worker) ||
        (sea->bottom == end && !all_zero(plane_row(sea, end - 1), sea->row_words)))
        return true;
    for (size_t i = SEA + 1; i < links->count; i++)
        if (links->items[i] == SEA)
            return true;
    if (!KERNEL(tally_plane)(worker, sea))
        return false;
    plane_start(sea, end, worker->row_words);
    return true;
}

/* Counts the region of this root from a plane, and leaves its runs to be dropped. */
static bool drain(struct worker *workers, unsigned bands, uint32_t root)
{
    const struct runs *runs = &workers->runs;
    uint32_t *links = runs->links.items;
    struct plane *whole = &workers->sea.whole;
    plane_start(whole, run_row(runs->open.items[root]), workers->row_words);
    for (const struct worker *band = workers; band < workers + bands; band++) {
        const struct plane *part = &band->sea.band;
        if (!has_sea(band) || links[band->first_run] != root)
            continue;
        if (!plane_extend(&workers->allocator, whole, part->bottom))
            return false;
        memcpy(plane_row(whole, part->top), part->words.items,
               (part->bottom - part->top) * part->row_words * sizeof(uint64_t));
    }
    enum { BLOCK_RUNS = 1024 };
    uint32_t chosen[BLOCK_RUNS];
    for (size_t i = root; i < runs->open.count;) {
        size_t count = 0;
        for (const size_t end = MIN(i + BLOCK_RUNS, runs->open.count); i < end; i++) {
            chosen[count] = (uint32_t)i;
            count += links[i] == root && run_end(runs->open.items[i]) > 0;
        }
        if (count > 0 && !plane_extend(&workers->allocator, whole,
                                       run_row(runs->open.items[chosen[count - 1]]) + 1))
            return false;
        KERNEL(paint_runs)(whole, runs->open.items, chosen, count);
    }
    relink(links, runs->open.count, root, SEA);
    return worker_took_steps(workers, runs->open.count) && KERNEL(tally_plane)(workers, whole);
}

bool KERNEL(sea_finish)(struct worker *workers, unsigned bands)
{
    uint32_t *links = workers->runs.links.items;
    flatten(links, workers->runs.open.count);
    for (unsigned i = 0; i < bands; i++) {
        uint32_t root = links[workers[i].first_run];
        if (has_sea(&workers[i]) && (i == 0 || root != SEA) && !drain(workers, bands, root))
            return false;
        links[workers[i].first_run] = SEA;
    }
    flatten(links, workers->runs.open.count);
    plane_start(&workers->sea.band, 0, workers->row_words);
    uint32_t root = find_vast_region(workers, workers->bottom);
    return root == SEA || drain(workers, bands, root);
}
