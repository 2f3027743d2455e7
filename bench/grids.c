/* Large grids: our whole job beside OpenCV's labelling alone. */
#include "bench.h"
#include "opencv.h"

#include <model.h>
#include <stdlib.h>
#include <string.h>
#include <workloads.h>

/* Regions are 1 in both, as OpenCV wants them; the board's file is inverted. */
struct workload {
    struct bitmap grids[2];
    jogak_options rules;
    uint64_t filled, regions;
};

static void save(const char *path, struct bitmap bitmap)
{
    FILE *file = create(path);
    write_raw_pbm(file, bitmap);
    fclose(file);
}

static struct workload prepare(struct bitmap holes, struct bitmap pieces, jogak_options rules)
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

static struct workload prepare_half_matching(struct bitmap holes)
{
    return prepare(holes, half_matching_table(holes), (jogak_options){0});
}

static struct workload prepare_small(size_t rows, size_t columns, uint64_t seed,
                                     jogak_options rules)
{
    struct bitmap holes = packed_pieces(rows, columns, 1, 6, &seed);
    return prepare(holes, packed_pieces(rows, columns, 1, 6, &seed), rules);
}

static void release(struct workload *workload)
{
    bitmap_free(workload->grids[0]);
    bitmap_free(workload->grids[1]);
}

static void time_opencv(double *best, const struct workload *workload, bool with_stats)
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

static void print_header(const char *title)
{
    printf("\n%s\n\n| Workload | jogak, ms | OpenCV, ms | Ratio | Goal | Peak, MiB |\n"
           "|---|--:|--:|--:|--:|--:|\n",
           title);
}

/* A goal of 1 is against the labelling with stats, and 0 is none. */
static void compare(const char *name, struct workload workload, const char *options, int goal)
{
    char arguments[128];
    snprintf(arguments, sizeof arguments, "solve --threads 1 %s board table", options);
    struct cost ours = {0};
    double theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        run_jogak(&ours, arguments);
        require(first_number_printed() == workload.filled, "a wrong answer");
        time_opencv(&theirs, &workload, goal == 1);
    }
    printf("| %s | %.1f | %.0f%s | %.1fx | ", name, 1e3 * ours.seconds, 1e3 * theirs,
           goal == 1 ? " (stats)" : "", theirs / ours.seconds);
    if (goal > 0)
        printf("%dx%s", goal, theirs < goal * ours.seconds ? ", missed" : "");
    printf(" | %.0f |\n", ours.mebibytes);
    release(&workload);
}

void bench_grids(const struct settings *settings)
{
    static const char *const patterns[] = {"checkerboard", "diagonal stairs", "nested rings",
                                           "one snake"};
    static const unsigned percents[] = {10, 30, 50, 60, 90};
    size_t side = settings->side;
    uint64_t seed = settings->seed;
    print_header("Two grids, from PBM files, on one thread:");
    compare("pieces of 1-6 cells", prepare_small(side, side, seed, (jogak_options){0}), "", 10);
    compare("7-40 cells", prepare_half_matching(packed_pieces(side, side, 7, 40, &seed)), "", 2);
    compare("100-2,000 cells", prepare_half_matching(packed_pieces(side, side, 100, 2000, &seed)),
            "", 2);
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        char name[32];
        snprintf(name, sizeof name, "noise, %u %%", percents[i]);
        compare(name, prepare_half_matching(bitmap_noise(side, side, percents[i], &seed)), "", 2);
    }
    for (int i = 0; i < settings->image_count; i++)
        compare(strrchr(settings->images[i], '/') + 1,
                prepare_half_matching(load_image(settings->images[i])), "", 2);
    for (enum pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        struct bitmap holes = patterned(side, side, pattern);
        struct bitmap pieces =
            pattern < NESTED_RINGS ? half_matching_table(holes) : patterned(side, side, pattern);
        compare(patterns[pattern], prepare(holes, pieces, (jogak_options){0}), "", 1);
    }
}

void bench_variants(const struct settings *settings)
{
    const jogak_options plain = {0};
    const jogak_options diagonal = {.connectivity = 8};
    size_t side = settings->side;
    uint64_t seed = settings->seed;
    print_header(
        "Pieces of 1-6 cells, unless stated, with other rules, shapes of grid and instructions:");
    compare("no turns",
            prepare_small(side, side, seed, (jogak_options){.symmetry = JOGAK_SYMMETRY_NONE}),
            "--symmetry none", 10);
    compare("flips",
            prepare_small(side, side, seed, (jogak_options){.symmetry = JOGAK_SYMMETRY_FLIP}),
            "--symmetry flip", 10);
    compare("8-connected, which joins them", prepare_small(side, side, seed, diagonal),
            "--connectivity 8", 2);
    struct bitmap noise = bitmap_noise(side, side, 30, &seed);
    compare("8-connected noise, 30 %", prepare(noise, half_matching_table(noise), diagonal),
            "--connectivity 8", 2);
    compare("5-12 cells", prepare_half_matching(packed_pieces(side, side, 5, 12, &seed)), "", 2);
    size_t length = side * side / 32 < JOGAK_MAX_SIDE ? side * side / 32 : JOGAK_MAX_SIDE;
    compare("32 rows", prepare_small(32, length, seed, plain), "", 10);
    compare("32 columns", prepare_small(length, 32, seed, plain), "", 10);
    setenv("JOGAK_BASELINE", "1", 1);
    compare("baseline instructions", prepare_small(side, side, seed, plain), "", 0);
    unsetenv("JOGAK_BASELINE");
}

