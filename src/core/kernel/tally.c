/*
 * Counting a complete region, in the kind of form that suits it:
 *
 *     a tile       if its box is small
 *     outlines     if its box is mostly empty, and they are short enough beside a bitmap
 *     a bitmap     otherwise
 *
 * Turning changes nothing that decides this, and neither does the way that the region was found.
 */
#include "handles.h"
#include "run_forms.h"
#include "tiles.h"

bool KERNEL(tally_start)(struct worker *worker)
{
    worker->tally.drafts.count = 0;
    return KERNEL(tiles_start)(worker);
}

static bool is_sparse(const struct measures *measures)
{
    const jogak_box box = measures->box;
    return box_points(box.height, box.width) > SPARSE_RATIO * measures->cells + SPARSE_POINTS &&
           !tile_side(box.height, box.width);
}

/* Outlines are the form if they have fewer words than this. Those that cross the box many times are
 * slow to trace, so they must save more. The bitmap's own length would change with turning. */
static uint64_t outline_limit(jogak_box box)
{
    const uint64_t bitmap = box_points(box.height, box.width) / 64;
    const uint64_t few_lines = FEW_LINES_WORDS * (uint64_t)MAX(box.height, box.width);
    return MIN(bitmap, MAX(few_lines, bitmap / TANGLE_SAVING));
}

/* False only where tracing would be in vain. */
static bool may_be_outlined(const struct worker *worker, const struct figure *figure,
                            const struct measures *measures)
{
    return is_sparse(measures) &&
           AXES * KERNEL(count_ledges)(worker, figure) / 8 < outline_limit(measures->box);
}

ALWAYS_INLINE void draw_tile_runs(uint64_t *form, unsigned side, const struct figure *figure,
                                  jogak_box box)
{
    for (const uint64_t *run = figure->runs; run < figure->runs + figure->run_count; run++) {
        const uint64_t cells = (UINT64_C(1) << (run_end(*run) - box.left)) -
                               (UINT64_C(1) << (run_first(*run) - box.left));
        unsigned row = run_row(*run) - box.top;
        do
            form[row * side / 64] |= cells << row * side % 64;
        while (*run & RUN_GOES_UP && !(tile_row(form, side, --row) & cells));
    }
}

/* Each patch is put between empty rows, from which the tile's are read eight at a time. */
ALWAYS_INLINE void draw_tile_patches(const struct worker *worker, uint64_t *form, unsigned side,
                                     const struct figure *figure, jogak_box box)
{
    uint16_t padded[3 * LARGE_TILE];
    eight_ints rows[LARGE_TILE / 8] = {};
    clear_vectors(padded, sizeof padded / VECTOR_BYTES);
    for (size_t i = 0; i < figure->patch_count; i++) {
        const jogak_position origin = patch_origin(worker, figure->patches[i]);
        const unsigned left = MIN(origin.column, box.left);
        copy_square(padded + LARGE_TILE, patch_of(worker, figure->patches[i]), PATCH_SIDE);
        UNROLLED
        for (size_t eight = 0; eight < side / 8; eight++) {
            eight_shorts some;
            memcpy(&some, padded + (LARGE_TILE + box.top - origin.row) + 8 * eight, sizeof some);
            rows[eight] |= __builtin_convertvector(some, eight_ints) << (origin.column - left) >>
                           (box.left - left);
        }
    }
    if (side < LARGE_TILE)
        shrink_tile(form, side, (const uint8_t *)rows, LARGE_TILE, 0);
    else
        copy_square(form, rows, LARGE_TILE);
}

ALWAYS_INLINE bool tally_tile(struct worker *worker, const struct figure *figure,
                              const struct measures *measures, unsigned side)
{
    const jogak_box box = measures->box;
    uint64_t *form = next_tile(worker, side);
    draw_tile_patches(worker, form, side, figure, box);
    draw_tile_runs(form, side, figure, box);
    return add_tile(worker, side, place_make(box.top, measures->first_column, box.left, 0), 0);
}

