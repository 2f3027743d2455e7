/* PNG, decoded by libpng a row at a time and turned straight into bits. */
#include "images.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

struct decoder {
    struct source *source;
    struct grid *grid;
    png_structp png;
    png_infop info;
    uint8_t *samples; /* one row */
    uint8_t *dark;    /* that row, a byte a cell */
    uint8_t *bits;    /* and a bit a cell */
    png_colorp palette;
    int colours; /* 0 unless pixels are indexes into the palette */
    unsigned depth, channels;
    uint8_t dark_bits[256]; /* for pixels of up to a byte: the cells in each byte of samples */
};

static void on_error(png_structp png, png_const_charp message)
{
    fail(png_get_error_ptr(png), (struct spot){0}, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep into, size_t size)
{
    if (source_take(png_get_io_ptr(png), into, size) < size)
        png_error(png, "the input ends inside it");
}

/* Rec. 601 luma, laid over white, in whole numbers so that nothing is rounded. */
static inline bool is_dark(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha,
                           uint32_t max)
{
    uint32_t darkness = 1000 * max - (299 * red + 587 * green + 114 * blue);
    if (max == 0xFF)
        return darkness * alpha > 500 * max * max;
    return alpha == max ? darkness > 500 * max
                        : (uint64_t)darkness * alpha > UINT64_C(500) * max * max;
}

static bool is_dark_index(const struct decoder *decoder, int value)
{
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_color_16p clear = NULL;
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, &clear);
    png_const_colorp palette = decoder->palette;
    if (decoder->colours == 0)
        return !(clear && clear->gray == value) && value < 1 << (decoder->depth - 1);
    return value < decoder->colours &&
           is_dark(palette[value].red, palette[value].green, palette[value].blue,
                   value < alpha_count ? alphas[value] : 255, 255);
}

static void tabulate(struct decoder *decoder)
{
    int depth = (int)decoder->depth;
    bool dark[256] = {0};
    for (int value = 0; value < 1 << depth; value++)
        dark[value] = is_dark_index(decoder, value);
    for (int byte = 0; byte < 256; byte++) {
        unsigned cells = 0;
        for (int shift = 8 - depth; shift >= 0; shift -= depth)
            cells = cells << 1 | dark[byte >> shift & ((1 << depth) - 1)];
        decoder->dark_bits[byte] = (uint8_t)cells;
    }
}

/* Each pixel is one bit, which picks what 0 or 1 means. */
static void select_bits(const struct decoder *decoder, size_t bytes, uint8_t *restrict bits)
{
    const uint8_t *restrict samples = decoder->samples;
    uint8_t for_zeros = decoder->dark_bits[0];
    uint8_t for_ones = decoder->dark_bits[0xFF];
    for (size_t i = 0; i < bytes; i++)
        bits[i] = (uint8_t)((samples[i] & for_ones) | (~samples[i] & for_zeros));
}

/* Eight cells take `depth` bytes. */
static inline void look_up(const struct decoder *decoder, size_t bytes, unsigned depth,
                           uint8_t *bits)
{
    const uint8_t *samples = decoder->samples;
    for (size_t i = 0; i < bytes; i++) {
        unsigned cells = 0;
        for (unsigned part = 0; part < depth; part++)
            cells = cells << 8 / depth | decoder->dark_bits[*samples++];
        bits[i] = (uint8_t)cells;
    }
}

static inline uint32_t sample_at(const uint8_t *samples, size_t index, size_t size)
{
    return size == 1 ? samples[index] : (uint32_t)samples[2 * index] << 8 | samples[2 * index + 1];
}

/* First a byte for each cell, in a loop that the compiler can vectorise, and then eight to a byte.
 */
static inline void weigh(const struct decoder *decoder, size_t bytes, size_t channels, size_t size,
                         uint8_t *bits)
{
    const uint8_t *restrict samples = decoder->samples;
    uint8_t *restrict dark = decoder->dark;
    const uint32_t max = size == 1 ? 0xFF : 0xFFFF;
    const size_t step = channels < 3 ? 0 : 1;
    for (size_t x = 0; x < 8 * bytes; x++) {
        size_t first = x * channels;
        dark[x] = is_dark(sample_at(samples, first, size), sample_at(samples, first + step, size),
                          sample_at(samples, first + 2 * step, size),
                          channels % 2 ? max : sample_at(samples, first + channels - 1, size), max);
    }
    for (size_t i = 0; i < bytes; i++) {
        uint64_t eight;
        memcpy(&eight, dark + 8 * i, sizeof eight);
        bits[i] = (uint8_t)(eight * UINT64_C(0x8040201008040201) >> 56);
    }
}

