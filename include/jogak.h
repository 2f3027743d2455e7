/*
 * libjogak: fit puzzle pieces into holes, and count shapes, exactly and at any size.
 *
 * On the board each connected region of 0 is a hole; on the table each connected region of 1 is a
 * piece. A piece goes into one hole that it fills exactly, and is used once.
 *
 * Ownership  Grids are only read, and only during the call that is given them. Results belong to
 *            the context and last until its next job.
 * Threads    A context serves one thread at a time; separate contexts share nothing. The library
 *            starts threads only if jogak_options.threads asks, and joins them before it returns.
 * Failure    Every failure is a jogak_status. A failed job has no results, leaks nothing and leaves
 *            the context usable. The library never prints, exits or aborts.
 * Results    They depend on the grids and the rules alone, never on threads or the processor.
 */
#ifndef JOGAK_H
#define JOGAK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define JOGAK_API __attribute__((visibility("default")))
#else
#define JOGAK_API
#endif

#define JOGAK_VERSION "1.1.0"

#define JOGAK_MAX_SIDE (UINT64_C(1) << 20)  /* rows, and columns, of one grid */
#define JOGAK_MAX_CELLS (UINT64_C(1) << 32) /* cells of one grid */
#define JOGAK_MAX_THREADS 256

typedef enum jogak_status {
    JOGAK_OK,
    JOGAK_BAD_ARGUMENT, /* a null pointer, an unknown value, a short stride, an index too high */
    JOGAK_TOO_LARGE,    /* a grid is past JOGAK_MAX_SIDE or JOGAK_MAX_CELLS */
    JOGAK_NO_MEMORY,
    JOGAK_CANCELLED /* by jogak_cancel */
} jogak_status;

/* Both return static strings. The version is that of the library that is running. */
JOGAK_API const char *jogak_version(void);
JOGAK_API const char *jogak_status_text(jogak_status status);

/* ---- Grids: views of your own memory ---- */

typedef enum jogak_layout {
    JOGAK_BYTES,    /* a byte a cell; anything but 0 counts as 1 */
    JOGAK_INT_ROWS, /* `cells` is an array of pointers to rows of int; anything but 0 counts as 1 */
    JOGAK_BITS_MSB, /* a bit a cell, the leftmost in a byte's highest bit, as in PBM and PNG */
    JOGAK_BITS_LSB  /* a bit a cell, the leftmost in a byte's lowest bit */
} jogak_layout;

/* No alignment is needed, and whatever lies between or after the rows' cells is ignored. */
typedef struct jogak_grid {
    jogak_layout layout;
    const void *cells;
    size_t rows, columns;
    size_t stride; /* bytes from one row to the next; 0 if rows have no bytes between them */
} jogak_grid;

/* ---- Contexts: the rules, and working memory that is kept from job to job ---- */

typedef enum jogak_symmetry {
    JOGAK_SYMMETRY_ROTATE, /* pieces may be turned by quarter turns */
    JOGAK_SYMMETRY_NONE,   /* pieces only slide */
    JOGAK_SYMMETRY_FLIP    /* pieces may be turned and mirrored */
} jogak_symmetry;

/*
 * Works like realloc: `block` is null for a new block, `new_size` is 0 to free one, and a null
 * result is a failure that leaves `block` as it was. Blocks must be aligned for uint64_t. If the
 * context may start threads, they call this at the same time.
 */
typedef void *jogak_resize_fn(void *user, void *block, size_t old_size, size_t new_size);

/* Told now and then, on the calling thread, how much of a large job is done, from 0 to 1. */
typedef void jogak_progress_fn(void *user, double done);

/* All zeros gives the contest's rules, on the calling thread, with the C library's allocator. */
typedef struct jogak_options {
    int connectivity; /* 4 (or 0): cells join along their sides; 8: at their corners too */
    jogak_symmetry symmetry;
    unsigned threads;   /* the most to use, the caller's included; small grids use fewer */
    bool baseline_only; /* keep to the instructions that every processor of this kind has */
    jogak_resize_fn *resize;
    jogak_progress_fn *progress;
    void *user; /* handed to `resize` and `progress` */
    /* Null for the best. Else a name that jogak_instruction_set gives, or JOGAK_BAD_ARGUMENT if
     * this processor lacks it or `baseline_only` forbids it. */
    const char *instruction_set;
} jogak_options;

typedef struct jogak_context jogak_context;

/* For bindings. Options past `options_size` count as 0, and unknown ones must be 0. */
JOGAK_API jogak_status jogak_create_sized(const jogak_options *options, size_t options_size,
                                          jogak_context **context);

/* `options` may be null. On failure *context is null, which jogak_destroy accepts. */
static inline jogak_status jogak_create(const jogak_options *options, jogak_context **context)
{
    return jogak_create_sized(options, sizeof(jogak_options), context);
}

JOGAK_API void jogak_destroy(jogak_context *context);

/* Called from `progress`, this makes the running job return JOGAK_CANCELLED soon. */
JOGAK_API void jogak_cancel(jogak_context *context);

/* The instruction set that the context runs on: "avx512", "avx2", "sse2", "neon" or "simd128". */
JOGAK_API const char *jogak_instruction_set(const jogak_context *context);

/* ---- Jobs. A context allocates only when a job needs more memory than any before it. ---- */

/* The regions of 0 or the regions of 1. */
typedef enum jogak_kind { JOGAK_HOLES = 0, JOGAK_PIECES = 1 } jogak_kind;

