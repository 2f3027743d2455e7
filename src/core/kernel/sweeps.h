/*
 * Flooding a batch of frames, of 16 or 32 cells a side (see lanes.h).
 *
 *     x x x x x x x x      S  the seed
 *     x x x S . . . >      x  a flood that gets here did not start at the first cell
 *     < . . . . . . >      <  nor can it enter the rest of the border,
 *     < . . . . . . >      >  and if it would, the region
 *     v v v v v v v v      v  is too large
 *
 * A flood sweeps down and up through the rows. An addition fills a row's runs to the right, and the
 * border keeps carries and shifts within their lanes.
 */
#ifndef JOGAK_SWEEPS_H
#define JOGAK_SWEEPS_H

#include "../tile.h"
#include "lanes.h"

enum {
    /* Vectors that are flooded side by side, to hide each step's latency. A word has a bit for each
     * of their frames. */
    TOGETHER = MIN(4, 64 * MIDDLE_TILE / 8 / VECTOR_BYTES),
    MOST_ROUNDS = 4,
    STRAGGLERS = 2 /* so few floods are not worth another round, and go to the next stage */
};

struct frames {
    /* A flood becomes a tile from its second row on, so it has one more. */
    word_vector cells[TOGETHER][LARGE_TILE], floods[TOGETHER][LARGE_TILE + 1];
    word_vector columns[TOGETHER]; /* those that each flood has */
};

/* A bit for each frame. */
struct outcome {
    uint64_t rejected, too_large, growing;
};

ALWAYS_INLINE unsigned seed_column(unsigned side)
{
    return side / 2 - 1;
}

ALWAYS_INLINE word_vector inner_columns(unsigned side)
{
    return each_lane((UINT64_C(1) << (side - 1)) - 2, side);
}

/* From a tile of cells for each frame, end to end. */
ALWAYS_INLINE void start_floods(struct frames *frames, const word_vector *tiles, unsigned side)
{
    for (size_t v = 0; v < TOGETHER; v++) {
        load_tiles(frames->cells[v], tiles + v * side, side);
        frames->floods[v][0] = (word_vector){};
        for (unsigned row = 1; row <= side; row += MIDDLE_TILE)
            clear_vectors(frames->floods[v] + row, MIDDLE_TILE);
        frames->floods[v][1] = frames->cells[v][1] & each_lane(1U << seed_column(side), side);
    }
}

/* What a flood touches in the row above or below it. */
ALWAYS_INLINE word_vector reach(word_vector flood, bool diagonal)
{
    return diagonal ? flood | (flood + flood) | flood >> 1 : flood;
}

ALWAYS_INLINE void sweep(struct frames *frames, unsigned side, bool diagonal, int first, int last)
{
    const int step = first < last ? 1 : -1;
    word_vector flood[TOGETHER];
    for (int v = 0; v < TOGETHER; v++)
        flood[v] = frames->floods[v][first - step];
    for (int row = first; row != last + step; row += step) {
        UNROLLED
        for (int v = 0; v < TOGETHER; v++) {
            const word_vector way = frames->cells[v][row] & inner_columns(side);
            word_vector wet = frames->floods[v][row] | (reach(flood[v], diagonal) & way);
            wet |= wet >> 1 & way;
            wet |= wet >> 2 & (way & way >> 1);
            frames->floods[v][row] = flood[v] = wet | (way & ~(way + wet));
        }
    }
}

ALWAYS_INLINE struct outcome inspect(struct frames *frames, unsigned side, bool diagonal)
{
    struct outcome outcome = {};
    for (size_t v = 0; v < TOGETHER; v++) {
        word_vector missed = {};
        word_vector columns = {};
        UNROLLED
        for (unsigned row = 1; row < side - 1; row++) {
            const word_vector own = frames->floods[v][row];
            const word_vector near = frames->floods[v][row - 1] | frames->floods[v][row + 1];
            missed |=
                (reach(diagonal ? own | near : own, true) | near) & (frames->cells[v][row] ^ own);
            columns |= own;
        }
        frames->columns[v] = columns;

        const word_vector top = frames->floods[v][1];
        const word_vector early = (reach(top, diagonal) & frames->cells[v][0]) |
                                  (top & each_lane((1U << seed_column(side)) - 1, side));
        const word_vector below =
            reach(frames->floods[v][side - 2], diagonal) & frames->cells[v][side - 1];
        const size_t first = v * lane_count(side);
        outcome.rejected |= nonzero_lanes(early, side) << first;
        outcome.too_large |= nonzero_lanes(below | (missed & ~inner_columns(side)), side) << first;
        outcome.growing |= nonzero_lanes(missed, side) << first;
    }
    outcome.too_large &= ~outcome.rejected;
    outcome.growing &= ~(outcome.rejected | outcome.too_large);
    return outcome;
}

ALWAYS_INLINE struct outcome flood(struct frames *frames, unsigned side, bool diagonal)
{
    const int last = (int)side - 2;
    sweep(frames, side, diagonal, 1, last);
    for (int round = 1;; round++) {
        sweep(frames, side, diagonal, last - 1, 1);
        sweep(frames, side, diagonal, 2, last);
        const struct outcome outcome = inspect(frames, side, diagonal);
        if (count_bits(outcome.growing) <= STRAGGLERS || round == MOST_ROUNDS)
            return outcome;
    }
}

/* The floods whose box has a side of more than `size`. */
ALWAYS_INLINE uint64_t larger_than(const struct frames *frames, unsigned side, unsigned size)
{
    uint64_t larger = 0;
    for (size_t v = 0; v < TOGETHER && size < side; v++) {
        const word_vector columns = frames->columns[v];
        const word_vector from_first = columns | IN_LANES(side, (word_vector){}, -, columns);
        const word_vector far = columns >> size & each_lane((1U << (side - size)) - 1, side);
        larger |= nonzero_lanes((far & from_first) | frames->floods[v][1 + size], side)
                  << v * lane_count(side);
    }
    return larger;
}

#endif
