/* A pair of large grids with the model's answer, in memory and in the files "board" and "table". */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "bench.h"

#include <workloads.h>

/* Regions are 1 in both, as OpenCV wants them; the board's file is inverted. */
struct workload {
    struct bitmap grids[2];
    jogak_options rules;
    uint64_t filled, regions;
};

/* These take over their bitmaps. */
struct workload prepare(struct bitmap holes, struct bitmap pieces, jogak_options rules);
struct workload prepare_half_matching(struct bitmap holes, jogak_options rules);

/* Two independent grids of contest-sized pieces. */
struct workload prepare_small(size_t rows, size_t columns, uint64_t seed, jogak_options rules);
void release(struct workload *workload);

void time_opencv(double *best, const struct workload *workload, bool with_stats);

#endif
