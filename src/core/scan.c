/* Sharing a grid among the workers as bands of rows, and putting their findings together. */
#include "context.h"

#include "geometry.h"

/* A thinner band would spend more on its thread, and on the rows it shares, than it saves. */
enum { MIN_BAND_CELLS = 1 << 19, MIN_BAND_ROWS = 8 };

static unsigned count_bands(const jogak_context *context, const jogak_grid *grid)
{
    uint64_t cells = (uint64_t)grid->rows * grid->columns;
    uint64_t worthwhile = MIN(cells / MIN_BAND_CELLS, grid->rows / MIN_BAND_ROWS);
    return (unsigned)MIN(MAX(worthwhile, 1), context->worker_count);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    bool own_census = worker->top > 0;
    worker->succeeded =
        (!own_census || jogak_worker_forget(worker)) && worker->scan->kernel->scan_band(worker);
    return NULL;
}

/* A band whose thread cannot be started is scanned by the caller instead. */
static bool scan_bands(struct worker *workers, unsigned bands)
{
    for (unsigned i = 1; i < bands; i++)
        workers[i].has_thread = thread_start(&workers[i].thread, work, &workers[i]);
    bool succeeded = true;
    for (unsigned i = 0; i < bands; i++) {
        if (workers[i].has_thread)
            thread_join(workers[i].thread);
        else
            work(&workers[i]);
        succeeded &= workers[i].succeeded;
    }
    return succeeded;
}

/* Moves regions to the end of `into`, with the ids that their shapes got in the merge. */
static bool adopt_regions(const struct allocator *allocator, region_array *into,
                          const region_array *regions, const struct census *merged)
{
    if (!RESERVE(allocator, *into, into->count + regions->count))
        return false;
    for (size_t i = 0; i < regions->count; i++) {
        struct region region = regions->items[i];
        region.shape = census_shape(merged, region.shape)->number;
        into->items[into->count++] = region;
    }
    return true;
}

static bool absorb(struct worker *first, struct worker *next)
{
    const struct allocator *allocator = &first->allocator;
    return jogak_census_merge(allocator, &first->census, &next->census, first->adds_shapes) &&
           adopt_regions(allocator, &first->ordered_regions, &next->ordered_regions,
                         &next->census) &&
           adopt_regions(allocator, &first->late_regions, &next->late_regions, &next->census) &&
           first->scan->kernel->join_band(first, next);
}

static bool order_regions(jogak_context *context, struct worker *first)
{
    return jogak_regions_sort(&context->allocator, &first->late_regions, &context->sort_scratch,
                              PLACE_COLUMN, PLACE_BITS) &&
           jogak_regions_merge(&context->allocator, &first->ordered_regions, &first->late_regions);
}

bool jogak_scan_grid(jogak_context *context, const struct scan *scan)
{
    const jogak_grid *grid = scan->grid;
    if (grid->rows == 0 || grid->columns == 0)
        return true;

    struct worker *workers = context->workers;
    unsigned bands = count_bands(context, grid);
    /* The first worker borrows the result's array, which saves copying into it. */
    SWAP(region_array, workers->ordered_regions, context->regions[scan->kind]);
    for (unsigned i = 0; i < bands; i++) {
        workers[i].scan = scan;
        workers[i].top = (uint32_t)(grid->rows * i / bands);
        workers[i].bottom = (uint32_t)(grid->rows * (i + 1) / bands);
        workers[i].row_words = grid->columns / 64 + 1;
        /* Only the first worker's census knows the shapes of an earlier scan. */
        workers[i].adds_shapes = scan->needs_new_shapes || i > 0;
        workers[i].ordered_regions.count = workers[i].late_regions.count = 0;
    }

    bool succeeded = scan_bands(workers, bands);
    for (unsigned i = 1; i < bands && succeeded; i++)
        succeeded = absorb(workers, &workers[i]);
    succeeded = succeeded && order_regions(context, workers);
    SWAP(region_array, workers->ordered_regions, context->regions[scan->kind]);
    return succeeded;
}
