#include "forms.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

const struct text_form text_forms[] = {
    {"compact JSON", "[", "[", "0", "1", ",", "]", ",", "]\n", NO_SIZE},
    {"Python", "grid = [", "[", "0", "1", ", ", "]", ",\n    ", "]\n", NO_SIZE},
    {"indented JSON", "[\n", "  [\n    ", "0", "1", ",\n    ", "\n  ]", ",\n", "\n]\n", NO_SIZE},
    {"Java", "new int[][] {", "new int[] {", "0", "1", ", ", "}", ",\r\n", "};\r\n", NO_SIZE},
    {"Kotlin", "arrayOf(", "intArrayOf(", "0", "1", ", ", ")", ",\n", ")\n", NO_SIZE},
    {"NumPy print", "[", "[", "0", "1", " ", "]", "\n ", "]\n", NO_SIZE},
    {"NumPy floats", "[", "[", "0.", "1.", " ", "]", "\n ", "]\n", NO_SIZE},
    {"booleans", "[", "[", "false", "true", ",", "]", ",", "]\n", NO_SIZE},
    {"spaces", "", "", "0", "1", " ", "\n", "", "", ROWS_THEN_COLUMNS},
    {"CSV", "\n", "", "0", "1", ",", "\r\n", "", "", NO_SIZE},
    {"quoted CSV", "\n", "", "\"0\"", "\"1\"", ";", "\n", "", "", NO_SIZE},
    {"TSV", "a grid:\n", "", "0", "1", "\t", "\n", "", "", NO_SIZE},
    {"digits", "\n", "", "0", "1", "", "\n", "", "", NO_SIZE},
    {"drawn", "\n", "", ".", "#", "", "\n", "", "", NO_SIZE},
    {"plain PBM", "P1\n", "", "0", "1", " ", "\n", "", "", COLUMNS_THEN_ROWS},
    {},
};

void write_text(FILE *out, struct bitmap bitmap, const struct text_form *form)
{
    fputs(form->open, out);
    if (form->size_line == ROWS_THEN_COLUMNS)
        fprintf(out, "%zu %zu\n", bitmap.rows, bitmap.columns);
    if (form->size_line == COLUMNS_THEN_ROWS)
        fprintf(out, "%zu %zu\n", bitmap.columns, bitmap.rows);
    for (size_t row = 0; row < bitmap.rows; row++) {
        fputs(row > 0 ? form->between_rows : "", out);
        for (size_t column = 0; column < bitmap.columns; column++) {
            fputs(column > 0 ? form->comma : form->row_open, out);
            fputs(*bitmap_at(bitmap, row, column) ? form->one : form->zero, out);
        }
        fputs(form->row_close, out);
    }
    fputs(form->close, out);
}

void write_raw_pbm(FILE *out, struct bitmap bitmap)
{
    jogak_grid packed = bitmap_export(bitmap, JOGAK_BITS_MSB, 0);
    fprintf(out, "P4\n%zu %zu\n", bitmap.columns, bitmap.rows);
    fwrite(packed.cells, (bitmap.columns + 7) / 8, bitmap.rows, out);
    free((void *)packed.cells);
}

/* Pixels with alpha are all black, so that only their transparency tells them apart. */
static void fill_samples(const uint8_t *cells, size_t count, struct png_form form, size_t channels,
                         uint8_t *samples)
{
    size_t size = form.depth == 16 ? 2 : 1;
    int full = form.depth >= 8 ? 0xFF : (1 << form.depth) - 1;
    bool has_alpha = form.colour_type & PNG_COLOR_MASK_ALPHA;
    for (size_t i = 0; i < count; i++, samples += size * channels) {
        if (form.colour_type == PNG_COLOR_TYPE_PALETTE)
            *samples = cells[i];
        else
            memset(samples, cells[i] || has_alpha ? 0 : full, size * channels);
        if (has_alpha)
            memset(samples + size * (channels - 1), cells[i] ? full : 0, size);
    }
}

void write_png(FILE *out, struct bitmap bitmap, struct png_form form)
{
    static const png_color palette[] = {{0, 255, 0}, {255, 0, 255}};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_compression_level(png, 3);
    png_set_IHDR(png, info, (uint32_t)bitmap.columns, (uint32_t)bitmap.rows, form.depth,
                 form.colour_type, form.interlaced, 0, 0);
    if (form.colour_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 2);
    png_write_info(png, info);
    png_set_packing(png);
    uint8_t *samples = allocate(bitmap.columns, 8);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (size_t row = 0; row < bitmap.rows; row++) {
            fill_samples(bitmap_at(bitmap, row, 0), bitmap.columns, form,
                         png_get_channels(png, info), samples);
            png_write_row(png, samples);
        }
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    free(samples);
}

ptrdiff_t read_memory(void *user, void *buffer, size_t size)
{
    struct memory_input *input = user;
    size = size < input->step ? size : input->step;
    size = size < input->left ? size : input->left;
    memcpy(buffer, input->bytes, size);
    input->bytes = (const uint8_t *)input->bytes + size;
    input->left -= size;
    return (ptrdiff_t)size;
}

struct bitmap bitmap_from_grid(const struct grid *grid)
{
    const jogak_grid *view = &grid->view;
    struct bitmap bitmap = bitmap_new(view->rows, view->columns);
    size_t reverse = view->layout == JOGAK_BITS_MSB ? 7 : 0;
    for (size_t row = 0; row < view->rows; row++)
        for (size_t x = 0; x < view->columns; x++)
            *bitmap_at(bitmap, row, x) =
                grid->bits[row * view->stride + x / 8] >> (x % 8 ^ reverse) & 1;
    return bitmap;
}
