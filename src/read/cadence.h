/*
 * The fast path. Nearly all of a grid's text repeats a few units, such as `, 0` and `, 1`, or `],[`
 * between rows. The parser reads each unit once, and text that equals it needs only comparing. This
 * never reports an error or asks for input: at the first difference it leaves the rest to the
 * parser.
 */
#ifndef CADENCE_H
#define CADENCE_H

#include "grid.h"

#include <string.h>

enum { MAX_UNIT = 48 };

/* A wider row gains nothing from being taken whole, and would be read twice at a buffer's end. */
enum { MAX_WHOLE_ROW = 512 };

struct unit {
    uint8_t text[MAX_UNIT];
    size_t length;
    size_t lines, tail; /* its line ends, and the bytes after the last */
};

/* A separator and a cell, for each of the two values. All zeros knows neither. */
struct cadence {
    int style; /* the parser's own name for this kind of separator and cell */
    struct unit units[2];
    size_t telling; /* a byte in which the two differ */

    /* Units that differ only there are compared as many at a time as fill a word. */
    unsigned per_word; /* 0 if they do not */
    uint64_t zeros;    /* the text when every cell is 0 */
    uint64_t values;   /* the lowest bit of each telling byte, which is the value of # and . too */
    uint64_t change;   /* what turns a 0 into a 1, if the cells are marks */
    uint64_t gather;   /* a product with this lines the values up in the top byte */
};

/* What stands before a row's first cell and after its last. */
struct row_frame {
    struct cadence open; /* with the first cell */
    struct unit close;
};

static inline bool is_drawn(int byte)
{
    return byte == '#' || byte == '.';
}

static inline bool is_cell_mark(int byte)
{
    return byte == '0' || byte == '1' || is_drawn(byte);
}

static inline uint64_t load_text(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Passes the bytes of `count` units, each of which has as many line ends as the last. */
static inline void unit_pass(const struct unit *last, struct source *source, size_t bytes,
                             size_t count)
{
    source->at += bytes;
    if (last->lines > 0) {
        source->line += count * last->lines;
        source->column_offset = source_offset(source) - last->tail;
    }
}

/* The text between two offsets that have been passed. False if it is too long or not plain. */
bool unit_learn(struct unit *unit, const struct source *source, uint64_t start, uint64_t end);

/* From the offsets of a separator, of the cell after it, and of that cell's end. */
void cadence_learn(struct cadence *cadence, const struct source *source, const uint64_t offsets[3],
                   bool value, int style);

/* Reads on from the end of a cell, until the row has `most`. */
void cadence_read(const struct cadence *cadence, struct source *source, struct row *row,
                  size_t most);

/* Adds whole rows like the grid's last, until it has `most`. */
void cadence_read_rows(const struct cadence *cadence, const struct row_frame *frame,
                       struct source *source, struct row *row, struct grid *grid, size_t most);

#endif
