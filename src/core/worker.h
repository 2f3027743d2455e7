/* What one thread needs to find the regions in one band of a grid's rows. */
#ifndef JOGAK_WORKER_H
#define JOGAK_WORKER_H

#include "census.h"
#include "kernel/stages.h"
#include "memo.h"
#include "progress.h"
#include "regions.h"

#include "thread.h"

/* One pass over one grid. The workers share it and only read it. */
struct scan {
    const jogak_grid *grid;
    const jogak_grid *next_grid; /* in the same job, or null */
    jogak_kind kind;
    bool diagonal;         /* cells that meet at a corner are joined */
    unsigned orientations; /* how many are allowed: 1, 4 or 8 */
    bool lists_regions;
    bool needs_new_shapes; /* false when only the shapes that are already counted can matter */
    const struct kernel *kernel;
    struct progress *progress;
    uint32_t *labels; /* where jogak_label writes */
};

struct worker {
    struct allocator allocator;
    unsigned number; /* among the context's workers */
    const struct scan *scan;
    unsigned team_size;   /* how many share its grid */
    uint32_t top, bottom; /* its band: the rows from `top` up to `bottom` */
    size_t row_words;     /* a packed row has at least one 0 after its cells */
    bool adds_shapes;

    struct scratch scratch;
    struct slab slab;
    struct windows windows;
    struct tiles tiles;
    struct runs runs;
    struct harvest harvest;
    struct pillars pillars;
    struct strands strands;
    struct patches patches;
    struct labelling labelling;
    struct outlines outlines;
    struct tally tally;

    struct census census;
    ARRAY(struct memo) memo;      /* just one */
    region_array ordered_regions; /* those that the memo knew, in reading order */
    region_array late_regions;    /* the others, in no order */

    bool (*task)(struct worker *worker);
    uint64_t unreported_steps, unreported_cells;
    thread thread;
    bool has_thread, succeeded;
};

/* The code in kernel/, compiled for one instruction set. Those that return bool give false if
 * memory ran out or the job was cancelled. */
struct kernel {
    const char *name;
    /* Counts the regions in the worker's band, but for large ones that may reach another band. */
    bool (*scan_band)(struct worker *worker);
    /* Takes over what the next band down has left uncounted. */
    bool (*join_band)(struct worker *worker, struct worker *below);
    /* Counts the rest, once the first worker has joined all the others. */
    bool (*finish)(struct worker *workers, unsigned bands);

    /* The three steps of labelling: for each band, once for all of them, and for each again. */
    bool (*link_band)(struct worker *worker);
    bool (*number_runs)(struct worker *workers, unsigned bands, uint64_t *count);
    bool (*paint_band)(struct worker *worker);
};

extern const struct kernel jogak_kernel_baseline, jogak_kernel_avx2, jogak_kernel_avx512;

/* Empties the census, and the memo that points into it. */
bool jogak_worker_forget(struct worker *worker);

/* Adds the worker's cells to the job's progress. False if the job is cancelled. */
bool jogak_worker_report(struct worker *worker);

/* Notes work that brings the job no nearer its last cell. False if the job is cancelled. */
static inline bool worker_took_steps(struct worker *worker, uint64_t steps)
{
    worker->unreported_steps += steps;
    return worker->unreported_steps < STEPS_PER_REPORT || jogak_worker_report(worker);
}

static inline bool worker_passed_rows(struct worker *worker, uint64_t rows)
{
    worker->unreported_cells += rows * worker->scan->grid->columns;
    return worker_took_steps(worker, rows * 64 * worker->row_words);
}

void jogak_worker_release(struct worker *worker);

#endif
