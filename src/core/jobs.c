/* The jobs. All but labelling scan the grids, then read the census. */
#include "context.h"

#include "geometry.h"
#include "grid.h"

/* Room for the contest's 89 shapes several times over, yet quick to walk for each small case. */
enum { REUSABLE_CENSUS_WORDS = 4096 };

enum detail { ANSWER, SHAPES, REGIONS };

static void drop_results(jogak_context *context)
{
    context->regions[JOGAK_HOLES].count = context->regions[JOGAK_PIECES].count = 0;
    context->shapes.count = context->filled_holes.count = 0;
    context->corners_shape = NO_SHAPE;
}

static bool scan_grids(jogak_context *context, const jogak_grid *const grids[2], enum detail detail)
{
    struct scan scans[2];
    unsigned count = 0;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        if (!grids[kind])
            continue;
        struct scan *scan = &scans[count++];
        *scan = context->rules;
        scan->grid = grids[kind];
        scan->kind = (jogak_kind)kind;
        scan->next_grid = kind == JOGAK_HOLES ? grids[JOGAK_PIECES] : nullptr;
        scan->lists_regions = detail == REGIONS;
        scan->needs_new_shapes = detail != ANSWER || kind == JOGAK_HOLES;
    }
    return jogak_scan_grids(context, scans, count);
}

/*
 * "Same shape" is an equivalence, so a piece can only compete with pieces of its own shape, for
 * holes of that shape, and any of them will do. No search is needed: each shape fills as many
 * holes as it has holes or pieces, whichever is fewer.
 */
static void add_to_summary(jogak_summary *summary, const struct shape *shape)
{
    const uint64_t holes = shape->count[JOGAK_HOLES];
    const uint64_t pieces = shape->count[JOGAK_PIECES];
    summary->filled += MIN(holes, pieces) * shape->cells;
    summary->placements += MIN(holes, pieces);
    summary->holes += holes;
    summary->pieces += pieces;
    summary->shapes += holes + pieces > 0;
}

/* Neighbouring shapes mostly have the same length, so the next need not wait to be found. */
static jogak_summary summarise(const struct census *census, bool zeroes)
{
    jogak_summary summary = {};
    const size_t end = census->words.count;
    for (size_t id = FIRST_SHAPE; id < end;) {
        const size_t words = shape_words(census_shape(census, id));
        do {
            struct shape *shape = census_shape(census, id);
            add_to_summary(&summary, shape);
            if (zeroes)
                shape->count[JOGAK_HOLES] = shape->count[JOGAK_PIECES] = 0;
            id += words;
        } while (id < end && shape_words(census_shape(census, id)) == words);
    }
    return summary;
}

static bool is_small(const struct census *census)
{
    return census->words.count <= REUSABLE_CENSUS_WORDS;
}

/*
 * Small cases mostly have the same shapes, so a small census stays, with its counts at zero, and
 * the memo with it. A job for SHAPES alone needs an empty memo: it learns where each shape first
 * appears from the memo's misses.
 */
static bool reset_census(jogak_context *context, enum detail detail)
{
    const struct census *census = &context->workers[0].census;
    const enum census_state state = context->census_state;
    context->census_state = CENSUS_UNUSABLE;
    if (state == CENSUS_UNUSABLE || detail == SHAPES || !is_small(census))
        return jogak_worker_forget(&context->workers[0]);
    if (state == CENSUS_COUNTED)
        summarise(census, true);
    return true;
}

/* Nobody reads the counts after a bare answer, so the same walk makes them ready for the next job.
 */
static jogak_summary close_census(jogak_context *context, enum detail detail)
{
    const struct census *census = &context->workers[0].census;
    const bool zeroes = detail == ANSWER && is_small(census);
    context->census_state = zeroes ? CENSUS_ZEROED : CENSUS_COUNTED;
    return summarise(census, zeroes);
}

static void list_shapes_by_appearance(jogak_context *context)
{
    const struct census *census = &context->workers[0].census;
    for (size_t id = FIRST_SHAPE; id < census->words.count; id = census_next(census, id))
        census_shape(census, id)->index = UINT32_MAX;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        const region_array *regions = &context->regions[kind];
        for (size_t i = 0; i < regions->count; i++) {
            struct shape *shape = census_shape(census, regions->items[i].shape);
            if (shape->index != UINT32_MAX)
                continue;
            shape->index = (uint32_t)context->shapes.count;
            context->shapes.items[context->shapes.count++] = regions->items[i];
        }
    }
}

static bool list_shapes_by_count(jogak_context *context, const jogak_grid *grid)
{
    const struct allocator *allocator = &context->allocator;
    const struct census *census = &context->workers[0].census;
    region_array *shapes = &context->shapes;
    for (size_t id = FIRST_SHAPE; id < census->words.count; id = census_next(census, id)) {
        const struct shape *shape = census_shape(census, id);
        shapes->items[shapes->count++] =
            (struct region){.place = shape->first,
                            .shape = (uint32_t)id,
                            .copies = shape->count[JOGAK_HOLES] + shape->count[JOGAK_PIECES]};
    }
    return jogak_regions_sort(allocator, &context->progress, &context->sorter, shapes, grid) &&
           jogak_regions_rank(allocator, &context->progress, &context->sorter, shapes);
}

