/*
 * A region described by its corners: the grid points that an odd number of its cells touch.
 *
 *     o-------o
 *     | #   # |
 *     |   o---o       3 cells, 6 corners
 *     | # |
 *     o---o
 *
 * The corners determine the cells, since a cell is in the region exactly when an odd number of
 * corners lie above and to the left of it. Unlike runs, they are the same points whichever way the
 * region is turned; unlike a bitmap, they cost nothing for the empty part of the box.
 *
 * A list of corners is in reading order, and counts from the top left of the region's box.
 */
#ifndef JOGAK_CORNERS_H
#define JOGAK_CORNERS_H

#include "array.h"

static inline uint64_t corner_make(uint64_t row, uint64_t column)
{
    return row << 32 | column;
}

static inline uint32_t corner_row(uint64_t corner)
{
    return (uint32_t)(corner >> 32);
}

static inline uint32_t corner_column(uint64_t corner)
{
    return (uint32_t)corner;
}

typedef ARRAY(jogak_span) span_array;

struct corners {
    u64_array list;
    uint32_t height, width; /* of the box */
    u64_array spare;        /* for a turned list */
    u32_array row_starts;   /* scratch for turning */
};

/* Writes the list that the region has in another orientation; it is just as long. */
bool jogak_corners_turn(const struct allocator *allocator, struct corners *corners,
                        unsigned orientation, uint64_t *turned);

/* Puts a list that is in any order into reading order. */
bool jogak_corners_sort(const struct allocator *allocator, struct corners *corners);

/*
 * Appends the spans of row `line` of the box, given those of the row above from spans[above] on.
 * It takes that line's corners from the front of the list at *next, which stops at `end`.
 */
bool jogak_corners_add_row(const struct allocator *allocator, const uint64_t **next,
                           const uint64_t *end, jogak_box box, uint32_t line, size_t above,
                           span_array *spans);

/* The cells inside a list of corners, with the box's top left at that of `box`. */
bool jogak_corners_to_spans(const struct allocator *allocator, const uint64_t *list, size_t count,
                            jogak_box box, span_array *spans);

void jogak_corners_release(const struct allocator *allocator, struct corners *corners);

#endif
