/* Every polyomino of up to ten cells, against the counts published in the OEIS. */
#include "harness.h"

#include "model.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST = 10, TILE = LARGEST + 1, MOST = 36446, CONTEST_LARGEST = 6, CONTEST_SHAPES = 307 };

/* A row of bits for each row, touching the top and the left. */
struct polyomino {
    uint16_t rows[TILE + 1];
};

static struct polyomino *polyominoes[LARGEST + 1];
static size_t polyomino_counts[LARGEST + 1];

static int compare_polyominoes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct polyomino));
}

/* Lists the ways to add a cell, with repeats. */
static size_t add_cells(struct polyomino parent, struct polyomino *children)
{
    unsigned moved[TILE + 3] = {}; /* down two rows and right a column */
    for (size_t row = 0; row < LARGEST; row++)
        moved[row + 2] = (unsigned)parent.rows[row] << 1;
    size_t count = 0;
    for (size_t row = 1; row <= TILE + 1; row++) {
        unsigned beside = moved[row - 1] | moved[row + 1] | moved[row] << 1 | moved[row] >> 1;
        for (unsigned bit = 1; bit < 2U << TILE; bit <<= 1) {
            if (!(beside & ~moved[row] & bit))
                continue;
            struct polyomino *child = &children[count++];
            for (size_t from = row == 1 ? 1 : 2, to = 0; to < TILE; from++, to++)
                child->rows[to] = (uint16_t)((moved[from] | (from == row ? bit : 0)) >> (bit > 1));
        }
    }
    return count;
}

static int enumerate(void **)
{
    polyominoes[1] = allocate(1, sizeof(struct polyomino));
    polyominoes[1]->rows[0] = 1;
    polyomino_counts[1] = 1;
    for (size_t size = 2; size <= LARGEST; size++) {
        struct polyomino *found = allocate(polyomino_counts[size - 1] * 2 * size, sizeof *found);
        size_t count = 0;
        for (size_t i = 0; i < polyomino_counts[size - 1]; i++)
            count += add_cells(polyominoes[size - 1][i], found + count);
        qsort(found, count, sizeof *found, compare_polyominoes);
        for (size_t i = 0; i < count; i++)
            if (i == 0 || compare_polyominoes(&found[i - 1], &found[i]) != 0)
                found[polyomino_counts[size]++] = found[i];
        polyominoes[size] = found;
    }
    return 0;
}

static int release(void **)
{
    for (size_t size = 1; size <= LARGEST; size++)
        free(polyominoes[size]);
    return 0;
}

static struct bitmap draw_tiles(const struct polyomino *tiles, size_t count, size_t across)
{
    struct bitmap sheet = bitmap_new((count + across - 1) / across * TILE, across * TILE);
    for (size_t i = 0; i < count; i++)
        for (size_t row = 0; row < TILE; row++)
            for (size_t column = 0; column < TILE; column++)
                *bitmap_at(sheet, i / across * TILE + row, i % across * TILE + column) =
                    tiles[i].rows[row] >> column & 1;
    return sheet;
}

static void distinct_shapes_are_as_published(void **)
{
    static const uint64_t published[][LARGEST] = {
        [JOGAK_SYMMETRY_NONE] = {1, 2, 6, 19, 63, 216, 760, 2725, 9910, MOST}, /* A001168 */
        [JOGAK_SYMMETRY_ROTATE] = {1, 1, 2, 7, 18, 60, 196, 704, 2500, 9189},  /* A000988 */
        [JOGAK_SYMMETRY_FLIP] = {1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655},    /* A000105 */
    };
    for (size_t size = 1; size <= LARGEST; size++) {
        struct bitmap sheet = draw_tiles(polyominoes[size], polyomino_counts[size], 47);
        jogak_grid grid = bitmap_view(sheet);
        for (int set = 0; set < RULE_SETS; set++) {
            jogak_context *context = new_context(rule_set(set));
            jogak_summary summary;
            assert_ok(jogak_census(context, &grid, JOGAK_PIECES, &summary));
            assert_int_equal(summary.pieces, published[JOGAK_SYMMETRY_NONE][size - 1]);
            assert_int_equal(summary.shapes, published[rule_set(set).symmetry][size - 1]);
            jogak_destroy(context);
        }
        bitmap_free(sheet);
    }
}

static void every_contest_piece_meets_every_hole(void **)
{
    struct polyomino all[CONTEST_SHAPES];
    struct bitmap tables[CONTEST_SHAPES];
    size_t count = 0;
    for (size_t size = 1; size <= CONTEST_LARGEST; size++)
        for (size_t i = 0; i < polyomino_counts[size]; i++, count++) {
            all[count] = polyominoes[size][i];
            tables[count] = draw_tiles(&all[count], 1, 1);
        }
    assert_int_equal(count, CONTEST_SHAPES);

    struct bitmap sheet = draw_tiles(all, count, 1);
    for (int set = 0; set < RULE_SETS; set += 2) {
        jogak_options rules = rule_set(set);
        struct model model = model_solve((struct bitmap){}, sheet, &rules);
        const struct model_region *regions = model.regions[JOGAK_PIECES];
        jogak_context *context = new_context(rules);
        for (size_t hole = 0; hole < count; hole++) {
            struct bitmap board = bitmap_inverse(tables[hole]);
            for (size_t piece = 0; piece < count; piece++) {
                jogak_grid grids[] = {bitmap_view(board), bitmap_view(tables[piece])};
                uint64_t filled;
                assert_ok(jogak_solve(context, &grids[0], &grids[1], &filled));
                bool fits = regions[hole].shape == regions[piece].shape;
                assert_int_equal(filled, fits ? regions[hole].size : 0);
            }
            bitmap_free(board);
        }
        jogak_destroy(context);
        model_free(model);
    }
    bitmap_free(sheet);
    for (size_t i = 0; i < count; i++)
        bitmap_free(tables[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distinct_shapes_are_as_published),
        cmocka_unit_test(every_contest_piece_meets_every_hole),
    };
    return cmocka_run_group_tests(tests, enumerate, release);
}
