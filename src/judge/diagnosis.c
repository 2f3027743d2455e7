/* The experiments that any failure gets, from the broadest cause to the narrowest. */
#include "lab.h"

#include "../contest/random.h"
#include "mistakes.h"

#include <stdio.h>

enum { LAB_SECONDS = 6, PROBE_SECONDS = 3, PROBES = 24, MANY_REGIONS = 8, LARGE_SIZE = 12 };

static bool is_pair(const struct parts *parts)
{
    return parts->counts[JOGAK_HOLES] == 1 && parts->counts[JOGAK_PIECES] == 1;
}

static bool passes_as(struct lab *lab, const struct puzzle *puzzle, enum manner manner,
                      uint64_t expected)
{
    struct order order = {puzzle, manner, MIN(lab->trial->examiner->seconds, 2), false};
    return trial_order(lab->trial, order, expected) == AC;
}

static bool try_without_own_calls(struct lab *lab)
{
    const struct sample *failure = lab->failure;
    return trial_has(lab->trial, WITHOUT_OWN_CALLS) &&
           passes_as(lab, &failure->puzzle, WITHOUT_OWN_CALLS, failure->expected) &&
           lab_conclude(lab, NO_STEP,
                        "Remove that call, or set up every global variable inside solution.",
                        "The file's own call to solution leaves state behind: without it, this "
                        "case passes.");
}

/* On the contest's judge such memory holds anything, so this is a fault like any bad access. */
static bool try_zeroed_memory(struct lab *lab)
{
    struct report *report = lab->trial->report;
    const struct sample *failure = lab->failure;
    if (!trial_has(lab->trial, WITH_ZEROED_MEMORY) ||
        !passes_as(lab, &failure->puzzle, WITH_ZEROED_MEMORY, failure->expected))
        return false;
    if (report->outcome.verdict == WA || report->outcome.line == 0)
        report->outcome.line = lab->trial->outcome.line;
    report->outcome.verdict = RE;
    snprintf(report->cause, sizeof report->cause, "it reads memory that it never set");
    return lab_conclude(
        lab, NO_STEP,
        "Give every local variable, local array and block from malloc or new a first value.",
        "It passes when fresh memory happens to hold 0, and fails when it holds something else.");
}

static bool passes_inverted(struct lab *lab, const struct puzzle *original, int kinds)
{
    struct puzzle puzzle = *original;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        for (int cell = 0; cell < puzzle.size * puzzle.size; cell++)
            puzzle.cells[kind][cell / puzzle.size][cell % puzzle.size] ^=
                (uint8_t)(kinds >> kind & 1);
    return passes_as(lab, &puzzle, AS_SUBMITTED, puzzle_answer(&lab->trial->solver, original));
}

/* A right answer on a small case may be luck, so a swap must mend a rich one too. */
static bool try_swapped_values(struct lab *lab)
{
    static const char *const findings[] = {
        "It gives the right answers when 0 and 1 are swapped on the board.",
        "It gives the right answers when 0 and 1 are swapped on the table.",
        "It gives the right answers when 0 and 1 are swapped on both grids."};
    const struct puzzle rich = random_puzzle(9, &(uint64_t){1});
    for (int kinds = 1; kinds <= 3; kinds++)
        if (passes_inverted(lab, &lab->failure->puzzle, kinds) &&
            passes_inverted(lab, &rich, kinds))
            return lab_conclude(lab, FINDING,
                                "It searches for the wrong value: holes are the 0s of game_board, "
                                "and pieces are the 1s of table.",
                                "%s", findings[kinds - 1]);
    return false;
}

static bool note_constant_answer(struct lab *lab)
{
    const struct trial *trial = lab->trial;
    const struct part single = {1, 1, 1};
    if (trial->answers < PROBES || trial->answers_vary)
        return false;
    lab_pair_passes(lab, single, single);
    lab->passed.exists = false;
    return !trial->answers_vary &&
           lab_conclude(
               lab, NO_STEP,
               "Print the holes and pieces that it finds for this case, and check that the total "
               "reaches the return.",
               "It returned %lld for every case, even for one cell in one hole at the same place.",
               trial->first_answer);
}

static bool passes_moved(struct lab *lab, int growth, int down, int right)
{
    lab->draft = lab->parts;
    lab->draft.size += growth;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        for (int i = 0; i < lab->draft.counts[kind]; i++) {
            lab->draft.items[kind][i].top += down;
            lab->draft.items[kind][i].left += right;
        }
    }
    return lab_draft_passes(lab);
}

