/* The promises in jogak.h that are not about results: arguments, limits, progress, dispatch. */
#include "harness.h"

#include "workloads.h"

#include <stdlib.h>

static void bad_options_are_refused(void **)
{
    const jogak_options bad[] = {
        {.connectivity = 6}, {.symmetry = (jogak_symmetry)3}, {.threads = JOGAK_MAX_THREADS + 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        jogak_context *context;
        assert_int_equal(jogak_create(&bad[i], &context), JOGAK_BAD_ARGUMENT);
        assert_null(context);
    }
    assert_int_equal(jogak_create(nullptr, nullptr), JOGAK_BAD_ARGUMENT);
}

static uint64_t count_diagonal_pair(const void *options, size_t size)
{
    jogak_context *context;
    uint32_t labels[4];
    uint64_t count;
    const jogak_grid grid = {JOGAK_BYTES, "\1\0\0\1", 2, 2, 0};
    assert_ok(jogak_create_sized(options, size, &context));
    assert_ok(jogak_label(context, &grid, JOGAK_PIECES, labels, &count));
    jogak_destroy(context);
    return count;
}

static void options_may_be_shorter_or_longer(void **)
{
    const jogak_options bad_past_the_first = {.connectivity = 8, .threads = JOGAK_MAX_THREADS + 1};
    assert_int_equal(count_diagonal_pair(&bad_past_the_first, sizeof(int)), 1);
    assert_int_equal(count_diagonal_pair(&bad_past_the_first, 0), 2);

    struct {
        jogak_options known;
        uint64_t unknown;
    } longer = {.known.connectivity = 8};
    assert_int_equal(count_diagonal_pair(&longer, sizeof longer), 1);
    jogak_context *context;
    longer.unknown = UINT64_C(1) << 63;
    assert_int_equal(jogak_create_sized(&longer.known, sizeof longer, &context),
                     JOGAK_BAD_ARGUMENT);
    assert_null(context);
}

static void results_come_in_bulk(void **)
{
    struct bitmap table = bitmap_from_text("#.##.###.#/");
    struct bitmap board = bitmap_inverse(table);
    jogak_grid grids[] = {bitmap_view(board), bitmap_view(table)};
    jogak_context *context = new_context((jogak_options){});
    assert_ok(jogak_match(context, &grids[0], &grids[1], &(jogak_summary){}));

    jogak_region regions[3];
    jogak_shape shapes[2];
    jogak_placement placements[3];
    assert_ok(jogak_get_regions(context, JOGAK_PIECES, 1, 3, regions));
    assert_ok(jogak_get_shapes(context, 1, 2, shapes));
    assert_ok(jogak_get_placements(context, 1, 3, placements));
    const uint64_t cells[] = {2, 3, 1};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        assert_true(regions[i].cells == cells[i] && placements[i].cells == cells[i]);
    assert_true(shapes[0].cells == 2 && shapes[1].cells == 3);

    assert_ok(jogak_get_regions(context, JOGAK_PIECES, 4, 0, nullptr));
    assert_int_equal(jogak_get_regions(context, JOGAK_PIECES, 2, 3, regions), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_get_shapes(context, UINT64_MAX, 2, shapes), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_get_placements(context, 0, 1, nullptr), JOGAK_BAD_ARGUMENT);
    jogak_destroy(context);
    bitmap_free(board);
    bitmap_free(table);
}

static void labelling_checks_its_arguments(void **)
{
    jogak_context *context = new_context((jogak_options){});
    const jogak_grid cell = {JOGAK_BYTES, "\1", 1, 1, 0};
    const jogak_grid empty = {JOGAK_BYTES, nullptr, 3, 0, 0};
    uint32_t label;
    uint64_t count = 1;
    assert_int_equal(jogak_label(context, nullptr, JOGAK_HOLES, &label, &count),
                     JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_label(context, &cell, (jogak_kind)2, &label, &count),
                     JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_label(context, &cell, JOGAK_HOLES, nullptr, &count), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_label(context, &cell, JOGAK_HOLES, &label, nullptr), JOGAK_BAD_ARGUMENT);
    assert_ok(jogak_label(context, &empty, JOGAK_HOLES, nullptr, &count));
    assert_int_equal(count, 0);
    jogak_destroy(context);
}

static void bad_grids_are_refused_and_leave_no_results(void **)
{
    const uint8_t cells[] = {0, 1, 1, 0};
    const int *const missing_row[] = {nullptr};
    const jogak_grid good = {JOGAK_BYTES, cells, 2, 2, 0};
    const struct {
        jogak_grid grid;
        jogak_status status;
    } bad[] = {
        {{JOGAK_BYTES, nullptr, 2, 2, 0}, JOGAK_BAD_ARGUMENT},
        {{JOGAK_BYTES, cells, 2, 2, 1}, JOGAK_BAD_ARGUMENT},
        {{JOGAK_BYTES, cells, 2, 2, SIZE_MAX}, JOGAK_BAD_ARGUMENT},
        {{(jogak_layout)4, cells, 2, 2, 0}, JOGAK_BAD_ARGUMENT},
        {{JOGAK_INT_ROWS, missing_row, 1, 1, 0}, JOGAK_BAD_ARGUMENT},
        {{JOGAK_BYTES, cells, 1, JOGAK_MAX_SIDE + 1, 0}, JOGAK_TOO_LARGE},
        {{JOGAK_BYTES, cells, JOGAK_MAX_SIDE + 1, 1, 0}, JOGAK_TOO_LARGE},
        {{JOGAK_BYTES, cells, 65536, 65537, 0}, JOGAK_TOO_LARGE},
    };
    jogak_context *context = new_context((jogak_options){});
    jogak_summary summary;
    jogak_placement placement;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_ok(jogak_match(context, &good, &good, &summary));
        assert_ok(jogak_get_placement(context, 1, &placement));
        assert_int_equal(jogak_get_placement(context, 2, &placement), JOGAK_BAD_ARGUMENT);
        assert_int_equal(jogak_match(context, &good, &bad[i].grid, &summary), bad[i].status);
        assert_int_equal(jogak_get_placement(context, 0, &placement), JOGAK_BAD_ARGUMENT);
    }
    assert_int_equal(jogak_match(nullptr, &good, &good, &summary), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_match(context, nullptr, &good, &summary), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_solve(context, &good, &good, nullptr), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_census(context, &good, (jogak_kind)2, &summary), JOGAK_BAD_ARGUMENT);
    jogak_destroy(context);
}

