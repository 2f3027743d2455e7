/* From the caller's layout to rows of 64-bit words. No byte outside a row's cells is read. */
#include "../grid.h"
#include "kernel.h"

_Static_assert(sizeof(int) == sizeof(uint32_t), "int cells are read as 32-bit lanes");

/* A bit for each of the next `lanes` cells that is 0. They fill one vector or, as ints, four. */
ALWAYS_INLINE uint64_t zero_cells(const uint8_t *cells, size_t size, size_t lanes)
{
    if (size == 1)
        return byte_signs((byte_vector)(load_vector(cells) == 0));
    int_vector zeros[4];
    UNROLLED
    for (size_t i = 0; i < lanes / VECTOR_INTS; i++)
        zeros[i] = (int_vector)((int_vector)load_vector(cells + i * VECTOR_BYTES) == 0);
    return lanes == VECTOR_INTS ? int_signs(zeros[0]) : byte_signs(narrow_ints(zeros));
}

/* Sets the bits of the cells that are 0. A last, partial step overlaps the one before it. */
ALWAYS_INLINE void pack_zeros(const uint8_t *cells, size_t columns, size_t size, size_t lanes,
                              uint64_t *words)
{
    for (size_t word = 0; word < columns / 64; word++) {
        uint64_t bits = 0;
        UNROLLED
        for (size_t i = 0; i < 64; i += lanes)
            bits |= zero_cells(cells + (64 * word + i) * size, size, lanes) << i;
        words[word] = bits;
    }
    size_t done = columns / 64 * 64;
    uint64_t bits = 0;
    for (; done + lanes <= columns; done += lanes)
        bits |= zero_cells(cells + done * size, size, lanes) << done % 64;
    if (columns >= lanes)
        bits |= zero_cells(cells + (columns - lanes) * size, size, lanes) >>
                (lanes - (columns - done)) << done % 64;
    else
        for (; done < columns; done++)
            bits |= (uint64_t)(memcmp(cells + done * size, &(int){0}, size) == 0) << done;
    words[columns / 64] = bits;
}

static void pack_bits(const uint8_t *cells, size_t columns, uint64_t *words)
{
    size_t whole = columns / 64;
    for (size_t i = 0; i < whole; i++)
        words[i] = load_word(cells + 8 * i);
    uint64_t rest = 0;
    for (size_t byte = (columns + 7) / 8; byte > 8 * whole; byte--)
        rest = rest << 8 | cells[byte - 1];
    words[whole] = rest;
}

static void pack_row(const jogak_grid *grid, size_t row, uint64_t *words)
{
    if (grid->layout == JOGAK_BYTES)
        pack_zeros(grid_row(grid, row), grid->columns, 1, VECTOR_BYTES, words);
    else if (grid->layout == JOGAK_INT_ROWS && grid->columns >= VECTOR_BYTES)
        pack_zeros(grid_row(grid, row), grid->columns, sizeof(int), VECTOR_BYTES, words);
    else if (grid->layout == JOGAK_INT_ROWS)
        pack_zeros(grid_row(grid, row), grid->columns, sizeof(int), VECTOR_INTS, words);
    else
        pack_bits(grid_row(grid, row), grid->columns, words);
}

/* Bits are put in order and inverted for all rows at once, which keeps narrow grids fast. */
void KERNEL(pack_rows)(const struct worker *worker, ptrdiff_t top, size_t count, uint64_t *words)
{
    const jogak_grid grid = *worker->scan->grid;
    size_t row_words = worker->row_words;
    size_t first = (size_t)MIN(MAX(-top, 0), (ptrdiff_t)count);
    size_t end = (size_t)MIN(MAX((ptrdiff_t)grid.rows - top, (ptrdiff_t)first), (ptrdiff_t)count);
    memset(words, 0, first * row_words * sizeof *words);
    memset(words + end * row_words, 0, (count - end) * row_words * sizeof *words);

    words += first * row_words;
    size_t rows = end - first;
    for (size_t row = 0; row < rows; row++)
        pack_row(&grid, (size_t)top + first + row, words + row * row_words);
    if (grid.layout == JOGAK_BITS_MSB)
        for (size_t i = 0; i < rows * row_words; i++)
            words[i] = reverse_each_byte(words[i]);
    bool packs_zeros = grid.layout == JOGAK_BYTES || grid.layout == JOGAK_INT_ROWS;
    if (packs_zeros != (worker->scan->kind == JOGAK_HOLES))
        for (size_t i = 0; i < rows * row_words; i++)
            words[i] = ~words[i];
    for (size_t row = 1; row <= rows; row++)
        words[row * row_words - 1] &= (UINT64_C(1) << grid.columns % 64) - 1;
}
