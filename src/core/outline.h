/*
 * The form of a region whose box is mostly empty: its outlines, one around it and one in each gap.
 *
 *     S-------+            rows      2 -1 -1
 *     | #   # |            columns   1  1 -2
 *     |   +---+
 *     | # |                An outline moves from row to row and from column to column by turns,
 *     +---+                with the region on its left.
 *
 * Each starts where it leaves its top row for the last time before it gets to its bottom row, and
 * they are in order of those points. Turning a region only swaps, negates and reverses the two
 * lists, and moves their start: no corner needs sorting.
 *
 * The form's first word is the number of outlines. Then comes a label for each, and then for each
 * its two lists, with a signed byte for a move. One that is longer than LONGEST_MOVE comes in
 * parts, with moves of 0 between them. All but the middle part are half that long, so the parts
 * read the same from either end.
 */
#ifndef JOGAK_OUTLINE_H
#define JOGAK_OUTLINE_H

#include <stdint.h>

enum axis { ROWS, COLUMNS, AXES };

enum { LONGEST_MOVE = 126 };

/* A label's low bits are the length of the outline's lists. The others number its first point among
 * the box's, which are fewer than 2^33. */
enum { OUTLINE_LENGTH_BITS = 31, MAX_OUTLINE_LENGTH = INT32_MAX };

#endif
