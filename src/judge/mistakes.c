#include "mistakes.h"

enum tally { EXACT, PIECE_REUSED, HOLE_REUSED, COUNT_PIECES, BY_SIZE };

static const struct mistake {
    jogak_options rules;
    enum tally tally;
    const char *hint;
} mistakes[] = {
    {{.symmetry = JOGAK_SYMMETRY_FLIP},
     EXACT,
     "it lets pieces be flipped; a mirror image must not fit"},
    {{.symmetry = JOGAK_SYMMETRY_NONE},
     EXACT,
     "it never turns a piece; all four quarter turns must be tried"},
    {{.connectivity = 8}, EXACT, "it joins diagonal neighbours; cells join only along their sides"},
    {{0}, PIECE_REUSED, "it uses a piece twice; each piece can fill only one hole"},
    {{0}, HOLE_REUSED, "it uses a hole twice; each hole can take only one piece"},
    {{0}, COUNT_PIECES, "it counts pieces instead of cells; add each placed piece's size"},
    {{0}, BY_SIZE, "it compares sizes instead of shapes; equal cell counts are not enough"},
};

static uint64_t predict(const struct mistake *mistake, const struct puzzle *puzzle)
{
    jogak_context *context = new_context(mistake->rules);
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    jogak_summary summary;
    must(jogak_match(context, &board, &table, &summary));

    uint64_t tallies[BY_SIZE + 1] = {[EXACT] = summary.filled, [COUNT_PIECES] = summary.placements};
    uint64_t holes[CONTEST_MAX_CELLS + 1] = {0};
    uint64_t pieces[CONTEST_MAX_CELLS + 1] = {0};
    for (uint64_t i = 0; i < summary.shapes && mistake->tally != EXACT; i++) {
        jogak_shape shape;
        must(jogak_get_shape(context, i, &shape));
        tallies[PIECE_REUSED] += shape.pieces ? shape.holes * shape.cells : 0;
        tallies[HOLE_REUSED] += shape.holes ? shape.pieces * shape.cells : 0;
        holes[shape.cells] += shape.holes;
        pieces[shape.cells] += shape.pieces;
    }
    for (uint64_t cells = 1; cells <= CONTEST_MAX_CELLS; cells++)
        tallies[BY_SIZE] += MIN(holes[cells], pieces[cells]) * cells;
    jogak_destroy(context);
    return tallies[mistake->tally];
}

unsigned mistakes_giving(unsigned suspects, const struct puzzle *puzzle, long long got)
{
    unsigned found = 0;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (suspects >> i & 1 && predict(&mistakes[i], puzzle) == (uint64_t)got)
            found |= 1U << i;
    return found;
}

const char *mistake_hint(unsigned found)
{
    return __builtin_popcount(found) == 1 ? mistakes[__builtin_ctz(found)].hint : NULL;
}
