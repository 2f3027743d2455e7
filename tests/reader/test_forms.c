/* Random grids are written in every form and read back: whole, in dribbles, and cut short. */
#include "../library/harness.h"

#include <forms.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

struct file {
    char *bytes;
    size_t size;
};

static struct file as_text(struct bitmap bitmap, const struct text_form *form)
{
    struct file file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    if (form->name)
        write_text(out, bitmap, form);
    else
        write_raw_pbm(out, bitmap);
    fclose(out);
    return file;
}

static struct file as_png(struct bitmap bitmap, struct png_form form)
{
    struct file file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    write_png(out, bitmap, form);
    fclose(out);
    return file;
}

/* No rows if the input was refused, which must come with a message. */
static struct bitmap read_back(struct file file, size_t size, size_t step)
{
    struct memory_input input = {file.bytes, size, step};
    struct reader *reader =
        reader_new(read_memory, &input, (struct read_options){.ones.rule = DARK_ONES});
    struct grid grid = {};
    bool accepted = reader_only_grid(reader, BOARD, &grid);
    assert_int_equal(reader_error(reader)->kind, accepted ? READ_OK : READ_BAD_INPUT);
    assert_true(accepted || strlen(reader_error(reader)->message) > 10);
    struct bitmap bitmap = accepted ? bitmap_from_grid(&grid) : bitmap_new(0, 0);
    grid_free(&grid);
    reader_free(reader);
    return bitmap;
}

static void assert_reads_back(struct file file, struct bitmap expected, size_t step)
{
    struct bitmap found = read_back(file, file.size, step);
    if (found.rows != expected.rows || found.columns != expected.columns)
        fail_msg("%zu x %zu from %.300s", found.rows, found.columns, file.bytes);
    assert_memory_equal(found.cells, expected.cells, expected.rows * expected.columns);
    bitmap_free(found);
}

/* Bare rows may be cut to fewer rows, or a shorter first one, and still be a true grid. */
static void assert_cuts_are_safe(struct file file, struct bitmap whole, bool may_lose_rows)
{
    for (size_t size = 0; size < file.size; size++) {
        struct bitmap found = read_back(file, size, SIZE_MAX);
        if (found.rows > 0 && !may_lose_rows && found.rows != whole.rows)
            fail_msg("accepted %.*s", (int)size, file.bytes);
        if (found.rows > 1)
            assert_int_equal(found.columns, whole.columns);
        if (found.rows > 1)
            assert_memory_equal(found.cells, whole.cells, found.rows * found.columns);
        bitmap_free(found);
    }
}

static void every_text_form_reads_back(void **)
{
    static const size_t widths[] = {2, 3, 5, 8, 9, 55, 56, 57, 63, 64, 65, 127, 129, 1000, 20000};
    uint64_t seed = 1;
    for (size_t i = 0; i < 3 * COUNT_OF(widths); i++) {
        struct bitmap bitmap = bitmap_noise(3 + random_below(&seed, 4), widths[i / 3],
                                            10 + 40 * (unsigned)(i % 3), &seed);
        const struct text_form *form = text_forms;
        do {
            struct file file = as_text(bitmap, form);
            assert_reads_back(file, bitmap, SIZE_MAX);
            assert_reads_back(file, bitmap, 1 + random_below(&seed, 40));
            free(file.bytes);
        } while (form++->name);
        bitmap_free(bitmap);
    }
}

static void text_that_is_cut_is_never_misread(void **)
{
    uint64_t seed = 2;
    for (size_t width = 3; width < 20; width += 4) {
        struct bitmap bitmap = bitmap_noise(4, width, 50, &seed);
        const struct text_form *form = text_forms;
        do {
            struct file file = as_text(bitmap, form);
            assert_cuts_are_safe(file, bitmap, form->name && !*form->close && !form->size_line);
            free(file.bytes);
        } while (form++->name);
        bitmap_free(bitmap);
    }
}

/* A damaged cell must be refused wherever it is, and so must a missing one. */
static void every_damaged_cell_is_refused(void **)
{
    uint64_t seed = 3;
    struct bitmap bitmap = bitmap_noise(4, 11, 50, &seed);
    for (const struct text_form *form = text_forms; form->name; form++) {
        struct file file = as_text(bitmap, form);
        size_t first = strlen(form->open) + (form->size_line ? strlen("4 11\n") : 0);
        for (char *cell = file.bytes + first; (cell = strpbrk(cell, "01#")); cell++) {
            char value = *cell;
            for (const char *damage = "2O? "; *damage; damage++) {
                *cell = *damage;
                struct bitmap found = read_back(file, file.size, SIZE_MAX);
                if (found.rows > 0)
                    fail_msg("accepted %s", file.bytes);
                bitmap_free(found);
            }
            *cell = value;
        }
        free(file.bytes);
    }
    bitmap_free(bitmap);
}

static void every_kind_of_png_reads_back(void **)
{
    static const struct {
        int colour_type, least_depth, most_depth;
    } kinds[] = {
        {PNG_COLOR_TYPE_GRAY, 1, 16},       {PNG_COLOR_TYPE_PALETTE, 1, 8},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16}, {PNG_COLOR_TYPE_RGB, 8, 16},
        {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16},
    };
    uint64_t seed = 4;
    for (size_t i = 0; i < 20 * COUNT_OF(kinds); i++) {
        for (int depth = kinds[i / 20].least_depth; depth <= kinds[i / 20].most_depth; depth *= 2) {
            struct bitmap bitmap = bitmap_noise(
                1 + random_below(&seed, 12), 1 + random_below(&seed, i % 4 ? 12 : 200), 50, &seed);
            struct file file =
                as_png(bitmap, (struct png_form){kinds[i / 20].colour_type, depth, i / 4 % 2});
            assert_reads_back(file, bitmap, 7);
            if (i % 20 == 5)
                assert_cuts_are_safe(file, bitmap, false);
            free(file.bytes);
            bitmap_free(bitmap);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_text_form_reads_back),
        cmocka_unit_test(text_that_is_cut_is_never_misread),
        cmocka_unit_test(every_damaged_cell_is_refused),
        cmocka_unit_test(every_kind_of_png_reads_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
