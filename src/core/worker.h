/* What one thread needs to find the regions in one band of a grid's rows. */
#ifndef JOGAK_WORKER_H
#define JOGAK_WORKER_H

#include "census.h"
#include "corners.h"
#include "regions.h"

#include "thread.h"

/* One pass over one grid. The workers share it and only read it. */
struct scan {
    const jogak_grid *grid;
    jogak_kind kind;
    bool diagonal;         /* cells that meet at a corner are joined */
    unsigned orientations; /* how many are allowed: 1, 4 or 8 */
    bool lists_regions;
    bool needs_new_shapes; /* false when only the shapes that are already counted can matter */
    const struct kernel *kernel;
    jogak_progress_fn *progress;
    void *user;
    double progress_start, progress_share;
};

/* A window's cells as they lie, remembered so that they need not be turned again. */
struct memo_entry {
    uint64_t window;
    uint32_t shape;
    uint32_t orientation;
};

enum { MEMO_BITS = 12, MEMO_ENTRIES = 1 << MEMO_BITS };

/* See kernel/windows.c. */
struct windows {
    u64_array rows;
    u8_array columns, claimed, claimed_before;
    u32_array origins, retried, retry_origins;
    u64_array floods, retry_floods;
    size_t previous_rows; /* how many the last strip had */
    ARRAY(struct memo_entry) memo;
};

/* See kernel/runs.c. */
struct runs {
    u64_array rows; /* what the windows left of a strip, after the last row of the strip before */
    u64_array starts;
    u32_array ranks, positions;
    u32_array merges;
    u64_array open; /* the runs of regions that are not yet counted, in reading order */
    u32_array links;
    size_t harvest_at;
    u64_array kept_roots; /* a bit for each run */
    u32_array groups;
    u64_array grouped;
};

struct worker {
    struct allocator allocator;
    const struct scan *scan;
    uint32_t top, bottom; /* its band: the rows from `top` up to `bottom` */
    size_t row_words;     /* a packed row has at least one 0 after its cells */
    bool adds_shapes;

    struct windows windows;
    struct runs runs;
    struct corners corners;
    u64_array drafts; /* shapes, end to end, that are yet to be looked up */
    struct census census;
    region_array ordered_regions; /* those that the memo knew, in reading order */
    region_array late_regions;    /* the others, in no order */

    thread thread;
    bool has_thread, succeeded;
};

/* The code in kernel/, compiled for one instruction set. All return false if memory ran out. */
struct kernel {
    const char *name;
    /* Counts the regions in the worker's band, but for large ones that may reach another band. */
    bool (*scan_band)(struct worker *worker);
    /* Takes over what the next band down has left uncounted. */
    bool (*join_band)(struct worker *worker, const struct worker *below);
};

extern const struct kernel jogak_kernel_baseline, jogak_kernel_avx2;

/* Empties the census, and the memo that points into it. */
bool jogak_worker_forget(struct worker *worker);

void jogak_worker_release(struct worker *worker);

#endif
