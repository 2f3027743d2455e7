/*
 * Many small squares of cells at once. Vector r holds row r of each square, in lanes of `side`
 * bits, so a step to the next row needs no shuffle, and one instruction serves 4 to 32 squares.
 *
 * `side` is always a constant, so each function here folds to a few instructions.
 */
#ifndef JOGAK_LANES_H
#define JOGAK_LANES_H

#include "../vector.h"

#define IN_LANES(side, a, operator, b)                                                             \
    ((side) == 8    ? (word_vector)((byte_vector)(a) operator(byte_vector)(b))                     \
     : (side) == 16 ? (word_vector)((short_vector)(a) operator(short_vector)(b))                   \
                    : (word_vector)((int_vector)(a) operator(int_vector)(b)))

ALWAYS_INLINE size_t lane_count(unsigned side)
{
    return 8 * VECTOR_BYTES / side;
}

ALWAYS_INLINE word_vector each_lane(uint64_t value, unsigned side)
{
    for (unsigned filled = side; filled < 64; filled *= 2)
        value |= value << filled;
    return (word_vector){0} + value;
}

/* For so few bytes, memset and memcpy become string instructions that are slow to start. */

ALWAYS_INLINE void clear_vectors(void *vectors, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        store_vector((uint8_t *)vectors + i * VECTOR_BYTES, (byte_vector){0});
}

ALWAYS_INLINE void copy_vectors(word_vector *to, const word_vector *from, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

ALWAYS_INLINE word_vector is_zero(word_vector lanes, unsigned side)
{
    return IN_LANES(side, lanes, ==, (word_vector){0});
}

ALWAYS_INLINE word_vector choose(word_vector mask, word_vector yes, word_vector no)
{
    return (yes & mask) | (no & ~mask);
}

/* A bit for each lane that is not 0. `side` is 16 or 32. */
ALWAYS_INLINE uint64_t nonzero_lanes(word_vector lanes, unsigned side)
{
    const word_vector zero = is_zero(lanes, side);
    return (side == 16 ? short_signs((short_vector)zero) : int_signs((int_vector)zero)) ^
           UINT64_MAX >> (64 - lane_count(side));
}

ALWAYS_INLINE uint32_t get_lane(const void *lanes, size_t index, unsigned side)
{
    uint32_t value = 0;
    memcpy(&value, (const uint8_t *)lanes + index * (side / 8), side / 8);
    return value;
}

/* The positions in a word whose number lacks the one bit that `half` has. */
ALWAYS_INLINE uint64_t lower_halves(unsigned half)
{
    return UINT64_MAX / ((UINT64_C(1) << half) + 1);
}

/*
 * Transposes blocks of `size` rows and `size` items, an item being `item_bits` wide. Quarters
 * change places, then their quarters, and so on.
 */
ALWAYS_INLINE void transpose_items(word_vector *rows, unsigned size, unsigned item_bits)
{
    UNROLLED
    for (unsigned half = 1; half < size; half *= 2) {
        const unsigned shift = half * item_bits;
        UNROLLED
        for (unsigned pair = 0; pair < size / 2; pair++) {
            const unsigned upper = pair + (pair & -half);
            word_vector moved = (rows[upper] >> shift ^ rows[upper + half]) & lower_halves(shift);
            rows[upper] ^= moved << shift;
            rows[upper + half] ^= moved;
        }
    }
}

/* Transposes bytes among up to 16 vectors, each 16 bytes of them apart from the others. A byte's
 * place among those that belong together is a number, and each round rotates that by one bit. */
ALWAYS_INLINE void shuffle_rounds(byte_vector *vectors, size_t count, int rounds)
{
    UNROLLED
    for (int round = 0; round < rounds; round++) {
        byte_vector before[16];
        UNROLLED
        for (size_t i = 0; i < count; i++)
            before[i] = vectors[i];
        UNROLLED
        for (size_t i = 0; i < count / 2; i++)
            interleave(before[i], before[i + count / 2], &vectors[2 * i]);
    }
}

/* Turns words that have one row of several squares into words that have several rows of one square,
 * as in a tile, or back. */
ALWAYS_INLINE void repack_rows(word_vector *rows, unsigned side)
{
    UNROLLED
    for (unsigned row = 0; row < side; row += 64 / side)
        transpose_items(rows + row, 64 / side, side);
}

/* Where that leaves a word of the square in this lane. */
ALWAYS_INLINE uint64_t *packed_word(word_vector *rows, unsigned side, size_t lane, size_t word)
{
    const unsigned per_word = 64 / side;
    return (uint64_t *)&rows[word * per_word + lane % per_word] + lane / per_word;
}

#endif
