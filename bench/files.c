/* Large grids through the command, from files. */
#include "workload.h"

#include <stdlib.h>

static void compare(const char *name, struct workload workload, const char *options)
{
    char arguments[128];
    snprintf(arguments, sizeof arguments, "solve --threads 1 %s board table", options);
    struct cost ours = {};
    double theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        run_jogak(&ours, arguments);
        require(first_number_printed() == workload.filled, "a wrong answer");
        time_opencv(&theirs, &workload, false);
    }
    printf("| %s | %.1f | %.0f | %.1fx | %.0f |\n", name, 1e3 * ours.seconds, 1e3 * theirs,
           theirs / ours.seconds, ours.mebibytes);
    release(&workload);
}

void bench_variants(const struct settings *settings)
{
    const jogak_options plain = {};
    size_t side = settings->side;
    uint64_t seed = settings->seed;
    printf("\nThe command, from PBM files, on pieces of 1-6 cells unless stated:\n\n"
           "| Workload | jogak, ms | OpenCV, ms | Ratio | Peak, MiB |\n|---|--:|--:|--:|--:|\n");
    compare("the contest's rules", prepare_small(side, side, seed, plain), "");
    compare("flips",
            prepare_small(side, side, seed, (jogak_options){.symmetry = JOGAK_SYMMETRY_FLIP}),
            "--symmetry flip");
    compare("8-connected", prepare_small(side, side, seed, (jogak_options){.connectivity = 8}),
            "--connectivity 8");
    compare("7-40 cells", prepare_half_matching(packed_pieces(side, side, 7, 40, &seed), plain),
            "");
    size_t length = side * side / 32 < JOGAK_MAX_SIDE ? side * side / 32 : JOGAK_MAX_SIDE;
    compare("32 rows", prepare_small(32, length, seed, plain), "");
    compare("32 columns", prepare_small(length, 32, seed, plain), "");
    setenv("JOGAK_BASELINE", "1", 1);
    compare("baseline instructions", prepare_small(side, side, seed, plain), "");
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
        prepare_small(settings->side, settings->side, settings->seed, (jogak_options){});
    struct bitmap board = bitmap_inverse(workload.grids[0]);
    jogak_grid views[2] = {bitmap_view(board), bitmap_view(workload.grids[1])};
    double placements = 0;
    double with_stats = 0;
    struct cost solve = {};
    struct cost census = {};
    struct cost explain = {};
    struct cost json = {};
    for (int round = 0; round < ROUNDS; round++) {
        jogak_context *context;
        double start = now();
        require(jogak_create(nullptr, &context) == JOGAK_OK, "jogak_create");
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
    printf("| every placement, through the library | %.0f | %.1fx OpenCV with stats |\n",
           1e3 * placements, with_stats / placements);
    printf("| `solve --json` | %.0f | %.0f MB/s, %.0f MiB |\n", 1e3 * json.seconds,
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
    struct workload tile = prepare(tiles[0], tiles[1], (jogak_options){});
    struct cost single = {};
    for (int round = 0; round < ROUNDS; round++)
        run_jogak(&single, "solve --threads 1 board table");
    struct bitmap board = bitmap_inverse(tiles[0]);
    save_tiled("board", board, repeats);
    save_tiled("table", tiles[1], repeats);

    static const char *const commands[] = {"solve --threads 1 board table",
                                           "solve --threads 2 board table",
                                           "shapes --threads 1 table", "shapes --threads 2 table"};
    struct cost costs[COUNT_OF(commands)] = {};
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
