/*
 * Sharing grids among the workers, and putting their findings together.
 *
 * A team scans one grid, a band of rows for each worker. Its first worker then joins the bands,
 * which nobody can help with. So two grids of like size get a team each, and are done side by side.
 */
#include "context.h"

#include "geometry.h"
#include "grid.h"

/* No window may reach across a whole band. */
enum { MIN_BAND_ROWS = 8 };

/* Gives each band to one of the workers, and returns how many there are. */
static unsigned form_team(struct worker *workers, unsigned most, const struct scan *scan)
{
    const jogak_grid *grid = scan->grid;
    const uint64_t worthwhile = MIN(grid_cells(grid) / MIN_BAND_CELLS, grid->rows / MIN_BAND_ROWS);
    const unsigned bands = (unsigned)MIN(MAX(worthwhile, 1), most);
    for (unsigned i = 0; i < bands; i++) {
        struct worker *worker = &workers[i];
        worker->scan = scan;
        worker->team_size = bands;
        worker->top = (uint32_t)(grid->rows * i / bands);
        worker->bottom = (uint32_t)(grid->rows * (i + 1) / bands);
        worker->row_words = grid->columns / 64 + 1;
        worker->unreported_cells = worker->unreported_steps = 0;
        worker->ordered_regions.count = worker->late_regions.count = 0;
    }
    return bands;
}

static void work(void *argument)
{
    struct worker *worker = argument;
    worker->succeeded = worker->task(worker);
}

/* Runs the task on every `step`-th worker. One whose thread cannot be started is done by the caller
 * instead. While the caller waits it goes on reporting, so that the job can still be cancelled. */
static bool run_workers(struct worker *workers, unsigned count, unsigned step,
                        bool (*task)(struct worker *))
{
    for (unsigned i = 0; i < count; i += step) {
        workers[i].task = task;
        workers[i].has_thread = i > 0;
        if (i > 0 && !thread_start(&workers[i].thread, work, &workers[i]))
            workers[i].has_thread = false;
    }
    bool succeeded = true;
    for (unsigned i = 0; i < count; i += step) {
        if (!workers[i].has_thread)
            work(&workers[i]);
        while (workers[i].has_thread && !thread_join_soon(&workers[i].thread))
            succeeded &= jogak_worker_report(workers);
        succeeded &= workers[i].succeeded;
    }
    return succeeded;
}

/* Gives regions the ids that their shapes got in a merge. */
static void renumber_shapes(region_array *regions, const struct census *merged)
{
    for (size_t i = 0; i < regions->count; i++)
        regions->items[i].shape = census_shape(merged, regions->items[i].shape)->merged_id;
}

static bool merge_census(struct worker *into, struct worker *from)
{
    if (!from->scan->needs_new_shapes && into->number == 0) {
        jogak_census_add_matches(&into->census, &from->census, 0, 1);
        return true;
    }
    if (!jogak_census_merge(&into->allocator, &into->census, &from->census))
        return false;
    renumber_shapes(&from->ordered_regions, &from->census);
    renumber_shapes(&from->late_regions, &from->census);
    return true;
}

static bool join_team(struct worker *first)
{
    const struct allocator *allocator = &first->allocator;
    const struct kernel *kernel = first->scan->kernel;
    for (struct worker *next = first + 1; next < first + first->team_size; next++)
        if (!jogak_worker_report(first) || !merge_census(first, next) ||
            !jogak_regions_append(allocator, &first->ordered_regions, &next->ordered_regions) ||
            !jogak_regions_append(allocator, &first->late_regions, &next->late_regions) ||
            !kernel->join_band(first, next))
            return false;
    return kernel->finish(first, first->team_size);
}

/* Only the very first worker's census is kept from scan to scan. */
static bool scan_band(struct worker *worker)
{
    worker->adds_shapes = worker->scan->needs_new_shapes || worker->number > 0;
    return (worker->number == 0 || jogak_worker_forget(worker)) &&
           worker->scan->kernel->scan_band(worker);
}

/* A team of one need not wait for anyone before it finishes. */
static bool scan_alone(struct worker *worker)
{
    return scan_band(worker) && join_team(worker);
}

/* Where no shape is added, each worker can look up a share of the second team's shapes. */
static bool look_up_share(struct worker *worker)
{
    struct worker *first = worker - worker->number;
    struct worker *second = first + first->team_size;
    jogak_census_add_matches(&first->census, &second->census, worker->number,
                             first->team_size + second->team_size);
    return true;
}

static bool join_teams(struct worker *first, struct worker *second)
{
    if (second->scan->needs_new_shapes || second->census.shape_count < MIN_SHARED_SHAPES)
        return merge_census(first, second);
    return run_workers(first, first->team_size + second->team_size, 1, look_up_share);
}

static bool order_regions(jogak_context *context, struct worker *first)
{
    return jogak_regions_sort(&context->allocator, &context->progress, &context->sorter,
                              &first->late_regions, first->scan->grid) &&
           jogak_regions_merge(&context->allocator, &first->ordered_regions, &first->late_regions);
}

/* A team's first worker borrows the result's array, which saves copying into it. */
static void swap_regions(jogak_context *context, struct worker *first)
{
    SWAP(first->ordered_regions, context->regions[first->scan->kind]);
}

/* `second` may be null. */
static bool run_teams(jogak_context *context, const struct scan *first, const struct scan *second)
{
    struct worker *workers = context->workers;
    const unsigned most = second ? context->worker_count / 2 : context->worker_count;
    const unsigned size = form_team(workers, most, first);
    const unsigned total = size + (second ? form_team(workers + size, most, second) : 0);
    const unsigned leaders_end = second ? size + 1 : 1;

    for (unsigned i = 0; i < leaders_end; i += size)
        swap_regions(context, &workers[i]);
    const bool all_alone = total == (second ? 2 : 1);
    bool succeeded = all_alone ? run_workers(workers, total, 1, scan_alone)
                               : run_workers(workers, total, 1, scan_band) &&
                                     run_workers(workers, leaders_end, size, join_team);
    succeeded = succeeded && (!second || join_teams(workers, workers + size));
    for (unsigned i = 0; i < leaders_end; i += size) {
        succeeded = succeeded && order_regions(context, &workers[i]);
        swap_regions(context, &workers[i]);
    }
    return succeeded;
}

static bool go_side_by_side(const jogak_context *context, const struct scan *scans)
{
    const uint64_t fewer = MIN(grid_cells(scans[0].grid), grid_cells(scans[1].grid));
    const uint64_t more = MAX(grid_cells(scans[0].grid), grid_cells(scans[1].grid));
    return context->worker_count % 2 == 0 && fewer >= MIN_BAND_CELLS && more - fewer < fewer / 4;
}

bool jogak_scan_grids(jogak_context *context, const struct scan *scans, unsigned count)
{
    if (count == 2 && go_side_by_side(context, scans))
        return run_teams(context, &scans[0], &scans[1]);
    for (unsigned i = 0; i < count; i++)
        if (grid_cells(scans[i].grid) > 0 && !run_teams(context, &scans[i], nullptr))
            return false;
    return true;
}

bool jogak_label_grid(jogak_context *context, const struct scan *scan, uint64_t *count)
{
    *count = 0;
    if (grid_cells(scan->grid) == 0)
        return true;
    const unsigned bands = form_team(context->workers, context->worker_count, scan);
    return run_workers(context->workers, bands, 1, scan->kernel->link_band) &&
           scan->kernel->number_runs(context->workers, bands, count) &&
           run_workers(context->workers, bands, 1, scan->kernel->paint_band);
}
