/*
 * Many small squares of cells at once. Vector r holds row r of each square, in lanes of `side`
 * bits, so a step to the next row needs no shuffle, and one instruction serves 4 to 64 squares.
 *
 * `side` is always a constant, so each function here folds to a few instructions.
 */
#ifndef JOGAK_LANES_H
#define JOGAK_LANES_H

#include "../array.h"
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
    return (word_vector){} + value;
}

/* For so few bytes, memset and memcpy become string instructions that are slow to start. */

ALWAYS_INLINE void clear_vectors(void *vectors, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        store_vector((uint8_t *)vectors + i * VECTOR_BYTES, (byte_vector){});
}

ALWAYS_INLINE void copy_vectors(void *to, const void *from, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        store_vector((uint8_t *)to + i * VECTOR_BYTES,
                     load_vector((const uint8_t *)from + i * VECTOR_BYTES));
}

ALWAYS_INLINE word_vector is_zero(word_vector lanes, unsigned side)
{
    return IN_LANES(side, lanes, ==, (word_vector){});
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

ALWAYS_INLINE void reverse_rows(word_vector *rows, unsigned side)
{
    UNROLLED
    for (unsigned row = 0; row < side / 2; row++)
        SWAP(rows[row], rows[side - 1 - row]);
}

/* Transposes squares of `size` rows and `size` bits. Quarters change places, then their quarters,
 * and so on. */
ALWAYS_INLINE void transpose_bits(word_vector *rows, unsigned size)
{
    UNROLLED
    for (unsigned half = 1; half < size; half *= 2) {
        UNROLLED
        for (unsigned pair = 0; pair < size / 2; pair++) {
            const unsigned upper = pair + (pair & -half);
            word_vector moved = (rows[upper] >> half ^ rows[upper + half]) & lower_halves(half);
            rows[upper] ^= moved << half;
            rows[upper + half] ^= moved;
        }
    }
}

/* Transposes lanes among up to 16 vectors, each 16 bytes of them apart from the others. A lane's
 * place among those that belong together is a number, and each round rotates that by one bit. */
ALWAYS_INLINE void shuffle_rounds(byte_vector *vectors, size_t count, unsigned side, int rounds)
{
    UNROLLED
    for (int round = 0; round < rounds; round++) {
        byte_vector before[16];
        UNROLLED
        for (size_t i = 0; i < count; i++)
            before[i] = vectors[i];
        UNROLLED
        for (size_t i = 0; i < count / 2; i++)
            interleave(before[i], before[i + count / 2], side, &vectors[2 * i]);
    }
}

/* A block is so many rows of every lane. Stored, it is pieces of 16 bytes that lie `stride` apart,
 * each with one lane's rows, or if lanes are bytes, with two lanes'. */
enum { MOST_BLOCK_ROWS = 8 };

ALWAYS_INLINE size_t block_rows(unsigned side)
{
    return side == 32 ? 4 : 8;
}

ALWAYS_INLINE void load_block(byte_vector *rows, const uint8_t *from, size_t stride, unsigned side)
{
    UNROLLED
    for (size_t i = 0; i < block_rows(side); i++)
        rows[i] = load_pieces(from + i * stride, block_rows(side) * stride);
    shuffle_rounds(rows, block_rows(side), side, __builtin_ctz(8 * PIECE_BYTES / side));
}

/* This uses up `rows`. */
ALWAYS_INLINE void store_block(uint8_t *to, size_t stride, byte_vector *rows, unsigned side)
{
    shuffle_rounds(rows, block_rows(side), side, __builtin_ctzll(block_rows(side)));
    UNROLLED
    for (size_t i = 0; i < block_rows(side); i++) {
        UNROLLED
        for (size_t piece = 0; piece < VECTOR_BYTES / PIECE_BYTES; piece++)
            store_piece(to + (i + piece * block_rows(side)) * stride, rows[i], piece);
    }
}

/* From a tile for each lane, end to end, to `side` vectors of rows, and back. */

ALWAYS_INLINE void load_tiles(word_vector *rows, const void *tiles, unsigned side)
{
    UNROLLED
    for (size_t first = 0; first < side; first += block_rows(side)) {
        byte_vector block[MOST_BLOCK_ROWS];
        load_block(block, (const uint8_t *)tiles + first * side / 8,
                   MAX(side * side / 8, PIECE_BYTES), side);
        UNROLLED
        for (size_t i = 0; i < block_rows(side); i++)
            rows[first + i] = (word_vector)block[i];
    }
}

ALWAYS_INLINE void store_tiles(void *tiles, const void *rows, unsigned side)
{
    UNROLLED
    for (size_t first = 0; first < side; first += block_rows(side)) {
        byte_vector block[MOST_BLOCK_ROWS];
        UNROLLED
        for (size_t i = 0; i < block_rows(side); i++)
            block[i] = load_vector((const uint8_t *)rows + (first + i) * VECTOR_BYTES);
        store_block((uint8_t *)tiles + first * side / 8, MAX(side * side / 8, PIECE_BYTES), block,
                    side);
    }
}

#endif
