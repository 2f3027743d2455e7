#include "worker.h"

#include <string.h>

bool jogak_worker_forget(struct worker *worker)
{
    struct windows *windows = &worker->windows;
    if (!RESERVE(&worker->allocator, windows->memo, MEMO_ENTRIES))
        return false;
    memset(windows->memo.items, 0, MEMO_ENTRIES * sizeof *windows->memo.items);
    worker->drafts.count = 0;
    return jogak_census_clear(&worker->allocator, &worker->census);
}

bool jogak_worker_report(struct worker *worker)
{
    struct progress *progress = worker->scan->progress;
    progress->cells_done += worker->unreported_cells;
    worker->unreported_cells = worker->unreported_steps = 0;
    return worker->has_thread ? !progress->cancelled : jogak_progress_report(progress);
}

static void release_windows(const struct allocator *allocator, struct windows *windows)
{
    RELEASE(allocator, windows->rows);
    RELEASE(allocator, windows->columns);
    RELEASE(allocator, windows->claimed);
    RELEASE(allocator, windows->claimed_before);
    RELEASE(allocator, windows->origins);
    RELEASE(allocator, windows->retried);
    RELEASE(allocator, windows->retry_origins);
    RELEASE(allocator, windows->floods);
    RELEASE(allocator, windows->retry_floods);
    RELEASE(allocator, windows->memo);
}

static void release_runs(const struct allocator *allocator, struct runs *runs)
{
    RELEASE(allocator, runs->rows);
    RELEASE(allocator, runs->starts);
    RELEASE(allocator, runs->ranks);
    RELEASE(allocator, runs->positions);
    RELEASE(allocator, runs->merges);
    RELEASE(allocator, runs->open);
    RELEASE(allocator, runs->links);
    RELEASE(allocator, runs->kept_roots);
    RELEASE(allocator, runs->groups);
    RELEASE(allocator, runs->grouped);
}

void jogak_worker_release(struct worker *worker)
{
    const struct allocator *allocator = &worker->allocator;
    release_windows(allocator, &worker->windows);
    release_runs(allocator, &worker->runs);
    jogak_corners_release(allocator, &worker->corners);
    jogak_census_release(allocator, &worker->census);
    RELEASE(allocator, worker->labelling.rows);
    RELEASE(allocator, worker->drafts);
    RELEASE(allocator, worker->ordered_regions);
    RELEASE(allocator, worker->late_regions);
}
