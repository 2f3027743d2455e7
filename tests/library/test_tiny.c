/* The library built with tiny sizes (see tuning.h), so that small grids cross many bands, slabs,
 * strips and harvests, and patches start and end in them. */
#include "scenes.h"

static struct bitmap random_scene(uint64_t *seed)
{
    const size_t rows = 8 + random_below(seed, 200);
    const size_t columns = 8 + random_below(seed, 140);
    if (random_below(seed, 4) == 0) {
        struct bitmap scene = line_drawing(rows, columns, seed);
        if (random_below(seed, 2))
            paste(scene, random_below(seed, rows), 0, bitmap_noise(rows / 2, columns, 70, seed), 1);
        return scene;
    }
    if (random_below(seed, 8) == 0)
        return wirework(rows, seed);
    if (random_below(seed, 4) > 0)
        return random_below(seed, 4) ? collage(rows, columns, seed)
                                     : random_layout(rows, columns, seed);
    struct bitmap scene = spaced_pieces(rows, columns, 1, 6, seed);
    paste(scene, random_below(seed, rows), random_below(seed, columns),
          figure_in_box(1 + random_below(seed, 40), 1 + random_below(seed, 40), seed), 1);
    return scene;
}

static void every_change_of_method(void **)
{
    uint64_t seed = 1;
    for (int round = 0; round < 32 * RULE_SETS; round++) {
        jogak_options rules = rule_set(round % RULE_SETS);
        rules.threads = 1 + (unsigned)random_below(&seed, 4);
        jogak_context *context = new_context(rules);
        for (int job = 0; job < 4; job++) {
            struct bitmap holes = random_scene(&seed);
            expect_agreement(context, rules, holes,
                             job % 2 ? bitmap_turned(holes) : half_matching_table(holes), &seed);
        }
        jogak_destroy(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_change_of_method)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
