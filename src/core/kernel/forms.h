/* What is needed of a complete region, however its cells are given: measures, and drawings. */
#ifndef JOGAK_FORMS_H
#define JOGAK_FORMS_H

#include "../slices.h"
#include "canvas.h"

/* A region's cells: outlines, or else runs and patches. */
struct figure {
    const struct outlines *outlines;
    const uint64_t *items, *runs; /* with the handles of strands, and with their runs instead */
    const uint64_t *patches;      /* a handle for each block, in reading order */
    size_t item_count, run_count, patch_count;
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
    /* Any amounts that are negated when the region is mirrored: top to bottom, left to right, and
     * either way. For cells the first two lead from the box's centre to theirs. */
    uint64_t lean_down, lean_right, slant;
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

/* Makes the canonical form of a region that is too large for a tile, and has it counted. */
bool KERNEL(draft_shape)(struct worker *worker, const struct figure *figure,
                         const struct measures *measures);
/* `draft` lies just past the end of worker->tally.drafts, and has no hash yet. */
bool KERNEL(add_draft)(struct worker *worker, struct shape *draft);
bool KERNEL(count_drafts)(struct worker *worker);

/* A figure starts with all its handles among its items and runs, and these two sort them out. */
bool KERNEL(put_patches_apart)(struct worker *worker, struct figure *figure);
bool KERNEL(unfold_strands)(struct worker *worker, struct figure *figure, size_t run_count);
/* Writes worker->tally.unpatched: the items, and among them the runs of the patches. */
bool KERNEL(unfold_patches)(struct worker *worker, const struct figure *figure);

/* These add the patches to the sums of the runs: to their box, and to the rest. */
void KERNEL(bound_patches)(const struct worker *worker, const struct figure *figure,
                           struct sums *sums);
void KERNEL(weigh_patches)(const struct worker *worker, const struct figure *figure,
                           struct sums *sums);
/* A ledge is a stretch of an outline along a row, so each takes a move. This counts only those that
 * start inside a patch. */
uint64_t KERNEL(count_ledges)(const struct worker *worker, const struct figure *figure);
/* Toggles the top left corner of each cell. */
void KERNEL(toggle_patches)(const struct worker *worker, const struct figure *figure,
                            const struct canvas *drawn);

/* Writes worker->outlines. */
bool KERNEL(trace_outlines)(struct worker *worker, const uint64_t *runs, size_t count);
/* A stretch of zeros must follow the outline's moves. */
void KERNEL(find_extremes)(const struct outlines *outlines, struct outline *outline);
struct measures KERNEL(measure_outlines)(const struct outlines *outlines);

static inline size_t outline_words(const struct outlines *outlines)
{
    const struct outline *last = &outlines->list.items[outlines->list.count - 1];
    return 1 + outlines->list.count + (AXES * (size_t)(last->first + last->length) + 7) / 8;
}

void KERNEL(draw_outlines)(const struct outlines *outlines, jogak_box box, unsigned orientation,
                           uint64_t *form);

#endif
