/* Layouts for the tests and the benchmark. The regions are drawn as 1. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include "bitmap.h"

/* Random pieces of `fewest` to `most` cells, grown wherever there is room. */
struct bitmap packed_pieces(size_t rows, size_t columns, size_t fewest, size_t most,
                            uint64_t *seed);

/* The same, but pieces do not meet at their corners either. */
struct bitmap spaced_pieces(size_t rows, size_t columns, size_t fewest, size_t most,
                            uint64_t *seed);

/* Rounded blobs of about `grain` cells across, like a thresholded photograph. */
struct bitmap smooth_mask(size_t rows, size_t columns, size_t grain, uint64_t *seed);

enum pattern {
    CHECKERBOARD,
    DIAGONAL_STAIRS,
    NESTED_RINGS,
    ONE_SNAKE,
    STRIPES,
    MAZE,
    PATTERN_COUNT
};

struct bitmap patterned(size_t rows, size_t columns, enum pattern pattern);

/* A table for these holes: turned a quarter, with its lower half mirrored. */
struct bitmap half_matching_table(struct bitmap holes);

#endif
