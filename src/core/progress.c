#include "progress.h"

void jogak_progress_start(struct progress *progress, uint64_t cells)
{
    progress->cells = cells;
    atomic_store_explicit(&progress->cells_done, 0, memory_order_relaxed);
    atomic_store_explicit(&progress->cancelled, false, memory_order_relaxed);
}

bool jogak_progress_report(struct progress *progress)
{
    if (progress->callback && progress->cells >= STEPS_PER_REPORT && !progress->cancelled)
        progress->callback(progress->user, (double)progress->cells_done / (double)progress->cells);
    return !progress->cancelled;
}