static void any_value_but_zero_is_one(void **)
{
    uint8_t bytes[40] = {255, 128, 2};
    int ints[40] = {-1, 256, INT32_MIN};
    const int *int_rows[] = {ints};
    const uint8_t board_bits = 0xF8;
    jogak_context *context = new_context((jogak_options){});
    for (size_t columns = 3; columns <= 40; columns += 37) {
        const jogak_grid board = {JOGAK_BITS_LSB, &board_bits, 1, 8, 0};
        const jogak_grid tables[] = {{JOGAK_BYTES, bytes, 1, columns, 0},
                                     {JOGAK_INT_ROWS, int_rows, 1, columns, 0}};
        for (size_t i = 0; i < COUNT_OF(tables); i++) {
            uint64_t filled;
            assert_ok(jogak_solve(context, &board, &tables[i], &filled));
            assert_int_equal(filled, 3);
        }
    }
    jogak_destroy(context);
}

static void the_longest_side_is_allowed(void **)
{
    struct bitmap row = bitmap_new(1, JOGAK_MAX_SIDE);
    struct bitmap turned = bitmap_turned(row);
    struct bitmap column = bitmap_inverse(turned);
    jogak_grid grids[] = {bitmap_view(row), bitmap_view(column)};
    jogak_context *context = new_context((jogak_options){});
    jogak_summary summary;
    jogak_placement placement;
    assert_ok(jogak_match(context, &grids[0], &grids[1], &summary));
    assert_ok(jogak_get_placement(context, 0, &placement));
    assert_int_equal(placement.cells, JOGAK_MAX_SIDE);
    assert_int_equal(placement.turns, 1);
    jogak_destroy(context);
    bitmap_free(row);
    bitmap_free(turned);
    bitmap_free(column);
}

