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

/* The cells that a row of the sea touches in the row above or below. */
static void reach_of(uint64_t *reach, const uint64_t *sea, const struct worker *worker)
{
    if (worker->scan->diagonal)
        widen_row(reach, sea, worker->row_words);
    else
        memcpy(reach, sea, worker->row_words * sizeof *reach);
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
        reach_of(taken, taken - row_words, worker);
        keep_marked_runs(taken, cells, row_words);
        /* Bands are joined by the runs of their last rows, so those stay runs as well. */
        for (size_t i = 0; i < row_words && row + 1 < worker->bottom; i++)
            cells[i] ^= taken[i];
    }
    return true;
}

/* `wet` marks cells in the strip's row that starts at word `first`. */
static void drown(struct runs *runs, size_t first, const uint64_t *wet, size_t row_words)
{
    uint32_t *end = runs->positions.items;
    for (size_t i = 0; i < row_words; i++) {
        uint64_t cells = wet[i] & runs->rows.items[first + i];
        end = list_sparse_bits(end, cells & ~(cells << 1), (uint32_t)(64 * (first + i)));
    }
    for (const uint32_t *cell = runs->positions.items; cell < end; cell++)
        unite(runs->links.items, SEA, run_at(runs, *cell));
}

void KERNEL(sea_drown)(struct worker *worker, uint32_t top, size_t rows)
{
    const struct plane *sea = &worker->sea.band;
    const size_t row_words = worker->row_words;
    if (!has_sea(worker) || sea->bottom <= top)
        return;
    uint64_t *reach = worker->runs.spare_row.items;
    for (uint32_t row = 0; row < rows; row++) {
        reach_of(reach, plane_row(sea, top + row), worker);
        drown(&worker->runs, row * row_words, reach, row_words);
    }
    if (sea->bottom == worker->bottom)
        drown(&worker->runs, rows * row_words, plane_row(sea, sea->bottom - 1), row_words);
}

static uint32_t first_open_row(const struct runs *runs)
{
    return run_row(runs->open.items[SEA + 1]);
}

/* Points every run at its root, and returns the root of a region worth a plane, or else SEA. If
 * there is such a region, it most likely has the middle run. */
static uint32_t find_vast_region(const struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    uint32_t *links = runs->links.items;
    flatten(links, runs->open.count);
    const uint32_t root = links[runs->open.count / 2];
    size_t size = 0;
    for (size_t i = root; i < runs->open.count; i++)
        size += links[i] == root;
    return size >= MIN_SEA_RUNS && size >= (end - first_open_row(runs)) * worker->row_words ? root
                                                                                            : SEA;
}

bool KERNEL(sea_prepare)(struct worker *worker, uint32_t end)
{
    if (!has_sea(worker)) {
        uint32_t root = worker->pillars.any_stands ? SEA : find_vast_region(worker, end);
        if (root == SEA)
            return true;
        plane_start(&worker->sea.band, first_open_row(&worker->runs), worker->row_words);
        unite(worker->runs.links.items, SEA, root);
    }
    const struct runs *runs = &worker->runs;
    flatten(runs->links.items, runs->open.count);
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
    for (size_t i = root; i < runs->open.count; i++) {
        if (links[i] != root)
            continue;
        if (!plane_extend(&workers->allocator, whole, run_row(runs->open.items[i]) + 1))
            return false;
        paint_run(whole, runs->open.items[i]);
        links[i] = SEA;
    }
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
    plane_start(&workers->sea.band, 0, workers->row_words);
    uint32_t root = find_vast_region(workers, workers->bottom);
    return root == SEA || drain(workers, bands, root);
}
