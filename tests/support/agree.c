#include "agree.h"

#include "model.h"

#include <stdlib.h>
#include <string.h>

static bool is_first_cell(jogak_position position, const struct model_region *region)
{
    return position.row == (uint32_t)region->cells->row &&
           position.column == (uint32_t)region->cells->column;
}

static bool is_box(jogak_box box, const struct model_region *region)
{
    int32_t left = INT32_MAX;
    int32_t right = 0;
    for (size_t i = 0; i < region->size; i++) {
        left = region->cells[i].column < left ? region->cells[i].column : left;
        right = region->cells[i].column > right ? region->cells[i].column : right;
    }
    return box.top == (uint32_t)region->cells->row && box.left == (uint32_t)left &&
           box.top + box.height - 1 == (uint32_t)region->cells[region->size - 1].row &&
           box.left + box.width - 1 == (uint32_t)right;
}

static bool paints(jogak_cells cells, const struct model_region *region)
{
    size_t painted = 0;
    for (const jogak_span *span = cells.spans; span < cells.spans + cells.span_count; span++)
        for (uint32_t x = span->column; x < span->column + span->length; x++, painted++)
            if (painted == region->size || span->row != (uint32_t)region->cells[painted].row ||
                x != (uint32_t)region->cells[painted].column)
                return false;
    return painted == region->size;
}

static bool regions_agree(jogak_context *context, const struct model *model, jogak_kind kind)
{
    jogak_region region;
    jogak_cells cells;
    for (size_t i = 0; i < model->region_count[kind]; i++) {
        const struct model_region *expected = &model->regions[kind][i];
        if (jogak_get_region(context, kind, i, &region) != JOGAK_OK ||
            jogak_get_region_cells(context, kind, i, &cells) != JOGAK_OK ||
            !is_first_cell(region.first, expected) || !is_box(region.box, expected) ||
            region.cells != expected->size || region.shape != expected->shape ||
            !paints(cells, expected))
            return false;
    }
    return jogak_get_region(context, kind, model->region_count[kind], &region) != JOGAK_OK;
}

struct listed_shape {
    const struct model_region *first;
    size_t count;
};

static int most_frequent_first(const void *left, const void *right)
{
    const struct listed_shape *a = left;
    const struct listed_shape *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->first->shape < b->first->shape ? -1 : 1;
}

static bool shapes_agree(jogak_context *context, const struct model *model, bool by_count)
{
    struct listed_shape *listed = allocate(model->shape_count, sizeof *listed);
    for (int kind = 0; kind < 2; kind++) {
        for (size_t i = 0; i < model->region_count[kind]; i++) {
            struct listed_shape *shape = &listed[model->regions[kind][i].shape];
            if (shape->count++ == 0)
                shape->first = &model->regions[kind][i];
        }
    }
    if (by_count)
        qsort(listed, model->shape_count, sizeof *listed, most_frequent_first);

    bool agree = true;
    for (size_t i = 0; i < model->shape_count && agree; i++) {
        const struct model_region *first = listed[i].first;
        jogak_shape shape;
        jogak_cells cells;
        agree = first && jogak_get_shape(context, i, &shape) == JOGAK_OK &&
                jogak_get_shape_cells(context, i, &cells) == JOGAK_OK &&
                is_first_cell(shape.first, first) && is_box(shape.box, first) &&
                shape.cells == first->size && paints(cells, first) &&
                shape.holes == model->shape_counts[first->shape][JOGAK_HOLES] &&
                shape.pieces == model->shape_counts[first->shape][JOGAK_PIECES];
    }
    free(listed);
    return agree;
}

/* Replays the move: it must cover the hole, and no move that is preferred to it may. */
static bool is_best_move(int turns, bool flipped, const struct model_region *hole,
                         const struct model_region *piece)
{
    struct model_cell *target = allocate(2 * hole->size, sizeof *target);
    struct model_cell *moved = target + hole->size;
    model_move(hole, 0, false, target);
    int move = 0;
    for (; move < 8; move++) {
        model_move(piece, move % 4, move >= 4, moved);
        if (memcmp(moved, target, hole->size * sizeof *moved) == 0)
            break;
    }
    free(target);
    return move == turns + 4 * flipped;
}

/* The place of each region among those of its kind and shape. */
static size_t *rank_within_shapes(const struct model *model, jogak_kind kind)
{
    size_t *seen = allocate(model->shape_count, sizeof *seen);
    size_t *ranks = allocate(model->region_count[kind], sizeof *ranks);
    for (size_t i = 0; i < model->region_count[kind]; i++)
        ranks[i] = seen[model->regions[kind][i].shape]++;
    free(seen);
    return ranks;
}

