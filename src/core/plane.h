/* Some whole rows of a grid, a bit a cell, for a region that has too many runs to list. */
#ifndef JOGAK_PLANE_H
#define JOGAK_PLANE_H

#include "array.h"

#include <string.h>

/* Readers load whole vectors, and so may pass the last row's end by this much. */
enum { PLANE_SLACK = 8 };

struct plane {
    u64_array words;
    size_t row_words;
    uint32_t top, bottom;
};

static inline uint64_t *plane_row(const struct plane *plane, uint32_t row)
{
    return plane->words.items + (row - plane->top) * plane->row_words;
}

static inline void plane_start(struct plane *plane, uint32_t top, size_t row_words)
{
    plane->top = plane->bottom = top;
    plane->row_words = row_words;
}

/* Adds empty rows up to `bottom`. */
static inline bool plane_extend(const struct allocator *allocator, struct plane *plane,
                                uint32_t bottom)
{
    if (bottom <= plane->bottom)
        return true;
    if (!RESERVE(allocator, plane->words, (bottom - plane->top) * plane->row_words + PLANE_SLACK))
        return false;
    memset(plane_row(plane, plane->bottom), 0,
           ((bottom - plane->bottom) * plane->row_words + PLANE_SLACK) * sizeof(uint64_t));
    plane->bottom = bottom;
    return true;
}

#endif
