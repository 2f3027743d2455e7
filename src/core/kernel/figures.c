/* Ridding a complete region's runs of handles (see handles.h), to measure or trace it. */
#include "forms.h"
#include "handles.h"

/* Patches of one block follow one another, and become one. No branch could predict which. */
bool KERNEL(put_patches_apart)(struct worker *worker, struct figure *figure)
{
    struct tally *tally = &worker->tally;
    const size_t most = MIN(figure->run_count, worker->patches.list.count);
    if (!RESERVE(&worker->allocator, tally->others, figure->run_count + VECTOR_WORDS) ||
        !RESERVE(&worker->allocator, tally->patches, most + 2 * PATCH_MARGIN) ||
        !RESERVE(&worker->allocator, tally->corners, most))
        return false;
    uint64_t *others = tally->others.items;
    struct patch *patches = tally->patches.items + PATCH_MARGIN;
    jogak_position *corners = tally->corners.items;
    size_t other_count = 0, patch_count = 0;
    uint64_t latest_block = UINT64_MAX;
    word_vector merged[PATCH_VECTORS] = {0};
    for (const uint64_t *run = figure->runs, *end = run + figure->run_count; run < end; run++) {
        if (!is_patch(*run)) {
            others[other_count++] = *run;
            continue;
        }
        const struct patch *patch = patch_of(worker, *run);
        const jogak_position corner = patch_corner(worker, *run);
        const uint64_t is_same = corner_make(corner.row, corner.column) == latest_block;
        latest_block = corner_make(corner.row, corner.column);
        patch_count += !is_same;
        UNROLLED
        for (size_t v = 0; v < PATCH_VECTORS; v++)
            merged[v] =
                (merged[v] & -is_same) | (word_vector)load_vector(patch->rows + v * PATCH_LANES);
        copy_vectors(&patches[patch_count - 1], merged, PATCH_VECTORS);
        corners[patch_count - 1] = corner;
    }
    figure->items = figure->runs = others;
    figure->item_count = figure->run_count = other_count;
    figure->patches = patches;
    figure->corners = corners;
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
static uint64_t *unfold_row(const struct figure *figure, size_t first, size_t end, uint32_t row,
                            uint64_t *next)
{
    uint32_t reached = UINT32_MAX;
    for (size_t i = first; i < end; i++) {
        const jogak_position corner = figure->corners[i];
        const uint32_t cells = figure->patches[i].rows[row];
        for (uint32_t edges = cells ^ cells << 1; edges; edges &= edges - 1) {
            uint32_t from = corner.column + lowest_bit(edges);
            if (from == reached)
                from = run_first(*--next);
            edges &= edges - 1;
            reached = corner.column + lowest_bit(edges);
            *next++ = run_make(corner.row + row, from, reached);
        }
    }
    return next;
}

/* A course of patches has its rows to itself, so its runs go between the others. */
bool KERNEL(unfold_patches)(struct worker *worker, const struct figure *figure)
{
    enum { MOST_RUNS = PATCH_SIDE * PATCH_SIDE / 2 };
    u64_array *unfolded = &worker->tally.traced;
    const uint64_t *run = figure->items, *last_run = run + figure->item_count;
    unfolded->count = 0;
    for (size_t first = 0, end = 0; first < figure->patch_count || run < last_run; first = end) {
        const uint32_t top = first < figure->patch_count ? figure->corners[first].row : UINT32_MAX;
        while (end < figure->patch_count && figure->corners[end].row == top)
            end++;
        if (!RESERVE(&worker->allocator, *unfolded,
                     unfolded->count + (size_t)(last_run - run) + (end - first) * MOST_RUNS))
            return false;
        uint64_t *next = unfolded->items + unfolded->count;
        while (run < last_run && run_row(*run) < top)
            *next++ = *run++;
        for (uint32_t row = 0; row < PATCH_SIDE; row++)
            next = unfold_row(figure, first, end, row, next);
        unfolded->count = (size_t)(next - unfolded->items);
    }
    return true;
}
