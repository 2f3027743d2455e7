/* Experiments on one hole and one piece. They lie away from the edges, which are not the cause. */
#include "lab.h"

#include <stdio.h>

enum { FAR = CONTEST_MAX_CELLS + 2, ALL_TURNS = 0xF };

/* As bits of an 8 x 8 square. */
constexpr uint64_t SINGLE = 0x01;
constexpr uint64_t DOMINO = 0x03;
constexpr uint64_t CORNER = 0x0103; /* three cells in a square box */
constexpr uint64_t HOOK = 0x0107;   /* four cells, unlike each of its turns and its mirror image */
constexpr uint64_t SQUARE_HOOK = 0x020306; /* the same, with five cells in a square box */

static struct part at(figure shape, int top, int left)
{
    return (struct part){shape, top, left};
}

static bool passes_together(struct lab *lab, figure hole, figure piece)
{
    return lab_pair_passes(lab, at(hole, 1, 1), at(piece, 1, 1));
}

static long long latest_answer(const struct lab *lab)
{
    return lab->trial->sample.answered ? lab->trial->sample.got : -1;
}

/* The answer for one region against `copies` of each smaller shape, up to `cells`. It should be 0.
 */
static long long answer_against_smaller(struct lab *lab, jogak_kind kind, struct part region,
                                        int cells, int copies)
{
    struct puzzle puzzle = puzzle_empty(MAX(lab->parts.size, cells > 3 ? 28 : 10));
    puzzle_put(&puzzle, kind, region);
    for (const struct family *family = families(); figure_size(family->members[0]) <= cells;
         family++)
        for (int copy = 0; copy < copies; copy++)
            puzzle_pack(&puzzle, (jogak_kind)!kind, family->members[0], 0);
    return cells == 0 || lab_passes(lab, &puzzle) ? 0 : latest_answer(lab);
}

static bool try_smaller_partners(struct lab *lab, jogak_kind kind)
{
    const struct part region = lab->parts.items[kind][0];
    const int cells = figure_size(region.shape) - 1;
    const long long with_all = answer_against_smaller(lab, kind, region, cells, 2);
    if (with_all <= 0)
        return false;
    /* Several partners for one region, or none when it lies another way, mean that it is in parts.
     */
    bool is_in_parts = with_all != answer_against_smaller(lab, kind, region, 1, 1);
    for (int turns = 1; turns < 4 && !is_in_parts; turns++)
        is_in_parts = answer_against_smaller(
                          lab, kind, at(figure_turned(region.shape, turns), 1, 1), cells, 1) == 0;
    const bool goes_both_ways =
        answer_against_smaller(lab, (jogak_kind)!kind, region, cells, 1) > 0;
    lab->passed.exists = false;
    passes_together(lab, region.shape, region.shape);
    if (is_in_parts)
        return lab_conclude(lab, FINDING,
                            "It seems to find that region in parts. Check that the search steps in "
                            "all four directions from each cell, and that no cell is lost when the "
                            "region is moved to the top left.",
                            "%s",
                            kind == JOGAK_HOLES
                                ? "It fills some of this hole with smaller pieces, and how much "
                                  "depends on which there are or on how the hole lies."
                                : "It puts some of this piece into smaller holes, and how much "
                                  "depends on which there are or on how the piece lies.");
    return lab_conclude(
        lab, COMPARING, "A piece must fill its hole exactly. Compare the numbers of cells too.",
        "%s",
        goes_both_ways
            ? "It matches regions that have different numbers of cells, whichever is the larger."
        : kind == JOGAK_HOLES ? "It puts a smaller piece into this hole, however the hole lies."
                              : "It puts this piece into a smaller hole, however the piece lies.");
}

