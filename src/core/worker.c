#include "worker.h"

bool jogak_worker_forget(struct worker *worker)
{
    if (worker->memo.count == 0) {
        if (!RESERVE(&worker->allocator, worker->memo, 1))
            return false;
        memset(worker->memo.items, 0, sizeof *worker->memo.items);
        worker->memo.count = 1;
    }
    memo_clear(worker->memo.items);
    return jogak_census_clear(&worker->allocator, &worker->census);
}

bool jogak_worker_report(struct worker *worker)
{
    struct progress *progress = worker->scan->progress;
    progress->cells_done += worker->unreported_cells;
    worker->unreported_cells = worker->unreported_steps = 0;
    return worker->has_thread ? !progress->cancelled : jogak_progress_report(progress);
}

void jogak_worker_release(struct worker *worker)
{
    const struct allocator *allocator = &worker->allocator;
    scratch_release(allocator, &worker->scratch);
    slab_release(allocator, &worker->slab);
    windows_release(allocator, &worker->windows);
    tiles_release(allocator, &worker->tiles);
    runs_release(allocator, &worker->runs);
    harvest_release(allocator, &worker->harvest);
    pillars_release(allocator, &worker->pillars);
    patches_release(allocator, &worker->patches);
    strands_release(allocator, &worker->strands);
    outlines_release(allocator, &worker->outlines);
    tally_release(allocator, &worker->tally);
    labelling_release(allocator, &worker->labelling);
    jogak_census_release(allocator, &worker->census);
    RELEASE(allocator, worker->memo);
    RELEASE(allocator, worker->ordered_regions);
    RELEASE(allocator, worker->late_regions);
}
