/* A census as a picture: a card for each of the most frequent shapes, as it first appears. */
#ifndef GALLERY_H
#define GALLERY_H

#include "pool.h"

#include <stdio.h>

/* The pool must have every drawing, and the title need no escaping. False if memory ran out. */
bool write_gallery(FILE *out, const char *title, const struct pool *pool);

#endif
