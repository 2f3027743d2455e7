/* Moving the records that handles stand for (see handles.h). */
#include "handles.h"

ALWAYS_INLINE uint64_t with_index(uint64_t handle, size_t index)
{
    return (handle & ~(uint64_t)UINT32_MAX) | index;
}

/* Handles and their records are in the same order, so none is overwritten before it has moved. */
bool KERNEL(keep_records)(struct worker *worker, const struct worker *from, size_t first_run)
{
    const struct allocator *allocator = &worker->allocator;
    struct strands *strands = &worker->strands;
    struct patches *patches = &worker->patches;
    if (!has_handles(from))
        return true;
    size_t strand = from == worker ? 0 : strands->list.count;
    size_t patch = from == worker ? 0 : patches->list.count;
    if (!RESERVE(allocator, strands->list, strand + from->strands.list.count) ||
        !RESERVE(allocator, patches->list, patch + from->patches.list.count) ||
        !RESERVE(allocator, patches->columns, patch + from->patches.list.count))
        return false;
    uint64_t *open = worker->runs.open.items;
    for (size_t i = first_run, end = worker->runs.open.count; i < end; i++) {
        const uint64_t run = open[i];
        if (is_patch(run)) {
            patches->columns.items[patch] = patch_origin(from, run).column;
            patches->list.items[patch] = *patch_of(from, run);
            open[i] = with_index(run, patch++);
        } else if (is_strand(run)) {
            strands->list.items[strand] = *strand_of(from, run);
            open[i] = with_index(run, strand++);
        }
    }
    strands->list.count = strand;
    patches->list.count = patch;
    return true;
}