static bool try_other_places(struct lab *lab, figure shape)
{
    const bool on_top = passes_together(lab, shape, shape);
    const struct sample same_place = lab->passed;
    const bool lower = lab_pair_passes(lab, at(shape, 1, 1), at(shape, FAR, 1));
    const bool beside = lab_pair_passes(lab, at(shape, 1, 1), at(shape, 1, FAR));
    if (!on_top && lower && beside)
        return lab_conclude(
            lab, FINDING,
            "The board and the table need separate marks for the cells that have been seen.",
            "It passes when the piece lies elsewhere than the hole, and fails when both have the "
            "same rows and columns.");
    if (on_top ? lower && beside : !lab_pair_passes(lab, at(shape, 0, 0), at(shape, 0, 0)))
        return false;
    if (on_top)
        lab->passed = same_place;
    return lab_conclude(lab, NORMALISING,
                        "Slide every region to the top left before comparing: subtract its least "
                        "row and its least column.",
                        "%s",
                        !on_top  ? "It passes when the hole and the piece lie in the top left "
                                   "corner, and fails when they lie elsewhere."
                        : lower  ? "It passes when the piece lies in the same columns as the hole, "
                                   "and fails when it is moved sideways."
                        : beside ? "It passes when the piece lies in the same rows as the hole, "
                                   "and fails when it is moved down."
                                 : "It passes when the piece lies at the same place as the hole, "
                                   "and fails when it is moved.");
}

/* A bit for each number of clockwise turns that the piece needs, where that passes. */
static unsigned sweep(struct lab *lab, figure hole)
{
    unsigned passing = 0;
    for (int turns = 3; turns >= 0; turns--)
        passing |= (unsigned)passes_together(lab, hole, figure_turned(hole, (4 - turns) % 4))
                   << turns;
    return passing;
}

static void list_turns(char text[16], unsigned turns)
{
    for (int turn = 0, length = 0; turn < 4; turn++)
        if (turns >> turn & 1)
            length += sprintf(text + length, "%s%d", length ? ", " : "", turn);
}

static bool accepts_mirror(struct lab *lab)
{
    for (int turns = 0; turns < 4; turns++)
        if (!passes_together(lab, HOOK, figure_turned(figure_mirrored(HOOK), turns)) &&
            latest_answer(lab) > 0)
            return true;
    return false;
}

/* `own` is the sweep of the hole that will be drawn. What other shapes show is said with their
 * names. */
static bool study_turns(struct lab *lab, figure hole, unsigned own)
{
    const struct sample unturned = lab->passed;
    unsigned always = ALL_TURNS;
    unsigned ever = 0;
    for (int turns = 0; turns < 4; turns++) {
        unsigned passing = sweep(lab, figure_turned(HOOK, turns));
        always &= passing;
        ever |= passing;
    }
    const unsigned in_square = sweep(lab, SQUARE_HOOK) & sweep(lab, CORNER);
    const bool mirrors = accepts_mirror(lab);
    lab->passed = unturned;
    const bool goes_by_turns =
        always == ever && always != ALL_TURNS && always != 0 && (own | always) == own;
    char passing[16] = "", failing[16] = "";
    list_turns(passing, own);
    list_turns(failing, ~own);
    if (mirrors)
        return lab_conclude(lab, TURNING,
                            "Its turn seems to be a reflection. A quarter turn takes [row, column] "
                            "to [column, -row].",
                            "It passes when the piece needs %s turns and fails on %s. With an L of "
                            "four cells, it accepts a mirror image.",
                            passing, failing);
    if (in_square == ALL_TURNS && always != ALL_TURNS && figure_height(hole) != figure_width(hole))
        return lab_conclude(
            lab, TURNING,
            "A quarter turn swaps a piece's height and width. Check the size of the turned copy.",
            "It passes when the piece needs %s turns and fails on %s, but an L of three cells, "
            "whose box is square, passes on all four.",
            passing, failing);
    if (goes_by_turns) {
        /* The drawn shape may look the same after a half turn, which hides one that is missing. */
        list_turns(passing, always);
        list_turns(failing, ~always);
        return lab_conclude(lab, TURNING,
                            "Try 0, 1, 2 and 3 quarter turns, each made from the one before, and "
                            "normalise the piece after each.",
                            own == always
                                ? "It passes when the piece needs %s turns, and fails on %s."
                                : "With an L of four cells, it passes when the piece needs %s "
                                  "turns, and fails on %s.",
                            passing, failing);
    }
    return lab_conclude(lab, NORMALISING,
                        "After each turn, slide the piece to the top left and sort its cells, as "
                        "for the hole, so that equal shapes have equal lists.",
                        "It passes when the piece needs %s turns and fails on %s. With an L of "
                        "four cells, other turns may pass or fail.",
                        passing, failing);
}

