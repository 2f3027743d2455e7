/*
 * Where runs are short and often fork, as in noise or dithering, the slab is cut into blocks of
 * 16 x 16 instead. A patch is a part of a region that is connected within one block:
 *
 *     | a a . b | c . . d |
 *     | a . . b | c c . . |      four patches, and three regions once b and c are united
 *     | a a . . | . c c . |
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

void KERNEL(patches_start)(struct worker *worker)
{
    worker->patches.list.count = 0;
    worker->patches.go_on = false;
}

static bool start_quilt(struct worker *worker, struct quilt *quilt)
{
    const struct allocator *allocator = &worker->allocator;
    struct patches *patches = &worker->patches;
    quilt->pitch = 64 / PATCH_SIDE * worker->row_words;
    quilt->end = (1 + (quilt->rows + PATCH_SIDE - 1) / PATCH_SIDE) * quilt->pitch;
    quilt->stride = quilt->end + quilt->pitch + GROUP_BLOCKS;
    const size_t labels = AXES * PATCH_SIDE * quilt->stride;
    if (!RESERVE(allocator, patches->cells, PATCH_SIDE * quilt->stride / 4) ||
        !RESERVE(allocator, patches->labels, labels) ||
        !RESERVE(allocator, patches->bases, quilt->stride) ||
        !RESERVE(allocator, patches->last_labels, PATCH_SIDE * quilt->pitch) ||
        !RESERVE(allocator, patches->last_bases, quilt->pitch))
        return false;
    quilt->cells = (uint16_t *)patches->cells.items;
    quilt->labels = memset(patches->labels.items, 0, labels * sizeof *quilt->labels);
    quilt->bases = patches->bases.items;
    return true;
}

/* A short course is filled up with copies of its last row, which join nothing new. */
static void cut_blocks(const struct worker *worker, const struct quilt *quilt)
{
    for (uint32_t row = 0; row < PATCH_SIDE; row++) {
        uint64_t *words = worker->patches.cells.items + (row * quilt->stride + quilt->pitch) / 4;
        for (uint32_t above = 0; above < quilt->rows;
             above += PATCH_SIDE, words += worker->row_words)
            KERNEL(slab_read)(worker, quilt->top + MIN(above + row, quilt->rows - 1), 1, words);
        memset(words, 0, GROUP_BLOCKS * sizeof *quilt->cells);
    }
}

static void erase_copies(const struct worker *worker, const struct quilt *quilt)
{
    const size_t height = quilt->rows % PATCH_SIDE;
    if (height == 0)
        return;
    const struct patches *patches = &worker->patches;
    const size_t count = worker->runs.open.count - (quilt->bases[quilt->end - quilt->pitch] + 1);
    for (size_t i = patches->list.count - count; i < patches->list.count; i++)
        memset(patches->list.items[i].rows + height, 0, (PATCH_SIDE - height) * sizeof(uint16_t));
}

static bool peel_blocks(struct worker *worker, const struct quilt *quilt)
{
    cut_blocks(worker, quilt);
    for (size_t block = quilt->pitch; block < quilt->end; block += GROUP_BLOCKS)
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

/* A harvest leaves the last course at the list's end, so its bases are counted from there. */
static void keep_last_course(const struct worker *worker, const struct quilt *quilt)
{
    const struct patches *patches = &worker->patches;
    const size_t first = quilt->end - quilt->pitch;
    for (size_t i = 0; i < PATCH_SIDE; i++)
        memcpy(patches->last_labels.items + i * quilt->pitch, label_table(quilt, ROWS, i) + first,
               quilt->pitch * sizeof *quilt->labels);
    for (size_t i = 0; i < quilt->pitch; i++)
        patches->last_bases.items[i] = (uint32_t)worker->runs.open.count - quilt->bases[first + i];
}

static void recall_last_course(const struct worker *worker, const struct quilt *quilt)
{
    const struct patches *patches = &worker->patches;
    for (size_t i = 0; i < PATCH_SIDE; i++)
        memcpy(label_table(quilt, ROWS, i), patches->last_labels.items + i * quilt->pitch,
               quilt->pitch * sizeof *quilt->labels);
    for (size_t i = 0; i < quilt->pitch; i++)
        quilt->bases[i] = (uint32_t)worker->runs.open.count - patches->last_bases.items[i];
}

static bool start_under_runs(struct worker *worker, const struct quilt *quilt)
{
    if ((quilt->top > worker->slab.top && !list_row(worker, worker->slab.top)) ||
        !KERNEL(runs_link)(worker, 0))
        return false;
    KERNEL(label_runs)(worker, quilt, 0, 0);
    memset(worker->runs.rows.items, 0, worker->row_words * sizeof *worker->runs.rows.items);
    return true;
}

static bool take_slab(struct worker *worker, bool went_on)
{
    const struct slab *slab = &worker->slab;
    const bool goes_on = worker->patches.go_on;
    struct quilt quilt = {.top = slab->top + starts_under_band(worker)};
    quilt.rows = slab->bottom - !goes_on - quilt.top;
    if (!start_quilt(worker, &quilt))
        return false;
    if (went_on)
        recall_last_course(worker, &quilt);
    else if (!start_under_runs(worker, &quilt))
        return false;
    if (!peel_blocks(worker, &quilt))
        return false;
    if (goes_on)
        keep_last_course(worker, &quilt);
    else if (list_row(worker, slab->bottom - 1))
        KERNEL(label_runs)(worker, &quilt, quilt.end, 1);
    else
        return false;
    KERNEL(link_seams)(worker, &quilt);
    return true;
}

bool KERNEL(patches_take)(struct worker *worker, bool *taken)
{
    const struct slab *slab = &worker->slab;
    const bool went_on = worker->patches.go_on;
    const bool pays =
        slab->has_marks && !worker->pillars.any_stands && KERNEL(slab_is_tangled)(worker);
    worker->patches.go_on = pays && slab->bottom < worker->bottom;
    *taken = pays || (went_on && slab->has_marks);
    return !*taken || take_slab(worker, went_on);
}
