/*
 * The form of a region whose box is mostly empty: its outlines, one around it and one in each gap.
 *
 *     1 +-------+            rows     1 3 2
 *       | #   # |            columns  4 5 6
 *     2 |   +---+
 *       | # |                An outline runs along its first row to its first column, along that
 *     3 +---+                to its second row, and so on, with the region on its left.
 *       4   5   6
 *
 * Each starts with the leftmost of its topmost edges, and they are in order of where those end.
 * Turning a region only swaps and mirrors the two lists, and moves their start: no corner needs
 * sorting.
 *
 * The form's first word is a `struct outline_header`. Then comes a label for each outline, and then
 * for each the moves from row to row and those from column to column. A move has as many digits as
 * the longest needs, each a byte with the move's sign: first the lowest digit of each move in the
 * list, then the second, and so on.
 */
#ifndef JOGAK_OUTLINE_H
#define JOGAK_OUTLINE_H

#include <stdint.h>

enum axis { ROWS, COLUMNS, AXES };

enum { MOVE_DIGIT_BITS = 7 };

struct outline_header {
    uint32_t outlines, digits;
};

/* A label has the number of the outline's first point among the box's, which are fewer than 2^33,
 * above the length of its lists. */
enum { OUTLINE_LENGTH_BITS = 31, MAX_OUTLINE_LENGTH = INT32_MAX };

#endif
