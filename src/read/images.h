/* A pixel is a cell, and dark is 1. Each reads one image, which starts at the next byte. */
#ifndef IMAGES_H
#define IMAGES_H

#include "grid.h"

bool read_pbm(struct source *source, struct row *row, enum role role, struct grid *grid);
bool read_png(struct source *source, struct grid *grid);

/* Whether a PBM header starts here, rather than text that happens to start with P1. */
bool starts_pbm(struct source *source);

#endif
