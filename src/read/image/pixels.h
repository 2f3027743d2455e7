/*
 * Rows of pixels to rows of cells, in one pass. By default the rule depends on the whole image, but
 * it only ever moves one way: stored 1s, then dark, then opaque. When it moves, every earlier pixel
 * has one value under the new rule, so nothing has to be kept or decoded again.
 */
#ifndef PIXELS_H
#define PIXELS_H

#include "../grid.h"
#include "ones.h"

struct colour {
    uint32_t red, green, blue, alpha;
};

struct pixels {
    /* How pixels are stored. One of up to a byte is an index into the palette. */
    unsigned depth, channels;
    bool is_grey_type;
    struct colour palette[256];
    unsigned palette_size;

    struct ones ones; /* the rule so far */
    bool is_by_content;
    bool earlier_value; /* of the rows before, if the rule has just moved */

    /* What has been seen. */
    unsigned colour_count; /* up to 3 */
    struct colour colours[2];
    bool has_hue, has_bad_index;
    bool has_opacity[2], has_value[2];

    /* Pixels that have been seen need no second look. */
    uint64_t known[2];
    bool known_value[2];
    uint16_t byte_cells[256];
};

/* Once the storage is filled in. */
void pixels_start(struct pixels *pixels, struct ones ones);

/* `samples` has 8 bytes to spare. True if the rule has moved. */
bool pixels_convert(struct pixels *pixels, const uint8_t *samples, size_t columns, uint8_t *bits);

/* Refuses an image that the default rule does not fit. */
bool pixels_finish(const struct pixels *pixels, struct source *source, bool counts_ones,
                   struct grid *grid);

#endif
