/* What windows.c shares with the two files that use its floods. */
#ifndef JOGAK_WINDOWS_H
#define JOGAK_WINDOWS_H

#include "slab.h"

enum { WINDOW_SIDE = 8, SEED_COLUMN = 3 };

/* The bits of a window's column, which is a byte. */
enum { ROW_ABOVE = 0x01, SEED_ROW = 0x02, ROW_BELOW = 0x80 };

/* The bit for the cell that lies so far from the seed. */
#define WINDOW_CELL(down, right) ((uint64_t)SEED_ROW << (8 * (SEED_COLUMN + (right)) + (down)))

/* Bytes before and after a strip's columns, for the windows at its ends. */
enum { STRIP_MARGIN = 64 };

enum { SPECK_SHAPES = 9 };

struct specks {
    uint32_t shapes[SPECK_SHAPES], counts[SPECK_SHAPES];
};

/* Some rows of the slab, once they are flooded. The lists are in worker->windows. */
struct strip {
    uint32_t top;
    size_t rows;
    size_t seeds, unsettled;
    size_t floods; /* one for each seed, unless the empty ones have been dropped */
    struct specks specks;
};

/* The seed whose column has this place in windows->columns. */
ALWAYS_INLINE uint32_t seed_at(const struct worker *worker, const struct strip *strip,
                               uint32_t byte)
{
    return 64 * (uint32_t)slab_word(worker, strip->top) + byte - STRIP_MARGIN;
}

/* Removes the seeds of specks. Only single cells go if they must be marked in `taken`. */
struct specks KERNEL(take_specks)(const struct worker *worker, uint32_t top, size_t rows,
                                  uint64_t *seeds, uint64_t *taken);

/* Counts the strip's regions, and says how many the memo knew and how many it did not. */
bool KERNEL(recognise_strip)(struct worker *worker, const struct strip *strip, size_t *known,
                             size_t *unknown);

void KERNEL(claims_start)(const struct worker *worker);
/* Marks the strip's regions as taken, as far down as its last row. */
void KERNEL(claim_strip)(const struct worker *worker, const struct strip *strip);
/* Marks what reaches past the last strip, which ends at this row. */
void KERNEL(claims_finish)(const struct worker *worker, uint32_t end);

#endif
