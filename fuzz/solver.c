/* Every job against the model. Two bytes choose the rules and the width, and the rest are cells. */
#include <agree.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct bitmap unpack(const uint8_t *bits, size_t size, size_t columns)
{
    struct bitmap bitmap = bitmap_new(8 * size / columns, columns);
    for (size_t i = 0; i < bitmap.rows * columns; i++)
        bitmap.cells[i] = bits[i / 8] >> i % 8 & 1;
    return bitmap;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3 || 8 * (size - 2) <= data[1])
        return 0;
    jogak_options rules = {
        .connectivity = data[0] % 2 ? 8 : 4,
        .baseline_only = data[0] / 2 % 2,
        .threads = 1U + data[0] / 64,
        .symmetry = (jogak_symmetry)(data[0] / 16 % 3),
    };
    /* The table is the holes turned, so that shapes match, with its last cell changed. */
    struct bitmap holes = unpack(data + 2, size - 2, 1U + data[1]);
    struct bitmap board = bitmap_inverse(holes);
    struct bitmap table = bitmap_turned(holes);
    *bitmap_at(table, table.rows - 1, table.columns - 1) ^= 1;

    jogak_context *context;
    jogak_options middle = rules;
    middle.instruction_set = "avx2";
    if (size % 2 == 0 || jogak_create(&middle, &context) != JOGAK_OK)
        jogak_create(&rules, &context);
    const char *disagreement =
        find_disagreement(context, &rules, board, table, (jogak_layout)(data[0] / 4 % 4));
    if (disagreement) {
        fprintf(stderr, "the model disagrees: %s\n", disagreement);
        abort();
    }
    jogak_destroy(context);
    bitmap_free(holes);
    bitmap_free(board);
    bitmap_free(table);
    return 0;
}
