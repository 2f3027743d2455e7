/* The kernel's entry points: a band is scanned from top to bottom, a slab at a time, and what
 * the slab leaves, a strip at a time. */
#include "kernel.h"

static bool start_band(struct worker *worker)
{
    KERNEL(strands_start)(worker);
    KERNEL(patches_start)(worker);
    worker->harvest.due_at = RUNS_PER_HARVEST;
    return scratch_start(worker) && KERNEL(slab_start)(worker) && KERNEL(tally_start)(worker) &&
           KERNEL(pillars_start)(worker) && KERNEL(runs_start)(worker);
}

static bool take_remaining(struct worker *worker, uint32_t top, size_t rows)
{
    struct runs *runs = &worker->runs;
    const size_t row_words = worker->row_words;
    KERNEL(slab_read)(worker, top, rows + 1, runs->rows.items + row_words);
    if (all_zero(runs->rows.items, (1 + rows) * row_words))
        return true;
    KERNEL(pillars_take)(worker, top, rows);
    if (!KERNEL(runs_link)(worker, rows) || !KERNEL(runs_list)(worker, top, rows))
        return false;
    KERNEL(pillars_link)(worker, rows);
    carry_last_row(runs->rows.items, rows, row_words);
    return true;
}

static bool harvest_if_due(struct worker *worker, uint32_t end)
{
    const struct runs *runs = &worker->runs;
    bool is_due =
        end == worker->bottom ? worker->team_size > 1 : runs->open.count >= worker->harvest.due_at;
    if (!is_due)
        return true;
    if (!KERNEL(harvest)(worker, end))
        return false;
    /* A harvest walks the runs that stay open too. Waiting for several times as many keeps that
     * linear in all. */
    worker->harvest.due_at = 4 * runs->open.count + RUNS_PER_HARVEST;
    return true;
}

static bool list_slab(struct worker *worker)
{
    const struct slab *slab = &worker->slab;
    const size_t first_strand = worker->strands.list.count;
    const size_t first_run = worker->runs.open.count;
    if (!KERNEL(strands_take)(worker))
        return false;
    const bool has_strands = worker->strands.list.count > first_strand;
    const size_t strip_rows = slab->has_marks ? rows_per_strip(worker) : slab->bottom - slab->top;
    for (uint32_t top = slab->top; top < slab->bottom;) {
        const uint32_t rows = (uint32_t)MIN(strip_rows, slab->bottom - top);
        if ((slab->has_marks && !take_remaining(worker, top, rows)) ||
            (!has_strands && !harvest_if_due(worker, top + rows)) ||
            !worker_passed_rows(worker, rows))
            return false;
        top += rows;
    }
    if (!has_strands)
        return true;
    /* Until their ends are joined, a harvest would take the strands' regions for complete. */
    KERNEL(strands_link)(worker, first_strand, first_run);
    return harvest_if_due(worker, slab->bottom);
}

static bool scan_slab(struct worker *worker)
{
    const struct slab *slab = &worker->slab;
    bool is_patched;
    if (!KERNEL(slab_take_next)(worker) || !KERNEL(patches_take)(worker, &is_patched))
        return false;
    return is_patched ? harvest_if_due(worker, slab->bottom) &&
                            worker_passed_rows(worker, slab->bottom - slab->top)
                      : list_slab(worker);
}

static bool scan_band(struct worker *worker)
{
    if (!start_band(worker))
        return false;
    while (worker->slab.bottom < worker->bottom)
        if (!scan_slab(worker))
            return false;
    KERNEL(recognise_finish)(worker);
    return KERNEL(tally_finish)(worker);
}

static bool finish(struct worker *workers, unsigned bands)
{
    if (workers->runs.open.count == 0)
        return true;
    workers->slab.bottom = workers->bottom = workers[bands - 1].bottom;
    return KERNEL(harvest)(workers, workers->bottom) && KERNEL(tally_finish)(workers);
}

const struct kernel KERNEL(kernel) = {
    .name = INSTRUCTION_SET,
    .scan_band = scan_band,
    .join_band = KERNEL(runs_join_band),
    .finish = finish,
    .link_band = KERNEL(link_band),
    .number_runs = KERNEL(number_runs),
    .paint_band = KERNEL(paint_band),
};
