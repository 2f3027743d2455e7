/* A case of the contest's size, small enough to copy freely. */
#ifndef PUZZLE_H
#define PUZZLE_H

#include "../common.h"
#include "constraints.h"
#include "figure.h"

enum { MAX_REGIONS = CONTEST_MAX_SIZE * CONTEST_MAX_SIZE / 2 };

/* Both grids are by jogak_kind, which is also the value of their regions' cells. */
struct puzzle {
    int size;
    uint8_t cells[2][CONTEST_MAX_SIZE][CONTEST_MAX_SIZE];
};

struct puzzle puzzle_empty(int size);
jogak_grid puzzle_grid(const struct puzzle *puzzle, jogak_kind kind);

/* Whether the cell is part of a region. Cells off the grid are not. */
bool puzzle_has(const struct puzzle *puzzle, jogak_kind kind, int row, int column);

struct part {
    figure shape;
    int top, left;
};

/* The side of the smallest grid that holds it where it lies. */
static inline int reach_of(struct part part)
{
    return MAX(part.top + figure_height(part.shape), part.left + figure_width(part.shape));
}

/* Adds a region, unless it would leave the grid or touch another. */
bool puzzle_put(struct puzzle *puzzle, jogak_kind kind, struct part part);

/* Puts it at the first place that has room, counting from cell `start` and wrapping round. */
bool puzzle_pack(struct puzzle *puzzle, jogak_kind kind, figure shape, int start);

/* The regions of a contest case. */
struct parts {
    int size;
    int counts[2];
    struct part items[2][MAX_REGIONS];
};

/* Packs the regions anew into grids of parts->size, or leaves them where they are. */
bool puzzle_from_parts(const struct parts *parts, bool repack, struct puzzle *puzzle);

/* The contest's rules. If memory runs out, `failed` stays set and results mean nothing. */
struct solver {
    jogak_context *context;
    bool failed;
};

bool solver_open(struct solver *solver);
void solver_close(struct solver *solver);

uint64_t puzzle_answer(struct solver *solver, const struct puzzle *puzzle);
bool puzzle_is_valid(struct solver *solver, const struct puzzle *puzzle);
void puzzle_parts(struct solver *solver, const struct puzzle *puzzle, struct parts *parts);

/* Copies grids of any layout. Null, or the contest's constraint that they break. */
const char *puzzle_from_grids(struct solver *solver, const jogak_grid *board,
                              const jogak_grid *table, struct puzzle *puzzle);

#endif
