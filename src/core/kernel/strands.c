/*
 * A strand is a stretch of a thin line that crosses a block of rows and neither forks nor joins.
 * Only its first and last runs are listed, which makes hatching, contours and waves cheap:
 *
 *     # # . . . .        h h . . . .        h  the handle of a record, with these moves:
 *     . # # . . .   ->   . . . . . .           left   1  0  2
 *     . # # # . .        . . . . . .           right -1 -1 -1
 *     . . . # # .        . . . # # .
 *
 * Bit operations find them. Strands keep their order from row to row, so the nth run of each row
 * belongs to the nth strand, and no run needs a link.
 */
#include "handles.h"

#include "../links.h"
#include "lanes.h"
#include "slab.h"

static_assert(2 * 63 <= LONGEST_MOVE, "a run that fills no word may be so wide, and move so far");

/* Roughly in processor cycles. */
enum { WORD_COST = 20, RUN_GAIN = 50 };

/* Words before a block's first row, which mark_forks reads. */
enum { LOOK_LEFT = 2 };

void KERNEL(strands_start)(struct worker *worker)
{
    worker->strands.list.count = 0;
    worker->strands.pace = (struct pace){};
}

static uint64_t *block_row(const struct worker *worker, const u64_array *block, size_t row)
{
    return block->items + row * worker->row_words;
}

/* One word of two rows, with the runs as long as they count for contacts (see runs.c). */
struct meeting {
    uint64_t above, below, contacts;
};

ALWAYS_INLINE struct meeting meeting_at(const uint64_t *upper, const uint64_t *lower,
                                        uint64_t lengthen)
{
    const uint64_t upper_left = to_the_left(upper, 0);
    const uint64_t lower_left = to_the_left(lower, 0);
    const uint64_t above = *upper | (upper_left & lengthen);
    const uint64_t below = *lower | (lower_left & lengthen);
    return (struct meeting){above, below,
                            (*upper & ~upper_left & below) | (*lower & ~lower_left & above)};
}

/* When a run's contacts are added to it, the first starts a carry that clears the rest, and only
 * later contacts stay set. No carry need cross a whole word: a run that fills one is marked. */
ALWAYS_INLINE uint64_t later_contacts(uint64_t runs, uint64_t contacts, uint64_t left_runs,
                                      uint64_t left_contacts)
{
    const uint64_t carry = (left_contacts | (left_runs & ~(left_runs + left_contacts))) >> 63;
    return (runs + contacts + carry) & contacts;
}

/* Marks the runs of two rows that have a second contact in the other. An upper run is also marked
 * if it fills a word, so a strand's widths and moves are at most LONGEST_MOVE. */
static void mark_forks(const uint64_t *upper, const uint64_t *lower, size_t words, bool diagonal,
                       uint64_t *restrict upper_marks, uint64_t *restrict lower_marks)
{
    const uint64_t lengthen = diagonal ? UINT64_MAX : 0;
    for (size_t i = 0; i < words; i++) {
        const struct meeting left = meeting_at(upper + i - 1, lower + i - 1, lengthen);
        const struct meeting own = meeting_at(upper + i, lower + i, lengthen);
        upper_marks[i] |= later_contacts(own.above, own.contacts, left.above, left.contacts) |
                          -(uint64_t)(own.above == UINT64_MAX);
        lower_marks[i] = later_contacts(own.below, own.contacts, left.below, left.contacts);
    }
}

static void keep_runs_near(const struct worker *worker, uint64_t *runs, const uint64_t *marks,
                           const uint64_t *cells, bool diagonal)
{
    keep_touched_runs(runs, marks, cells, worker->row_words, diagonal, worker->scratch.bits.items);
}

/* Reads the cells that the slab has left, and follows only the runs that soon move: the others are
 * cheaper as pillars. */
static void start_block(const struct worker *worker, uint32_t top, size_t rows)
{
    const struct strands *strands = &worker->strands;
    const size_t words = worker->row_words;
    uint64_t *cells = strands->cells.items + LOOK_LEFT;
    memset(strands->cells.items, 0, LOOK_LEFT * sizeof *cells);
    KERNEL(slab_read)(worker, top, rows + 1, cells);
    uint64_t *restrict changes = memset(strands->marks.items, 0, words * sizeof *changes);
    for (size_t row = 1; row < MIN_STRAND_ROWS; row++)
        for (size_t i = 0; i < words; i++)
            changes[i] |= cells[i] ^ cells[row * words + i];
    keep_runs_near(worker, strands->found.items, changes, cells, true);
    memset(changes, 0, words * sizeof *changes);
}

