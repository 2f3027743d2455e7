/* Images as grids: a pixel is a cell. One file may hold several, one after another. */
#ifndef IMAGES_H
#define IMAGES_H

#include "../grid.h"
#include "ones.h"

/* Whether a PBM header starts here, rather than text that happens to start with P1. */
bool starts_pbm(struct source *source);

static inline bool starts_png(struct source *source)
{
    return source_match(source, 0, "\x89PNG") > 0;
}

/* Each reads the image that starts at the next byte. `role` is what messages call it. */
bool read_pbm(struct source *source, struct row *row, enum role role, struct grid *grid);

/* `counts_ones` if its regions of 1 are sought, and the user has not said so. */
bool read_png(struct source *source, struct ones ones, bool counts_ones, struct grid *grid);

#endif