static bool placements_agree(const jogak_context *context, const struct model *model,
                             uint64_t placement_count)
{
    size_t *ranks[2] = {rank_within_shapes(model, JOGAK_HOLES),
                        rank_within_shapes(model, JOGAK_PIECES)};
    uint64_t placed = 0;
    bool agree = true;
    for (int kind = 0; kind < 2; kind++) {
        for (size_t i = 0; i < model->region_count[kind] && agree; i++) {
            const struct model_region *own = &model->regions[kind][i];
            jogak_region region;
            jogak_get_region(context, (jogak_kind)kind, i, &region);
            if (ranks[kind][i] >= model->shape_counts[own->shape][!kind]) {
                agree = region.partner == JOGAK_UNMATCHED;
                continue;
            }
            agree = region.partner < model->region_count[!kind] &&
                    model->regions[!kind][region.partner].shape == own->shape &&
                    ranks[!kind][region.partner] == ranks[kind][i];
            if (!agree || kind == JOGAK_PIECES)
                continue;
            const struct model_region *piece = &model->regions[JOGAK_PIECES][region.partner];
            jogak_placement placement;
            agree = jogak_get_placement(context, placed++, &placement) == JOGAK_OK &&
                    placement.hole == i && placement.piece == region.partner &&
                    is_first_cell(placement.hole_first, own) &&
                    is_first_cell(placement.piece_first, piece) && placement.cells == own->size &&
                    is_best_move(placement.turns, placement.flipped, own, piece);
        }
    }
    free(ranks[0]);
    free(ranks[1]);
    return agree && placed == placement_count;
}

static bool summary_agrees(jogak_summary summary, const struct model *model)
{
    return summary.filled == model->filled && summary.holes == model->region_count[JOGAK_HOLES] &&
           summary.pieces == model->region_count[JOGAK_PIECES] &&
           summary.shapes == model->shape_count;
}

static const char *check_case(jogak_context *context, const jogak_grid grids[2],
                              const struct model *model)
{
    uint64_t filled;
    jogak_summary summary;
    if (jogak_solve(context, &grids[0], &grids[1], &filled) != JOGAK_OK || filled != model->filled)
        return "the answer of jogak_solve";
    if (jogak_match(context, &grids[0], &grids[1], &summary) != JOGAK_OK ||
        !summary_agrees(summary, model))
        return "the summary of jogak_match";
    if (!regions_agree(context, model, JOGAK_HOLES) || !regions_agree(context, model, JOGAK_PIECES))
        return "the regions of jogak_match";
    if (!shapes_agree(context, model, false))
        return "the shapes of jogak_match";
    return placements_agree(context, model, summary.placements) ? nullptr : "the placements";
}

/* Every seventh region is enough, since the model's moves are slow. */
static bool turns_agree(const jogak_context *context, const struct model *model, jogak_kind kind)
{
    const struct model_region *regions = model->regions[kind];
    size_t *firsts = allocate(model->shape_count, sizeof *firsts);
    for (size_t i = model->region_count[kind]; i-- > 0;)
        firsts[regions[i].shape] = i;
    bool agree = true;
    for (size_t i = 6; i < model->region_count[kind] && agree; i += 7) {
        jogak_pose pose;
        int turns;
        bool flipped;
        agree = jogak_get_shape_pose(context, regions[i].shape, &pose) == JOGAK_OK &&
                jogak_get_region_turn(context, kind, i, pose, &turns, &flipped) == JOGAK_OK &&
                is_best_move(turns, flipped, &regions[i], &regions[firsts[regions[i].shape]]);
    }
    free(firsts);
    return agree;
}

static bool labels_agree(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                         const struct model *model)
{
    size_t cells = grid->rows * grid->columns;
    uint32_t *expected = allocate(cells, sizeof *expected);
    uint32_t *labels = memset(allocate(cells, sizeof *labels), 0xFF, cells * sizeof *labels);
    for (uint32_t i = 0; i < model->region_count[kind]; i++) {
        const struct model_region *region = &model->regions[kind][i];
        for (const struct model_cell *at = region->cells; at < region->cells + region->size; at++)
            expected[(size_t)at->row * grid->columns + (size_t)at->column] = i + 1;
    }
    uint64_t count;
    bool agree = jogak_label(context, grid, kind, labels, &count) == JOGAK_OK &&
                 count == model->region_count[kind] &&
                 memcmp(labels, expected, cells * sizeof *labels) == 0;
    free(expected);
    free(labels);
    return agree;
}

static const char *check_one_grid(jogak_context *context, const jogak_grid *grid, jogak_kind kind,
                                  const struct model *model)
{
    jogak_summary summary;
    if (jogak_census(context, grid, kind, &summary) != JOGAK_OK ||
        !summary_agrees(summary, model) || !shapes_agree(context, model, true))
        return "jogak_census";
    if (jogak_find_regions(context, grid, kind, &summary) != JOGAK_OK ||
        !summary_agrees(summary, model) || !regions_agree(context, model, kind) ||
        !shapes_agree(context, model, false))
        return "jogak_find_regions";
    if (!turns_agree(context, model, kind))
        return "jogak_get_region_turn";
    return labels_agree(context, grid, kind, model) ? nullptr : "jogak_label";
}

const char *find_disagreement(jogak_context *context, const jogak_options *rules,
                              struct bitmap board, struct bitmap table, jogak_layout layout)
{
    const struct bitmap none = {};
    jogak_grid grids[2] = {bitmap_export(board, layout, 0), bitmap_export(table, layout, 3)};
    struct model both = model_solve(board, table, rules);
    const char *disagreement = check_case(context, grids, &both);
    model_free(both);

    jogak_kind kind = board.rows % 2 ? JOGAK_HOLES : JOGAK_PIECES;
    struct model one =
        kind == JOGAK_HOLES ? model_solve(board, none, rules) : model_solve(none, table, rules);
    if (!disagreement)
        disagreement = check_one_grid(context, &grids[kind], kind, &one);
    model_free(one);
    free((void *)grids[0].cells);
    free((void *)grids[1].cells);
    return disagreement;
}
