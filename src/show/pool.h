/* One census of any number of grids, whose shapes are told apart by their keys. */
#ifndef POOL_H
#define POOL_H

#include "../common.h"

/* A region, with the move that lays its shape's earliest copy on it. */
struct copy {
    uint32_t file;
    jogak_position first;
    jogak_box box;
    uint8_t turns;
    bool flipped;
};

struct pooled_shape {
    uint64_t count, cells;
    struct copy earliest;
    jogak_pose pose;     /* of the earliest copy */
    jogak_cells drawing; /* of the earliest copy; no spans unless the pool draws it */
    struct copy *copies; /* by file, then in reading order; only if the pool lists them */
    size_t copy_count, copy_capacity;
    const char *key; /* empty unless the pool has keys */
};

/* The caller sets the first group of fields, and leaves the rest zero. */
struct pool {
    const char *const *files; /* their names */
    uint32_t file_count;
    uint64_t min_cells;
    bool has_keys; /* several files need them */
    bool lists_copies;
    bool (*draws)(const struct pooled_shape *shape); /* null to draw them all */

    uint64_t regions;
    struct pooled_shape **shapes;
    size_t shape_count, shape_capacity;
    struct slot *slots;
    size_t slot_count;
};

/* Files are added in order, all with the same context. */
jogak_status pool_add(struct pool *pool, uint32_t file, jogak_context *context,
                      const jogak_grid *grid, jogak_kind kind);

/* Most frequent first, then in order of first appearance. */
void pool_sort(struct pool *pool);

/* Such as "4 regions, 3 distinct shapes". */
struct description {
    char text[160];
};
struct description describe_pool(const struct pool *pool);

void pool_free(struct pool *pool);

#endif
