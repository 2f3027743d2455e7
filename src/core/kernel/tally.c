/*
 * Counting a complete region, in the kind of form that is cheapest for it:
 *
 *     a tile       if its box is small
 *     outlines     if its box is mostly empty, and they are shorter than a bitmap
 *     a bitmap     otherwise
 *
 * Turning changes nothing that decides this, and neither does the way that the region was found.
 */
#include "run_forms.h"
#include "strands.h"
#include "tiles.h"

static bool is_sparse(const struct measures *measures)
{
    const jogak_box box = measures->box;
    return box_points(box.height, box.width) > SPARSE_RATIO * measures->cells + SPARSE_POINTS &&
           !tile_side(box.height, box.width);
}

ALWAYS_INLINE bool tally_tile(struct worker *worker, const struct figure *figure,
                              const struct measures *measures, unsigned side)
{
    const jogak_box box = measures->box;
    uint64_t form[LARGE_TILE_WORDS];
    clear_vectors(form, LARGE_TILE_WORDS / VECTOR_WORDS);
    for (const uint64_t *run = figure->runs; run < figure->runs + figure->run_count; run++) {
        const uint64_t cells = (UINT64_C(1) << (run_end(*run) - box.left)) -
                               (UINT64_C(1) << (run_first(*run) - box.left));
        unsigned row = run_row(*run) - box.top;
        do
            form[row * side / 64] |= cells << row * side % 64;
        while (*run & RUN_GOES_UP && !(tile_row(form, side, --row) & cells));
    }
    return add_tile(worker, side, form, place_make(box.top, measures->first_column, box.left, 0),
                    0);
}

static size_t count_rows(const uint64_t *runs, size_t count)
{
    size_t rows = 0;
    for (size_t i = 0; i < count; i++)
        rows += run_rows(runs[i]);
    return rows;
}

/* Replaces the figure's handles by their runs, and measures it. */
static bool unfold(struct worker *worker, struct figure *figure, struct measures *measures)
{
    u64_array *unfolded = &worker->harvest.unfolded;
    if (!RESERVE(&worker->allocator, *unfolded, count_rows(figure->runs, figure->run_count)))
        return false;
    unfolded->count = 0;
    for (const uint64_t *run = figure->runs; run < figure->runs + figure->run_count; run++) {
        if (*run & RUN_IS_STRAND)
            unfold_strand(worker, *run, unfolded->items + unfolded->count);
        else
            unfolded->items[unfolded->count] = *run;
        unfolded->count += run_rows(*run);
    }
    uint64_t flags;
    *measures = measure_runs(unfolded->items, unfolded->count, &flags);
    *figure = figure_of(unfolded->items, unfolded->count, flags);
    return true;
}

bool KERNEL(tally_runs)(struct worker *worker, const uint64_t *runs, size_t run_count)
{
    uint64_t flags;
    struct measures measures = measure_runs(runs, run_count, &flags);
    struct figure figure = figure_of(runs, run_count, flags);
    const bool has_strands = flags & RUN_IS_STRAND;
    /* A region that is mostly strands is nearly always sparse, and then need not be unfolded. */
    const bool is_thin = has_strands && count_rows(runs, run_count) > 2 * run_count;
    if (has_strands && !is_thin && !unfold(worker, &figure, &measures))
        return false;

    if (is_thin || is_sparse(&measures)) {
        struct outlines *outlines = &worker->outlines;
        if (!KERNEL(trace_outlines)(worker, runs, run_count))
            return false;
        const struct measures traced = KERNEL(measure_outlines)(outlines);
        if (is_sparse(&traced) &&
            outlines->form_words < bitmap_words(traced.box.height, traced.box.width))
            return KERNEL(encode_outlines)(&worker->allocator, outlines) &&
                   KERNEL(draft_shape)(worker, &(struct figure){.outlines = outlines}, &traced);
    }

    if (is_thin && !unfold(worker, &figure, &measures))
        return false;
    switch (tile_side(measures.box.height, measures.box.width)) {
    case SMALL_TILE:
        return tally_tile(worker, &figure, &measures, SMALL_TILE);
    case MIDDLE_TILE:
        return tally_tile(worker, &figure, &measures, MIDDLE_TILE);
    case LARGE_TILE:
        return tally_tile(worker, &figure, &measures, LARGE_TILE);
    default:
        return KERNEL(draft_shape)(worker, &figure, &measures);
    }
}

/* A plane has more runs than any tile can hold. */
bool KERNEL(tally_plane)(struct worker *worker, const struct plane *plane)
{
    const struct measures measures = KERNEL(measure_plane)(plane);
    if (!is_sparse(&measures))
        return KERNEL(draft_shape)(worker, &(struct figure){.plane = plane}, &measures);
    u64_array *runs = &worker->harvest.unfolded;
    return KERNEL(list_plane_runs)(worker, plane, runs) &&
           KERNEL(tally_runs)(worker, runs->items, runs->count);
}

bool KERNEL(tally_finish)(struct worker *worker)
{
    for (unsigned side = SMALL_TILE; side <= LARGE_TILE; side *= 2)
        if (!KERNEL(tiles_count)(worker, side))
            return false;
    return KERNEL(count_drafts)(worker);
}
