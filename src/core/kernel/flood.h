/*
 * Flooding a batch of windows (see windows.c). They are transposed so that vector c holds column c
 * of each, a byte a window. An addition then fills a column downward, and the next column is just
 * another vector. A pass out from the seed and one back finish any region of six cells.
 */
#ifndef JOGAK_FLOOD_H
#define JOGAK_FLOOD_H

#include "lanes.h"
#include "windows.h"

enum { WINDOW_BATCH = VECTOR_BYTES };

ALWAYS_INLINE size_t window_in(size_t vector, size_t lane)
{
    return lane / 2 * 16 + 2 * vector + lane % 2;
}

ALWAYS_INLINE void load_windows(uint64_t *batch, const uint8_t *bytes, const uint32_t *origins)
{
    byte_vector columns[WINDOW_SIDE];
    UNROLLED
    for (size_t i = 0; i < WINDOW_SIDE; i++) {
        size_t offsets[VECTOR_WORDS];
        UNROLLED
        for (size_t lane = 0; lane < VECTOR_WORDS; lane++)
            offsets[lane] = origins[window_in(i, lane)];
        columns[i] = (byte_vector)load_words(bytes, offsets);
    }
    shuffle_rounds(columns, WINDOW_SIDE, WINDOW_SIDE, 4);
    UNROLLED
    for (size_t c = 0; c < WINDOW_SIDE; c++)
        store_vector(batch + c * VECTOR_WORDS, columns[c]);
}

ALWAYS_INLINE void restore_windows(uint64_t *batch)
{
    byte_vector columns[WINDOW_SIDE] = {};
    UNROLLED
    for (size_t c = 1; c < WINDOW_SIDE - 1; c++)
        columns[c] = load_vector(batch + c * VECTOR_WORDS);
    store_block((uint8_t *)batch, PIECE_BYTES, columns, WINDOW_SIDE);
}

/* What a flood touches in the next column. */
ALWAYS_INLINE byte_vector beside(byte_vector flood, bool diagonal)
{
    return diagonal ? flood | (flood + flood) | flood >> 1 : flood;
}

ALWAYS_INLINE void fill_column(byte_vector *flood, byte_vector cells, byte_vector touched,
                               bool climbs)
{
    byte_vector wet = *flood | (touched & cells);
    if (climbs)
        wet |= wet >> 1 & cells;
    *flood = wet | (cells & (~cells - wet));
}

/* Leaves each whole region, and 0 for any other flood. Returns a bit for each of those others that
 * may yet have started at its region's first cell. */
ALWAYS_INLINE uint64_t flood_windows(uint64_t *batch, int seed, bool diagonal)
{
    enum { LAST = WINDOW_SIDE - 2 };
    const byte_vector none = {};
    byte_vector cells[WINDOW_SIDE];
    byte_vector flood[WINDOW_SIDE] = {};
    UNROLLED
    for (size_t c = 0; c < WINDOW_SIDE; c++)
        cells[c] = load_vector(batch + c * VECTOR_WORDS);
    fill_column(&flood[seed], cells[seed], none + SEED_ROW, false);
    UNROLLED
    for (int far = 1; far < LAST; far++) {
        if (seed + far <= LAST)
            fill_column(&flood[seed + far], cells[seed + far],
                        beside(flood[seed + far - 1], diagonal), true);
        if (seed - far > 0)
            fill_column(&flood[seed - far], cells[seed - far],
                        beside(flood[seed - far + 1], diagonal), true);
    }
    UNROLLED
    for (int far = 2; far >= -1; far--) {
        const int c = seed + far;
        if (c > 0 && c < LAST)
            fill_column(&flood[c], cells[c],
                        beside(flood[c + 1] | (far == 0 ? flood[c - 1] : none), diagonal),
                        diagonal);
    }

    byte_vector missed = none;
    byte_vector before_seed = none;
    byte_vector all = none;
    UNROLLED
    for (int c = 0; c < WINDOW_SIDE; c++) {
        const byte_vector sides = (c > 0 ? flood[c - 1] : none) | (c <= LAST ? flood[c + 1] : none);
        const byte_vector touched = (beside(sides, diagonal) | flood[c] >> 1) & cells[c];
        missed |= touched & ~flood[c];
        all |= flood[c];
        if (c == seed - 1)
            before_seed = all | missed;
    }
    const byte_vector earlier = (before_seed & SEED_ROW) | ((all | missed) & ROW_ABOVE);
    const byte_vector is_first = (byte_vector)(earlier == 0);
    const byte_vector is_whole = (byte_vector)((missed | (all & ROW_BELOW)) == 0);
    UNROLLED
    for (int c = 1; c <= LAST; c++)
        store_vector(batch + c * VECTOR_WORDS, flood[c] & is_first & is_whole);
    return byte_signs(is_first & ~is_whole);
}

#endif
