/* The kernel's entry points: a band is scanned from top to bottom, a strip at a time. */
#include "kernel.h"

static bool scan_band(struct worker *worker)
{
    size_t strip_rows = rows_per_strip(worker);

    /* Small regions that start just above the band are the upper band's to count, but they reach
     * into this one. So the windows start early, to take them out of the runs' way. */
    uint32_t top = worker->top - MIN(worker->top, WINDOW_REACH - 1);
    if (!KERNEL(windows_start)(worker, top, strip_rows) || !KERNEL(runs_start)(worker, strip_rows))
        return false;

    while (top < worker->bottom) {
        bool inside = top >= worker->top;
        size_t rows = MIN(strip_rows, (inside ? worker->bottom : worker->top) - top);
        if (!KERNEL(windows_take)(worker, top, rows, worker->runs.rows.items + worker->row_words) ||
            (inside && !(KERNEL(runs_take)(worker, top, rows) && worker_passed_rows(worker, rows))))
            return false;
        top += (uint32_t)rows;
    }
    return KERNEL(harvest)(worker, worker->bottom);
}

static bool join_band(struct worker *worker, const struct worker *below)
{
    if (!KERNEL(runs_join_band)(worker, below))
        return false;
    worker->bottom = below->bottom;
    return worker->bottom < worker->scan->grid->rows || KERNEL(harvest)(worker, worker->bottom);
}

const struct kernel KERNEL(kernel) = {
    .name = INSTRUCTION_SET,
    .scan_band = scan_band,
    .join_band = join_band,
    .link_band = KERNEL(link_band),
    .number_runs = KERNEL(number_runs),
    .paint_band = KERNEL(paint_band),
};
