#include "mistakes.h"

enum tally { EXACT, PIECE_REUSED, HOLE_REUSED, SHAPE_ONCE, COUNT_PIECES, COUNT_BOXES, BY_SIZE };

static const struct mistake {
    jogak_options rules;
    enum tally tally;
    enum step step;
    const char *advice;
} mistakes[] = {
    {{.symmetry = JOGAK_SYMMETRY_FLIP},
     EXACT,
     TURNING,
     "Every answer is as if it lets pieces be flipped; a mirror image must not fit."},
    {{.symmetry = JOGAK_SYMMETRY_NONE},
     EXACT,
     TURNING,
     "Every answer is as if it never turns a piece. Try all four quarter turns, and normalise the "
     "piece again after each."},
    {{.connectivity = 8},
     EXACT,
     FINDING,
     "Every answer is as if it joins diagonal neighbours; cells join only along their sides."},
    {{},
     PIECE_REUSED,
     COUNTING,
     "Every answer is as if it uses a piece twice; mark a piece as used once it has filled a "
     "hole."},
    {{},
     HOLE_REUSED,
     COUNTING,
     "Every answer is as if it uses a hole twice; stop looking once a hole is filled."},
    {{},
     SHAPE_ONCE,
     COUNTING,
     "Every answer is as if it counts each shape only once; keep a count or a list, not a set."},
    {{},
     COUNT_PIECES,
     COUNTING,
     "Every answer is as if it counts pieces instead of cells; add each placed piece's size."},
    {{},
     COUNT_BOXES,
     COUNTING,
     "Every answer is as if it adds the area of a piece's box; count only the piece's own cells."},
    {{},
     BY_SIZE,
     COMPARING,
     "Every answer is as if it compares sizes instead of shapes; equal cell counts are not "
     "enough."},
};

/* Without memory it predicts nothing, which costs only a hint. */
static uint64_t predict(const struct mistake *mistake, const struct puzzle *puzzle)
{
    jogak_grid board = puzzle_grid(puzzle, JOGAK_HOLES);
    jogak_grid table = puzzle_grid(puzzle, JOGAK_PIECES);
    jogak_context *context;
    jogak_summary summary;
    if (jogak_create(&mistake->rules, &context) != JOGAK_OK ||
        jogak_match(context, &board, &table, &summary) != JOGAK_OK) {
        jogak_destroy(context);
        return UINT64_MAX / 2;
    }

    uint64_t tallies[BY_SIZE + 1] = {[EXACT] = summary.filled, [COUNT_PIECES] = summary.placements};
    uint64_t holes[CONTEST_MAX_CELLS + 1] = {};
    uint64_t pieces[CONTEST_MAX_CELLS + 1] = {};
    jogak_shape shape;
    for (uint64_t i = 0; mistake->tally != EXACT && jogak_get_shape(context, i, &shape) == JOGAK_OK;
         i++) {
        tallies[PIECE_REUSED] += shape.pieces ? shape.holes * shape.cells : 0;
        tallies[HOLE_REUSED] += shape.holes ? shape.pieces * shape.cells : 0;
        tallies[SHAPE_ONCE] += shape.holes && shape.pieces ? shape.cells : 0;
        tallies[COUNT_BOXES] += MIN(shape.holes, shape.pieces) * shape.box.height * shape.box.width;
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

void name_mistake(unsigned found, struct report *report)
{
    if (__builtin_popcount(found) != 1)
        return;
    report->advice = mistakes[__builtin_ctz(found)].advice;
    report->step = mistakes[__builtin_ctz(found)].step;
}
