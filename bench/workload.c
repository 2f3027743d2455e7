#include "workload.h"

#include "opencv.h"

#include <model.h>

static void save(const char *path, struct bitmap bitmap)
{
    FILE *file = create(path);
    write_raw_pbm(file, bitmap);
    fclose(file);
}

struct workload prepare(struct bitmap holes, struct bitmap pieces, jogak_options rules)
{
    struct bitmap board = bitmap_inverse(holes);
    save("board", board);
    save("table", pieces);
    struct model model = model_solve(board, pieces, &rules);
    struct workload workload = {
        {holes, pieces}, rules, model.filled, model.region_count[0] + model.region_count[1]};
    model_free(model);
    bitmap_free(board);
    return workload;
}

struct workload prepare_half_matching(struct bitmap holes, jogak_options rules)
{
    return prepare(holes, half_matching_table(holes), rules);
}

struct workload prepare_small(size_t rows, size_t columns, uint64_t seed, jogak_options rules)
{
    struct bitmap holes = packed_pieces(rows, columns, 1, 6, &seed);
    return prepare(holes, packed_pieces(rows, columns, 1, 6, &seed), rules);
}

void release(struct workload *workload)
{
    bitmap_free(workload->grids[0]);
    bitmap_free(workload->grids[1]);
}

void time_opencv(double *best, const struct workload *workload, bool with_stats)
{
    for (int algorithm = 0; algorithm < ALGORITHMS; algorithm++) {
        double start = now();
        uint64_t regions = 0;
        for (int i = 0; i < 2; i++) {
            struct bitmap grid = workload->grids[i];
            regions += (uint64_t)opencv_label(grid.cells, grid.rows, grid.columns, i,
                                              workload->rules.connectivity == 8 ? 8 : 4,
                                              (enum algorithm)algorithm, with_stats);
        }
        keep_best(best, start);
        require(regions == workload->regions, "OpenCV and the model count different regions");
    }
}
