/* Large grids in memory: the library's whole job beside OpenCV's labelling alone. */
#include "workload.h"

#include <math.h>
#include <string.h>

static void time_solve(double *best, jogak_context *context, const jogak_grid grids[2],
                       uint64_t expected)
{
    uint64_t filled = 0;
    double start = now();
    require(jogak_solve(context, &grids[0], &grids[1], &filled) == JOGAK_OK, "jogak_solve");
    keep_best(best, start);
    require(filled == expected, "a wrong answer");
}

static void time_census(double *best, jogak_context *context, const jogak_grid grids[2],
                        uint64_t expected)
{
    jogak_summary found[2] = {};
    double start = now();
    for (jogak_kind kind = JOGAK_HOLES; kind <= JOGAK_PIECES; kind++)
        require(jogak_census(context, &grids[kind], kind, &found[kind]) == JOGAK_OK,
                "jogak_census");
    keep_best(best, start);
    require(found[0].holes + found[1].pieces == expected, "a wrong census");
}

/* Where AVX-512 runs, one more column has its gain over AVX2. */
static bool has_avx512(void)
{
    jogak_context *context;
    const jogak_status status =
        jogak_create(&(jogak_options){.instruction_set = "avx512"}, &context);
    jogak_destroy(context);
    return status == JOGAK_OK;
}

static void print_cells(struct workload workload)
{
    struct bitmap board = bitmap_inverse(workload.grids[0]);
    const jogak_grid grids[2] = {bitmap_view(board), bitmap_view(workload.grids[1])};
    jogak_context *contexts[2];
    for (unsigned i = 0; i < 2; i++) {
        workload.rules.threads = i + 1;
        require(jogak_create(&workload.rules, &contexts[i]) == JOGAK_OK, "jogak_create");
    }
    workload.rules.threads = 1;
    workload.rules.instruction_set = "avx2";
    jogak_context *avx2_context = nullptr;
    require(!has_avx512() || jogak_create(&workload.rules, &avx2_context) == JOGAK_OK,
            "jogak_create");
    double ours[2] = {};
    double avx2 = 0;
    double census = 0;
    double theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        time_solve(&ours[0], contexts[0], grids, workload.filled);
        time_solve(&ours[1], contexts[1], grids, workload.filled);
        if (avx2_context)
            time_solve(&avx2, avx2_context, grids, workload.filled);
        time_census(&census, contexts[0], grids, workload.regions);
        time_opencv(&theirs, &workload, false);
    }
    printf(" %.1f | **%.1fx** | %.1fx | %.2f |", 1e3 * ours[0], theirs / ours[0], ours[0] / ours[1],
           census / ours[0]);
    if (avx2_context)
        printf(" %.2fx |", avx2 / ours[0]);
    jogak_destroy(avx2_context);
    jogak_destroy(contexts[0]);
    jogak_destroy(contexts[1]);
    bitmap_free(board);
    release(&workload);
}

static struct bitmap copy_of(struct bitmap bitmap)
{
    struct bitmap copy = bitmap_new(bitmap.rows, bitmap.columns);
    memcpy(copy.cells, bitmap.cells, bitmap.rows * bitmap.columns);
    return copy;
}

static void compare(const char *name, struct bitmap holes, struct bitmap pieces)
{
    printf("| %s |", name);
    print_cells(prepare(copy_of(holes), copy_of(pieces), (jogak_options){.connectivity = 4}));
    print_cells(prepare(holes, pieces, (jogak_options){.connectivity = 8}));
    putchar('\n');
}

static void compare_half_matching(const char *name, struct bitmap holes)
{
    compare(name, holes, half_matching_table(holes));
}

/* From 0 up to the period, for negative places too. */
static double wrapped(double place, double period)
{
    return place - period * floor(place / period);
}

/* Lines and gaps of four cells, like the contours of a hill. */
static bool on_circle(double row, double column)
{
    return fmod(hypot(row, column), 8) < 4;
}

static bool on_wave(double row, double column)
{
    return wrapped(column + 40 * sin(row / 37), 9) < 3;
}

/* As close as diagonal lines can lie without touching. */
static bool on_hatching(double row, double column)
{
    return fmod(row + column, 3) == 0;
}

static bool on_zigzag(double row, double column)
{
    return wrapped(column + fabs(wrapped(row, 8) - 4), 4) == 0;
}

static bool on_dash(double row, double column)
{
    return wrapped(row + column, 4) == 0 && wrapped(row, 50) < 45;
}

