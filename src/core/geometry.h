/* Runs, orientations and places: the small values that the rest of the library passes around. */
#ifndef JOGAK_GEOMETRY_H
#define JOGAK_GEOMETRY_H

#include <jogak.h>

/* A coordinate may equal JOGAK_MAX_SIDE, for the far edge of the last cell. */
enum { COORDINATE_BITS = 21, COORDINATE_MASK = (1 << COORDINATE_BITS) - 1 };

/* A run is an unbroken stretch of a region in one row: row, first column and end, in 64 bits. */

/* The two ends of a pillar, between which the same run is in every row. See kernel/pillars.c. */
constexpr uint64_t RUN_GOES_DOWN = UINT64_C(1) << 62;
constexpr uint64_t RUN_GOES_UP = UINT64_C(1) << 63;
/* No first column is large enough to have this bit. See kernel/handles.h. */
constexpr uint64_t RUN_IS_HANDLE = UINT64_C(1) << (2 * COORDINATE_BITS - 1);

static inline uint64_t run_make(uint64_t row, uint64_t first, uint64_t end)
{
    return row << 2 * COORDINATE_BITS | first << COORDINATE_BITS | end;
}

/* The run, whether or not it ends a pillar. */
static inline uint64_t run_cells(uint64_t run)
{
    return run & ~(RUN_GOES_UP | RUN_GOES_DOWN);
}

static inline uint32_t run_row(uint64_t run)
{
    return (uint32_t)(run_cells(run) >> 2 * COORDINATE_BITS);
}

static inline uint32_t run_first(uint64_t run)
{
    return run >> COORDINATE_BITS & COORDINATE_MASK;
}

static inline uint32_t run_end(uint64_t run)
{
    return run & COORDINATE_MASK;
}

static inline uint32_t run_length(uint64_t run)
{
    return run_end(run) - run_first(run);
}

/*
 * An orientation is one of the eight ways to lay a piece down: mirror it left to right if FLIPPED
 * is set, then turn it clockwise by the two low bits. So the first 1, 4 or 8 orientations are the
 * ones that each symmetry allows, and lower numbers are the ones that placements prefer.
 */
enum { TURNS = 3, FLIPPED = 4, ORIENTATIONS = 8 };

/* `first`, and then `second`. Seen in a mirror, a clockwise turn goes the other way. */
static inline unsigned orientation_compose(unsigned first, unsigned second)
{
    unsigned turns = second & FLIPPED ? second - first : second + first;
    return (turns & TURNS) | ((first ^ second) & FLIPPED);
}

static inline unsigned orientation_inverse(unsigned orientation)
{
    return orientation & FLIPPED ? orientation : -orientation & TURNS;
}

/* An orientation is also: reverse the rows or not, the columns or not, then transpose or not. */

static inline bool reverses_rows(unsigned orientation)
{
    return (orientation + 1) & 2;
}

static inline bool reverses_columns(unsigned orientation)
{
    return (orientation >> 1 ^ orientation >> 2) & 1;
}

static inline bool transposes(unsigned orientation)
{
    return orientation & 1;
}

/*
 * A place is what a region has beyond its shape: its first cell, the left side of its box, and the
 * orientation that takes it to the shape's canonical form. Places compare in reading order.
 */
enum { PLACE_LEFT = 3, PLACE_COLUMN = 23, PLACE_ROW = 43, PLACE_MASK = 0xFFFFF };

static inline uint64_t place_make(uint64_t row, uint64_t column, uint64_t left,
                                  unsigned orientation)
{
    return row << PLACE_ROW | column << PLACE_COLUMN | left << PLACE_LEFT | orientation;
}

static inline jogak_position place_first(uint64_t place)
{
    return (jogak_position){(uint32_t)(place >> PLACE_ROW), place >> PLACE_COLUMN & PLACE_MASK};
}

static inline uint32_t place_left(uint64_t place)
{
    return place >> PLACE_LEFT & PLACE_MASK;
}

static inline unsigned place_orientation(uint64_t place)
{
    return place % ORIENTATIONS;
}

#endif
