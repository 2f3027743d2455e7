/* Ridding a complete region's runs of handles (see handles.h), to measure or trace it. */
#include "forms.h"
#include "handles.h"

/* Patches of one block follow one another, and the last gets the cells of all. No branch could
 * predict which that is. */
bool KERNEL(put_patches_apart)(struct worker *worker, struct figure *figure)
{
    struct tally *tally = &worker->tally;
    if (!RESERVE(&worker->allocator, tally->others, figure->item_count + VECTOR_WORDS) ||
        !RESERVE(&worker->allocator, tally->patches,
                 MIN(figure->item_count, worker->patches.list.count)))
        return false;
    uint64_t *others = tally->others.items, *patches = tally->patches.items;
    size_t other_count = 0, patch_count = 0;
    uint64_t latest_block = UINT64_MAX;
    slice merged[PATCH_SIDE / SLICE_SHORTS] = {};
    for (const uint64_t *item = figure->items, *end = item + figure->item_count; item < end;
         item++) {
        if (!is_patch(*item)) {
            others[other_count++] = *item;
            continue;
        }
        struct patch *patch = patch_of(worker, *item);
        const jogak_position origin = patch_origin(worker, *item);
        const uint64_t is_same = corner_make(origin.row, origin.column) == latest_block;
        latest_block = corner_make(origin.row, origin.column);
        patch_count += !is_same;
        UNROLLED
        for (size_t i = 0; i < PATCH_SIDE / SLICE_SHORTS; i++)
            merged[i] =
                (merged[i] & (uint16_t)-is_same) | load_slice(patch->rows + i * SLICE_SHORTS);
        copy_square(patch, merged, PATCH_SIDE);
        patches[patch_count - 1] = *item;
    }
    figure->items = figure->runs = others;
    figure->item_count = figure->run_count = other_count;
    figure->patches = patches;
    figure->patch_count = patch_count;
    return true;
}

bool KERNEL(unfold_strands)(struct worker *worker, struct figure *figure, size_t run_count)
{
    u64_array *unfolded = &worker->tally.unfolded;
    if (!RESERVE(&worker->allocator, *unfolded, run_count + VECTOR_WORDS))
        return false;
    const uint64_t *runs = figure->runs;
    uint64_t *next = unfolded->items;
    for (size_t i = 0, count = figure->run_count; i < count; next += run_rows(runs[i++])) {
        if (is_strand(runs[i]))
            unfold_strand(worker, runs[i], next);
        else
            *next = runs[i];
    }
    figure->runs = unfolded->items;
    figure->run_count = run_count;
    return true;
}

/* Adds the runs in one row of some patches, which lie side by side. */
static uint64_t *unfold_row(const struct worker *worker, const uint64_t *patches, size_t count,
                            uint32_t row, uint64_t *next)
{
    uint32_t reached = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const jogak_position origin = patch_origin(worker, patches[i]);
        const uint32_t cells = patch_of(worker, patches[i])->rows[row];
        for (uint32_t edges = cells ^ cells << 1; edges; edges &= edges - 1) {
            uint32_t from = origin.column + lowest_bit(edges);
            if (from == reached)
                from = run_first(*--next);
            edges &= edges - 1;
            reached = origin.column + lowest_bit(edges);
            *next++ = run_make(origin.row + row, from, reached);
        }
    }
    return next;
}

/* A course of patches has its rows to itself, so its runs go between the other items. */
bool KERNEL(unfold_patches)(struct worker *worker, const struct figure *figure)
{
    enum { MOST_RUNS = PATCH_SIDE * PATCH_SIDE / 2 };
    u64_array *all = &worker->tally.unpatched;
    const uint64_t *item = figure->items, *items_end = item + figure->item_count;
    const uint64_t *patch = figure->patches, *patches_end = patch + figure->patch_count;
    for (all->count = 0; patch < patches_end || item < items_end;) {
        const uint32_t top = patch < patches_end ? run_row(*patch) : UINT32_MAX;
        size_t count = 0;
        while (patch + count < patches_end && run_row(patch[count]) == top)
            count++;
        if (!RESERVE(&worker->allocator, *all,
                     all->count + (size_t)(items_end - item) + count * MOST_RUNS))
            return false;
        uint64_t *next = all->items + all->count;
        while (item < items_end && run_row(*item) < top)
            *next++ = *item++;
        for (uint32_t row = 0; row < PATCH_SIDE; row++)
            next = unfold_row(worker, patch, count, row, next);
        all->count = (size_t)(next - all->items);
        patch += count;
    }
    return true;
}
