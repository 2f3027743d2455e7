/* The kernel's entry points: a band is scanned from top to bottom, a strip at a time. */
#include "kernel.h"

/* The windows keep two bytes for each cell of a strip, which should stay in the L1 cache. */
enum { STRIP_CELLS = 12 * 1024, CELLS_PER_REPORT = 1 << 24 };

static void report_progress(const struct worker *worker, uint32_t top, uint32_t end)
{
    const struct scan *scan = worker->scan;
    uint64_t columns = scan->grid->columns;
    if (scan->progress && worker->top == 0 &&
        top * columns / CELLS_PER_REPORT != end * columns / CELLS_PER_REPORT)
        scan->progress(scan->user,
                       scan->progress_start + scan->progress_share * end / worker->bottom);
}

static bool scan_band(struct worker *worker)
{
    size_t strip_rows = MAX(STRIP_CELLS / (64 * worker->row_words), 1);
    strip_rows = MIN(strip_rows, worker->bottom - worker->top);

    /* Small regions that start just above the band are the upper band's to count, but they reach
     * into this one. So the windows start early, to take them out of the runs' way. */
    uint32_t top = worker->top - MIN(worker->top, WINDOW_REACH - 1);
    if (!KERNEL(windows_start)(worker, top, strip_rows) || !KERNEL(runs_start)(worker, strip_rows))
        return false;

    while (top < worker->bottom) {
        bool inside = top >= worker->top;
        size_t rows = MIN(strip_rows, (inside ? worker->bottom : worker->top) - top);
        if (!KERNEL(windows_take)(worker, top, rows, worker->runs.rows.items + worker->row_words) ||
            (inside && !KERNEL(runs_take)(worker, top, rows)))
            return false;
        report_progress(worker, top, top + (uint32_t)rows);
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

const struct kernel KERNEL(kernel) = {INSTRUCTION_SET, scan_band, join_band};