struct block {
    size_t rows, strands;
};

/* The runs that a block would save, for each MAX_STRAND_ROWS rows. Each strand costs a few. */
static size_t saving(struct block block)
{
    enum { STRAND_COST = MIN_STRAND_ROWS / 4 };
    return block.strands * (block.rows - STRAND_COST) * (MAX_STRAND_ROWS / block.rows);
}

/* Follows the runs down, and drops those that fork or join. It stops where too few are left to pay
 * for the rows, or a shorter block would save more. */
static struct block follow_down(struct worker *worker, size_t most_rows)
{
    struct strands *strands = &worker->strands;
    const size_t words = worker->row_words;
    const bool diagonal = worker->scan->diagonal;
    uint64_t *marks = block_row(worker, &strands->marks, 0);
    uint64_t *next_marks = block_row(worker, &strands->marks, 1);
    uint64_t *forked = block_row(worker, &strands->marks, 2);
    struct block best = {MIN_STRAND_ROWS, 0};
    size_t row = 0;
    for (size_t end = MIN_STRAND_ROWS; end <= most_rows; row++) {
        const uint64_t *cells = block_row(worker, &strands->cells, row) + LOOK_LEFT;
        uint64_t *found = block_row(worker, &strands->found, row);
        if (row > 0)
            keep_runs_near(worker, found, found - words, cells, diagonal);
        mark_forks(cells, cells + words, words, diagonal, marks, next_marks);
        if (!all_zero(marks, words)) {
            keep_runs_near(worker, forked, marks, found, diagonal);
            for (size_t i = 0; i < words; i++)
                found[i] ^= forked[i];
        }
        SWAP(marks, next_marks);
        const struct block block = {end, count_runs(found, words)};
        if (block.strands * RUN_GAIN <= words * WORD_COST || saving(block) <= saving(best))
            break;
        if (row + 1 == end) {
            best = block;
            end *= 2;
        }
    }
    weigh(&strands->pace, best.strands * best.rows * RUN_GAIN, (row + 2) * words * WORD_COST);
    return best;
}

/* Drops the runs whose line has not reached the last row. */
static void follow_up(const struct worker *worker, size_t rows)
{
    const size_t words = worker->row_words;
    uint64_t *kept = worker->strands.marks.items;
    for (size_t row = rows - 1; row-- > 0;) {
        uint64_t *found = block_row(worker, &worker->strands.found, row);
        keep_runs_near(worker, kept, found + words, found, worker->scan->diagonal);
        copy_words(found, kept, words);
    }
}

/* For each row of a block, the lowest byte of each column where a strand's run starts or ends. */
struct edge_table {
    const uint8_t *edges;
    size_t rows, pitch;
};

ALWAYS_INLINE byte_vector edges_in(struct edge_table table, size_t row)
{
    return load_vector(table.edges + row * table.pitch);
}

/* The nth edge that an outline comes to on each side. */
ALWAYS_INLINE byte_vector nth_edges(struct edge_table table, size_t n)
{
    n = MIN(n, table.rows - 1);
    return (byte_vector)choose(each_lane(0xFF, 16), (word_vector)edges_in(table, n),
                               (word_vector)edges_in(table, table.rows - 1 - n));
}

/* These two serve as many strands as a vector has pairs of bytes. */

static void deal_moves(struct strand *strands, struct edge_table table)
{
    enum { SQUARE = PIECE_BYTES };
    byte_vector from = nth_edges(table, 0);
    for (size_t row = 0; row < table.rows; row += SQUARE) {
        byte_vector moves[SQUARE];
        UNROLLED
        for (size_t i = 0; i < SQUARE; i++) {
            const byte_vector to = nth_edges(table, row + i + 1);
            moves[i] = to - from;
            from = to;
        }
        shuffle_rounds(moves, SQUARE, 8, 4);
        for (size_t piece = 0; piece < VECTOR_BYTES / PIECE_BYTES; piece++) {
            struct strand *some = strands + piece * SQUARE / SIDES;
            UNROLLED
            for (size_t i = 0; i < SQUARE; i++)
                store_piece(&some[i / SIDES].moves[i % SIDES][row], moves[i], piece);
        }
    }
}

