/* Keys: their fixed format, against a model of the paragraph in docs/library.md, and the way back.
 */
#include "harness.h"

#include "model.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *only_key(jogak_context *context, struct bitmap bitmap)
{
    jogak_grid grid = bitmap_view(bitmap);
    jogak_summary summary;
    const char *key;
    assert_ok(jogak_census(context, &grid, JOGAK_PIECES, &summary));
    assert_int_equal(summary.pieces, 1);
    assert_ok(jogak_get_shape_key(context, 0, &key));
    return key;
}

/* People have stored these. A change that fails this test is wrong. */
static void keys_never_change(void **)
{
    static const struct {
        const char *drawing, *keys[3]; /* by jogak_symmetry: rotate, none, flip */
    } samples[] = {
        {"#/", {"1x1-aaaa", "1x1-aaaa", "1x1-aaaa"}},
        {"#/#/", {"1x2-abab", "2x1-aaca", "1x2-abab"}},
        {"##/#./", {"2x2-aacaab", "2x2-abbaaa", "2x2-aacaab"}},
        {".##/##./", {"2x3-bbaaaaab", "2x3-bbaaaaab", "2x3-abbaaabb"}},
        {"#./.#/", {"2x2-aabbba", "2x2-aabbba", "2x2-aabbba"}},
        {"############################/", {"1x28-a1ba1b", "1x28-a1ba1b", "1x28-a1ba1b"}},
    };
    for (int set = 1; set < RULE_SETS; set += 2) {
        jogak_context *context = new_context(rule_set(set));
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            struct bitmap bitmap = bitmap_from_text(samples[i].drawing);
            assert_string_equal(only_key(context, bitmap), samples[i].keys[rule_set(set).symmetry]);
            bitmap_free(bitmap);
        }
        jogak_destroy(context);
    }
}

/* The moved region in its box, with an empty cell all round. */
static struct bitmap draw(const struct model_region *region, int move)
{
    struct model_cell *cells = allocate(region->size, sizeof *cells);
    model_move(region, move % 4, move >= 4, cells);
    int32_t left = 0;
    int32_t right = 0;
    for (size_t i = 0; i < region->size; i++) {
        left = cells[i].column < left ? cells[i].column : left;
        right = cells[i].column > right ? cells[i].column : right;
    }
    struct bitmap drawn =
        bitmap_new((size_t)cells[region->size - 1].row + 3, (size_t)(right - left) + 3);
    for (size_t i = 0; i < region->size; i++)
        *bitmap_at(drawn, (size_t)cells[i].row + 1, (size_t)(cells[i].column - left) + 1) = 1;
    free(cells);
    return drawn;
}

static bool is_corner(struct bitmap drawn, size_t point)
{
    const uint8_t *cell =
        bitmap_at(drawn, point / (drawn.columns - 1), point % (drawn.columns - 1));
    return (cell[0] + cell[1] + cell[drawn.columns] + cell[drawn.columns + 1]) % 2;
}

static size_t count_points(struct bitmap drawn)
{
    return (drawn.rows - 1) * (drawn.columns - 1);
}

static bool is_preferred(struct bitmap a, struct bitmap b)
{
    if (a.rows != b.rows)
        return a.rows < b.rows;
    for (size_t point = 0; point < count_points(a); point++)
        if (is_corner(a, point) != is_corner(b, point))
            return is_corner(a, point);
    return false;
}

static struct bitmap model_orientation(const struct model_region *region, jogak_symmetry symmetry)
{
    int moves = symmetry == JOGAK_SYMMETRY_NONE ? 1 : symmetry == JOGAK_SYMMETRY_ROTATE ? 4 : 8;
    struct bitmap best = draw(region, 0);
    for (int move = 1; move < moves; move++) {
        struct bitmap rival = draw(region, move);
        bool wins = is_preferred(rival, best);
        bitmap_free(wins ? best : rival);
        best = wins ? rival : best;
    }
    return best;
}

static char *model_key(struct bitmap drawn)
{
    char *key = allocate(count_points(drawn) + 20, 1);
    char *end = key + sprintf(key, "%zux%zu-", drawn.rows - 2, drawn.columns - 2);
    for (size_t point = 0, gap = 0; point < count_points(drawn); point++) {
        if (is_corner(drawn, point)) {
            if (gap >= 26)
                end += sprintf(end, "%zu", gap / 26);
            *end++ = (char)('a' + gap % 26);
        }
        gap = is_corner(drawn, point) ? 0 : gap + 1;
    }
    return key;
}

