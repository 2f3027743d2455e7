/*
 * What is left of a slab, cut into ribbons that are as wide as a frame. A ribbon's rows follow one
 * another in memory, like a tile's, so a whole frame is read or erased with a few vectors:
 *
 *     | a a a a | b b b b |
 *     | a a # # | # # b b |      a row of the frame is a >> shift | b << (side - shift)
 *     | a a # # | # # b b |
 *
 * They start with the row above the slab. The first and the last lie outside the grid and are
 * empty. Those past a row's last word have copies of the rows below. No flood gets there, since
 * every row ends in an empty column.
 */
#ifndef JOGAK_RIBBONS_H
#define JOGAK_RIBBONS_H

#include "../slices.h"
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

/* Where a block (see lanes.h) starts, in the slab and in the ribbons. It is a vector's width of a
 * few rows, and the lowest overlaps the one above it. */
struct block_spot {
    size_t word, byte;
};

ALWAYS_INLINE struct block_spot block_at(const struct worker *worker, struct ribbons ribbons,
                                         unsigned side, size_t row, size_t vector)
{
    row = MIN(row, ribbons.rows - block_rows(side));
    return (struct block_spot){slab_word(worker, ribbons.top + (uint32_t)row) +
                                   vector * VECTOR_WORDS,
                               (1 + vector * lane_count(side)) * ribbons.length + row * side / 8};
}

ALWAYS_INLINE size_t row_vectors(const struct worker *worker)
{
    return (worker->row_words + VECTOR_WORDS - 1) / VECTOR_WORDS;
}

ALWAYS_INLINE bool cut_ribbons(struct worker *worker, struct ribbons *ribbons, unsigned side)
{
    struct slab *slab = &worker->slab;
    const size_t row_words = worker->row_words;
    const uint32_t rows = slab->bottom - slab->top + side - 1;
    const uint32_t length = (rows + 1) * (side / 8); /* a tile starts a row below its frame */
    const size_t count = 1 + row_vectors(worker) * lane_count(side) + 1;
    if (!RESERVE(&worker->allocator, slab->ribbons, count * length))
        return false;
    *ribbons = (struct ribbons){slab->ribbons.items, slab->top - 1, rows, length};
    memset(ribbons->bytes, 0, length);
    memset(ribbons->bytes + (count - 1) * length, 0, length);

    /* The row above shows which regions began earlier, and no later stage needs its marks. */
    const uint64_t *cells = slab->rows.items;
    uint64_t *taken = slab->taken.items;
    memset(taken + slab_word(worker, ribbons->top), 0, row_words * sizeof *taken);
    for (size_t row = 0; row < rows; row += block_rows(side)) {
        for (size_t vector = 0; vector < row_vectors(worker); vector++) {
            const struct block_spot spot = block_at(worker, *ribbons, side, row, vector);
            byte_vector block[MOST_BLOCK_ROWS];
            UNROLLED
            for (size_t i = 0; i < block_rows(side); i++)
                block[i] = load_vector(cells + spot.word + i * row_words) &
                           ~load_vector(taken + spot.word + i * row_words);
            store_block(ribbons->bytes + spot.byte, length, block, side);
        }
    }
    return true;
}

/* Marks as taken all that the ribbons lack. A row's last vector reaches into the rows below, and
 * has them as they were, so the order is such that each word's own ribbons come last. */
ALWAYS_INLINE void join_ribbons(const struct worker *worker, struct ribbons ribbons, unsigned side)
{
    const size_t row_words = worker->row_words;
    uint64_t *taken = worker->slab.taken.items;
    for (size_t row = 0; row < ribbons.rows; row += block_rows(side)) {
        for (size_t vector = row_vectors(worker); vector-- > 0;) {
            const struct block_spot spot = block_at(worker, ribbons, side, row, vector);
            byte_vector block[MOST_BLOCK_ROWS];
            load_block(block, ribbons.bytes + spot.byte, ribbons.length, side);
            UNROLLED
            for (size_t i = 0; i < block_rows(side); i++)
                store_vector(taken + spot.word + i * row_words, ~block[i]);
        }
    }
}

/* Writes the square at `corner` as a tile. */
ALWAYS_INLINE void read_square(struct ribbons ribbons, unsigned side, struct ribbon_spot corner,
                               uint8_t *tile)
{
    const uint8_t *left = ribbons.bytes + corner.offset;
    UNROLLED
    for (size_t i = 0; i < side * side / 8; i += SLICE_BYTES)
        store_slice(tile + i,
                    rows_right(load_slice(left + i), corner.shift, side) |
                        rows_left(rows_left(load_slice(left + ribbons.length + i), 1, side),
                                  side - 1 - corner.shift, side));
}

/* Erases a tile's first `rows`, and perhaps some more. */
ALWAYS_INLINE void erase_tile(struct ribbons ribbons, unsigned side, struct ribbon_spot corner,
                              const uint8_t *tile, unsigned rows)
{
    uint8_t *left = ribbons.bytes + corner.offset;
    uint8_t *right = left + ribbons.length;
    UNROLLED
    for (size_t i = 0; i < rows * side / 8; i += SLICE_BYTES) {
        const slice cells = load_slice(tile + i);
        toggle_slice(left + i, rows_left(cells, corner.shift, side));
        toggle_slice(right + i,
                     rows_right(rows_right(cells, 1, side), side - 1 - corner.shift, side));
    }
}

#endif
