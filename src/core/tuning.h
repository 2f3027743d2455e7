/*
 * Sizes that decide how fast a job is, and never what it finds. Most changes of method come only in
 * large grids, so the tests also build the library with tiny sizes.
 */
#ifndef JOGAK_TUNING_H
#define JOGAK_TUNING_H

#ifdef JOGAK_TINY_SIZES
#define TUNED(usual, tiny) (tiny)
#else
#define TUNED(usual, tiny) (usual)
#endif

enum {
    /* A thinner band would spend more on its thread, and on the rows it shares, than it saves. */
    MIN_BAND_CELLS = TUNED(512 * 1024, 64),
    /* Fewer are looked up before threads could start. */
    MIN_SHARED_SHAPES = TUNED(16 * 1024, 4),

    SLAB_CELLS = TUNED(256 * 1024, 2500),
    /* The windows keep a byte or two for each cell of a strip, which should fit the L1 cache. */
    STRIP_CELLS = TUNED(20 * 1024, 400),
    /* A stage of flooding that has wasted so many cycles rests for some slabs. */
    PATIENCE = TUNED(40000, 300),
    LONGEST_REST = TUNED(16, 3),
    TILE_BATCH = TUNED(256, 64),
    /* A strand has so many rows, or twice or four times as many. */
    MIN_STRAND_ROWS = TUNED(16, 3),

    /* Enough to make a harvest worth its start. */
    RUNS_PER_HARVEST = TUNED(8 * 1024, 24),
    RUNS_PER_SORTING = TUNED(2048, 128),
    /* For outlines, a box must have so many points for each cell, and then so many more. */
    SPARSE_RATIO = TUNED(16, 3),
    SPARSE_POINTS = TUNED(16 * 1024, 0),
    /* Outlines with more words for each cell of the box's side must be so many times shorter than
     * the bitmap. */
    FEW_LINES_WORDS = TUNED(4, 0),
    TANGLE_SAVING = TUNED(4, 2),
};

#endif
