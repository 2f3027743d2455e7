#include "bitmap.h"

#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        abort();
    return block;
}

uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (*seed >> 32) * limit >> 32;
}

struct bitmap bitmap_new(size_t rows, size_t columns)
{
    return (struct bitmap){rows, columns, allocate(rows * columns, 1)};
}

void bitmap_free(struct bitmap bitmap)
{
    free(bitmap.cells);
}

struct bitmap bitmap_from_text(const char *text)
{
    size_t columns = strcspn(text, "/");
    struct bitmap bitmap = bitmap_new(strlen(text) / (columns + 1), columns);
    for (size_t i = 0; i < bitmap.rows * columns; i++)
        bitmap.cells[i] = text[i + i / columns] == '#';
    return bitmap;
}

struct bitmap bitmap_noise(size_t rows, size_t columns, unsigned percent, uint64_t *seed)
{
    struct bitmap bitmap = bitmap_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++)
        bitmap.cells[i] = random_below(seed, 100) < percent;
    return bitmap;
}

struct bitmap bitmap_inverse(struct bitmap bitmap)
{
    struct bitmap inverse = bitmap_new(bitmap.rows, bitmap.columns);
    for (size_t i = 0; i < bitmap.rows * bitmap.columns; i++)
        inverse.cells[i] = !bitmap.cells[i];
    return inverse;
}

struct bitmap bitmap_turned(struct bitmap bitmap)
{
    struct bitmap turned = bitmap_new(bitmap.columns, bitmap.rows);
    for (size_t row = 0; row < bitmap.rows; row++)
        for (size_t column = 0; column < bitmap.columns; column++)
            *bitmap_at(turned, column, bitmap.rows - 1 - row) = *bitmap_at(bitmap, row, column);
    return turned;
}

static jogak_grid export_ints(struct bitmap bitmap)
{
    int **rows = allocate(bitmap.rows, sizeof *rows + bitmap.columns * sizeof **rows);
    for (size_t row = 0; row < bitmap.rows; row++) {
        rows[row] = (int *)(rows + bitmap.rows) + row * bitmap.columns;
        for (size_t column = 0; column < bitmap.columns; column++)
            rows[row][column] = *bitmap_at(bitmap, row, column);
    }
    return (jogak_grid){JOGAK_INT_ROWS, rows, bitmap.rows, bitmap.columns, 0};
}

jogak_grid bitmap_export(struct bitmap bitmap, jogak_layout layout, size_t padding)
{
    if (layout == JOGAK_INT_ROWS)
        return export_ints(bitmap);
    size_t stride = (layout == JOGAK_BYTES ? bitmap.columns : (bitmap.columns + 7) / 8) + padding;
    uint8_t *bytes = memset(allocate(bitmap.rows * stride, 1), 0xFF, bitmap.rows * stride);
    for (size_t row = 0; row < bitmap.rows; row++) {
        for (size_t column = 0; column < bitmap.columns; column++) {
            size_t bit = layout == JOGAK_BITS_MSB ? 7 - column % 8 : column % 8;
            uint8_t cell = *bitmap_at(bitmap, row, column);
            if (layout == JOGAK_BYTES)
                bytes[row * stride + column] = cell;
            else
                bytes[row * stride + column / 8] ^= (uint8_t)(!cell << bit);
        }
    }
    return (jogak_grid){layout, bytes, bitmap.rows, bitmap.columns, padding ? stride : 0};
}