/* The pieces of each shape wait in a queue, linked through `partner`, and the holes take them. */
static bool pair_regions(jogak_context *context, const jogak_summary *summary)
{
    if (!RESERVE(&context->allocator, context->next_pieces, (size_t)summary->shapes) ||
        !RESERVE(&context->allocator, context->filled_holes, (size_t)summary->placements))
        return false;
    struct region *holes = context->regions[JOGAK_HOLES].items;
    struct region *pieces = context->regions[JOGAK_PIECES].items;
    uint32_t *queues = context->next_pieces.items;

    for (size_t shape = 0; shape < summary->shapes; shape++)
        queues[shape] = NO_PARTNER;
    for (uint32_t piece = (uint32_t)summary->pieces; piece-- > 0;) {
        uint32_t *next = &queues[context_shape(context, pieces[piece].shape)->index];
        pieces[piece].partner = *next;
        *next = piece;
    }
    for (uint32_t hole = 0; hole < summary->holes; hole++) {
        uint32_t *next = &queues[context_shape(context, holes[hole].shape)->index];
        uint32_t piece = *next;
        if (piece == NO_PARTNER)
            continue;
        *next = pieces[piece].partner;
        pieces[piece].partner = hole;
        holes[hole].partner = piece;
        context->filled_holes.items[context->filled_holes.count++] = hole;
    }
    for (size_t shape = 0; shape < summary->shapes; shape++) {
        for (uint32_t unused = queues[shape]; unused != NO_PARTNER;) {
            struct region *piece = &pieces[unused];
            unused = piece->partner;
            piece->partner = NO_PARTNER;
        }
    }
    return true;
}

static bool list_results(jogak_context *context, const jogak_grid *const grids[2],
                         enum detail detail, const jogak_summary *summary)
{
    if (detail == ANSWER)
        return true;
    if (!RESERVE(&context->allocator, context->shapes, (size_t)summary->shapes))
        return false;
    if (detail == SHAPES)
        return list_shapes_by_count(context,
                                    grids[JOGAK_HOLES] ? grids[JOGAK_HOLES] : grids[JOGAK_PIECES]);
    list_shapes_by_appearance(context);
    return jogak_progress_report(&context->progress) &&
           (summary->placements == 0 || pair_regions(context, summary));
}

/* `grids` is by jogak_kind, and a job on one grid leaves the other null. */
static jogak_status start_job(jogak_context *context, const jogak_grid *const grids[2],
                              bool arguments_valid, unsigned passes)
{
    if (!context)
        return JOGAK_BAD_ARGUMENT;
    drop_results(context);
    if (!arguments_valid)
        return JOGAK_BAD_ARGUMENT;
    uint64_t cells = 0;
    for (int kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++) {
        if (!grids[kind])
            continue;
        jogak_status status = jogak_grid_check(grids[kind]);
        if (status != JOGAK_OK)
            return status;
        cells += grid_cells(grids[kind]);
    }
    jogak_progress_start(&context->progress, passes * cells);
    return JOGAK_OK;
}

static jogak_status fail_job(jogak_context *context)
{
    drop_results(context);
    return context->progress.cancelled ? JOGAK_CANCELLED : JOGAK_NO_MEMORY;
}

static jogak_status run_job(jogak_context *context, const jogak_grid *const grids[2],
                            bool arguments_valid, enum detail detail, jogak_summary *summary)
{
    jogak_status status = start_job(context, grids, arguments_valid && summary, 1);
    if (status != JOGAK_OK)
        return status;

    if (!reset_census(context, detail) || !scan_grids(context, grids, detail))
        return fail_job(context);
    const jogak_summary found = close_census(context, detail);
    if (!list_results(context, grids, detail, &found))
        return fail_job(context);
    *summary = found;
    return JOGAK_OK;
}

static jogak_status run_on_one_grid(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                                    enum detail detail, jogak_summary *summary)
{
    const jogak_grid *grids[2] = {kind == JOGAK_HOLES ? grid : nullptr,
                                  kind == JOGAK_PIECES ? grid : nullptr};
    return run_job(context, grids, grids[0] || grids[1], detail, summary);
}

jogak_status jogak_solve(jogak_context *context, const jogak_grid *board, const jogak_grid *table,
                         uint64_t *filled)
{
    jogak_summary summary;
    const jogak_grid *grids[2] = {board, table};
    jogak_status status = run_job(context, grids, board && table && filled, ANSWER, &summary);
    if (status == JOGAK_OK)
        *filled = summary.filled;
    return status;
}

jogak_status jogak_match(jogak_context *context, const jogak_grid *board, const jogak_grid *table,
                         jogak_summary *summary)
{
    const jogak_grid *grids[2] = {board, table};
    return run_job(context, grids, board && table, REGIONS, summary);
}

jogak_status jogak_census(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                          jogak_summary *summary)
{
    return run_on_one_grid(context, grid, kind, SHAPES, summary);
}

jogak_status jogak_find_regions(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                                jogak_summary *summary)
{
    return run_on_one_grid(context, grid, kind, REGIONS, summary);
}

jogak_status jogak_label(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                         uint32_t *labels, uint64_t *count)
{
    enum { LINK_AND_PAINT = 2 };
    bool arguments_valid =
        grid && (unsigned)kind <= JOGAK_PIECES && (labels || grid_cells(grid) == 0) && count;
    const jogak_grid *grids[2] = {grid, nullptr};
    jogak_status status = start_job(context, grids, arguments_valid, LINK_AND_PAINT);
    if (status != JOGAK_OK)
        return status;

    struct scan scan = context->rules;
    scan.grid = grid;
    scan.kind = kind;
    scan.labels = labels;
    uint64_t found;
    if (!jogak_label_grid(context, &scan, &found))
        return fail_job(context);
    *count = found;
    return JOGAK_OK;
}
