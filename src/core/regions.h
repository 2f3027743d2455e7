/* Lists of regions, for the jobs that want more than counts. */
#ifndef JOGAK_REGIONS_H
#define JOGAK_REGIONS_H

#include "array.h"
#include "progress.h"

#define NO_PARTNER UINT32_MAX

struct region {
    union {
        uint64_t place;
        uint64_t sort_key; /* the same, unless regions are wanted in another order */
    };
    uint32_t shape; /* its id in the census */
    uint32_t partner;
};

typedef ARRAY(struct region) region_array;

/* A stable sort by bits `low` up to `high` of `sort_key`. The two arrays may trade their memory. */
bool jogak_regions_sort(const struct allocator *allocator, struct progress *progress,
                        region_array *regions, region_array *scratch, unsigned low, unsigned high);

bool jogak_regions_append(const struct allocator *allocator, region_array *regions,
                          const region_array *more);

/* Adds `more` to `regions`. Both are in reading order, and so is the result. */
bool jogak_regions_merge(const struct allocator *allocator, region_array *regions,
                         const region_array *more);

#endif
