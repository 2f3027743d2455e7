/* Sharing a grid among the workers as bands of rows, and putting their findings together. */
#include "context.h"

#include "geometry.h"
#include "grid.h"

/* A thinner band would spend more on its thread, and on the rows it shares, than it saves. */
enum { MIN_BAND_CELLS = 1 << 19, MIN_BAND_ROWS = 8 };

static unsigned count_bands(const jogak_context *context, const jogak_grid *grid)
{
    uint64_t worthwhile = MIN(grid_cells(grid) / MIN_BAND_CELLS, grid->rows / MIN_BAND_ROWS);
    return (unsigned)MIN(MAX(worthwhile, 1), context->worker_count);
}

/* Gives each band to a worker, and returns how many there are. */
static unsigned assign_bands(jogak_context *context, const struct scan *scan)
{
    const jogak_grid *grid = scan->grid;
    unsigned bands = count_bands(context, grid);
    for (unsigned i = 0; i < bands; i++) {
        struct worker *worker = &context->workers[i];
        worker->scan = scan;
        worker->top = (uint32_t)(grid->rows * i / bands);
        worker->bottom = (uint32_t)(grid->rows * (i + 1) / bands);
        worker->row_words = grid->columns / 64 + 1;
        worker->unreported_cells = worker->unreported_steps = 0;
    }
    return bands;
}

static void work(void *argument)
{
    struct worker *worker = argument;
    worker->succeeded = worker->task(worker);
}

/* A band whose thread cannot be started is done by the caller instead. While the caller waits for
 * the others it goes on reporting, so that the job can still be cancelled. */
static bool run_bands(struct worker *workers, unsigned bands, bool (*task)(struct worker *))
{
    for (unsigned i = 0; i < bands; i++) {
        workers[i].task = task;
        workers[i].has_thread = i > 0;
        if (i > 0 && !thread_start(&workers[i].thread, work, &workers[i]))
            workers[i].has_thread = false;
    }
    bool succeeded = true;
    for (unsigned i = 0; i < bands; i++) {
        if (!workers[i].has_thread)
            work(&workers[i]);
        while (workers[i].has_thread && !thread_join_soon(&workers[i].thread))
            succeeded &= jogak_worker_report(workers);
        succeeded &= workers[i].succeeded;
    }
    return succeeded;
}

static bool scan_band(struct worker *worker)
{
    bool own_census = worker->top > 0;
    return (!own_census || jogak_worker_forget(worker)) && worker->scan->kernel->scan_band(worker);
}

/* Moves regions to the end of `into`, with the ids that their shapes got in the merge. */
static bool adopt_regions(const struct allocator *allocator, region_array *into,
                          const region_array *regions, const struct census *merged)
{
    if (!RESERVE(allocator, *into, into->count + regions->count))
        return false;
    for (size_t i = 0; i < regions->count; i++) {
        struct region region = regions->items[i];
        region.shape = census_shape(merged, region.shape)->merged_id;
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
    return jogak_regions_sort(&context->allocator, &context->progress, &first->late_regions,
                              &context->sort_scratch, PLACE_COLUMN, PLACE_BITS) &&
           jogak_regions_merge(&context->allocator, &first->ordered_regions, &first->late_regions);
}

bool jogak_scan_grid(jogak_context *context, const struct scan *scan)
{
    if (grid_cells(scan->grid) == 0)
        return true;

    struct worker *workers = context->workers;
    unsigned bands = assign_bands(context, scan);
    /* The first worker borrows the result's array, which saves copying into it. */
    SWAP(region_array, workers->ordered_regions, context->regions[scan->kind]);
    for (unsigned i = 0; i < bands; i++) {
        /* Only the first worker's census knows the shapes of an earlier scan. */
        workers[i].adds_shapes = scan->needs_new_shapes || i > 0;
        workers[i].ordered_regions.count = workers[i].late_regions.count = 0;
    }

    bool succeeded = run_bands(workers, bands, scan_band);
    for (unsigned i = 1; i < bands && succeeded; i++)
        succeeded = jogak_worker_report(workers) && absorb(workers, &workers[i]);
    succeeded =
        succeeded && scan->kernel->finish(workers, bands) && order_regions(context, workers);
    SWAP(region_array, workers->ordered_regions, context->regions[scan->kind]);
    return succeeded;
}

bool jogak_label_grid(jogak_context *context, const struct scan *scan, uint64_t *count)
{
    *count = 0;
    if (grid_cells(scan->grid) == 0)
        return true;
    unsigned bands = assign_bands(context, scan);
    return run_bands(context->workers, bands, scan->kernel->link_band) &&
           scan->kernel->number_runs(context->workers, bands, count) &&
           run_bands(context->workers, bands, scan->kernel->paint_band);
}
