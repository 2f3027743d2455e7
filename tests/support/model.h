/* The obvious way: flood fill, sorted lists of cells, and every orientation tried. */
#ifndef MODEL_H
#define MODEL_H

#include "bitmap.h"

struct model_cell {
    int32_t row, column;
};

struct model_region {
    size_t size;
    struct model_cell *cells; /* in reading order */
    struct model_cell *form;  /* the least of its normalised orientations */
    size_t shape;             /* numbered by first appearance, holes first */
};

struct model {
    struct model_region *regions[2]; /* by jogak_kind */
    size_t region_count[2];
    size_t (*shape_counts)[2];
    size_t shape_count;
    uint64_t filled;
    struct model_cell *storage[2];
};

/* Either grid may have no rows. */
struct model model_solve(struct bitmap board, struct bitmap table, const jogak_options *rules);
void model_free(struct model model);

/* The cells mirrored if `flipped`, turned clockwise, sorted, and with the first at [0, 0]. */
void model_move(const struct model_region *region, int turns, bool flipped,
                struct model_cell *moved);

#endif
