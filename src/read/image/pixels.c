#include "pixels.h"

#include <string.h>

enum { UNKNOWN_BYTE = 0x100 };

static bool is_indexed(const struct pixels *pixels)
{
    return pixels->palette_size > 0;
}

static uint32_t full_scale(const struct pixels *pixels)
{
    return pixels->depth == 16 ? 0xFFFF : 0xFF;
}

/* What a stored 1 is. A grey of few bits has been scaled up to a byte. */
static uint32_t grey_step(const struct pixels *pixels)
{
    return pixels->is_grey_type && pixels->depth < 8 ? 0xFF / ((1U << pixels->depth) - 1) : 1;
}

static void forget_known(struct pixels *pixels)
{
    for (size_t i = 0; i < COUNT_OF(pixels->byte_cells); i++)
        pixels->byte_cells[i] = UNKNOWN_BYTE;
}

void pixels_start(struct pixels *pixels, struct ones ones)
{
    pixels->is_by_content = ones.rule == ONES_BY_CONTENT;
    if (pixels->is_by_content)
        ones.rule = pixels->is_grey_type && pixels->depth == 1 ? DARK_ONES : STORED_ONES;
    pixels->ones = ones;
    forget_known(pixels);
}

/* Rec. 601 luma in whole numbers, so that nothing is rounded. Dark is judged over white, and light
 * over black, so a transparent pixel is neither. */
static bool is_one(const struct pixels *pixels, struct colour colour)
{
    const uint64_t max = full_scale(pixels);
    const uint64_t luma = 299 * colour.red + 587 * colour.green + 114 * colour.blue;
    const uint8_t *background = pixels->ones.background;
    const uint64_t scale = max / 0xFF;
    const bool is_opaque = 2 * (uint64_t)colour.alpha > max;
    switch (pixels->ones.rule) {
    case DARK_ONES:
        return (1000 * max - luma) * colour.alpha > 500 * max * max;
    case LIGHT_ONES:
        return luma * colour.alpha >= 500 * max * max;
    case STORED_ONES:
        return colour.red > 0;
    case ALL_BUT_BACKGROUND:
        return is_opaque &&
               (colour.red != background[0] * scale || colour.green != background[1] * scale ||
                colour.blue != background[2] * scale);
    default:
        return is_opaque;
    }
}

static void move_rule(struct pixels *pixels, enum ones_rule rule, bool earlier_value)
{
    pixels->ones.rule = rule;
    pixels->earlier_value = earlier_value;
    pixels->has_value[earlier_value] = pixels->colour_count > 0;
    pixels->has_value[!earlier_value] = false;
    pixels->known_value[0] = pixels->known_value[1] = earlier_value;
    forget_known(pixels);
}

static void choose_rule(struct pixels *pixels, struct colour colour)
{
    const bool is_opaque = 2 * colour.alpha > full_scale(pixels);
    const bool has_hue = colour.red != colour.green || colour.green != colour.blue;
    pixels->has_hue |= has_hue;
    pixels->has_opacity[is_opaque] = true;
    if (pixels->has_opacity[!is_opaque])
        move_rule(pixels, OPAQUE_ONES, !is_opaque);
    else if (pixels->ones.rule == STORED_ONES &&
             (has_hue || colour.red > grey_step(pixels) || colour.alpha < full_scale(pixels)))
        move_rule(pixels, DARK_ONES, true);
}

static uint64_t stored_at(const struct pixels *pixels, const uint8_t *samples, size_t column)
{
    const size_t bits = (size_t)pixels->depth * pixels->channels;
    if (is_indexed(pixels))
        return (unsigned)samples[column * bits / 8] >> (8 - bits - column * bits % 8) &
               ((1U << bits) - 1);
    uint64_t stored;
    memcpy(&stored, samples + column * (bits / 8), sizeof stored);
    return stored & UINT64_MAX >> (64 - bits);
}

static struct colour colour_of(const struct pixels *pixels, uint64_t stored)
{
    if (is_indexed(pixels))
        return pixels->palette[stored];
    uint32_t samples[4];
    for (unsigned i = 0; i < 4; i++)
        samples[i] = pixels->depth == 8 ? (uint32_t)(uint8_t)(stored >> 8 * i)
                                        : (uint32_t)__builtin_bswap16((uint16_t)(stored >> 16 * i));
    const uint32_t alpha =
        pixels->channels % 2 ? full_scale(pixels) : samples[pixels->channels - 1];
    return pixels->channels < 3 ? (struct colour){samples[0], samples[0], samples[0], alpha}
                                : (struct colour){samples[0], samples[1], samples[2], alpha};
}

static bool look_at(struct pixels *pixels, uint64_t stored)
{
    const struct colour colour = colour_of(pixels, stored);
    pixels->has_bad_index |= is_indexed(pixels) && stored >= pixels->palette_size;
    if (pixels->is_by_content && pixels->ones.rule != OPAQUE_ONES)
        choose_rule(pixels, colour);
    const bool value = is_one(pixels, colour);
    pixels->has_value[value] = true;

    unsigned count = pixels->colour_count;
    if (count > 2 || (count > 0 && (!memcmp(&colour, pixels->colours, sizeof colour) ||
                                    !memcmp(&colour, pixels->colours + 1, sizeof colour))))
        return value;
    for (unsigned i = count; i < 2; i++) {
        pixels->colours[i] = colour;
        pixels->known[i] = stored;
        pixels->known_value[i] = value;
    }
    pixels->colour_count++;
    return value;
}

