/*
 * From the runs of a region to its outlines (see ../outline.h).
 *
 * An outline goes down the left side of a run and up the right. Where it goes next follows from the
 * ends of all the sides that meet on one line of the grid: from left to right, they pair up.
 *
 *       |   #   #   |       |   #   |          the bottom ends of the runs above
 *       +---+       +       +-------+
 *           |   #   |                          the top ends of those below
 *
 * Where two cells meet at a corner, the left side comes first if that joins them, and else the
 * right. So only runs that touch can pair, and nothing touches a pillar or a strand between its
 * ends.
 */
#include "forms.h"
#include "pen.h"

/* An end's number is that of its run, and then these two bits. */
enum { IS_RIGHT = 1, IS_BOTTOM = 2, ENDS = 4 };
constexpr uint32_t VISITED = UINT32_MAX;

ALWAYS_INLINE struct side_end *add_ends(struct side_end *ends, uint64_t run, uint32_t left_end,
                                        bool diagonal)
{
    const uint64_t line = run_row(run) + (left_end & IS_BOTTOM ? 1 : 0);
    ends[LEFT] = (struct side_end){2 * corner_make(line, run_first(run)) + !diagonal, left_end};
    ends[RIGHT] =
        (struct side_end){2 * corner_make(line, run_end(run)) + diagonal, left_end | IS_RIGHT};
    return ends + SIDES;
}

/* Joins the bottom ends of one run to the top ends of another. */
ALWAYS_INLINE void join_sides(uint32_t *partners, uint32_t upper, uint32_t lower)
{
    for (uint32_t side = 0; side < SIDES; side++) {
        partners[upper + IS_BOTTOM + side] = lower + side;
        partners[lower + side] = upper + IS_BOTTOM + side;
    }
}

/* Lists the ends that are left to pair, each list in order. Strands end in the order in which they
 * start, and their last runs lend them their bottom ends. Counts the cells too, and returns how
 * many strands there are. */
static size_t list_ends(struct worker *worker, const uint64_t *runs, uint32_t count)
{
    struct outlines *outlines = &worker->outlines;
    uint32_t *partners = outlines->partners.items;
    uint32_t *pillars = outlines->pillars.items;
    struct side_end *tops = outlines->tops.items;
    struct side_end *bottoms = outlines->bottoms.items;
    uint32_t *strands = outlines->strands.items;
    const bool diagonal = worker->scan->diagonal;
    size_t started = 0;
    size_t ended = 0;
    uint64_t cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t run = is_strand(runs[i]) ? strand_of(worker, runs[i])->first : runs[i];
        const uint64_t length = run_length(run);
        uint32_t sides = ENDS * i;
        if (run & RUN_GOES_UP) {
            join_sides(partners, pillars[run_first(run)], sides);
            cells += length * run_row(run);
        } else if (ended < started &&
                   run_cells(run) == strand_of(worker, runs[strands[ended]])->last) {
            partners[sides] = VISITED;
            sides = ENDS * strands[ended++];
        } else {
            tops = add_ends(tops, run, sides, diagonal);
        }

        if (is_strand(runs[i])) {
            strands[started++] = i;
            cells += strand_of(worker, runs[i])->cells;
        } else if (run & RUN_GOES_DOWN) {
            pillars[run_first(run)] = sides;
            cells -= length * run_row(run);
        } else {
            bottoms = add_ends(bottoms, run, sides + IS_BOTTOM, diagonal);
            cells += length;
        }
    }
    tops->order = bottoms->order = UINT64_MAX;
    outlines->cells = cells;
    return started;
}

static void pair_ends(const struct outlines *outlines)
{
    const struct side_end *top = outlines->tops.items;
    const struct side_end *bottom = outlines->bottoms.items;
    uint32_t *partners = outlines->partners.items;
    while (bottom->order != UINT64_MAX) {
        const uint32_t left = (top->order < bottom->order ? top++ : bottom++)->number;
        const uint32_t right = (top->order < bottom->order ? top++ : bottom++)->number;
        partners[left] = right;
        partners[right] = left;
    }
}

