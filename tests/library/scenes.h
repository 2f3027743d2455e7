/* Grids that mix all kinds of regions, and the comparison with the model. */
#ifndef SCENES_H
#define SCENES_H

#include "harness.h"

#include "agree.h"
#include "workloads.h"

/* Takes over both bitmaps. The holes are drawn as 1. */
static inline void expect_agreement(jogak_context *context, jogak_options rules,
                                    struct bitmap holes, struct bitmap table, uint64_t *seed)
{
    struct bitmap board = bitmap_inverse(holes);
    jogak_layout layout = (jogak_layout)random_below(seed, 4);
    const char *disagreement = find_disagreement(context, &rules, board, table, layout);
    if (disagreement)
        fail_msg("%s: %zu x %zu, connectivity %d, symmetry %d, %s", disagreement, board.rows,
                 board.columns, rules.connectivity, rules.symmetry, jogak_instruction_set(context));
    bitmap_free(holes);
    bitmap_free(board);
    bitmap_free(table);
}

static inline struct bitmap random_layout(size_t rows, size_t columns, uint64_t *seed)
{
    switch (random_below(seed, 4)) {
    case 0:
        return packed_pieces(rows, columns, 1, 6, seed);
    case 1:
        return packed_pieces(rows, columns, 1, 2 + random_below(seed, 60), seed);
    default:
        return bitmap_noise(rows, columns, (unsigned)random_below(seed, 101), seed);
    }
}

/* Pastes `picture`, enlarged, wherever it fits, and frees it. */
static inline void paste(struct bitmap onto, size_t top, size_t left, struct bitmap picture,
                         size_t zoom)
{
    for (size_t row = 0; row < picture.rows && top + row < onto.rows; row++)
        for (size_t column = 0; column < picture.columns && left + column < onto.columns; column++)
            *bitmap_at(onto, top + row, left + column) =
                *bitmap_at(picture, row / zoom, column / zoom);
    bitmap_free(picture);
}

/* Dense noise, patterns and gaps over each other, so that vast regions start, end and meet. */
static inline struct bitmap collage(size_t rows, size_t columns, uint64_t *seed)
{
    struct bitmap bitmap = bitmap_new(rows, columns);
    for (int layer = 0; layer < 9; layer++) {
        size_t height = 1 + random_below(seed, layer < 4 ? rows : rows / 4);
        size_t width = layer % 2 ? columns : 1 + random_below(seed, columns);
        uint64_t kind = random_below(seed, PATTERN_COUNT + 6);
        unsigned percent = kind == PATTERN_COUNT ? 0 : 55 + (unsigned)random_below(seed, 35);
        paste(bitmap, random_below(seed, rows - height + 1),
              random_below(seed, columns - width + 1),
              kind < PATTERN_COUNT ? patterned(height, width, (enum pattern)kind)
                                   : bitmap_noise(height, width, percent, seed),
              random_below(seed, 4) ? 1 : 2 + random_below(seed, 4));
    }
    return bitmap;
}

static inline void draw_bar(struct bitmap onto, size_t row, size_t from, size_t to)
{
    for (size_t column = from < to ? from : to; column <= (from < to ? to : from); column++)
        if (column < onto.columns)
            *bitmap_at(onto, row, column) = 1;
}

/* Lines that run down side by side. They lean, swerve, leap, stand still, break off and meet. */
static inline struct bitmap line_drawing(size_t rows, size_t columns, uint64_t *seed)
{
    struct bitmap drawing = bitmap_new(rows, columns);
    const size_t pitch = 3 + random_below(seed, 30);
    const size_t thickness = random_below(seed, pitch / 2);
    const bool meet_at_corners = random_below(seed, 2);
    const uint64_t rarity = UINT64_C(50) << random_below(seed, 8);
    size_t shift = 0;
    size_t slope = 1;
    for (size_t row = 0; row < rows; row++) {
        slope = random_below(seed, 20) ? slope : random_below(seed, 5) - 2;
        const size_t move = random_below(seed, 8) ? slope : 0;
        for (size_t line = shift % pitch; line < columns; line += pitch) {
            const size_t first = line - (meet_at_corners || line < 2 || move > 2 ? 0 : move);
            if (random_below(seed, rarity))
                draw_bar(drawing, row, first, line + thickness);
            else if (random_below(seed, 2))
                draw_bar(drawing, row, line,
                         line + random_below(seed, random_below(seed, 4) ? 9 : 300));
        }
        shift = (shift + 2 * pitch + move) % pitch;
    }
    return drawing;
}

/* Thin bars that each start on the one before, and so enclose gaps of many shapes. They end on few
 * rows and columns, so that an outline often comes back to the side of its box. */
static inline struct bitmap wirework(size_t side, uint64_t *seed)
{
    struct bitmap drawing = bitmap_new(side, side);
    size_t stops[6];
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        stops[i] = random_below(seed, side);
    size_t at[2] = {stops[0], stops[1]};
    for (uint64_t bar = 4 + random_below(seed, 20); bar > 0; bar--) {
        const size_t stop = stops[random_below(seed, COUNT_OF(stops))];
        for (size_t *moving = &at[bar % 2]; *moving != stop;
             *moving += *moving < stop ? 1 : SIZE_MAX)
            *bitmap_at(drawing, at[0], at[1]) = 1;
    }
    return drawing;
}

/* Noise, with a cross that reaches all four sides. */
static inline struct bitmap figure_in_box(size_t height, size_t width, uint64_t *seed)
{
    struct bitmap figure = bitmap_noise(height, width, 25 * (unsigned)random_below(seed, 5), seed);
    const size_t spine = random_below(seed, height);
    const size_t rib = random_below(seed, width);
    for (size_t row = 0; row < height; row++)
        for (size_t column = 0; column < width; column++)
            *bitmap_at(figure, row, column) |= row == spine || column == rib;
    return figure;
}

#endif
