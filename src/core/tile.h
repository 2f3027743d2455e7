/*
 * A tile is the form of a shape whose box is small: a square of 8, 16 or 32 cells a side, whichever
 * first holds the box, with a bit for each cell in reading order. The shape lies at the top right.
 */
#ifndef JOGAK_TILE_H
#define JOGAK_TILE_H

#include "array.h"

enum { SMALL_TILE = 8, MIDDLE_TILE = 16, LARGE_TILE = 32, TILE_SIZES = 3 };
enum { LARGE_TILE_WORDS = LARGE_TILE * LARGE_TILE / 64 };

/* 0 if the box is too large for a tile. */
static inline unsigned tile_side(uint32_t height, uint32_t width)
{
    const uint32_t longer = MAX(height, width);
    return longer <= SMALL_TILE    ? SMALL_TILE
           : longer <= MIDDLE_TILE ? MIDDLE_TILE
           : longer <= LARGE_TILE  ? LARGE_TILE
                                   : 0;
}

static inline size_t tile_words(unsigned side)
{
    return side * side / 64;
}

static inline uint64_t tile_row(const uint64_t *form, unsigned side, unsigned row)
{
    return form[row * side / 64] >> row * side % 64 & UINT64_MAX >> (64 - side);
}

#endif
