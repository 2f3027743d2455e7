#include "random.h"

/* Steele, Lea and Flood's SplitMix64. */
int roll(uint64_t *seed, int sides)
{
    uint64_t mixed = *seed += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (int)((mixed ^ mixed >> 31) % (uint64_t)sides);
}

static figure grown(figure shape, uint64_t *seed)
{
    return figure_grown(shape, (unsigned)roll(seed, 1 << 16));
}

static bool scatter(struct puzzle *puzzle, jogak_kind kind, figure shape, uint64_t *seed)
{
    shape = figure_turned(shape, roll(seed, 4));
    return puzzle_pack(puzzle, kind, shape, roll(seed, puzzle->size * puzzle->size));
}

/* Adds a hole and a piece that fit, nearly fit, or have to compete. False if there is no room. */
static bool add_pair(struct puzzle *puzzle, uint64_t *seed)
{
    int cells = 1 + roll(seed, CONTEST_MAX_CELLS);
    figure smaller = figure_cell(0, 0);
    figure hole = smaller;
    while (figure_size(hole) < cells) {
        smaller = hole;
        hole = grown(hole, seed);
    }

    figure piece = hole;
    int twist = roll(seed, 12);
    if (twist < 2)
        piece = figure_mirrored(hole);
    else if (twist == 2)
        piece = smaller;
    else if (twist == 3)
        piece = grown(smaller, seed);
    else if (twist == 4)
        hole = smaller;
    bool has_hole = scatter(puzzle, JOGAK_HOLES, hole, seed);
    bool has_piece = scatter(puzzle, JOGAK_PIECES, piece, seed);
    if (twist == 5)
        scatter(puzzle, (jogak_kind)roll(seed, 2), hole, seed);
    return has_hole && has_piece;
}

struct puzzle random_puzzle(int size, uint64_t *seed)
{
    /* About as many as a grid can hold. */
    int most = size * size / 8 + 2;
    for (;;) {
        struct puzzle puzzle = puzzle_empty(size);
        int wanted = most - roll(seed, most / 2 + 1);
        int added = 0;
        for (int i = 0; i < wanted; i++)
            added += add_pair(&puzzle, seed);
        if (added > 0)
            return puzzle;
    }
}