/* Up to eight pixels, one by one. */
static uint8_t look_at_group(struct pixels *pixels, const uint8_t *samples, size_t count)
{
    const enum ones_rule rule = pixels->ones.rule;
    unsigned cells = 0;
    for (size_t i = 0; i < count; i++)
        cells |= (unsigned)look_at(pixels, stored_at(pixels, samples, i)) << (7 - i);
    const unsigned per_byte = 8 / pixels->depth;
    for (unsigned i = 0;
         is_indexed(pixels) && count == 8 && rule == pixels->ones.rule && i < pixels->depth; i++)
        pixels->byte_cells[samples[i]] =
            (uint16_t)(cells >> (8 - per_byte * (i + 1)) & ((1U << per_byte) - 1));
    return (uint8_t)cells;
}

/* Eight cells take `depth` bytes. */
static inline void look_up(struct pixels *pixels, const uint8_t *samples, size_t groups,
                           unsigned depth, uint8_t *bits)
{
    for (size_t i = 0; i < groups; i++, samples += depth) {
        unsigned cells = 0;
        unsigned flags = 0;
        for (unsigned part = 0; part < depth; part++) {
            flags |= pixels->byte_cells[samples[part]];
            cells = cells << 8 / depth | pixels->byte_cells[samples[part]];
        }
        bits[i] = flags & UNKNOWN_BYTE ? look_at_group(pixels, samples, 8) : (uint8_t)cells;
    }
}

/* Each pixel is one bit, which picks what 0 or 1 means. */
static void select_bits(const struct pixels *pixels, const uint8_t *restrict samples, size_t groups,
                        uint8_t *restrict bits)
{
    const uint8_t for_zeros = is_one(pixels, pixels->palette[0]) ? 0xFF : 0;
    const uint8_t for_ones = is_one(pixels, pixels->palette[1]) ? 0xFF : 0;
    for (size_t i = 0; i < groups; i++)
        bits[i] = (uint8_t)((samples[i] & for_ones) | (~samples[i] & for_zeros));
}

/* Masks have two colours, so most pixels need only be compared with those. */
static void compare(struct pixels *pixels, const uint8_t *samples, size_t groups, uint8_t *bits)
{
    const size_t size = (size_t)pixels->depth * pixels->channels / 8;
    const uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    for (size_t i = 0; i < groups; i++, samples += 8 * size) {
        unsigned same[2] = {};
        for (size_t x = 0; x < 8; x++) {
            uint64_t stored;
            memcpy(&stored, samples + x * size, sizeof stored);
            same[0] += same[0] + ((stored & mask) == pixels->known[0]);
            same[1] += same[1] + ((stored & mask) == pixels->known[1]);
        }
        bool are_known = (same[0] | same[1]) == 0xFF && pixels->colour_count > 0;
        bits[i] =
            are_known
                ? (uint8_t)(same[0] * pixels->known_value[0] | same[1] * pixels->known_value[1])
                : look_at_group(pixels, samples, 8);
    }
}

static void convert(struct pixels *pixels, const uint8_t *samples, size_t columns, uint8_t *bits)
{
    const size_t groups = columns / 8;
    if (!is_indexed(pixels))
        compare(pixels, samples, groups, bits);
    else if (pixels->depth == 1 && pixels->colour_count == 2)
        select_bits(pixels, samples, groups, bits);
    else if (pixels->depth == 8)
        look_up(pixels, samples, groups, 8, bits);
    else
        look_up(pixels, samples, groups, pixels->depth, bits);
    if (columns % 8)
        bits[groups] =
            look_at_group(pixels, samples + groups * pixels->depth * pixels->channels, columns % 8);
}

bool pixels_convert(struct pixels *pixels, const uint8_t *samples, size_t columns, uint8_t *bits)
{
    const enum ones_rule rule = pixels->ones.rule;
    convert(pixels, samples, columns, bits);
    if (pixels->ones.rule == rule)
        return false;
    convert(pixels, samples, columns, bits);
    return true;
}

static bool has_dark_border(const struct grid *grid)
{
    const jogak_grid *view = &grid->view;
    uint64_t border = 0;
    uint64_t ones = 0;
    for (size_t row = 0; row < view->rows; row++) {
        bool is_edge = row == 0 || row + 1 == view->rows || view->columns == 1;
        for (size_t x = 0; x < view->columns; x += is_edge ? 1 : view->columns - 1, border++)
            ones += grid->bits[row * view->stride + x / 8] >> (7 - x % 8) & 1;
    }
    return 10 * ones >= 9 * border;
}

bool pixels_finish(const struct pixels *pixels, struct source *source, bool counts_ones,
                   struct grid *grid)
{
    const struct spot nowhere = {};
    const bool has_both = pixels->has_value[0] && pixels->has_value[1];
    if (pixels->has_bad_index)
        return fail(source, nowhere, "the PNG is damaged: a pixel is not in its palette");
    /* In a colour image, nothing but black is dark, and no mask of zeros. */
    if (pixels->ones.rule == STORED_ONES && !pixels->is_grey_type && !has_both)
        memset(grid->bits, 0xFF, grid->view.rows * grid->view.stride);
    if (!pixels->is_by_content || pixels->ones.rule != DARK_ONES)
        return true;
    if (pixels->has_hue && pixels->colour_count > 2)
        return fail(
            source, nowhere,
            "this image has more than two colours, and not all are grey; say which is 0 with "
            "--background COLOUR, or use --ones dark or --ones light");
    if (pixels->colour_count > 1 && !has_both)
        return fail(
            source, nowhere,
            "the pixels of this image differ, but all are %s; say which is 0 with --background "
            "COLOUR, or use --ones dark",
            pixels->has_value[1] ? "dark" : "light");
    if (counts_ones && has_both && has_dark_border(grid))
        return fail(
            source, nowhere,
            "nine tenths or more of this image's border is dark, so dark may be its background; "
            "say which pixels are 1 with --ones light or --ones dark");
    return true;
}
