/* From the caller's layout to rows of 64-bit words. No byte outside a row's cells is read. */
#include "../grid.h"
#include "kernel.h"

static_assert(sizeof(int) == sizeof(uint32_t), "int cells are read as 32-bit lanes");

/* A bit for each of the next `lanes` cells that is 0. They fill one vector or, as ints, four. */
ALWAYS_INLINE uint64_t zero_cells(const uint8_t *cells, size_t size, size_t lanes)
{
    if (size == 1)
        return byte_signs((byte_vector)(load_vector(cells) == 0));
    if (lanes == VECTOR_INTS)
        return int_signs((int_vector)((int_vector)load_vector(cells) == 0));
    int_vector ints[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        ints[i] = (int_vector)load_vector(cells + i * VECTOR_BYTES);
    return byte_signs((byte_vector)(narrow_ints(ints) == 0));
}

/* The same for fewer than 64 cells, if a vector has a byte for each. */
ALWAYS_INLINE uint64_t last_zero_cells(const uint8_t *cells, size_t size, size_t count)
{
    if (size == 1)
        return byte_signs((byte_vector)(load_lanes(cells, size, count) == 0));
    int_vector ints[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        const size_t first = MIN(i * VECTOR_INTS, count);
        ints[i] = (int_vector)load_lanes(cells + first * size, size, count - first);
    }
    return byte_signs((byte_vector)(narrow_ints(ints) == 0));
}

/* These two write a row's full words, XORed with `invert`, and return its last cells as they are,
 * under bits of no meaning. */

/* A bit is set for a cell that is 0. The last step reads less, or overlaps the one before it. */
ALWAYS_INLINE uint64_t pack_zeros(const uint8_t *cells, size_t columns, size_t size, size_t lanes,
                                  uint64_t invert, uint64_t *words)
{
    for (size_t word = 0; word < columns / 64; word++) {
        uint64_t bits = 0;
        UNROLLED
        for (size_t i = 0; i < 64; i += lanes)
            bits |= zero_cells(cells + (64 * word + i) * size, size, lanes) << i;
        words[word] = bits ^ invert;
    }
    const size_t whole = columns / 64 * 64;
    if (LOADS_PARTS)
        return columns > whole ? last_zero_cells(cells + whole * size, size, columns - whole) : 0;
    uint64_t bits = 0;
    if (columns < lanes) {
        for (size_t i = 0; i < columns; i++)
            bits |= (uint64_t)(memcmp(cells + i * size, &(int){}, size) == 0) << i;
        return bits;
    }
    UNROLLED
    for (size_t i = 0; i + lanes < 64; i += lanes)
        if (i + lanes < columns % 64)
            bits |= zero_cells(cells + (whole + i) * size, size, lanes) << i;
    return bits | zero_cells(cells + (columns - lanes) * size, size, lanes) << (64 - lanes) >>
                      (-columns % 64);
}

ALWAYS_INLINE uint64_t pack_bits(const uint8_t *cells, size_t columns, uint64_t invert,
                                 uint64_t *words)
{
    size_t whole = columns / 64;
    for (size_t i = 0; i < whole; i++)
        words[i] = load_word(cells + 8 * i) ^ invert;
    uint64_t rest = 0;
    for (size_t byte = (columns + 7) / 8; byte > 8 * whole; byte--)
        rest = rest << 8 | cells[byte - 1];
    return rest;
}

/* A loop of its own for each layout keeps narrow grids fast. */
ALWAYS_INLINE void pack_as(const struct scan *scan, jogak_layout layout, size_t lanes, size_t top,
                           size_t rows, uint64_t *words)
{
    jogak_grid grid = *scan->grid;
    grid.layout = layout;
    const size_t size = layout == JOGAK_INT_ROWS ? sizeof(int) : 1;
    const size_t last = grid.columns / 64;
    const bool packs_zeros = layout == JOGAK_BYTES || layout == JOGAK_INT_ROWS;
    const uint64_t invert = packs_zeros == (scan->kind == JOGAK_HOLES) ? 0 : UINT64_MAX;
    const uint64_t low_bits = (UINT64_C(1) << grid.columns % 64) - 1;
    const uint64_t in_row = layout == JOGAK_BITS_MSB ? reverse_each_byte(low_bits) : low_bits;
    for (size_t row = top; row < top + rows; row++, words += last + 1) {
        const uint8_t *cells = grid_row(&grid, row);
        const uint64_t rest = packs_zeros
                                  ? pack_zeros(cells, grid.columns, size, lanes, invert, words)
                                  : pack_bits(cells, grid.columns, invert, words);
        words[last] = (rest ^ invert) & in_row;
    }
}

void KERNEL(pack_rows)(const struct worker *worker, ptrdiff_t top, size_t count, uint64_t *words)
{
    const struct scan *scan = worker->scan;
    const jogak_grid *grid = scan->grid;
    size_t row_words = worker->row_words;
    size_t first = (size_t)MIN(MAX(-top, 0), (ptrdiff_t)count);
    size_t end = (size_t)MIN(MAX((ptrdiff_t)grid->rows - top, (ptrdiff_t)first), (ptrdiff_t)count);
    memset(words, 0, first * row_words * sizeof *words);
    memset(words + end * row_words, 0, (count - end) * row_words * sizeof *words);

    words += first * row_words;
    const size_t row = (size_t)top + first;
    const size_t rows = end - first;
    if (grid->layout == JOGAK_BYTES) {
        pack_as(scan, JOGAK_BYTES, VECTOR_BYTES, row, rows, words);
    } else if (grid->layout == JOGAK_INT_ROWS && grid->columns >= VECTOR_BYTES) {
        pack_as(scan, JOGAK_INT_ROWS, VECTOR_BYTES, row, rows, words);
    } else if (grid->layout == JOGAK_INT_ROWS) {
        pack_as(scan, JOGAK_INT_ROWS, VECTOR_INTS, row, rows, words);
    } else if (grid->layout == JOGAK_BITS_LSB) {
        pack_as(scan, JOGAK_BITS_LSB, 0, row, rows, words);
    } else {
        pack_as(scan, JOGAK_BITS_MSB, 0, row, rows, words);
        for (size_t i = 0; i < rows * row_words; i++)
            words[i] = reverse_each_byte(words[i]);
    }
}