/* libpng lets an index past the palette through, but such a pixel has no colour. */
static void check_indexes(const struct decoder *decoder, size_t columns)
{
    size_t depth = decoder->depth;
    const uint8_t *samples = decoder->samples;
    uint8_t highest = 0;
    for (size_t shift = 0; shift < 8; shift += depth) {
        uint8_t mask = (uint8_t)(((1U << depth) - 1) << (8 - depth - shift));
        uint8_t found = 0;
        for (size_t i = 0; i < (columns * depth + 7 - shift) / 8; i++)
            found = (samples[i] & mask) > found ? samples[i] & mask : found;
        found = (uint8_t)(found >> (8 - depth - shift));
        highest = found > highest ? found : highest;
    }
    if (highest >= decoder->colours)
        png_error(decoder->png, "a pixel is not in its palette");
}

/* The common kinds of pixel are spelt out so that each gets a loop compiled for it. */
static void convert_row(const struct decoder *decoder, size_t columns, uint8_t *bits)
{
    size_t bytes = (columns + 7) / 8;
    unsigned depth = decoder->depth;
    unsigned channels = decoder->channels;
    if (decoder->colours > 0 && decoder->colours < 1 << depth)
        check_indexes(decoder, columns);
    if (depth == 1)
        select_bits(decoder, bytes, bits);
    else if (depth < 8)
        look_up(decoder, bytes, depth, bits);
    else if (depth == 16 && channels == 1)
        weigh(decoder, bytes, 1, 2, bits);
    else if (depth == 16)
        weigh(decoder, bytes, channels, 2, bits);
    else if (channels == 1)
        look_up(decoder, bytes, 8, bits);
    else if (channels == 2)
        weigh(decoder, bytes, 2, 1, bits);
    else if (channels == 3)
        weigh(decoder, bytes, 3, 1, bits);
    else
        weigh(decoder, bytes, 4, 1, bits);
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

static void read_pass(struct decoder *decoder, int height, int width, int pass)
{
    int columns = PNG_PASS_COLS(width, pass);
    for (int y = 0; columns > 0 && y < PNG_PASS_ROWS(height, pass); y++) {
        png_read_row(decoder->png, decoder->samples, NULL);
        uint8_t *row = reach_row(decoder, (size_t)PNG_ROW_FROM_PASS_ROW(y, pass));
        convert_row(decoder, (size_t)columns, columns == width ? row : decoder->bits);
        for (int x = 0; x < columns && columns < width; x++) {
            int column = PNG_COL_FROM_PASS_COL(x, pass);
            row[column / 8] |= (uint8_t)((decoder->bits[x / 8] << x % 8 & 0x80) >> column % 8);
        }
    }
}

static bool decode(struct decoder *decoder)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;
    png_set_read_fn(png, decoder->source, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_benign_errors(png, 0);
    png_read_info(png, info);

    uint32_t height = png_get_image_height(png, info);
    uint32_t width = png_get_image_width(png, info);
    if (!grid_check_size(decoder->source, (struct spot){0}, height, width))
        return false;
    decoder->depth = png_get_bit_depth(png, info);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(png, info, &decoder->palette, &decoder->colours);
    if (png_get_channels(png, info) == 1 && decoder->depth <= 8)
        tabulate(decoder);
    else if (png_get_valid(png, info, PNG_INFO_tRNS))
        png_set_tRNS_to_alpha(png);
    png_read_update_info(png, info);
    decoder->channels = png_get_channels(png, info);

    size_t stride = ((size_t)width + 7) / 8;
    decoder->grid->view = (jogak_grid){JOGAK_BITS_MSB, decoder->grid->bits, 0, width, stride};
    decoder->samples = calloc(stride, (size_t)decoder->channels * decoder->depth);
    decoder->bits = malloc(stride);
    decoder->dark = calloc(stride, 8);
    if (!decoder->samples || !decoder->dark || !decoder->bits)
        return fail_for_memory(decoder->source);

    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE) {
        for (size_t row = 0; row < height; row++) {
            png_read_row(png, decoder->samples, NULL);
            convert_row(decoder, width, reach_row(decoder, row));
        }
    } else {
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(decoder, (int)height, (int)width, pass);
    }
    png_read_end(png, NULL);
    return true;
}

static bool try_to_decode(struct decoder *decoder)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    return decode(decoder);
}

bool read_png(struct source *source, struct grid *grid)
{
    struct decoder decoder = {.source = source, .grid = grid};
    grid_clear(grid);
    grid->start = (struct spot){0};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, on_error, on_warning);
    decoder.info = png_create_info_struct(decoder.png);
    bool succeeded = decoder.info ? try_to_decode(&decoder) : fail_for_memory(source);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    free(decoder.samples);
    free(decoder.dark);
    free(decoder.bits);
    return succeeded;
}
