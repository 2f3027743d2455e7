#include "model.h"

#include <stdlib.h>
#include <string.h>

static int compare_cells(const void *left, const void *right)
{
    const struct model_cell *a = left;
    const struct model_cell *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

void model_move(const struct model_region *region, int turns, bool flipped,
                struct model_cell *moved)
{
    for (size_t i = 0; i < region->size; i++) {
        moved[i] = region->cells[i];
        if (flipped)
            moved[i].column = -moved[i].column;
        for (int turn = 0; turn < turns; turn++)
            moved[i] = (struct model_cell){moved[i].column, -moved[i].row};
    }
    qsort(moved, region->size, sizeof *moved, compare_cells);
    for (size_t i = region->size; i-- > 0;) {
        moved[i].row -= moved[0].row;
        moved[i].column -= moved[0].column;
    }
}

static void find_form(struct model_region *region, jogak_symmetry symmetry,
                      struct model_cell *scratch)
{
    int orientations = symmetry == JOGAK_SYMMETRY_FLIP   ? 8
                       : symmetry == JOGAK_SYMMETRY_NONE ? 1
                                                         : 4;
    for (int i = 0; i < orientations; i++) {
        model_move(region, i % 4, i >= 4, scratch);
        if (i == 0 || memcmp(scratch, region->form, region->size * sizeof *scratch) < 0)
            memcpy(region->form, scratch, region->size * sizeof *scratch);
    }
}

/* Erases a region from `left`, and lists its cells after the first, which is there already. */
static size_t flood(struct bitmap left, bool diagonal, struct model_cell *cells)
{
    size_t size = 1;
    *bitmap_at(left, (size_t)cells->row, (size_t)cells->column) = 0;
    for (size_t next = 0; next < size; next++) {
        for (int step = 0; step < 9; step++) {
            struct model_cell cell = {cells[next].row + step / 3 - 1,
                                      cells[next].column + step % 3 - 1};
            size_t row = (size_t)cell.row;
            size_t column = (size_t)cell.column;
            if ((diagonal || step % 2) && row < left.rows && column < left.columns &&
                *bitmap_at(left, row, column)) {
                *bitmap_at(left, row, column) = 0;
                cells[size++] = cell;
            }
        }
    }
    qsort(cells, size, sizeof *cells, compare_cells);
    return size;
}

static void find_regions(struct model *model, struct bitmap grid, jogak_kind kind,
                         const jogak_options *rules)
{
    size_t area = grid.rows * grid.columns;
    struct bitmap left = bitmap_new(grid.rows, grid.columns);
    for (size_t i = 0; i < area; i++)
        left.cells[i] = (grid.cells[i] != 0) == (kind == JOGAK_PIECES);
    struct model_cell *scratch = allocate(area, sizeof *scratch);
    struct model_cell *unused = model->storage[kind] = allocate(2 * area, sizeof *unused);
    model->regions[kind] = allocate(area / 2 + 1, sizeof(struct model_region));

    for (size_t i = 0; i < area; i++) {
        if (!left.cells[i])
            continue;
        *unused = (struct model_cell){(int32_t)(i / grid.columns), (int32_t)(i % grid.columns)};
        size_t size = flood(left, rules->connectivity == 8, unused);
        struct model_region *region = &model->regions[kind][model->region_count[kind]++];
        *region = (struct model_region){size, unused, unused + size, 0};
        find_form(region, rules->symmetry, scratch);
        unused += 2 * size;
    }
    free(scratch);
    bitmap_free(left);
}

static int compare_forms(const void *left, const void *right)
{
    const struct model_region *a = *(struct model_region *const *)left;
    const struct model_region *b = *(struct model_region *const *)right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return memcmp(a->form, b->form, a->size * sizeof *a->form);
}

/* Sorting brings equal forms together. Each region's `shape` becomes the rank of its form. */
static void rank_forms(struct model *model, size_t total)
{
    struct model_region **sorted = allocate(total, sizeof(struct model_region *));
    size_t count = 0;
    for (int kind = 0; kind < 2; kind++)
        for (size_t i = 0; i < model->region_count[kind]; i++)
            sorted[count++] = &model->regions[kind][i];
    qsort(sorted, total, sizeof(struct model_region *), compare_forms);
    for (size_t i = 1; i < count; i++)
        sorted[i]->shape = sorted[i - 1]->shape + (compare_forms(&sorted[i - 1], &sorted[i]) != 0);
    free(sorted);
}

struct model model_solve(struct bitmap board, struct bitmap table, const jogak_options *rules)
{
    struct model model = {};
    find_regions(&model, board, JOGAK_HOLES, rules);
    find_regions(&model, table, JOGAK_PIECES, rules);
    size_t total = model.region_count[JOGAK_HOLES] + model.region_count[JOGAK_PIECES];
    rank_forms(&model, total);

    size_t *numbers_from_one = allocate(total, sizeof *numbers_from_one);
    model.shape_counts = allocate(total, sizeof *model.shape_counts);
    for (int kind = 0; kind < 2; kind++) {
        for (size_t i = 0; i < model.region_count[kind]; i++) {
            struct model_region *region = &model.regions[kind][i];
            if (!numbers_from_one[region->shape])
                numbers_from_one[region->shape] = ++model.shape_count;
            region->shape = numbers_from_one[region->shape] - 1;
            size_t *counts = model.shape_counts[region->shape];
            if (++counts[kind] <= counts[JOGAK_HOLES] && kind == JOGAK_PIECES)
                model.filled += region->size;
        }
    }
    free(numbers_from_one);
    return model;
}

void model_free(struct model model)
{
    for (int kind = 0; kind < 2; kind++) {
        free(model.regions[kind]);
        free(model.storage[kind]);
    }
    free(model.shape_counts);
}