static bool try_off_the_edges(struct lab *lab)
{
    static const struct {
        int down, right;
        const char *finding;
    } edges[] = {
        {2, 1,
         "It passes when the same regions lie away from the edges, and fails when one touches the "
         "last row."},
        {1, 2,
         "It passes when the same regions lie away from the edges, and fails when one touches the "
         "last column."},
        {0, 1,
         "It passes when the same regions lie away from the edges, and fails when one touches the "
         "first row."},
        {1, 0,
         "It passes when the same regions lie away from the edges, and fails when one touches the "
         "first column."},
    };
    if (!passes_moved(lab, 2, 1, 1))
        return false;
    const struct sample inside = lab->passed;
    const char *finding = nullptr;
    for (size_t i = 0; i < COUNT_OF(edges) && !finding; i++)
        finding = passes_moved(lab, 2, edges[i].down, edges[i].right) ? nullptr : edges[i].finding;
    lab->passed = inside;
    if (finding)
        return lab_conclude(
            lab, FINDING,
            "Check the bounds of the search for regions: rows and columns run from 0 to n - 1.",
            "%s", finding);
    return lab_conclude(lab, FINDING,
                        "Check the bounds of the search for regions. An index of -1 or n may reach "
                        "the opposite edge.",
                        "It passes when the same regions lie in a larger grid, where they cannot "
                        "touch opposite edges.");
}

/* A region and its own copy, at the same place, match even if neither is moved properly. */
static bool is_found_where_it_lies(struct lab *lab, jogak_kind kind)
{
    lab->draft = lab->parts;
    lab->draft.items[!kind][0] = lab->parts.items[kind][0];
    return lab_draft_passes(lab);
}

static bool try_a_smaller_grid(struct lab *lab)
{
    const int size = lab->parts.size;
    lab->draft = lab->parts;
    struct puzzle packed;
    for (lab->draft.size = CONTEST_MIN_SIZE;
         !puzzle_from_parts(&lab->draft, true, &packed) && lab->draft.size < size;)
        lab->draft.size++;
    if (size <= LARGE_SIZE || packed.size >= size / 2 || !lab_passes(lab, &packed))
        return false;
    const struct sample in_corner = lab->passed;
    if (is_pair(&lab->parts) && is_found_where_it_lies(lab, JOGAK_HOLES) &&
        is_found_where_it_lies(lab, JOGAK_PIECES))
        return lab_conclude(lab, NORMALISING,
                            "Check how the least row and column are found: the search may start "
                            "from too small a number. A side may have 50 cells.",
                            "It passes near the corner, and also this far out when the piece "
                            "lies just where the hole does.");
    lab->passed = in_corner;
    return lab_conclude(lab, FINDING,
                        "Look for a limit on positions: an array's size, a loop's end, or a number "
                        "that packs a row and a column. A side may have 50 cells.",
                        "It passes when the same regions lie in the corner of a %d x %d grid, and "
                        "fails in this one of %d x %d.",
                        packed.size, packed.size, size, size);
}

/* Along the diagonal, in their order. With a `shift`, no piece lies where a hole does. */
static bool passes_spread(struct lab *lab, int shift)
{
    struct parts *draft = &lab->draft;
    *draft = lab->parts;
    draft->size = 0;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        int top = 1;
        for (struct part *part = draft->items[kind];
             part < draft->items[kind] + draft->counts[kind]; part++) {
            *part = (struct part){part->shape, top, 1 + kind * shift};
            top += figure_height(part->shape) + 1;
            draft->size = MAX(draft->size, MAX(top, part->left + figure_width(part->shape) + 1));
        }
    }
    return lab_draft_passes(lab);
}

static bool passes_without_one(struct lab *lab, jogak_kind kind)
{
    for (int i = lab->parts.counts[kind] - 1;
         i >= 0 && lab->parts.counts[kind] > 1 && !lab->ran_out; i--) {
        lab->draft = lab->parts;
        lab->draft.items[kind][i] = lab->draft.items[kind][--lab->draft.counts[kind]];
        if (lab_draft_passes(lab))
            return true;
    }
    return false;
}

static bool all_have_one_shape(const struct parts *parts)
{
    const figure first = parts->items[JOGAK_HOLES][0].shape;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        for (int i = 0; i < parts->counts[kind]; i++)
            if (figure_turns_to(parts->items[kind][i].shape, first) < 0)
                return false;
    return true;
}

static bool box_has_neighbour(const struct puzzle *puzzle, jogak_kind kind, struct part part)
{
    int cells = 0;
    for (int row = 0; row < figure_height(part.shape); row++)
        for (int column = 0; column < figure_width(part.shape); column++)
            cells += puzzle_has(puzzle, kind, part.top + row, part.left + column);
    return cells > figure_size(part.shape);
}