static void assert_reads_as(jogak_context *context, const char *key, struct bitmap drawn)
{
    jogak_cells cells;
    assert_ok(jogak_read_key(context, key, &cells));
    struct bitmap read = bitmap_new(drawn.rows, drawn.columns);
    for (const jogak_span *span = cells.spans; span < cells.spans + cells.span_count; span++)
        memset(bitmap_at(read, span->row + 1, span->column + 1), 1, span->length);
    assert_memory_equal(read.cells, drawn.cells, drawn.rows * drawn.columns);
    bitmap_free(read);
}

static void compare_keys(jogak_options rules, struct bitmap bitmap)
{
    jogak_context *context = new_context(rules);
    jogak_grid grid = bitmap_view(bitmap);
    struct model model = model_solve((struct bitmap){}, bitmap, &rules);
    assert_ok(jogak_find_regions(context, &grid, JOGAK_PIECES, &(jogak_summary){}));
    for (size_t i = 0; i < model.region_count[JOGAK_PIECES]; i++) {
        const struct model_region *region = &model.regions[JOGAK_PIECES][i];
        struct bitmap drawn = model_orientation(region, rules.symmetry);
        char *expected = model_key(drawn);
        const char *key;
        assert_ok(jogak_get_shape_key(context, region->shape, &key));
        assert_reads_as(context, key, drawn);
        assert_string_equal(key, expected);
        free(expected);
        bitmap_free(drawn);
    }
    model_free(model);
    bitmap_free(bitmap);
    jogak_destroy(context);
}

static void keys_follow_the_docs_and_read_back(void **)
{
    uint64_t seed = 1;
    for (int set = 0; set < RULE_SETS; set++) {
        for (unsigned percent = 25; percent < 80; percent += 15)
            compare_keys(rule_set(set), bitmap_noise(40, 70, percent, &seed));
        compare_keys(rule_set(set), patterned(30, 41, (enum pattern)(set % PATTERN_COUNT)));
        struct bitmap mostly_empty = bitmap_new(150, 140);
        for (size_t i = 0; i < mostly_empty.rows; i++)
            *bitmap_at(mostly_empty, i, 139) = *bitmap_at(mostly_empty, 9, i % 140) = 1;
        compare_keys(rule_set(set), mostly_empty);
    }
}

/* Of all 4 x 4 drawings, exactly those that are one region and fill their box have keys. */
static void only_one_region_in_its_box_is_a_key(void **)
{
    jogak_context *context = new_context((jogak_options){.connectivity = 8});
    struct bitmap drawn = bitmap_new(6, 6);
    jogak_grid grid = bitmap_view(drawn);
    for (unsigned cells = 0; cells < 1 << 16; cells++) {
        for (unsigned i = 0; i < 16; i++)
            *bitmap_at(drawn, 1 + i / 4, 1 + i % 4) = cells >> i & 1;
        bool fills_box = cells & 0x000F && cells & 0xF000 && cells & 0x1111 && cells & 0x8888;
        uint32_t labels[6 * 6];
        uint64_t regions;
        assert_ok(jogak_label(context, &grid, JOGAK_PIECES, labels, &regions));
        char *key = model_key(drawn);
        assert_int_equal(jogak_read_key(context, key, &(jogak_cells){}),
                         fills_box && regions == 1 ? JOGAK_OK : JOGAK_BAD_ARGUMENT);
        free(key);
    }
    bitmap_free(drawn);
    jogak_destroy(context);
}

static void other_text_is_no_key(void **)
{
    static const char *const texts[] = {
        "",
        "1",
        "1x",
        "1x1",
        "1x1-",
        "1x1-aa",
        "1x1-aaa",
        "1x1-aaaaa",
        "1x1-aaaa ",
        "1x1-aaaa1",
        "1X1-aaaa",
        "1x1-AAAA",
        "01x1-aaaa",
        "1x1-0aaaa",
        "0x0-a",
        "-1x1-aaaa",
        "1x1-aaa\xE9",
        "1x2-abaa",
        "1x1-aaa4294967296a",
        "4294967297x1-aaaa",
        "1048577x1-aa80659sa",
        "65537x65536-a2520p165193570m2520p",
    };
    jogak_context *context = new_context((jogak_options){});
    jogak_cells cells;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(jogak_read_key(context, texts[i], &cells), JOGAK_BAD_ARGUMENT);
    assert_int_equal(jogak_read_key(context, nullptr, &cells), JOGAK_BAD_ARGUMENT);

    /* The largest square is one. */
    assert_ok(jogak_read_key(context, "65536x65536-a2520p165191049v2520p", &cells));
    assert_true(cells.span_count == 65536 && cells.spans[65535].length == 65536);
    jogak_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_never_change),
        cmocka_unit_test(keys_follow_the_docs_and_read_back),
        cmocka_unit_test(only_one_region_in_its_box_is_a_key),
        cmocka_unit_test(other_text_is_no_key),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
