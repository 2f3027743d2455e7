/* Writing an outline's moves (see ../outline.h). */
#ifndef JOGAK_PEN_H
#define JOGAK_PEN_H

#include "handles.h"

struct pen {
    int8_t *down, *right; /* the two lists */
    size_t count;
    jogak_position at; /* where the last move to a column ended */
};

[[gnu::cold, gnu::noinline]] static size_t write_parts(int8_t *parts, int8_t *between, int32_t move)
{
    const int32_t sign = move < 0 ? -1 : 1;
    const int32_t pairs = (move * sign - 1) / LONGEST_MOVE;
    const size_t zeros = 2 * (size_t)pairs;
    memset(parts, sign * LONGEST_MOVE / 2, zeros + 1);
    parts[pairs] = (int8_t)(move - sign * pairs * LONGEST_MOVE);
    memset(between, 0, zeros);
    return zeros;
}

/* Returns how many zeros it has written `between` the move's parts. */
ALWAYS_INLINE size_t write_move(int8_t *list, int8_t *between, uint32_t move)
{
    if (move + LONGEST_MOVE > 2 * LONGEST_MOVE)
        return write_parts(list, between, (int32_t)move);
    *list = (int8_t)move;
    return 0;
}

/* Goes to the row, and then to the column. No branch could predict whether the outline goes
 * straight on, so those moves are written over. */
ALWAYS_INLINE void move_pen(struct pen *pen, jogak_position to)
{
    const uint32_t down = to.row - pen->at.row;
    const uint32_t right = to.column - pen->at.column;
    const bool turns = right != 0;
    const uint32_t drawn_down = down & -(uint32_t)turns;
    pen->count += write_move(pen->down + pen->count, pen->right + pen->count, drawn_down);
    pen->count += write_move(pen->right + pen->count, pen->down + pen->count + 1, right) + turns;
    pen->at = (jogak_position){pen->at.row + drawn_down, to.column};
}

/* Writes the moves that are not 0, each after the rows from the one before, eight at a time. */
ALWAYS_INLINE void copy_turns(struct pen *pen, const int8_t *moves, uint64_t turns, size_t count,
                              unsigned side)
{
    uint64_t rows_since = 1;
    for (size_t i = 0; i < count; i += 8) {
        const unsigned some = turns >> i & 0xFF;
        const uint64_t places = KERNEL(bit_positions)[some];
        const uint64_t rows = places - (places << 8) + rows_since;
        store_word(pen->down + pen->count, side == LEFT ? rows : ~rows + EACH_BYTE);
        store_word(pen->right + pen->count, pick_bytes(load_word(moves + i), places));
        pen->count += count_bits(some);
        rows_since = (some ? 8 : rows_since + 8) - highest_bit(some);
    }
}

ALWAYS_INLINE void follow_strand(struct pen *pen, const struct strand *strand, unsigned side)
{
    const int8_t *moves = strand->moves[side];
    const size_t count = strand_moves(strand);
    const uint64_t all = UINT64_MAX >> (64 - count);
    uint64_t straight = 0;
    UNROLLED
    for (size_t i = 0; i < STRAND_ROOM; i += VECTOR_BYTES)
        straight |= byte_signs((byte_vector)(load_vector(moves + i) == 0)) << i;
    const uint64_t turns = all & ~straight;
    if (turns == 0)
        return;

    const uint32_t step = side == LEFT ? 1 : UINT32_MAX;
    const uint32_t row = side == LEFT ? run_row(strand->first) + 1 : run_row(strand->last);
    pen->count += write_move(pen->down + pen->count, pen->right + pen->count,
                             row + step * lowest_bit(turns) - pen->at.row);
    /* The move to the first turn began before the strand, so it must stay as it is. */
    int8_t *first = pen->down + pen->count;
    const int8_t to_first = *first;
    if (turns == all) {
        memset(first, (int)step, STRAND_ROOM);
        memcpy(pen->right + pen->count, moves, STRAND_ROOM);
        pen->count += count;
    } else {
        copy_turns(pen, moves, turns, count, side);
    }
    *first = to_first;
    pen->at = (jogak_position){row + step * highest_bit(turns),
                               side == LEFT ? run_first(strand->last) : run_end(strand->first)};
}

#endif