/* Whether a piece gets the same number of cells, right or wrong, however it is turned. */
static bool counts_evenly(struct lab *lab)
{
    long long first = 0;
    for (int turns = 0; turns < 4; turns++) {
        passes_together(lab, HOOK, figure_turned(HOOK, turns));
        first = turns == 0 ? latest_answer(lab) : first;
        if (latest_answer(lab) != first)
            return false;
    }
    return first > 0;
}

/* The piece fits, but does not count as its own number of cells. */
static bool study_count(struct lab *lab, figure shape)
{
    const long long got = lab->failure->got;
    const int cells = figure_size(shape);
    const bool is_even = counts_evenly(lab);
    passes_together(lab, DOMINO, DOMINO);
    const long long for_two = latest_answer(lab);
    passes_together(lab, SINGLE, SINGLE);
    const long long for_one = latest_answer(lab);
    if (for_one > 1 && passes_together(lab, HOOK, HOOK))
        return lab_conclude(
            lab, COUNTING,
            "A piece is counted for every turn that fits. Stop turning it once it fits.",
            "It passes with an L of four cells, which fits in only one way, and counts too much "
            "for a single cell, which fits in four.");
    if (for_one == 1 && got > cells && (!is_even || for_two == 2))
        return lab_conclude(lab, FINDING,
                            "A cell may be listed twice. Mark each cell as seen when it is added, "
                            "the first one too.",
                            "It passes with a single cell, and gives %lld for this piece of %d.",
                            got, cells);
    if (for_one == 0 && for_two == 2 && passes_together(lab, DOMINO, DOMINO))
        return lab_conclude(
            lab, FINDING,
            "A cell with no neighbours is a region too. Check that the search keeps it.",
            "It passes with a piece of two cells, and gives 0 for a piece of one.");
    if (for_one < 0 || for_two < 0 || (for_one == 1 && for_two == 2) || (got == 0 && !is_even))
        return false;
    return lab_conclude(
        lab, is_even ? COUNTING : FINDING,
        is_even ? "Check what is added for a piece that fits: it must be the number of its cells."
                : "Check that each region's list has each of its cells once, the first one too.",
        "For one piece that fits its hole, it gives %lld for one cell and %lld for two.", for_one,
        for_two);
}

static bool study_match(struct lab *lab, figure hole)
{
    const struct sample *failure = lab->failure;
    if (try_other_places(lab, hole))
        return true;
    if (failure->answered && (failure->got != 0 || hole == SINGLE) && study_count(lab, hole))
        return true;
    const unsigned passing = sweep(lab, hole);
    if (passing != 0 && passing != ALL_TURNS)
        return study_turns(lab, hole, passing);
    if (passing == ALL_TURNS)
        return lab_conclude(
            lab, NORMALISING,
            "Slide every region to the top left before comparing, and again after each turn.",
            "It passes when the piece lies at the same place as the hole, however it is turned, "
            "and fails where it lies here.");
    const figure other = hole == SINGLE                                                  ? DOMINO
                         : figure_size(hole) > 2 && passes_together(lab, DOMINO, DOMINO) ? DOMINO
                                                                                         : SINGLE;
    if (!passes_together(lab, other, other))
        return !passes_together(lab, SINGLE, SINGLE) &&
               lab_conclude(lab, FINDING, "Print the holes and pieces that it finds for this case.",
                            "It fails even with one cell and one hole at the same place, where "
                            "nothing needs to move or turn.");
    return lab_conclude(lab, FINDING,
                        "Print the cells that it finds for this shape. One may be missing, or the "
                        "shape may not fit the room that is kept for it.",
                        "It passes with another shape. With this one it fails even when the piece "
                        "lies exactly as the hole does.");
}