static void note_progress(void *user, double done)
{
    double *latest = user;
    assert_true(done > *latest && done <= 1);
    *latest = done;
}

static void progress_only_rises(void **)
{
    double latest = 0;
    void *bits = allocate(6000, 6000 / 8);
    jogak_grid grid = {JOGAK_BITS_LSB, bits, 6000, 6000, 0};
    jogak_context *context =
        new_context((jogak_options){.progress = note_progress, .user = &latest});
    uint64_t filled;
    assert_ok(jogak_solve(context, &grid, &grid, &filled));
    assert_true(latest > 0.9);
    jogak_destroy(context);
    free(bits);
}

/* Null if the options are refused. */
static const char *instruction_set_for(jogak_options options)
{
    jogak_context *context;
    const jogak_status status = jogak_create(&options, &context);
    assert_true(status == JOGAK_OK || status == JOGAK_BAD_ARGUMENT);
    const char *name = context ? jogak_instruction_set(context) : nullptr;
    jogak_destroy(context);
    return name;
}

static void each_instruction_set_can_be_forced(void **)
{
#ifdef __x86_64__
    const char *names[] = {"sse2", "avx2", "avx512", "neon"};
    const size_t best = has_middle_kernel() ? 2 : __builtin_cpu_supports("avx2") != 0;
#else
    const char *names[] = {"neon", "sse2", "avx2", ""};
    const size_t best = 0;
#endif
    assert_string_equal(instruction_set_for((jogak_options){}), names[best]);
    assert_string_equal(instruction_set_for((jogak_options){.baseline_only = true}), names[0]);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        jogak_options options = {.instruction_set = names[i]};
        if (i <= best)
            assert_string_equal(instruction_set_for(options), names[i]);
        else
            assert_null(instruction_set_for(options));
        options.baseline_only = true;
        assert_int_equal(instruction_set_for(options) != nullptr, i == 0);
    }
    assert_string_equal(jogak_version(), JOGAK_VERSION);
}

int solution(int **game_board, size_t game_board_rows, size_t game_board_cols, int **table,
             size_t table_rows, size_t table_cols);

static void the_example_solution_agrees_with_the_library(void **)
{
    uint64_t seed = 1;
    jogak_context *context = new_context((jogak_options){});
    for (size_t round = 0; round < 144; round++) {
        size_t side = 3 + round % 48;
        struct bitmap holes = packed_pieces(side, side, 1, 6, &seed);
        struct bitmap bitmaps[] = {bitmap_inverse(holes), half_matching_table(holes)};
        jogak_grid board = bitmap_export(bitmaps[0], JOGAK_INT_ROWS, 0);
        jogak_grid table = bitmap_export(bitmaps[1], JOGAK_INT_ROWS, 0);
        uint64_t filled;
        assert_ok(jogak_solve(context, &board, &table, &filled));
        assert_int_equal(solution((int **)board.cells, side, side, (int **)table.cells, side, side),
                         filled);
        free((void *)board.cells);
        free((void *)table.cells);
        bitmap_free(holes);
        bitmap_free(bitmaps[0]);
        bitmap_free(bitmaps[1]);
    }
    jogak_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(options_may_be_shorter_or_longer),
        cmocka_unit_test(results_come_in_bulk),
        cmocka_unit_test(labelling_checks_its_arguments),
        cmocka_unit_test(bad_grids_are_refused_and_leave_no_results),
        cmocka_unit_test(any_value_but_zero_is_one),
        cmocka_unit_test(the_longest_side_is_allowed),
        cmocka_unit_test(progress_only_rises),
        cmocka_unit_test(each_instruction_set_can_be_forced),
        cmocka_unit_test(the_example_solution_agrees_with_the_library),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
