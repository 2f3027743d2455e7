/* Plain grids of a byte a cell, and seeded random numbers to fill them with. */
#ifndef BITMAP_H
#define BITMAP_H

#include <jogak.h>

struct bitmap {
    size_t rows, columns;
    uint8_t *cells;
};

/* Zeroed memory. A test has no better answer to running out than to stop. */
void *allocate(size_t count, size_t size);

uint64_t random_below(uint64_t *seed, uint64_t limit);

struct bitmap bitmap_new(size_t rows, size_t columns);
void bitmap_free(struct bitmap bitmap);

/* From rows of # and . that each end in a slash, such as "##./.##/". */
struct bitmap bitmap_from_text(const char *text);
struct bitmap bitmap_noise(size_t rows, size_t columns, unsigned percent, uint64_t *seed);
struct bitmap bitmap_inverse(struct bitmap bitmap);
struct bitmap bitmap_turned(struct bitmap bitmap);

static inline uint8_t *bitmap_at(struct bitmap bitmap, size_t row, size_t column)
{
    return &bitmap.cells[row * bitmap.columns + column];
}

static inline jogak_grid bitmap_view(struct bitmap bitmap)
{
    return (jogak_grid){JOGAK_BYTES, bitmap.cells, bitmap.rows, bitmap.columns, 0};
}

/* A copy in any layout, in one block that the caller frees as `cells`. The `padding` bytes after
 * each row, and the unused bits in it, are all ones. */
jogak_grid bitmap_export(struct bitmap bitmap, jogak_layout layout, size_t padding);

#endif