/* Holes and pieces that differ however they are turned or flipped, of four cells or more. */
static bool tells_others_apart(struct lab *lab)
{
    enum { FIRST = 4, BITS = 7 };
    for (int bit = 0; bit < BITS; bit++) {
        struct puzzle puzzle = puzzle_empty(36);
        for (int i = FIRST; i < FAMILIES; i++) {
            int twin = FIRST;
            while (twin < i && figure_turns_to(figure_mirrored(families()[twin].members[0]),
                                               families()[i].members[0]) < 0)
                twin++;
            puzzle_pack(&puzzle, (jogak_kind)(twin >> bit & 1), families()[i].members[0], 0);
        }
        if (!lab_passes(lab, &puzzle))
            return false;
    }
    return true;
}

/* A piece that fits nothing is turned all the way round. */
static bool study_crash(struct lab *lab, figure piece)
{
    for (int turns = 0; turns < 2; turns++, piece = figure_turned(piece, 1)) {
        const unsigned passing = sweep(lab, piece);
        if (passing != 0 && passing != ALL_TURNS)
            return study_turns(lab, piece, passing);
    }
    return false;
}

static bool study_mismatch(struct lab *lab, figure hole, figure piece)
{
    if (!lab->failure->answered)
        return study_crash(lab, piece) || study_crash(lab, hole) || study_crash(lab, HOOK);
    const bool is_mirror = figure_turns_to(figure_mirrored(piece), hole) >= 0;
    const bool takes_only_mirrors = is_mirror && tells_others_apart(lab);
    if (!passes_together(lab, hole, hole))
        return false;
    if (takes_only_mirrors)
        return lab_conclude(
            lab, TURNING,
            "Pieces turn but never flip. A quarter turn takes [row, column] to [column, -row].",
            "It passes with a piece that fits, but also accepts this one, which is the hole's "
            "mirror image.");
    const int height = figure_height(hole), width = figure_width(hole);
    const bool shares_box = MIN(height, width) == MIN(figure_height(piece), figure_width(piece)) &&
                            MAX(height, width) == MAX(figure_height(piece), figure_width(piece));
    return lab_conclude(lab, COMPARING,
                        "Compare every cell's row and column. A size, a box, a sum or a hash can "
                        "be equal for different shapes.",
                        "%s",
                        figure_size(hole) != figure_size(piece)
                            ? "It passes with a piece that fits, but also accepts this one, which "
                              "has another number of cells."
                        : shares_box ? "It passes with a piece that fits, but also accepts this "
                                       "one, which has only the same box and number of cells."
                                     : "It passes with a piece that fits, but also accepts this "
                                       "one, which has only the same number of cells.");
}

bool study_pair(struct lab *lab)
{
    const figure hole = lab->parts.items[JOGAK_HOLES][0].shape;
    const figure piece = lab->parts.items[JOGAK_PIECES][0].shape;
    const bool fits = lab->failure->expected > 0;
    const bool shares_box =
        figure_height(hole) * figure_width(hole) == figure_height(piece) * figure_width(piece);
    if (lab->failure->answered && (fits || !shares_box) &&
        (try_smaller_partners(lab, JOGAK_HOLES) || try_smaller_partners(lab, JOGAK_PIECES)))
        return true;
    return fits ? study_match(lab, hole) : study_mismatch(lab, hole, piece);
}
