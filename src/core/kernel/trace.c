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
#include "strands.h"

/* An end's number is that of its run, and then these two bits. */
enum { IS_RIGHT = 1, IS_BOTTOM = 2, ENDS = 4 };
#define VISITED UINT32_MAX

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
 * start. Returns how many strands there are. */
static size_t list_ends(const struct worker *worker, const uint64_t *runs, uint32_t count)
{
    const struct outlines *outlines = &worker->outlines;
    uint32_t *partners = outlines->partners.items;
    uint32_t *pillars = outlines->pillars.items;
    struct side_end *tops = outlines->tops.items;
    struct side_end *bottoms = outlines->bottoms.items;
    uint32_t *strands = outlines->strands.items;
    const bool diagonal = worker->scan->diagonal;
    size_t started = 0;
    size_t ended = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_strand = runs[i] & RUN_IS_STRAND;
        const uint64_t run = is_strand ? strand_of(worker, runs[i])->first : runs[i];
        if (run & RUN_GOES_UP)
            join_sides(partners, pillars[run_first(run)], ENDS * i);
        else if (ended < started && run_cells(run) == strand_of(worker, runs[strands[ended]])->last)
            join_sides(partners, ENDS * strands[ended++], ENDS * i);
        else
            tops = add_ends(tops, run, ENDS * i, diagonal);

        if (is_strand)
            strands[started++] = i;
        else if (run & RUN_GOES_DOWN)
            pillars[run_first(run)] = ENDS * i;
        else
            bottoms = add_ends(bottoms, run, ENDS * i + IS_BOTTOM, diagonal);
    }
    tops->order = bottoms->order = UINT64_MAX;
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

struct pen {
    uint32_t *rows, *columns;
    size_t count;
    uint32_t column;
};

/* No branch could predict whether the outline goes straight on, so that is written over. */
ALWAYS_INLINE void move_pen(struct pen *pen, uint32_t row, uint32_t move)
{
    pen->rows[pen->count] = row;
    pen->columns[pen->count] = pen->column += move;
    pen->count += move != 0;
}

ALWAYS_INLINE bool never_goes_straight(const int8_t *moves, int count)
{
    uint64_t straight = 0;
    UNROLLED
    for (size_t i = 0; i < STRAND_ROOM; i += VECTOR_BYTES)
        straight |= byte_signs((byte_vector)(load_vector(moves + i) == 0)) << i;
    return straight << (64 - count) == 0;
}

/* The right side is followed upward. */
ALWAYS_INLINE void follow_strand(struct pen *pen, const struct strand *strand, unsigned side)
{
    const int count = (int)strand_moves(strand);
    const int step = side == LEFT ? 1 : -1;
    const int8_t *moves = strand->moves[side] + (side == LEFT ? 0 : count - 1);
    const uint32_t row = side == LEFT ? run_row(strand->first) + 1 : run_row(strand->last);
    if (never_goes_straight(strand->moves[side], count)) {
        for (int i = 0; i < STRAND_ROOM; i++)
            pen->rows[pen->count + (size_t)i] = row + (uint32_t)(i * step);
        UNROLLED
        for (int i = 0; i < count; i++)
            pen->columns[pen->count++] = pen->column += (uint32_t)(moves[i * step] * step);
    } else {
        UNROLLED
        for (int i = 0; i < count; i++)
            move_pen(pen, row + (uint32_t)(i * step), (uint32_t)(moves[i * step] * step));
    }
}

/* An outline comes to a left side at its top, and to a right side at its bottom. */
ALWAYS_INLINE jogak_position start_of_side(const struct worker *worker, uint64_t run, bool is_right)
{
    if (run & RUN_IS_STRAND) {
        const struct strand *strand = strand_of(worker, run);
        run = is_right ? strand->last - run_make(1, 0, 0) : strand->first;
    }
    return (jogak_position){run_row(run) + is_right, is_right ? run_end(run) : run_first(run)};
}

/* Writes the outline that has this top left end, and returns the length of its lists. */
static size_t walk(const struct worker *worker, const uint64_t *runs, uint32_t start, size_t first)
{
    const struct outlines *outlines = &worker->outlines;
    uint32_t *partners = outlines->partners.items;
    struct pen pen = {outlines->coordinates[ROWS].items + first,
                      outlines->coordinates[COLUMNS].items + first, 0,
                      start_of_side(worker, runs[start / ENDS], false).column};
    uint32_t end = start;
    do {
        const uint64_t run = runs[end / ENDS];
        if (run & RUN_IS_STRAND && end & IS_RIGHT)
            follow_strand(&pen, strand_of(worker, run), RIGHT);
        else if (run & RUN_IS_STRAND)
            follow_strand(&pen, strand_of(worker, run), LEFT);
        partners[end] = VISITED;
        end = partners[end ^ IS_BOTTOM];
        const jogak_position next = start_of_side(worker, runs[end / ENDS], end & IS_RIGHT);
        move_pen(&pen, next.row, next.column - pen.column);
    } while (end != start);
    pen.rows[pen.count] = pen.rows[0];
    pen.columns[pen.count] = pen.columns[0];
    return pen.count;
}

/* A region of some 700 million runs has too many ends to number, and counts as a lack of memory. */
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

    /* Each side may start with a move, and each run an outline. */
    const uint64_t most =
        (SIDES + 1) * (uint64_t)count + SIDES * MAX_STRAND_ROWS * (uint64_t)strands;
    for (int axis = 0; axis < AXES; axis++)
        if (most > MAX_OUTLINE_LENGTH ||
            !RESERVE(allocator, outlines->coordinates[axis], (size_t)most + OUTLINE_SLACK))
            return false;
    outlines->list.count = 0;
    size_t first = 0;
    for (uint32_t start = 0; start < ENDS * count; start += ENDS) {
        if (outlines->partners.items[start] == VISITED)
            continue;
        if (!RESERVE(allocator, outlines->list, outlines->list.count + 1))
            return false;
        const size_t length = walk(worker, runs, start, first);
        outlines->list.items[outlines->list.count++] =
            (struct outline){.first = first, .length = length};
        first += length + 1;
    }
    for (int axis = 0; axis < AXES; axis++)
        memset(outlines->coordinates[axis].items + first, 0, OUTLINE_SLACK * sizeof(uint32_t));
    return worker_took_steps(worker, first);
}
