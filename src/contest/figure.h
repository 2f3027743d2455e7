/* The contest's small shapes, as bits of an 8 x 8 square, pushed to its top left. */
#ifndef FIGURE_H
#define FIGURE_H

#include <stdint.h>

typedef uint64_t figure;

static inline figure figure_cell(int row, int column)
{
    return UINT64_C(1) << (8 * row + column);
}

static inline int figure_size(figure shape)
{
    return __builtin_popcountll(shape);
}

/* Removes a figure's first cell, and gives its position. False if there is none. */
static inline bool figure_pop(figure *shape, int *row, int *column)
{
    if (*shape == 0)
        return false;
    *row = __builtin_ctzll(*shape) / 8;
    *column = __builtin_ctzll(*shape) % 8;
    *shape &= *shape - 1;
    return true;
}

int figure_height(figure shape);
int figure_width(figure shape);

/* Turns are clockwise. The fewest that make one figure the other, or -1 if none do. */
figure figure_turned(figure shape, int turns);
int figure_turns_to(figure shape, figure target);
figure figure_mirrored(figure shape);

/* The figure with its `choice`-th free neighbouring cell added, counting round and round. */
figure figure_grown(figure shape, unsigned choice);

/* A family is a shape in each of its distinct orientations. */
struct family {
    int count;
    figure members[4];
};

enum { FAMILIES = 89 };

/* All of them, smallest first. */
const struct family *families(void);

#endif