static uint64_t sum_placements(jogak_context *context, const jogak_grid *board,
                               const jogak_grid *table)
{
    jogak_summary summary;
    require(jogak_match(context, board, table, &summary) == JOGAK_OK, "jogak_match");
    uint64_t cells = 0;
    for (uint64_t i = 0; i < summary.placements; i++) {
        jogak_placement placement;
        jogak_get_placement(context, i, &placement);
        cells += placement.cells;
    }
    return cells;
}

void bench_results(const struct settings *settings)
{
    struct workload workload =
        prepare_small(settings->side, settings->side, settings->seed, (jogak_options){0});
    struct bitmap board = bitmap_inverse(workload.grids[0]);
    jogak_grid views[2] = {bitmap_view(board), bitmap_view(workload.grids[1])};
    double placements = 0;
    double with_stats = 0;
    struct cost solve = {0};
    struct cost census = {0};
    struct cost explain = {0};
    struct cost json = {0};
    for (int round = 0; round < ROUNDS; round++) {
        jogak_context *context;
        double start = now();
        require(jogak_create(NULL, &context) == JOGAK_OK, "jogak_create");
        require(sum_placements(context, &views[0], &views[1]) == workload.filled,
                "wrong placements");
        jogak_destroy(context);
        keep_best(&placements, start);
        time_opencv(&with_stats, &workload, true);
        run_jogak(&solve, "solve --threads 1 board table");
        run_jogak(&census, "shapes --threads 1 --json table");
        run_jogak(&explain, "solve --threads 1 --explain board table");
        run_jogak(&json, "solve --threads 1 --json board table");
        require(first_number_printed() == workload.filled, "a wrong answer");
    }
    printf("\nMore than the answer, on pieces of 1-6 cells:\n\n| Job | ms | |\n|---|--:|---|\n");
    printf("| every placement, through the library | %.0f | %.1fx OpenCV with stats (goal 1x) |\n",
           1e3 * placements, with_stats / placements);
    printf("| `solve --json` | %.0f | %.0f MB/s (goal 300), %.0f MiB |\n", 1e3 * json.seconds,
           file_size("out") / json.seconds / 1e6, json.mebibytes);
    printf("| `solve --explain` | %.0f | %.0f MiB |\n", 1e3 * explain.seconds, explain.mebibytes);
    printf("| `shapes`, one grid | %.1f | %.2f of the time of `solve` on two |\n",
           1e3 * census.seconds, census.seconds / solve.seconds);
    bitmap_free(board);
    release(&workload);
}

static void save_tiled(const char *path, struct bitmap tile, size_t repeats)
{
    jogak_grid packed = bitmap_export(tile, JOGAK_BITS_MSB, 0);
    FILE *file = create(path);
    fprintf(file, "P4\n%zu %zu\n", tile.columns * repeats, tile.rows * repeats);
    for (size_t row = 0; row < tile.rows * repeats; row++)
        for (size_t i = 0; i < repeats; i++)
            fwrite((const uint8_t *)packed.cells + row % tile.rows * tile.columns / 8, 1,
                   tile.columns / 8, file);
    require(fclose(file) == 0, path);
    free((void *)packed.cells);
}

/* Tiles with an empty border do not touch, so the answer is a known multiple of a tile's. */
static void bench_tiled(const struct settings *settings, size_t repeats, int rounds)
{
    size_t side = settings->side / 8 * 8;
    uint64_t seed = settings->seed;
    struct bitmap tiles[2];
    for (int i = 0; i < 2; i++) {
        tiles[i] = packed_pieces(side, side, 1, 6, &seed);
        for (size_t x = 0; x < side; x++)
            *bitmap_at(tiles[i], 0, x) = *bitmap_at(tiles[i], x, 0) = 0;
    }
    struct workload tile = prepare(tiles[0], tiles[1], (jogak_options){0});
    struct cost single = {0};
    for (int round = 0; round < ROUNDS; round++)
        run_jogak(&single, "solve --threads 1 board table");
    struct bitmap board = bitmap_inverse(tiles[0]);
    save_tiled("board", board, repeats);
    save_tiled("table", tiles[1], repeats);

    static const char *const commands[] = {"solve --threads 1 board table",
                                           "solve --threads 2 board table",
                                           "shapes --threads 1 table", "shapes --threads 2 table"};
    struct cost costs[COUNT_OF(commands)] = {0};
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            run_jogak(&costs[i], commands[i]);
            require(i > 1 || first_number_printed() == tile.filled * repeats * repeats,
                    "a wrong answer");
        }
    }
    printf("\n%zu x %zu, pieces of 1-6 cells; one thread takes %.1fx its time on %zu x %zu:\n\n"
           "| Command | 1 thread, ms | 2 threads, ms | Gain | Peak, MiB |\n|---|--:|--:|--:|--:|\n",
           side * repeats, side * repeats, costs[0].seconds / single.seconds, side, side);
    for (size_t i = 0; i < COUNT_OF(commands); i += 2)
        printf("| `%s` | %.0f | %.0f | %.2fx | %.0f |\n", i ? "shapes" : "solve",
               1e3 * costs[i].seconds, 1e3 * costs[i + 1].seconds,
               costs[i].seconds / costs[i + 1].seconds, costs[i + 1].mebibytes);
    bitmap_free(board);
    release(&tile);
}

void bench_scaling(const struct settings *settings)
{
    bench_tiled(settings, 4, ROUNDS);
}

void bench_huge(const struct settings *settings)
{
    bench_tiled(settings, 16, 1);
}
