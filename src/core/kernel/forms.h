/* What is needed of a complete region, however its cells are given: measures, and drawings. */
#ifndef JOGAK_FORMS_H
#define JOGAK_FORMS_H

#include "../corners.h"
#include "kernel.h"

/* A region's cells: outlines, a plane, or else runs. */
struct figure {
    const struct outlines *outlines;
    const struct plane *plane;
    const uint64_t *runs;
    size_t run_count;
    bool has_pillars;
};

struct sums {
    jogak_position first;
    uint32_t last_row, left, right;
    uint64_t cells, rows;
    uint64_t double_columns; /* of the cells' centres, which lie at halves */
};

struct measures {
    jogak_box box;
    uint32_t first_column;
    uint64_t cells;

    uint64_t lean_down,
        lean_right; /* from the box's centre to that of its cells or corners, scaled */
};

ALWAYS_INLINE struct measures measures_of(const struct sums *sums)
{
    const uint32_t top = sums->first.row;
    return (struct measures){
        .box = {top, sums->left, sums->last_row + 1 - top, sums->right - sums->left},
        .first_column = sums->first.column,
        .cells = sums->cells,
        .lean_down = 2 * sums->rows - sums->cells * (top + sums->last_row),
        .lean_right = sums->double_columns - sums->cells * (sums->left + sums->right),
    };
}

/* Toggles in `bits` a copy of itself that lies `shift` bits later. */
ALWAYS_INLINE void add_shifted_self(uint64_t *bits, size_t words, uint64_t shift)
{
    size_t whole = (size_t)(shift / 64);
    for (size_t i = words - 1; i > whole; i--)
        bits[i] ^= bits[i - whole] << shift % 64 | bits[i - whole - 1] >> 1 >> ~shift % 64;
    bits[whole] ^= bits[0] << shift % 64;
}

/* Makes the canonical form of a region that is too large for a tile, and has it counted. */
bool KERNEL(draft_shape)(struct worker *worker, const struct figure *figure,
                         const struct measures *measures);
/* `draft` lies just past the end of worker->drafts. */
bool KERNEL(add_draft)(struct worker *worker, const struct shape *draft);
bool KERNEL(count_drafts)(struct worker *worker);

struct measures KERNEL(measure_plane)(const struct plane *plane);

/* The box's columns become rows of the same numbers, and its rows become columns from 0. */
bool KERNEL(transpose_plane)(const struct allocator *allocator, const struct plane *plane,
                             jogak_box box, struct plane *transposed);

/* It may write one word past the form. */
void KERNEL(draw_plane)(const struct plane *plane, jogak_box box, bool rows_back, bool columns_back,
                        uint64_t *form, size_t words);

bool KERNEL(list_plane_runs)(struct worker *worker, const struct plane *plane, u64_array *runs);

/* Writes worker->outlines. */
bool KERNEL(trace_outlines)(struct worker *worker, const uint64_t *runs, size_t count);
/* It also works out how long their form is. */
struct measures KERNEL(measure_outlines)(struct outlines *outlines);
/* Once before they are drawn. */
bool KERNEL(encode_outlines)(const struct allocator *allocator, struct outlines *outlines);
void KERNEL(draw_outlines)(const struct outlines *outlines, jogak_box box, unsigned orientation,
                           uint64_t *form);

#endif
