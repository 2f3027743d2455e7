/*
 * What is left of a slab, cut into ribbons that are as wide as a frame. A ribbon's rows follow one
 * another in memory, like a tile's, so a whole frame is read or erased with a few vectors:
 *
 *     | a a a a | b b b b |
 *     | a a # # | # # b b |      a row of the frame is a >> shift | b << (side - shift)
 *     | a a # # | # # b b |
 *
 * They start with the row above the slab. The first lies left of the grid, and is empty.
 */
#ifndef JOGAK_RIBBONS_H
#define JOGAK_RIBBONS_H

#include "lanes.h"
#include "slab.h"

struct ribbons {
    uint8_t *bytes;
    uint32_t top, rows; /* the first row's number wraps round above the grid */
    uint32_t length;    /* of each, in bytes */
};

/* Where a cell is: the first byte of its ribbon's row, and its column there. */
struct ribbon_spot {
    uint32_t offset, shift;
};

/* `column` may have wrapped round to the left of the grid. */
ALWAYS_INLINE struct ribbon_spot spot_at(struct ribbons ribbons, unsigned side, uint32_t row,
                                         uint32_t column)
{
    return (struct ribbon_spot){
        (column + side) / side * ribbons.length + (row - ribbons.top) * (side / 8), column % side};
}

ALWAYS_INLINE bool has_cell(struct ribbons ribbons, unsigned side, struct ribbon_spot spot)
{
    return get_lane(ribbons.bytes + spot.offset, 0, side) >> spot.shift & 1;
}

/* Copies the slab's cells that are not taken into the ribbons, or marks all others as taken. A
 * vector may reach past its row into the next, so the order is such that each word's own comes
 * last.
 */
ALWAYS_INLINE void copy_ribbons(const struct worker *worker, struct ribbons ribbons, unsigned side,
                                bool back)
{
    const size_t row_words = worker->row_words;
    const size_t start = slab_word(worker, worker->slab.top) - row_words;
    const uint64_t *cells = worker->slab.rows.items + start;
    uint64_t *taken = worker->slab.taken.items + start;
    for (size_t vector = (row_words + VECTOR_WORDS - 1) / VECTOR_WORDS; vector-- > 0;) {
        for (size_t next = 0; next < ribbons.rows; next += block_rows(side)) {
            const size_t row = MIN(next, ribbons.rows - block_rows(side));
            const size_t word = row * row_words + vector * VECTOR_WORDS;
            uint8_t *bytes =
                ribbons.bytes + (1 + vector * lane_count(side)) * ribbons.length + row * side / 8;
            byte_vector block[MOST_BLOCK_ROWS];
            if (back)
                load_block(block, bytes, ribbons.length, side);
            UNROLLED
            for (size_t i = 0; i < block_rows(side); i++) {
                if (back)
                    store_vector(taken + word + i * row_words, ~block[i]);
                else
                    block[i] = load_vector(cells + word + i * row_words) &
                               ~load_vector(taken + word + i * row_words);
            }
            if (!back)
                store_block(bytes, ribbons.length, block, side);
        }
    }
}

ALWAYS_INLINE bool cut_ribbons(struct worker *worker, struct ribbons *ribbons, unsigned side)
{
    struct slab *slab = &worker->slab;
    const size_t row_words = worker->row_words;
    const uint32_t rows = slab->bottom - slab->top + side - 1;
    const uint32_t length = (rows + 1) * (side / 8);
    const size_t count = 1 + (row_words + VECTOR_WORDS) * 64 / side;
    if (!RESERVE(&worker->allocator, slab->ribbons, count * length))
        return false;
    *ribbons = (struct ribbons){slab->ribbons.items, slab->top - 1, rows, length};
    memset(ribbons->bytes, 0, length);
    /* The row above shows which regions began earlier, whoever has counted them. */
    memset(slab->taken.items + slab_word(worker, slab->top) - row_words, 0, 8 * row_words);
    copy_ribbons(worker, *ribbons, side, false);
    return true;
}

/* Writes the square at `corner` as a tile. */
ALWAYS_INLINE void read_square(struct ribbons ribbons, unsigned side, struct ribbon_spot corner,
                               uint8_t *tile)
{
    const uint8_t *left = ribbons.bytes + corner.offset;
    UNROLLED
    for (size_t i = 0; i < side * side / 8; i += VECTOR_BYTES)
        store_vector(tile + i,
                     lanes_right(load_vector(left + i), corner.shift, side) |
                         lanes_left(lanes_left(load_vector(left + ribbons.length + i), 1, side),
                                    side - 1 - corner.shift, side));
}

/* Erases a tile's first `rows`, and perhaps some more. */
ALWAYS_INLINE void erase_tile(struct ribbons ribbons, unsigned side, struct ribbon_spot corner,
                              const uint8_t *tile, unsigned rows)
{
    uint8_t *left = ribbons.bytes + corner.offset;
    uint8_t *right = left + ribbons.length;
    UNROLLED
    for (size_t i = 0; i < rows * side / 8; i += VECTOR_BYTES) {
        const byte_vector cells = load_vector(tile + i);
        store_vector(left + i, load_vector(left + i) ^ lanes_left(cells, corner.shift, side));
        store_vector(right + i,
                     load_vector(right + i) ^
                         lanes_right(lanes_right(cells, 1, side), side - 1 - corner.shift, side));
    }
}

#endif
