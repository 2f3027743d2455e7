/* From the items of a complete region, which may be handles, to what measuring and tracing need. */
#include "forms.h"
#include "handles.h"
#include "lanes.h"

/* Those of one block follow one another, and become one. Returns how many there are by now. */
ALWAYS_INLINE size_t add_patch(const struct worker *worker, uint64_t handle, size_t count,
                               uint64_t *latest, word_vector *merged)
{
    const jogak_position corner = patch_corner(worker, handle);
    const uint64_t block = corner_make(corner.row, corner.column);
    const uint64_t is_same = block == *latest;
    count += !is_same;
    *latest = block;
    worker->tally.corners.items[count - 1] = corner;
    UNROLLED
    for (size_t v = 0; v < PATCH_VECTORS; v++) {
        const size_t row = v * VECTOR_BYTES / 2;
        merged[v] =
            (merged[v] & -is_same) | (word_vector)load_vector(patch_of(worker, handle)->rows + row);
        store_vector(worker->tally.patches.items[count - 1].rows + row, (byte_vector)merged[v]);
    }
    return count;
}

bool KERNEL(sort_figure)(struct worker *worker, struct figure *figure, size_t unfolded)
{
    struct tally *tally = &worker->tally;
    const size_t most_patches = MIN(figure->run_count, worker->patches.list.count);
    if (!RESERVE(&worker->allocator, tally->runs, unfolded + VECTOR_WORDS) ||
        !RESERVE(&worker->allocator, tally->patches, most_patches + lane_count(PATCH_SIDE)) ||
        !RESERVE(&worker->allocator, tally->corners, most_patches))
        return false;
    uint64_t *next = tally->runs.items;
    size_t patch_count = 0;
    uint64_t latest = UINT64_MAX;
    word_vector merged[PATCH_VECTORS] = {0};
    for (const uint64_t *run = figure->runs, *end = run + figure->run_count; run < end; run++) {
        if (is_patch(*run)) {
            patch_count = add_patch(worker, *run, patch_count, &latest, merged);
        } else if (is_strand(*run)) {
            unfold_strand(worker, *run, next);
            next += run_rows(*run);
        } else {
            *next++ = *run;
        }
    }
    *figure = (struct figure){.runs = tally->runs.items,
                              .run_count = (size_t)(next - tally->runs.items),
                              .patches = tally->patches.items,
                              .corners = tally->corners.items,
                              .patch_count = patch_count};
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

/* A course has its rows to itself, so its runs go where its handles were. */
bool KERNEL(unfold_patches)(struct worker *worker, const struct figure *figure,
                            const uint64_t *items, size_t count)
{
    enum { MOST_RUNS = PATCH_SIDE * PATCH_SIDE / 2 };
    u64_array *unfolded = &worker->tally.unfolded;
    unfolded->count = 0;
    for (size_t i = 0, first = 0, end = 0; i < count; i++, first = end) {
        while (end < figure->patch_count && figure->corners[end].row == run_row(items[i]))
            end++;
        if (!RESERVE(&worker->allocator, *unfolded,
                     unfolded->count + 1 + (end - first) * MOST_RUNS))
            return false;
        uint64_t *next = unfolded->items + unfolded->count;
        if (!is_patch(items[i]))
            *next++ = items[i];
        for (uint32_t row = 0; first < end && row < PATCH_SIDE; row++)
            next = unfold_row(figure, first, end, row, next);
        unfolded->count = (size_t)(next - unfolded->items);
    }
    return true;
}
