/*
 * A tangled slab (see tangle.c), as in noise or dithering, is not cut into runs but into blocks of
 * 16 x 16. A patch is a part of a region that is connected within one block. With smaller blocks:
 *
 *     | a a . b | c . . d |
 *     | a . . b | c . . . |      four patches, and three regions once b and c are united
 *     | a a . . | c c c . |
 *
 * peel.c finds them, with vectors and no step for each run, and seams.c unites them. Each takes the
 * place of many runs in the list, as a handle (handles.h), and is harvested like a run.
 *
 * Other stages and other bands meet only runs. So a stretch of such slabs starts under a row of
 * runs, and its last row is listed as runs too.
 */
#include "handles.h"
#include "quilt.h"
#include "slab.h"

enum { BLOCKS_PER_WORD = 64 / PATCH_SIDE };

void KERNEL(patches_start)(struct worker *worker)
{
    worker->patches.list.count = 0;
    worker->patches.take_next_slab = false;
}

/* For the quilt's top and rows. A group may reach past the last course. */
static bool start_quilt(struct worker *worker, struct quilt *quilt)
{
    const struct allocator *allocator = &worker->allocator;
    struct patches *patches = &worker->patches;
    const size_t course_blocks = BLOCKS_PER_WORD * worker->row_words;
    quilt->first = quilt->course_blocks = course_blocks;
    quilt->end = quilt->first + (quilt->rows + PATCH_SIDE - 1) / PATCH_SIDE * course_blocks;
    quilt->table_size = quilt->end + course_blocks + GROUP_BLOCKS;
    const size_t labels = quilt->table_size * AXES * PATCH_SIDE;
    if (!RESERVE(allocator, patches->cells, PATCH_SIDE * quilt->table_size / BLOCKS_PER_WORD) ||
        !RESERVE(allocator, patches->labels, labels) ||
        !RESERVE(allocator, patches->starts, quilt->table_size) ||
        !RESERVE(allocator, patches->last_labels, PATCH_SIDE * course_blocks) ||
        !RESERVE(allocator, patches->last_starts, course_blocks))
        return false;
    quilt->cells = (uint16_t *)patches->cells.items;
    quilt->labels = memset(patches->labels.items, 0, labels * sizeof *quilt->labels);
    quilt->starts = patches->starts.items;
    return true;
}

/* A short course is filled up with copies of its last row, which join nothing new. */
static void cut_blocks(const struct worker *worker, const struct quilt *quilt)
{
    for (uint32_t row = 0; row < PATCH_SIDE; row++) {
        uint64_t *words = worker->patches.cells.items +
                          (row * quilt->table_size + quilt->first) / BLOCKS_PER_WORD;
        for (uint32_t above = 0; above < quilt->rows; above += PATCH_SIDE) {
            KERNEL(slab_read)(worker, quilt->top + MIN(above + row, quilt->rows - 1), 1, words);
            words += worker->row_words;
        }
        memset(words, 0, GROUP_BLOCKS * sizeof *quilt->cells);
    }
}

static void erase_copies(const struct worker *worker, const struct quilt *quilt)
{
    const size_t height = quilt->rows % PATCH_SIDE;
    if (height == 0)
        return;
    const struct patches *patches = &worker->patches;
    const size_t count = worker->runs.open.count - quilt->starts[quilt->end - quilt->course_blocks];
    for (size_t i = patches->list.count - count; i < patches->list.count; i++)
        memset(patches->list.items[i].rows + height, 0, (PATCH_SIDE - height) * sizeof(uint16_t));
}

static bool peel_blocks(struct worker *worker, const struct quilt *quilt)
{
    cut_blocks(worker, quilt);
    for (size_t block = quilt->first; block < quilt->end; block += GROUP_BLOCKS)
        if (!KERNEL(peel_group)(worker, quilt, block))
            return false;
    erase_copies(worker, quilt);
    return true;
}

static bool list_row(struct worker *worker, uint32_t row)
{
    KERNEL(slab_read)(worker, row, 1, worker->runs.rows.items + worker->row_words);
    if (!KERNEL(runs_link)(worker, 1) || !KERNEL(runs_list)(worker, row, 1))
        return false;
    carry_last_row(worker->runs.rows.items, 1, worker->row_words);
    return true;
}

/* These four write the course before the quilt, or see to what comes after it. */

static bool start_under_runs(struct worker *worker, const struct quilt *quilt)
{
    /* Linking no rows just numbers the runs of the row above. */
    if ((starts_under_band(worker) && !list_row(worker, worker->slab.top)) ||
        !KERNEL(runs_link)(worker, 0))
        return false;
    KERNEL(label_runs)(worker, quilt, 0, 0);
    memset(worker->runs.rows.items, 0, worker->row_words * sizeof *worker->runs.rows.items);
    return true;
}

static bool start_under_patches(const struct worker *worker, const struct quilt *quilt)
{
    const struct patches *patches = &worker->patches;
    const size_t blocks = quilt->course_blocks;
    for (size_t i = 0; i < PATCH_SIDE; i++)
        memcpy(label_table(quilt, ROWS, i), patches->last_labels.items + i * blocks,
               blocks * sizeof *quilt->labels);
    for (size_t i = 0; i < blocks; i++)
        quilt->starts[i] = (uint32_t)worker->runs.open.count - patches->last_starts.items[i];
    return true;
}

static bool end_in_runs(struct worker *worker, const struct quilt *quilt)
{
    if (!list_row(worker, worker->slab.bottom - 1))
        return false;
    KERNEL(label_runs)(worker, quilt, quilt->end, 1);
    return true;
}

/* A harvest leaves the last course at the list's end, so its starts are counted from there. */
static bool end_in_patches(const struct worker *worker, const struct quilt *quilt)
{
    const struct patches *patches = &worker->patches;
    const size_t blocks = quilt->course_blocks, first = quilt->end - blocks;
    for (size_t i = 0; i < PATCH_SIDE; i++)
        memcpy(patches->last_labels.items + i * blocks, label_table(quilt, ROWS, i) + first,
               blocks * sizeof *quilt->labels);
    for (size_t i = 0; i < blocks; i++)
        patches->last_starts.items[i] =
            (uint32_t)worker->runs.open.count - quilt->starts[first + i];
    return true;
}

/* A slab without marks has no cells left, and neither has the row above it. */
bool KERNEL(patches_take)(struct worker *worker, bool *taken)
{
    const struct slab *slab = &worker->slab;
    const bool is_tangled =
        slab->has_marks && !worker->pillars.any_stands && KERNEL(slab_is_tangled)(worker);
    const bool has_patches_above = slab->has_marks && worker->patches.take_next_slab;
    const bool has_patches_below = is_tangled && slab->bottom < worker->bottom;
    worker->patches.take_next_slab = has_patches_below;
    *taken = is_tangled || has_patches_above;
    if (!*taken)
        return true;

    struct quilt quilt = {.top = slab->top + starts_under_band(worker)};
    quilt.rows = slab->bottom - !has_patches_below - quilt.top;
    if (!start_quilt(worker, &quilt) ||
        !(has_patches_above ? start_under_patches(worker, &quilt)
                            : start_under_runs(worker, &quilt)) ||
        !peel_blocks(worker, &quilt) ||
        !(has_patches_below ? end_in_patches(worker, &quilt) : end_in_runs(worker, &quilt)))
        return false;
    KERNEL(link_seams)(worker, &quilt);
    return true;
}
