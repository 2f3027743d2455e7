/* PNG, decoded by libpng a row at a time and turned straight into bits. */
#include "images.h"
#include "pixels.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { ANIMATION_CHUNK = 'a' << 24 | 'c' << 16 | 'T' << 8 | 'L' };

struct decoder {
    struct source *source;
    struct grid *grid;
    png_structp png;
    png_infop info;
    bool in_pixels;   /* the chunks before them have been read */
    uint8_t *samples; /* one row */
    uint8_t *bits;    /* and its cells, if it is interlaced */
    struct pixels pixels;
};

static void on_error(png_structp png, png_const_charp message)
{
    const struct decoder *decoder = png_get_error_ptr(png);
    fail(decoder->source, (struct spot){}, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

/* The format allows spare bytes after the compressed pixels, and libpng calls them a benign error.
 */
static void on_warning(png_structp png, png_const_charp message)
{
    const struct decoder *decoder = png_get_error_ptr(png);
    if (decoder->in_pixels && !strstr(message, "Extra compressed data"))
        on_error(png, message);
}

static void on_read(png_structp png, png_bytep into, size_t size)
{
    struct source *source = png_get_io_ptr(png);
    if (png_get_io_chunk_type(png) == ANIMATION_CHUNK)
        fail(source, (struct spot){},
             "this is an animation (APNG); save the frame that you mean as a PNG");
    if (failed(source) || source_take(source, into, size) < size)
        png_error(png, "the input ends inside it");
}

/* Greys of up to a byte get a palette too. Only the low bits of their transparent value count. */
static void read_palette(struct decoder *decoder)
{
    struct pixels *pixels = &decoder->pixels;
    png_colorp colours = nullptr;
    png_bytep alphas = nullptr;
    png_color_16p clear = nullptr;
    int size = 1 << pixels->depth;
    int alpha_count = 0;
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, &clear);
    if (!pixels->is_grey_type)
        png_get_PLTE(decoder->png, decoder->info, &colours, &size);
    pixels->palette_size = (unsigned)size;
    for (int i = 0; i < size; i++) {
        if (colours) {
            pixels->palette[i] = (struct colour){colours[i].red, colours[i].green, colours[i].blue,
                                                 i < alpha_count ? alphas[i] : 0xFF};
        } else {
            uint32_t grey = (uint32_t)i * 0xFF / ((1U << pixels->depth) - 1);
            pixels->palette[i] = (struct colour){
                grey, grey, grey, clear && (clear->gray & (size - 1)) == i ? 0 : 0xFF};
        }
    }
}

/* Rows of the grid are cleared when the data first reaches them, not when the header names them. */
static uint8_t *reach_row(struct decoder *decoder, size_t row)
{
    jogak_grid *view = &decoder->grid->view;
    if (row >= view->rows) {
        if (!grid_reserve(decoder->source, decoder->grid, (row + 1) * view->stride))
            png_longjmp(decoder->png, 1);
        memset(decoder->grid->bits + view->rows * view->stride, 0,
               (row + 1 - view->rows) * view->stride);
        view->rows = row + 1;
    }
    return decoder->grid->bits + row * view->stride;
}

/* One row of an interlaced pass, or of the whole image. */
static void read_row(struct decoder *decoder, size_t row, size_t columns, int pass)
{
    const jogak_grid *view = &decoder->grid->view;
    png_read_row(decoder->png, decoder->samples, nullptr);
    uint8_t *cells = reach_row(decoder, row);
    if (pixels_convert(&decoder->pixels, decoder->samples, columns, decoder->bits))
        memset(decoder->grid->bits, decoder->pixels.earlier_value ? 0xFF : 0,
               view->rows * view->stride);
    if (columns == view->columns)
        memcpy(cells, decoder->bits, view->stride);
    for (size_t x = 0; x < columns && columns < view->columns; x++) {
        size_t column = (x << PNG_PASS_COL_SHIFT(pass)) + (size_t)PNG_PASS_START_COL(pass);
        unsigned cell = (unsigned)decoder->bits[x / 8] << x % 8 & 0x80;
        cells[column / 8] =
            (uint8_t)((cells[column / 8] & ~(0x80U >> column % 8)) | cell >> column % 8);
    }
}

static void read_rows(struct decoder *decoder, int height, int width)
{
    bool is_interlaced = png_get_interlace_type(decoder->png, decoder->info) != PNG_INTERLACE_NONE;
    for (int row = 0; row < height && !is_interlaced; row++)
        read_row(decoder, (size_t)row, (size_t)width, 0);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES && is_interlaced; pass++)
        for (int y = 0; PNG_PASS_COLS(width, pass) > 0 && y < PNG_PASS_ROWS(height, pass); y++)
            read_row(decoder, (size_t)PNG_ROW_FROM_PASS_ROW(y, pass),
                     (size_t)PNG_PASS_COLS(width, pass), pass);
}

static bool decode(struct decoder *decoder, struct ones ones)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;
    struct pixels *pixels = &decoder->pixels;
    png_set_read_fn(png, decoder->source, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Chunks that say nothing of the pixels are skipped, so their size costs no memory. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_chunk_malloc_max(png, PNG_UINT_31_MAX);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_benign_errors(png, 0);
    png_read_info(png, info);

    uint32_t height = png_get_image_height(png, info);
    uint32_t width = png_get_image_width(png, info);
    if (!grid_check_size(decoder->source, (struct spot){}, height, width))
        return false;
    pixels->depth = png_get_bit_depth(png, info);
    pixels->is_grey_type = !(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR);
    if (png_get_channels(png, info) == 1 && pixels->depth <= 8)
        read_palette(decoder);
    else if (png_get_valid(png, info, PNG_INFO_tRNS))
        png_set_tRNS_to_alpha(png);
    png_read_update_info(png, info);
    pixels->channels = png_get_channels(png, info);
    pixels_start(pixels, ones);

    size_t stride = ((size_t)width + 7) / 8;
    decoder->grid->view = (jogak_grid){JOGAK_BITS_MSB, decoder->grid->bits, 0, width, stride};
    decoder->samples = calloc(stride + 8, (size_t)pixels->channels * pixels->depth);
    decoder->bits = malloc(stride);
    if (!decoder->samples || !decoder->bits)
        return fail_for_memory(decoder->source);

    decoder->in_pixels = true;
    png_set_benign_errors(png, 1);
    read_rows(decoder, (int)height, (int)width);
    png_read_end(png, info);
    return true;
}

static bool try_to_decode(struct decoder *decoder, struct ones ones)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    return decode(decoder, ones);
}

bool read_png(struct source *source, struct ones ones, bool counts_ones, struct grid *grid)
{
    struct decoder decoder = {.source = source, .grid = grid};
    grid_clear(grid);
    grid->start = (struct spot){};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    decoder.info = png_create_info_struct(decoder.png);
    bool succeeded = decoder.info ? try_to_decode(&decoder, ones) : fail_for_memory(source);
    png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
    free(decoder.samples);
    free(decoder.bits);
    return succeeded && pixels_finish(&decoder.pixels, source, counts_ones, grid);
}