/* An outline comes to a left side at its top, and to a right side at its bottom. */
ALWAYS_INLINE jogak_position start_of_side(uint64_t run, uint32_t side)
{
    return (jogak_position){run_row(run) + side, side == LEFT ? run_first(run) : run_end(run)};
}

ALWAYS_INLINE void walk_strand(struct pen *pen, const struct strand *strand, uint32_t side)
{
    move_pen(pen, start_of_side(side == LEFT ? strand->first : strand->last, side));
    follow_strand(pen, strand, side);
}

/* Writes the outline that has this top left end, from this place in the lists of moves. */
static struct outline walk(const struct worker *worker, const uint64_t *runs, uint32_t start,
                           uint32_t first)
{
    const struct outlines *outlines = &worker->outlines;
    uint32_t *partners = outlines->partners.items;
    const uint64_t top = runs[start / ENDS];
    const jogak_position origin =
        start_of_side(is_strand(top) ? strand_of(worker, top)->first : top, LEFT);
    struct pen pen = {outlines->moves[ROWS].items + first, outlines->moves[COLUMNS].items + first,
                      0, origin};
    uint32_t end = start;
    do {
        const uint64_t run = runs[end / ENDS];
        if (!is_strand(run))
            move_pen(&pen, start_of_side(run, end & IS_RIGHT));
        else if (end & IS_RIGHT)
            walk_strand(&pen, strand_of(worker, run), RIGHT);
        else
            walk_strand(&pen, strand_of(worker, run), LEFT);
        partners[end] = VISITED;
        end = partners[end ^ IS_BOTTOM];
    } while (end != start);
    move_pen(&pen, origin);
    memset(pen.down + pen.count, 0, STRETCH);
    memset(pen.right + pen.count, 0, STRETCH);
    return (struct outline){first, (uint32_t)pen.count, .origin = {origin.row, origin.column}};
}

/* A region of about a billion runs has too many ends to number, and counts as a lack of memory. */
bool KERNEL(trace_outlines)(struct worker *worker, const uint64_t *runs, size_t count)
{
    const struct allocator *allocator = &worker->allocator;
    struct outlines *outlines = &worker->outlines;
    if (count >= UINT32_MAX / ENDS || !RESERVE(allocator, outlines->partners, ENDS * count) ||
        !RESERVE(allocator, outlines->tops, SIDES * count + 1) ||
        !RESERVE(allocator, outlines->bottoms, SIDES * count + 1) ||
        !RESERVE(allocator, outlines->strands, count) ||
        !RESERVE(allocator, outlines->pillars, 64 * worker->row_words))
        return false;
    const size_t strands = list_ends(worker, runs, (uint32_t)count);
    pair_ends(outlines);

    /* Each side may start with a move. The parts of long ones lie along edges, four to a cell. */
    const uint64_t most = SIDES * (count + MAX_STRAND_ROWS * (uint64_t)strands) +
                          4 * outlines->cells / (LONGEST_MOVE / 2);
    if (most > MAX_OUTLINE_LENGTH ||
        !RESERVE(allocator, outlines->moves[ROWS], (size_t)most + STRETCH) ||
        !RESERVE(allocator, outlines->moves[COLUMNS], (size_t)most + STRETCH) ||
        !RESERVE(allocator, outlines->stretches, (size_t)most / STRETCH + 1))
        return false;
    outlines->list.count = 0;
    uint32_t first = 0;
    for (uint32_t start = 0; start < ENDS * count; start += ENDS) {
        if (outlines->partners.items[start] == VISITED)
            continue;
        if (!RESERVE(allocator, outlines->list, outlines->list.count + 1))
            return false;
        struct outline *outline = &outlines->list.items[outlines->list.count++];
        *outline = walk(worker, runs, start, first);
        KERNEL(find_extremes)(outlines, outline);
        first += outline->length;
    }
    return worker_took_steps(worker, first);
}
