#ifndef JOGAK_CONTEXT_H
#define JOGAK_CONTEXT_H

#include "key.h"
#include "worker.h"

struct jogak_context {
    struct allocator allocator;
    struct scan rules; /* the fields that are the same for every scan */
    struct progress progress;
    enum census_state { CENSUS_UNUSABLE, CENSUS_COUNTED, CENSUS_ZEROED } census_state;

    /* The results of the latest job. Their shapes are in the first worker's census. */
    region_array regions[2]; /* by jogak_kind */
    region_array shapes;     /* the first region of each */
    u32_array filled_holes;

    struct sorter sorter;
    u32_array next_pieces;
    struct corners corners;
    uint32_t corners_shape; /* whose those are, or NO_SHAPE */
    span_array spans;
    struct keys keys;

    unsigned worker_count;
    struct worker workers[];
};

static inline struct shape *context_shape(const jogak_context *context, size_t id)
{
    return census_shape(&context->workers[0].census, id);
}

/* Adds one or two grids' regions to the first worker's census and, if asked, to context->regions.
 */
bool jogak_scan_grids(jogak_context *context, const struct scan *scans, unsigned count);

/* Writes scan->labels. */
bool jogak_label_grid(jogak_context *context, const struct scan *scan, uint64_t *count);

#endif
