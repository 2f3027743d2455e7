/* Every result of every job against the model, on seeded grids. */
#include "scenes.h"

static void widths_around_word_and_vector_edges(void **)
{
    static const size_t widths[] = {1,  2,  3,  4,  7,  8,  9,  15, 16,  17,  31,
                                    32, 33, 50, 62, 63, 64, 65, 66, 127, 128, 129};
    uint64_t seed = 1;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_context *context = new_context(rule_set(set));
        for (size_t i = 0; i < 4 * COUNT_OF(widths); i++) {
            struct bitmap holes = random_layout(1 + random_below(&seed, 40), widths[i / 4], &seed);
            struct bitmap table = i % 4 ? half_matching_table(holes)
                                        : random_layout(holes.columns, holes.rows + 1, &seed);
            expect_agreement(context, rule_set(set), holes, table, &seed);
        }
        jogak_destroy(context);
    }
}

static void grids_of_many_strips_and_harvests(void **)
{
    static const size_t sizes[][2] = {{330, 330}, {9, 13000}, {20000, 3}};
    uint64_t seed = 2;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_context *context = new_context(rule_set(set));
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            unsigned percent = 35 + (unsigned)random_below(&seed, 30);
            struct bitmap holes = bitmap_noise(sizes[i][0], sizes[i][1], percent, &seed);
            expect_agreement(context, rule_set(set), holes, half_matching_table(holes), &seed);
        }
        jogak_destroy(context);
    }
}

static void rings_stairs_and_snakes(void **)
{
    uint64_t seed = 3;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_context *context = new_context(rule_set(set));
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            size_t rows = pattern == NESTED_RINGS ? 300 : 150; /* enough for mostly empty boxes */
            struct bitmap holes = patterned(rows, rows + (size_t)set % 3, (enum pattern)pattern);
            expect_agreement(context, rule_set(set), holes, bitmap_turned(holes), &seed);
        }
        jogak_destroy(context);
    }
}

/* Long thin walks have mostly empty boxes and no symmetry. */
static void wandering_lines(void **)
{
    uint64_t seed = 4;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_context *context = new_context(rule_set(set));
        struct bitmap holes = bitmap_new(300, 700);
        for (size_t start = 0; start < 400; start += 57)
            for (size_t row = 0, column = start; row < holes.rows && column < holes.columns;) {
                *bitmap_at(holes, row, column) = 1;
                *(random_below(&seed, 2) ? &row : &column) += 1;
            }
        struct bitmap turned = bitmap_turned(holes);
        expect_agreement(context, rule_set(set), bitmap_turned(turned), half_matching_table(holes),
                         &seed);
        expect_agreement(context, rule_set(set), holes, turned, &seed);
        jogak_destroy(context);
    }
}

static void line_drawings(void **)
{
    uint64_t seed = 10;
    for (int round = 0; round < 3 * RULE_SETS; round++) {
        jogak_context *context = new_context(rule_set(round % RULE_SETS));
        struct bitmap holes = line_drawing(400, 300 + random_below(&seed, 200), &seed);
        expect_agreement(context, rule_set(round % RULE_SETS), holes,
                         round % 5 ? bitmap_turned(holes) : half_matching_table(holes), &seed);
        jogak_destroy(context);
    }
}

/* The table mirrors the right half of the holes, and only turns the left. */
static void long_straight_wires(void **)
{
    uint64_t seed = 12;
    for (int round = 0; round < 4 * RULE_SETS; round++) {
        jogak_context *context = new_context(rule_set(round % RULE_SETS));
        const size_t side = 300 + random_below(&seed, 200);
        struct bitmap holes = bitmap_new(side, 2 * side + 2);
        paste(holes, 0, 0, wirework(side, &seed), 1);
        paste(holes, 0, side + 2, wirework(side, &seed), 1);
        expect_agreement(context, rule_set(round % RULE_SETS), holes, half_matching_table(holes),
                         &seed);
        jogak_destroy(context);
    }
}

/* A strand has no long step, and an outline keeps one in parts. The lines leap two rows apart, or
 * they would touch. */
static void steps_around_each_change_of_size(void **)
{
    static const size_t steps[] = {62,  63,  64,  125, 126, 127,   128,  129,
                                   252, 253, 255, 256, 379, 16383, 16384};
    uint64_t seed = 11;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const jogak_options rules = rule_set((int)i % RULE_SETS);
        jogak_context *context = new_context(rules);
        const size_t lines = steps[i] < 1000 ? 30 : 1;
        struct bitmap holes = bitmap_new(lines > 1 ? 330 : 70, steps[i] + 700);
        for (size_t line = 0; line < lines; line++) {
            for (size_t row = 0, column = 4 * line; row < holes.rows; row++) {
                const size_t next = column + (row == 60 - 2 * line ? steps[i] : 1);
                draw_bar(holes, row, column, next);
                column = next;
            }
        }
        expect_agreement(context, rules, holes, bitmap_turned(holes), &seed);
        jogak_destroy(context);
    }
}

