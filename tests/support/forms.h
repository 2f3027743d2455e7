/* Writing a grid in the forms that jogak reads, and reading one back from memory. */
#ifndef FORMS_H
#define FORMS_H

#include "bitmap.h"

#include <read.h>
#include <stdio.h>

struct text_form {
    const char *name;
    const char *open, *row_open, *zero, *one, *comma, *row_close, *between_rows, *close;
    enum { NO_SIZE, ROWS_THEN_COLUMNS, COLUMNS_THEN_ROWS } size_line;
};

/* The last has no name. */
extern const struct text_form text_forms[];

void write_text(FILE *out, struct bitmap bitmap, const struct text_form *form);
void write_raw_pbm(FILE *out, struct bitmap bitmap);

struct png_form {
    int colour_type, depth;
    bool interlaced;
};

void write_png(FILE *out, struct bitmap bitmap, struct png_form form);

/* Bytes that are handed over at most `step` at a time, as a pipe may do. */
struct memory_input {
    const void *bytes;
    size_t left, step;
};

read_fn read_memory;

struct bitmap bitmap_from_grid(const struct grid *grid);

#endif