/* Counts those of strands too, whose records are far apart and will be needed next. */
static size_t count_all_runs(const struct worker *worker, const struct figure *figure)
{
    const uint64_t *runs = figure->items;
    const size_t count = figure->item_count;
    size_t all = count;
    for (size_t i = 0; i < count && worker->strands.list.count > 0; i++) {
        if (is_strand(runs[i])) {
            fetch_strand(strand_of(worker, runs[i]));
            all += run_rows(runs[i]) - 1;
        }
    }
    return all;
}

/* A guess that unfolds no strand. It decides only what is tried first, and never the form. */
static bool looks_sparse(const struct figure *figure, size_t all)
{
    const uint64_t *runs = figure->items;
    const size_t count = figure->item_count;
    if (all <= 2 * count + PATCH_SIDE * figure->patch_count)
        return false;
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    for (size_t i = 0; i < count; i++) {
        left = MIN(left, is_strand(runs[i]) ? left : run_first(runs[i]));
        right = MAX(right, is_strand(runs[i]) ? right : run_end(runs[i]));
    }
    const uint32_t height = run_row(runs[count - 1]) + 1 - run_row(runs[0]);
    return is_sparse(
        &(struct measures){.box = {.height = height, .width = right - left}, .cells = all});
}

/* Counts the region by its outlines, if those are its form. */
static bool try_outlines(struct worker *worker, const struct figure *figure, bool *counted)
{
    const struct outlines *outlines = &worker->outlines;
    const u64_array *all = &worker->tally.unpatched;
    if (figure->patch_count == 0
            ? !KERNEL(trace_outlines)(worker, figure->items, figure->item_count)
            : !KERNEL(unfold_patches)(worker, figure) ||
                  !KERNEL(trace_outlines)(worker, all->items, all->count))
        return false;
    const struct measures measures = KERNEL(measure_outlines)(outlines);
    *counted = is_sparse(&measures) && outline_words(outlines) < outline_limit(measures.box);
    return !*counted ||
           KERNEL(draft_shape)(worker, &(struct figure){.outlines = outlines}, &measures);
}

/* A tile needs only its box. */
ALWAYS_INLINE struct measures measure_figure(const struct worker *worker, struct figure *figure)
{
    struct sums sums = {.first.row = UINT32_MAX, .left = UINT32_MAX};
    if (figure->run_count > 0)
        sum_runs(figure, &sums);
    if (figure->patch_count > 0) {
        KERNEL(bound_patches)(worker, figure, &sums);
        if (!tile_side(sums.last_row + 1 - sums.first.row, sums.right - sums.left))
            KERNEL(weigh_patches)(worker, figure, &sums);
    }
    return measures_of(&sums);
}

bool KERNEL(tally_runs)(struct worker *worker, const uint64_t *runs, size_t count)
{
    struct figure figure = {.items = runs, .runs = runs, .item_count = count, .run_count = count};
    if (worker->patches.list.count > 0 && !KERNEL(put_patches_apart)(worker, &figure))
        return false;
    const size_t all = count_all_runs(worker, &figure);
    const bool traced_first = looks_sparse(&figure, all);
    bool counted = false;
    if (traced_first && !try_outlines(worker, &figure, &counted))
        return false;
    if (counted)
        return true;

    if (all > figure.item_count && !KERNEL(unfold_strands)(worker, &figure, all))
        return false;
    const struct measures measures = measure_figure(worker, &figure);
    if (!traced_first && may_be_outlined(worker, &figure, &measures) &&
        !try_outlines(worker, &figure, &counted))
        return false;
    if (counted)
        return true;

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

bool KERNEL(tally_finish)(struct worker *worker)
{
    for (unsigned side = SMALL_TILE; side <= LARGE_TILE; side *= 2)
        if (!KERNEL(tiles_count)(worker, side))
            return false;
    return KERNEL(count_drafts)(worker);
}
