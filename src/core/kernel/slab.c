/*
 * A slab is a few dozen packed rows, with some more above and below. Regions that fit a small
 * square are flooded there from their first cells, in ever larger squares:
 *
 *     seeds.c -> windows.c, 8 x 8 -> frames.c, 16 x 16 -> frames.c, 32 x 32
 *
 * Each stage marks the regions that it counts as taken, and passes on the seeds that it could not
 * settle. Only a region's first cell can succeed, so none is counted twice. Any stage can be left
 * out, and one that finds too little rests for a while.
 */
#include "slab.h"

#include "../grid.h"

static size_t rows_per_slab(const struct worker *worker)
{
    const size_t rows = MAX(SLAB_CELLS / (64 * worker->row_words), LARGE_TILE);
    return (rows + MAX_STRAND_ROWS - 1) / MAX_STRAND_ROWS * MAX_STRAND_ROWS;
}

static size_t words_around(const struct worker *worker)
{
    return (LOOK_BACK + LOOK_AHEAD) * worker->row_words;
}

bool KERNEL(slab_start)(struct worker *worker)
{
    struct slab *slab = &worker->slab;
    const size_t rows = MIN(rows_per_slab(worker), worker->bottom - worker->top);
    const size_t words = 2 * SLAB_MARGIN + words_around(worker) + rows * worker->row_words;
    if (!RESERVE(&worker->allocator, slab->rows, words) ||
        !RESERVE(&worker->allocator, slab->taken, words))
        return false;
    slab->top = slab->bottom = worker->top;
    slab->all_small = worker->top == 0;
    slab->has_marks = false;
    slab->windows = slab->retries = slab->middle_frames = slab->large_frames = (struct pace){};
    memset(slab->rows.items, 0, SLAB_MARGIN * sizeof(uint64_t));
    const ptrdiff_t first = (ptrdiff_t)worker->top - LOOK_BACK;
    KERNEL(pack_rows)(worker, first, LOOK_BACK + LOOK_AHEAD, slab->rows.items + SLAB_MARGIN);
    return KERNEL(windows_start)(worker);
}

/* Moves the rows around the last slab's end to the front. */
static void carry_over(const struct worker *worker, uint64_t *words, size_t last_rows)
{
    if (last_rows > 0)
        copy_words(words + SLAB_MARGIN, words + SLAB_MARGIN + last_rows * worker->row_words,
                   words_around(worker));
}

/* After a grid's last slab comes the next grid. Rows of ints may lie anywhere, but mostly follow
 * one another, and a wrong guess costs only time. */
static void aim_ahead(struct worker *worker, size_t rows)
{
    struct slab *slab = &worker->slab;
    const bool is_last = slab->bottom == worker->scan->grid->rows;
    const jogak_grid *grid = is_last ? worker->scan->next_grid : worker->scan->grid;
    const size_t first = is_last ? 0 : slab->bottom + LOOK_AHEAD;
    slab->ahead = slab->ahead_end = 0;
    if (!grid || first >= grid->rows || grid->columns == 0)
        return;
    const size_t last = MIN(first + rows, grid->rows - 1);
    slab->ahead = (uintptr_t)grid_row(grid, first);
    slab->ahead_end = (uintptr_t)grid_row(grid, last);
}

static void load_next(struct worker *worker)
{
    struct slab *slab = &worker->slab;
    const size_t last_rows = slab->bottom - slab->top;
    const size_t rows = MIN(rows_per_slab(worker), worker->bottom - slab->bottom);
    carry_over(worker, slab->rows.items, last_rows);
    if (slab->has_marks)
        carry_over(worker, slab->taken.items, last_rows);
    slab->top = slab->bottom;
    slab->bottom += (uint32_t)rows;
    uint64_t *added = slab->rows.items + SLAB_MARGIN + words_around(worker);
    KERNEL(pack_rows)(worker, (ptrdiff_t)slab->top + LOOK_AHEAD, rows, added);
    memset(added + rows * worker->row_words, 0, SLAB_MARGIN * sizeof *added);
    slab->seeds.count = 0;
    aim_ahead(worker, rows);
}

/* The rows above `reached` were skimmed, so all their cells are taken. */
static void start_marks(struct worker *worker, uint32_t reached)
{
    struct slab *slab = &worker->slab;
    const size_t end = slab_word(worker, slab->bottom + LOOK_AHEAD) + SLAB_MARGIN;
    const size_t kept =
        slab->has_marks ? SLAB_MARGIN + words_around(worker) : slab_word(worker, reached);
    memset(slab->taken.items + kept, 0, (end - kept) * sizeof(uint64_t));
    if (slab->has_marks)
        return;
    memset(slab->taken.items, 0xFF, kept * sizeof(uint64_t));
    KERNEL(windows_look_back)(worker, reached);
    slab->has_marks = true;
}

static bool list_all_seeds(struct worker *worker)
{
    struct slab *slab = &worker->slab;
    const size_t strip_rows = rows_per_strip(worker);
    uint64_t *marks = worker->scratch.bits.items;
    for (uint32_t top = slab->top; top < slab->bottom; top += (uint32_t)strip_rows) {
        const size_t rows = MIN(strip_rows, slab->bottom - top);
        const size_t words = rows * worker->row_words;
        if (!RESERVE(&worker->allocator, slab->seeds, slab->seeds.count + 32 * words + LIST_SLACK))
            return false;
        KERNEL(mark_seeds)(worker, top, rows, marks);
        slab->seeds.count += KERNEL(list_bits)(slab->seeds.items + slab->seeds.count, marks, words,
                                               64 * (uint32_t)slab_word(worker, top));
    }
    return true;
}

static bool last_row_is_taken(const struct worker *worker)
{
    const size_t first = slab_word(worker, worker->slab.bottom - 1);
    uint64_t left = 0;
    for (size_t i = first; i < first + worker->row_words; i++)
        left |= worker->slab.rows.items[i] & ~worker->slab.taken.items[i];
    return left == 0;
}

bool KERNEL(slab_take_next)(struct worker *worker)
{
    struct slab *slab = &worker->slab;
    load_next(worker);
    /* The band below counts on the windows to take what reaches into it. */
    const bool must =
        slab->bottom + WINDOW_REACH > worker->bottom && worker->bottom < worker->scan->grid->rows;
    const bool windows = wakes(&slab->windows) || must;
    const bool retries = wakes(&slab->retries) || must;
    const bool middle_frames = wakes(&slab->middle_frames);
    const bool large_frames = wakes(&slab->large_frames);

    uint32_t reached = slab->top;
    if (slab->all_small && windows) {
        slab->has_marks = false;
        if (!KERNEL(windows_skim)(worker, &reached))
            return false;
        if (reached == slab->bottom)
            return true;
    }
    start_marks(worker, reached);
    if (windows ? !KERNEL(windows_take)(worker, reached, retries)
                : (middle_frames || large_frames) && !list_all_seeds(worker))
        return false;
    slab->all_small = windows && slab->seeds.count == 0 && last_row_is_taken(worker);
    return (!middle_frames || KERNEL(frames_take)(worker, MIDDLE_TILE, &slab->middle_frames)) &&
           (!large_frames || KERNEL(frames_take)(worker, LARGE_TILE, &slab->large_frames));
}

void KERNEL(slab_read)(const struct worker *worker, uint32_t top, size_t rows, uint64_t *left)
{
    const uint64_t *cells = slab_row(worker, top);
    const uint64_t *taken = worker->slab.taken.items + slab_word(worker, top);
    const size_t words = rows * worker->row_words;
    for (size_t i = 0; i < words; i++)
        left[i] = cells[i] & ~taken[i];
}