static bool try_further_apart(struct lab *lab)
{
    if (!passes_spread(lab, 0) || !passes_spread(lab, CONTEST_MAX_CELLS))
        return false;
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        for (int i = 0; i < lab->parts.counts[kind]; i++)
            if (box_has_neighbour(&lab->failure->puzzle, kind, lab->parts.items[kind][i]))
                return lab_conclude(lab, NORMALISING,
                                    "When cropping a region to its box, copy only its own cells. A "
                                    "slice of the grid takes in its neighbours too.",
                                    "It passes when the same regions lie further apart, and fails "
                                    "here, where one reaches into the box of another.");
    return lab_conclude(lab, FINDING,
                        "Check which neighbours the search for regions steps to, and which "
                        "cells it marks as seen.",
                        "It passes when the same regions lie further apart.");
}

static bool all_fit(const struct lab *lab)
{
    uint64_t cells = 0;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        for (int i = 0; i < lab->parts.counts[kind]; i++)
            cells += (uint64_t)figure_size(lab->parts.items[kind][i].shape);
    return cells == 2 * lab->failure->expected;
}

static bool study_several(struct lab *lab)
{
    const int *counts = lab->parts.counts;
    const jogak_kind kind = counts[JOGAK_HOLES] > counts[JOGAK_PIECES] ? JOGAK_HOLES : JOGAK_PIECES;
    const struct sample *failure = lab->failure;
    if (counts[kind] <= MANY_REGIONS && try_further_apart(lab))
        return true;
    if (!passes_without_one(lab, kind))
        return false;
    if (counts[kind] > MANY_REGIONS)
        return lab_conclude(lab, COUNTING,
                            "Look for a limit on how many there can be: an array's size, or a "
                            "small integer type. A grid can have 1,250 regions.",
                            kind == JOGAK_HOLES
                                ? "It fails with %d holes, and passes with one fewer."
                                : "It fails with %d pieces, and passes with one fewer.",
                            counts[kind]);
    const bool is_too_high = failure->answered && failure->got > (long long)failure->expected;
    if (is_too_high && all_fit(lab))
        return lab_conclude(
            lab, FINDING, "Start a new list of cells and a new count for each region.",
            "It passes with one region fewer, and counts too many cells when one follows another.");
    if (is_too_high)
        return lab_conclude(
            lab, COUNTING,
            "Each piece fills one hole, and each hole takes one piece. Check how both are marked "
            "as used.",
            "%s",
            kind == JOGAK_HOLES
                ? "It passes when one hole is taken away; with that hole it counts too many cells."
                : "It passes when one piece is taken away; with that piece it counts too many "
                  "cells.");
    if (all_have_one_shape(&lab->parts) && counts[!kind] > 1)
        return lab_conclude(
            lab, COUNTING,
            "Check the loop that pairs them: it may overwrite the total, stop early, skip an item "
            "after removing one, or keep equal shapes only once.",
            "It passes with one region of this shape fewer, and fails when several must be "
            "filled.");
    return lab_conclude(
        lab, COUNTING,
        "Check the loop that pairs them: it may stop early, overwrite the total, or carry "
        "something over from one region to the next.",
        "%s",
        kind == JOGAK_HOLES
            ? "It passes when one hole is taken away, so one hole affects what happens to another."
            : "It passes when one piece is taken away, so one piece affects what happens to "
              "another.");
}

/* Shrunk cases are too plain to tell mistakes apart, so one must also explain richer ones. */
static void probe_mistakes(struct trial *trial)
{
    uint64_t seed = 0;
    int answered = 0;
    trial_allow(trial, PROBE_SECONDS);
    for (int i = 0; i < PROBES && trial->suspects && !trial_is_over(trial); i++) {
        struct puzzle probe = random_puzzle(7 + i / 2, &seed);
        trial_run(trial, &probe, MIN(trial->examiner->seconds, 1));
        answered += trial->sample.answered;
    }
    if (answered >= PROBES / 4)
        name_mistake(trial->suspects, trial->report);
}

void diagnose(struct trial *trial)
{
    struct report *report = trial->report;
    const struct sample *failure = &report->counterexample;
    struct lab *lab = &(struct lab){.trial = trial, .failure = failure};
    if (report->outcome.verdict == MLE ||
        (report->outcome.verdict == TLE && report->timing == IS_SLOW) ||
        (report->outcome.verdict == WA && !failure->answered))
        return;
    puzzle_parts(&trial->solver, &failure->puzzle, &lab->parts);
    const bool ends = report->outcome.verdict != TLE;
    /* Zeroed memory needs another build, and most crashes are at an edge. */
    trial_allow(trial, LAB_SECONDS);
    if (ends && (try_without_own_calls(lab) || (!failure->answered && try_off_the_edges(lab)) ||
                 try_zeroed_memory(lab) || try_swapped_values(lab)))
        return;
    trial_allow(trial, ends ? LAB_SECONDS : 2);
    if (!note_constant_answer(lab) && !((failure->answered || !ends) && try_off_the_edges(lab)) &&
        !try_a_smaller_grid(lab))
        is_pair(&lab->parts) ? study_pair(lab) : study_several(lab);
    if (failure->answered)
        probe_mistakes(trial);
}