static bool on_chequered_tile(double row, double column)
{
    return wrapped(row + column, 2) == 0 && wrapped(row, 40) < 38 && wrapped(column, 40) < 38;
}

/* A smooth picture, with the thresholds of a 4 x 4 Bayer matrix. */
static bool on_dither(double row, double column)
{
    const unsigned down = (unsigned)wrapped(row, 4), mixed = down ^ (unsigned)wrapped(column, 4);
    const unsigned threshold = mixed % 2 * 8 + down % 2 * 4 + mixed / 2 * 2 + down / 2;
    return threshold < 8 + 7.9 * sin(row / 150) * cos(column / 170);
}

static bool on_wide_hatching(double row, double column)
{
    return wrapped(row + column, 5) == 0;
}

/* The function is given places from the centre. */
static struct bitmap drawn(size_t side, bool (*is_on_line)(double row, double column))
{
    struct bitmap bitmap = bitmap_new(side, side);
    const double centre = floor((double)side / 2);
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            *bitmap_at(bitmap, row, column) =
                is_on_line((double)row - centre, (double)column - centre);
    return bitmap;
}

static struct bitmap speckled(struct bitmap bitmap, unsigned percent, uint64_t *seed)
{
    for (size_t i = 0; i < bitmap.rows * bitmap.columns; i++)
        bitmap.cells[i] |= random_below(seed, 100) < percent;
    return bitmap;
}

static void print_heading(void)
{
    printf("\n| Workload |");
    for (int connectivity = 4; connectivity <= 8; connectivity += 4)
        printf(" %d-connected, ms | Ratio | Second thread | Census |%s", connectivity,
               has_avx512() ? " AVX-512 |" : "");
    printf("\n|---|--:|--:|--:|--:|--:|--:|--:|--:|%s\n", has_avx512() ? "--:|--:|" : "");
}

void bench_grids(const struct settings *settings)
{
    static const char *const patterns[] = {"checkerboard", "diagonal stairs", "nested rings",
                                           "one snake",    "stripes",         "a maze"};
    /* Regions are largest just before one spans the grid: at 41 % with corners, and else 59 %. */
    static const unsigned percents[] = {10, 20, 30, 35, 40, 50, 57, 60, 70, 90};
    const size_t side = settings->side;
    uint64_t seed = settings->seed;
    char name[256];
    print_heading();
    struct bitmap small = packed_pieces(side, side, 1, 6, &seed);
    compare("pieces of 1-6 cells", small, packed_pieces(side, side, 1, 6, &seed));
    compare_half_matching("5-12 cells", packed_pieces(side, side, 5, 12, &seed));
    compare_half_matching("7-40 cells", packed_pieces(side, side, 7, 40, &seed));
    compare_half_matching("7-40 cells, corners apart", spaced_pieces(side, side, 7, 40, &seed));
    compare_half_matching("100-2,000 cells", packed_pieces(side, side, 100, 2000, &seed));
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        snprintf(name, sizeof name, "noise, %u %%", percents[i]);
        compare_half_matching(name, bitmap_noise(side, side, percents[i], &seed));
    }
    compare_half_matching("a smooth mask", smooth_mask(side, side, 24, &seed));
    compare_half_matching("a finer smooth mask", smooth_mask(side, side, 8, &seed));
    compare_half_matching("a very fine one", smooth_mask(side, side, 4, &seed));
    for (int i = 0; i < settings->image_count; i++) {
        struct bitmap scan = load_image(settings->images[i]);
        snprintf(name, sizeof name, "%s, %zu x %zu", strrchr(settings->images[i], '/') + 1,
                 scan.rows, scan.columns);
        compare_half_matching(name, scan);
    }
    for (enum pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        struct bitmap holes = patterned(side, side, pattern);
        compare(patterns[pattern], holes,
                pattern < NESTED_RINGS ? half_matching_table(holes) : copy_of(holes));
    }
    compare("concentric circles", drawn(side, on_circle), drawn(side, on_circle));
    compare_half_matching("waves", drawn(side, on_wave));
    compare_half_matching("hatching, one cell in three", drawn(side, on_hatching));
    compare_half_matching("zigzags, one cell in four", drawn(side, on_zigzag));
    compare_half_matching("dashed hatching, one in four", drawn(side, on_dash));
    compare_half_matching("hatching, one in five, with 2 % specks",
                          speckled(drawn(side, on_wide_hatching), 2, &seed));
    compare_half_matching("chequered tiles of 38 x 38", drawn(side, on_chequered_tile));
    compare_half_matching("a dithered picture", drawn(side, on_dither));
}
