/* Drawing a region's corners, in any orientation, as a bitmap (see ../census.h). */
#ifndef JOGAK_CANVAS_H
#define JOGAK_CANVAS_H

#include "../corners.h"
#include "kernel.h"
#include "lanes.h"

/* Where the grid point [row, column] lands in a form, as a corner: any orientation is a start and
 * two steps. Unsigned arithmetic wraps, so a step may go back. */
struct mapping {
    uint64_t start, down, right;
};

ALWAYS_INLINE struct mapping map_box(jogak_box box, unsigned orientation)
{
    uint64_t down = transposes(orientation) ? corner_make(0, 1) : corner_make(1, 0);
    uint64_t right = transposes(orientation) ? corner_make(1, 0) : corner_make(0, 1);
    uint64_t rows_back = -(uint64_t)reverses_rows(orientation);
    uint64_t columns_back = -(uint64_t)reverses_columns(orientation);
    uint64_t start = (box.height * down & rows_back) + (box.width * right & columns_back);
    down = (down ^ rows_back) - rows_back;
    right = (right ^ columns_back) - columns_back;
    return (struct mapping){start - box.top * down - box.left * right, down, right};
}

ALWAYS_INLINE uint64_t map_point(struct mapping map, uint64_t row, uint64_t column)
{
    return map.start + row * map.down + column * map.right;
}

ALWAYS_INLINE jogak_box turned_box(jogak_box box, unsigned orientation)
{
    return transposes(orientation) ? (jogak_box){box.left, box.top, box.width, box.height} : box;
}

/* So many words before and after the form may be touched, though not changed. */
constexpr size_t CANVAS_MARGIN = sizeof(struct patch) / sizeof(uint64_t);

struct canvas {
    uint64_t *bits;
    size_t words, ribbon_words;
    unsigned orientation;
    struct mapping map;
};

ALWAYS_INLINE void toggle_bit(uint64_t *bits, uint64_t bit)
{
    bits[bit / 64] ^= UINT64_C(1) << bit % 64;
}

ALWAYS_INLINE void toggle_corner(struct canvas canvas, uint64_t corner)
{
    const uint64_t ribbon = corner_column(corner) / RIBBON_WIDTH;
    toggle_bit(canvas.bits + ribbon * canvas.ribbon_words,
               corner_row(corner) * RIBBON_WIDTH + corner % RIBBON_WIDTH);
}

/* The bit for each corner. */
ALWAYS_INLINE word_vector corner_bits(struct canvas canvas, word_vector corners)
{
    const word_vector ribbons = (corners & UINT32_MAX) / RIBBON_WIDTH;
    return multiply_words(ribbons, (word_vector){} + 64 * canvas.ribbon_words) +
           (corners >> 32) * RIBBON_WIDTH + corners % RIBBON_WIDTH;
}

/* How a word's points move: most within it, and the rest in from an earlier word. */
struct shift {
    unsigned within, carried; /* to higher bits, and to lower ones */
    uint64_t carried_bits;
    size_t words_back;
};

ALWAYS_INLINE void toggle_shifted(struct canvas canvas, struct shift shift)
{
    uint64_t *bits = canvas.bits;
    size_t end = canvas.words;
    for (; end >= shift.words_back + VECTOR_WORDS; end -= VECTOR_WORDS) {
        uint64_t *some = bits + end - VECTOR_WORDS;
        const word_vector own = (word_vector)load_vector(some);
        const word_vector earlier = (word_vector)load_vector(some - shift.words_back);
        store_vector(some,
                     (byte_vector)(own ^ choose((word_vector){} + shift.carried_bits,
                                                earlier >> shift.carried, own << shift.within)));
    }
    while (end-- > 0) {
        const uint64_t earlier = end < shift.words_back ? 0 : bits[end - shift.words_back];
        bits[end] ^= (bits[end] << shift.within & ~shift.carried_bits) |
                     (earlier >> shift.carried & shift.carried_bits);
    }
}

/* Toggles a copy of the canvas that lies one point further, along the region's rows or columns. */
ALWAYS_INLINE void add_shifted_copy(struct canvas canvas, enum axis axis)
{
    const struct shift down = {RIBBON_WIDTH, 64 - RIBBON_WIDTH, UINT16_MAX, 1};
    const struct shift right = {1, RIBBON_WIDTH - 1, each_lane(1, RIBBON_WIDTH)[0],
                                canvas.ribbon_words};
    if ((axis == ROWS) != transposes(canvas.orientation))
        toggle_shifted(canvas, down);
    else
        toggle_shifted(canvas, right);
}

#endif