typedef struct jogak_summary {
    uint64_t filled; /* the answer: the most cells that can be filled */
    uint64_t holes, pieces;
    uint64_t shapes; /* distinct ones, among holes and pieces together */
    uint64_t placements;
} jogak_summary;

/* The answer alone. The fastest job; it leaves no results to get. */
JOGAK_API jogak_status jogak_solve(jogak_context *context, const jogak_grid *board,
                                   const jogak_grid *table, uint64_t *filled);

/* The answer, with shapes, regions and placements. Shapes are in order of first appearance. */
JOGAK_API jogak_status jogak_match(jogak_context *context, const jogak_grid *board,
                                   const jogak_grid *table, jogak_summary *summary);

/* The shapes of one grid: most frequent first, then in order of first appearance. */
JOGAK_API jogak_status jogak_census(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                                    jogak_summary *summary);

/* The regions of one grid, and their shapes in order of first appearance. */
JOGAK_API jogak_status jogak_find_regions(jogak_context *context, const jogak_grid *grid,
                                          jogak_kind kind, jogak_summary *summary);

/*
 * Writes rows * columns labels: each region's number, from 1 in the reading order of first cells,
 * and 0 for all other cells. It looks at no shapes, and leaves no results to get.
 */
JOGAK_API jogak_status jogak_label(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                                   uint32_t *labels, uint64_t *count);

/* ---- Results of the latest job. Indexes run from 0 to below the summary's counts. ---- */

typedef struct jogak_position {
    uint32_t row, column; /* from 0, top left */
} jogak_position;

typedef struct jogak_box {
    uint32_t top, left, height, width;
} jogak_box;

#define JOGAK_UNMATCHED UINT64_MAX

/* Regions of one kind are in the reading order of their first cells. */
typedef struct jogak_region {
    jogak_position first;
    jogak_box box;
    uint64_t cells;
    uint64_t shape;   /* equal for two regions exactly when one fits the other */
    uint64_t partner; /* the piece in this hole, the hole for this piece, or JOGAK_UNMATCHED */
} jogak_region;

/* A shape is shown as its first region lies: its first hole or, if it has none, its first piece. */
typedef struct jogak_shape {
    jogak_position first;
    jogak_box box;
    uint64_t cells;
    uint64_t holes, pieces; /* how many have this shape */
} jogak_shape;

/*
 * Placements are in the holes' order; the k-th hole of a shape gets the k-th piece of that shape.
 * The piece is mirrored left to right if `flipped`, then turned clockwise `turns` times. Of
 * several ways that fit, an unflipped one is given if there is one, then the fewest turns.
 */
typedef struct jogak_placement {
    uint64_t hole, piece; /* indexes of regions */
    jogak_position hole_first, piece_first;
    uint64_t cells;
    int turns;
    bool flipped;
} jogak_placement;

JOGAK_API jogak_status jogak_get_region(const jogak_context *context, jogak_kind kind,
                                        uint64_t index, jogak_region *region);
JOGAK_API jogak_status jogak_get_shape(const jogak_context *context, uint64_t index,
                                       jogak_shape *shape);
JOGAK_API jogak_status jogak_get_placement(const jogak_context *context, uint64_t index,
                                           jogak_placement *placement);

/* The same in bulk: `count` results, from index `first` on. All of them must exist. */
JOGAK_API jogak_status jogak_get_regions(const jogak_context *context, jogak_kind kind,
                                         uint64_t first, size_t count, jogak_region *regions);
JOGAK_API jogak_status jogak_get_shapes(const jogak_context *context, uint64_t first, size_t count,
                                        jogak_shape *shapes);
JOGAK_API jogak_status jogak_get_placements(const jogak_context *context, uint64_t first,
                                            size_t count, jogak_placement *placements);

/* `length` cells in a row, from [row, column] of the grid rightward. */
typedef struct jogak_span {
    uint32_t row, column, length;
} jogak_span;

typedef struct jogak_cells {
    const jogak_span *spans; /* in reading order */
    size_t span_count;
} jogak_cells;

/* The cells of a region, or of a shape's first region. They last until either is called again. */
JOGAK_API jogak_status jogak_get_region_cells(jogak_context *context, jogak_kind kind,
                                              uint64_t index, jogak_cells *cells);
JOGAK_API jogak_status jogak_get_shape_cells(jogak_context *context, uint64_t index,
                                             jogak_cells *cells);

/* ---- Comparing shapes from job to job ---- */

/*
 * A key is text that encodes a shape, in a format that never changes. Under one symmetry, keys are
 * equal exactly when shapes are. The string lasts until the next call of this, or the next job.
 */
JOGAK_API jogak_status jogak_get_shape_key(jogak_context *context, uint64_t index,
                                           const char **key);

/* The cells of any key, with their box at [0, 0]. They last until this is called again. */
JOGAK_API jogak_status jogak_read_key(jogak_context *context, const char *key, jogak_cells *cells);

/* Which way round a shape's first region lies. It has meaning only in the context that gave it. */
typedef uint8_t jogak_pose;

JOGAK_API jogak_status jogak_get_shape_pose(const jogak_context *context, uint64_t index,
                                            jogak_pose *pose);

/* The move, as in a placement, onto a region from a pose that its shape had in any job. */
JOGAK_API jogak_status jogak_get_region_turn(const jogak_context *context, jogak_kind kind,
                                             uint64_t index, jogak_pose from, int *turns,
                                             bool *flipped);

#ifdef __cplusplus
}
#endif

#endif