static void deal_cells(struct strand *strands, struct edge_table table)
{
    short_vector cells = {};
    UNROLLED
    for (size_t row = 0; row + 1 < table.rows; row++) {
        const short_vector pairs = (short_vector)edges_in(table, row);
        cells += ((pairs >> 8) - pairs) & 0xFF;
    }
    UNROLLED
    for (size_t i = 0; i < VECTOR_BYTES / SIDES; i++)
        strands[i].cells = cells[i];
}

static bool record(struct worker *worker, uint32_t top, size_t rows, size_t count)
{
    struct strands *strands = &worker->strands;
    const size_t words = worker->row_words;
    const size_t pitch =
        ((SIDES * count / CACHE_LINE + 1) | 1) * CACHE_LINE; /* odd, to use all the cache's sets */
    if (!RESERVE(&worker->allocator, strands->list, strands->list.count + count + VECTOR_BYTES) ||
        !RESERVE(&worker->allocator, strands->low_edges, rows * pitch + LIST_SLACK))
        return false;
    struct strand *added = strands->list.items + strands->list.count;
    strands->list.count += count;

    for (size_t row = 0; row < rows; row++) {
        mark_edges(strands->marks.items, block_row(worker, &strands->found, row), words);
        KERNEL(list_low_bytes)(strands->low_edges.items + row * pitch, strands->marks.items, words);
    }
    for (size_t i = 0; i < count; i += VECTOR_BYTES / SIDES) {
        const struct edge_table table = {strands->low_edges.items + SIDES * i, rows, pitch};
        deal_moves(added + i, table);
        deal_cells(added + i, table);
    }

    uint32_t *edges = worker->scratch.positions.items;
    list_edges(edges, strands->found.items, words, strands->marks.items);
    for (size_t i = 0; i < count; i++)
        added[i].first = run_make(top, edges[2 * i], edges[2 * i + 1]);
    list_edges(edges, block_row(worker, &strands->found, rows - 1), words, strands->marks.items);
    for (size_t i = 0; i < count; i++)
        added[i].last = run_make(top + rows - 1, edges[2 * i], edges[2 * i + 1]);
    return true;
}

static bool take_block(struct worker *worker, uint32_t top, struct block block)
{
    const size_t words = worker->row_words;
    follow_up(worker, block.rows);
    const uint64_t *found = worker->strands.found.items;
    uint64_t *restrict taken = worker->slab.taken.items + slab_word(worker, top);
    for (size_t i = words; i < (block.rows - 1) * words; i++)
        taken[i] |= found[i];
    return record(worker, top, block.rows, block.strands);
}

bool KERNEL(strands_take)(struct worker *worker)
{
    const struct slab *slab = &worker->slab;
    struct strands *strands = &worker->strands;
    const size_t words = worker->row_words;
    if (!slab->has_marks || !wakes(&strands->pace))
        return true;
    if (!RESERVE(&worker->allocator, strands->cells, LOOK_LEFT + (1 + MAX_STRAND_ROWS) * words) ||
        !RESERVE(&worker->allocator, strands->found, MAX_STRAND_ROWS * words) ||
        !RESERVE(&worker->allocator, strands->marks, 3 * words))
        return false;
    uint32_t top = slab->top + starts_under_band(worker);
    while (top + MIN_STRAND_ROWS <= slab->bottom && strands->pace.rests == 0) {
        const size_t most_rows = MIN(slab->bottom - top, MAX_STRAND_ROWS);
        start_block(worker, top, most_rows);
        const struct block block = follow_down(worker, most_rows);
        if (block.strands > 0 && !take_block(worker, top, block))
            return false;
        top += (uint32_t)(block.strands > 0 ? block.rows : most_rows);
    }
    return true;
}

void KERNEL(strands_link)(struct worker *worker, size_t first_strand, size_t first_run)
{
    uint64_t *open = worker->runs.open.items;
    uint32_t first = (uint32_t)first_run;
    uint32_t last = first;
    for (size_t i = first_strand; i < worker->strands.list.count; i++) {
        struct strand *strand = &worker->strands.list.items[i];
        while (run_cells(open[first]) != strand->first)
            first++;
        while (run_cells(open[last]) != strand->last)
            last++;
        strand->first = open[first];
        open[first] = handle_make(STRAND_HANDLE, run_row(strand->first), strand_moves(strand), i);
        unite(worker->runs.links.items, first, last);
    }
}
