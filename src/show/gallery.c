#include "gallery.h"

#include "scene.h"
#include "svg.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CARDS = 1000, MIN_COLUMNS = 5, MAX_COLUMNS = 8 };

/* In pixels. */
constexpr int MARGIN = 24;
constexpr int HEADING = 52;
constexpr int CARD = 120;
constexpr int CAPTION = 44;
constexpr int GAP = 12;
constexpr int DRAWING = 104;
constexpr int LARGEST_CELL = 16;
constexpr int SMALLEST_OUTLINED_CELL = 5;

/* A shape with more cells a side is drawn in blocks, each filled if any of its cells is. */
enum { MAX_BLOCKS = 2 * DRAWING };

static bool write_blocks(FILE *out, const struct pooled_shape *shape, uint32_t block)
{
    jogak_box box = shape->earliest.box;
    const jogak_span *span = shape->drawing.spans;
    const jogak_span *end = span + shape->drawing.span_count;
    jogak_span *blocks = calloc(shape->drawing.span_count, sizeof *blocks);
    if (!blocks)
        return false;
    size_t count = 0;
    for (uint32_t row = 0; span < end; row++) {
        char filled[MAX_BLOCKS + 1] = {};
        for (; span < end && (span->row - box.top) / block == row; span++) {
            uint32_t first = (span->column - box.left) / block;
            uint32_t last = (span->column - box.left + span->length - 1) / block;
            memset(filled + first, true, last + 1 - first);
        }
        for (uint32_t column = 0; column < MAX_BLOCKS; column++) {
            uint32_t length = (uint32_t)strlen(filled + column);
            if (length > 0)
                blocks[count++] = (jogak_span){row, column, length};
            column += length;
        }
    }
    svg_cells(out, (jogak_cells){blocks, count}, palette[SKY_BLUE].svg);
    free(blocks);
    return true;
}

static uint32_t divide_up(size_t count, size_t by)
{
    return (uint32_t)((count + by - 1) / by);
}

static bool write_drawing(FILE *out, const struct pooled_shape *shape)
{
    jogak_box box = shape->earliest.box;
    uint32_t block = divide_up(MAX(box.height, box.width), MAX_BLOCKS);
    uint32_t height = divide_up(box.height, block);
    uint32_t width = divide_up(box.width, block);
    uint32_t whole_pixels = MIN(DRAWING / MAX(height, width), LARGEST_CELL);
    double cell = whole_pixels > 1 ? whole_pixels : DRAWING / (double)MAX(height, width);
    fprintf(out, "<g transform=\"translate(%.0f %.0f) scale(%g)\">\n", (CARD - width * cell) / 2,
            (CARD - height * cell) / 2, cell);
    svg_start_outlines(out, cell, whole_pixels >= SMALLEST_OUTLINED_CELL);
    bool is_whole = write_blocks(out, shape, block);
    fputs("</g>\n", out);
    if (whole_pixels >= SMALLEST_OUTLINED_CELL)
        svg_grid_lines(out, height, width);
    fputs("</g>\n", out);
    return is_whole;
}

static bool write_card(FILE *out, const struct pooled_shape *shape, size_t row, size_t column)
{
    fprintf(out,
            "<g transform=\"translate(%zu %zu)\" text-anchor=\"middle\">\n"
            "<rect width=\"%d\" height=\"%d\" rx=\"6\" fill=\"" CLOTH "\"/>\n",
            MARGIN + column * (CARD + GAP), MARGIN + HEADING + row * (CARD + CAPTION + GAP), CARD,
            CARD);
    bool is_whole = write_drawing(out, shape);
    fprintf(out,
            "<text x=\"%d\" y=\"%d\" font-size=\"14\" font-weight=\"bold\">&#215; %" PRIu64
            "</text>\n<text x=\"%d\" y=\"%d\" font-size=\"12\">%" PRIu64 " cell%s</text>\n</g>\n",
            CARD / 2, CARD + 18, shape->count, CARD / 2, CARD + 34, shape->cells,
            plural(shape->cells));
    return is_whole;
}

bool write_gallery(FILE *out, const char *title, const struct pool *pool)
{
    size_t cards = MIN(pool->shape_count, MAX_CARDS);
    uint32_t columns = (uint32_t)MIN(MAX(cards, MIN_COLUMNS), MAX_COLUMNS);
    uint32_t rows = divide_up(cards, columns);
    svg_start(out, 2 * MARGIN + columns * (CARD + GAP) - GAP,
              2 * MARGIN + HEADING + rows * (CARD + CAPTION + GAP) - GAP, title);
    fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\">%s</text>\n",
            MARGIN, MARGIN + 15, title);
    if (cards < pool->shape_count)
        fprintf(
            out,
            "<text x=\"%d\" y=\"%d\" font-size=\"13\">The %zu most frequent are drawn.</text>\n",
            MARGIN, MARGIN + 35, cards);
    for (size_t i = 0; i < cards; i++)
        if (!write_card(out, pool->shapes[i], i / columns, i % columns))
            return false;
    fputs("</svg>\n", out);
    return true;
}