/* A region is found by other means when it lies another way, and must still match itself. */
static void vast_regions_in_one_band_or_several(void **)
{
    uint64_t seed = 6;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_options rules = rule_set(set);
        rules.threads = set % 4 < 2 ? 1 : 3;
        jogak_context *context = new_context(rules);
        size_t side = rules.threads > 1 ? 1270 : 600;
        struct bitmap holes =
            collage(side + random_below(&seed, 64), side + random_below(&seed, 64), &seed);
        expect_agreement(context, rules, holes, bitmap_turned(holes), &seed);
        jogak_destroy(context);
    }
}

/* Dense noise is cut into patches. The squares in it give a block the most patches that it can
 * have, or the longest flood, and the lines that lead out of it give regions mostly empty boxes. */
static void patterns_and_lines_in_dense_noise(void **)
{
    uint64_t seed = 13;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_context *context = new_context(rule_set(set));
        struct bitmap holes = line_drawing(700, 1100 + random_below(&seed, 64), &seed);
        for (size_t top = 100; top < holes.rows; top += 350) {
            const size_t rows = 130 + random_below(&seed, 100);
            paste(holes, top, 0, bitmap_noise(rows, holes.columns, top > 100 ? 85 : 35, &seed), 1);
            for (size_t pattern = 0; pattern < PATTERN_COUNT; pattern++)
                paste(holes, top + rows - 40, 150 * pattern,
                      patterned(40, 40, (enum pattern)pattern), 1);
        }
        expect_agreement(context, rule_set(set), holes, bitmap_turned(holes), &seed);
        jogak_destroy(context);
    }
}

/* Which means finds a region depends on its box, and on where in that its first cell is. */
static void boxes_around_each_change_of_method(void **)
{
    static const size_t sides[] = {1, 2, 5, 6, 7, 8, 9, 13, 14, 15, 16, 17, 29, 30, 31, 32, 33};
    enum { SIDES = COUNT_OF(sides), PITCH = 35 };
    uint64_t seed = 8;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_context *context = new_context(rule_set(set));
        struct bitmap holes = bitmap_new(SIDES * PITCH - 2, SIDES * PITCH - 2);
        for (size_t i = 0; i < SIDES * SIDES; i++)
            paste(holes, i / SIDES * PITCH, i % SIDES * PITCH,
                  figure_in_box(sides[i / SIDES], sides[i % SIDES], &seed), 1);
        expect_agreement(context, rule_set(set), holes, half_matching_table(holes), &seed);
        jogak_destroy(context);
    }
}

/* Small pieces are counted in haste, until a larger one or an empty stretch interrupts them. */
static void small_pieces_with_rare_large_ones(void **)
{
    uint64_t seed = 9;
    for (int set = 0; set < RULE_SETS; set++) {
        jogak_options rules = rule_set(set);
        rules.threads = 1 + (unsigned)set % 4;
        jogak_context *context = new_context(rules);
        struct bitmap holes = spaced_pieces(330, 3300, 1, 6, &seed);
        paste(holes, random_below(&seed, 300), 0, bitmap_new(70, holes.columns), 1);
        for (int i = 0; i < 3; i++)
            paste(holes, random_below(&seed, holes.rows), random_below(&seed, holes.columns),
                  figure_in_box(1 + random_below(&seed, 40), 9, &seed), 1);
        expect_agreement(context, rules, holes, half_matching_table(holes), &seed);
        jogak_destroy(context);
    }
}

static void a_vast_region_in_a_mostly_empty_box(void **)
{
    uint64_t seed = 7;
    jogak_context *context = new_context(rule_set(1));
    struct bitmap holes = bitmap_new(9000, 500);
    paste(holes, 0, 0, patterned(230, 300, CHECKERBOARD), 1);
    paste(holes, 229, 100, bitmap_noise(holes.rows, 1, 100, &seed), 1);
    paste(holes, 4000, 100, bitmap_noise(1, holes.columns, 100, &seed), 1);
    expect_agreement(context, rule_set(1), holes, bitmap_turned(holes), &seed);
    jogak_destroy(context);
}

static void grids_without_cells(void **)
{
    uint64_t seed = 5;
    jogak_context *context = new_context(rule_set(0));
    expect_agreement(context, rule_set(0), bitmap_new(0, 0), bitmap_from_text("#./"), &seed);
    expect_agreement(context, rule_set(0), bitmap_from_text("#./"), bitmap_new(0, 5), &seed);
    expect_agreement(context, rule_set(0), bitmap_new(3, 0), bitmap_new(3, 0), &seed);
    jogak_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widths_around_word_and_vector_edges),
        cmocka_unit_test(grids_of_many_strips_and_harvests),
        cmocka_unit_test(rings_stairs_and_snakes),
        cmocka_unit_test(wandering_lines),
        cmocka_unit_test(line_drawings),
        cmocka_unit_test(long_straight_wires),
        cmocka_unit_test(steps_around_each_change_of_size),
        cmocka_unit_test(vast_regions_in_one_band_or_several),
        cmocka_unit_test(patterns_and_lines_in_dense_noise),
        cmocka_unit_test(boxes_around_each_change_of_method),
        cmocka_unit_test(small_pieces_with_rare_large_ones),
        cmocka_unit_test(a_vast_region_in_a_mostly_empty_box),
        cmocka_unit_test(grids_without_cells),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
