/* Lists of regions, for the jobs that want more than counts. */
#ifndef JOGAK_REGIONS_H
#define JOGAK_REGIONS_H

#include "array.h"
#include "progress.h"

constexpr uint32_t NO_PARTNER = UINT32_MAX;

struct region {
    uint64_t place;
    uint32_t shape; /* its id in the census */
    union {
        uint32_t partner; /* in a list of regions */
        uint32_t copies;  /* in a list of shapes, each given by its first region */
    };
};

typedef ARRAY(struct region) region_array;

/* Scratch space, which may trade its memory with the array that is sorted. */
struct sorter {
    region_array spare, repeated;
    u32_array starts;
};

/* Into reading order. The regions are those of one grid. */
bool jogak_regions_sort(const struct allocator *allocator, struct progress *progress,
                        struct sorter *sorter, region_array *regions, const jogak_grid *grid);

/* The most copies first. Ties keep their order. */
bool jogak_regions_rank(const struct allocator *allocator, struct progress *progress,
                        struct sorter *sorter, region_array *regions);

bool jogak_regions_append(const struct allocator *allocator, region_array *regions,
                          const region_array *more);

/* Adds `more` to `regions`. Both are in reading order, and so is the result. */
bool jogak_regions_merge(const struct allocator *allocator, region_array *regions,
                         const region_array *more);

#endif
