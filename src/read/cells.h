/* How cells are spelt, and how a stretch of them that are spelt alike is read at once. */
#ifndef CELLS_H
#define CELLS_H

#include "grid.h"

enum { NOT_A_CELL = -1, MAX_WORD = 64 };

static inline bool is_drawn(int byte)
{
    return byte == '#' || byte == '.';
}

static inline bool is_cell_mark(int byte)
{
    return byte == '0' || byte == '1' || is_drawn(byte);
}

/* 0 or 1 for any usual spelling of them. Nothing is rounded. */
int parse_cell(const uint8_t *text, size_t length);

enum flaw_kind { NO_FLAW, BAD_CELL, EMPTY_CELL, MIXED_SEPARATORS, STRAY_TEXT, BAD_ROW };

/* The first thing that is wrong with a row. It is reported once the row is known to be one. */
struct flaw {
    enum flaw_kind kind;
    struct spot spot;
    char text[32];
};

static inline void note_flaw(struct flaw *flaw, enum flaw_kind kind, struct spot spot,
                             const uint8_t *text, size_t length)
{
    if (flaw->kind != NO_FLAW)
        return;
    flaw->kind = kind;
    flaw->spot = spot;
    length = length < sizeof flaw->text ? length : sizeof flaw->text - 1;
    for (size_t i = 0; i < length; i++)
        flaw->text[i] = (char)text[i];
    flaw->text[length] = '\0';
}

bool fail_for_flaw(struct source *source, const struct flaw *flaw, enum role role);

/*
 * A cadence is a cell and the separator after it, such as `1, `, repeated to fill a 64-bit word.
 * Text that equals it in all but the cells' values needs no parsing: one comparison checks up to
 * eight cells, and one multiplication gathers them.
 */
struct cadence {
    unsigned period; /* in bytes; 0 until one is learnt */
    unsigned cells;  /* in a word */
    int separator;   /* the reader's own name for it */
    size_t separator_length;
    uint64_t zeros;  /* the text when every cell is 0 */
    uint64_t values; /* the lowest bit of each cell's digit, which is its value for # and . too */
    uint64_t change; /* what turns a 0 into a 1 */
    uint64_t gather;
    uint64_t word_mask, unit_mask;

    /* One that is longer than a word, or has a line end, is compared a cell at a time. */
    bool is_long;
    size_t indent; /* from its line end to its end, or 0 */
    uint8_t unit[MAX_WORD];
};

/* Learns from the cell that started at offset `start`, if the next cell starts here. */
void cadence_learn(struct cadence *cadence, const struct source *source, uint64_t start,
                   size_t cell_length, int separator);

/* Reads the cells that keep the cadence, each with its separator, and returns how many. */
size_t cadence_read(const struct cadence *cadence, struct source *source, struct row *row);

/* From a cell of one byte and the separator after it, if any. */
struct cadence cadence_of(const char *unit);

#endif
