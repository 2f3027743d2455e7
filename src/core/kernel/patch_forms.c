/* Measuring and drawing the patches of a region. */
#include "forms.h"

void KERNEL(bound_patches)(const struct figure *figure, struct sums *sums)
{
    uint64_t first = corner_make(sums->first.row, sums->first.column);
    uint32_t last_row = sums->last_row, left = sums->left, right = sums->right;
    for (size_t i = 0; i < figure->patch_count; i++) {
        const struct patch *patch = &figure->patches[i];
        const jogak_position corner = figure->corners[i];
        uint64_t columns = 0;
        for (size_t row = 0; row < PATCH_SIDE; row += 4)
            columns |= load_word(patch->rows + row);
        columns |= columns >> 32;
        columns = (uint16_t)(columns | columns >> 16);
        const uint64_t rows = patch_rows(patch);
        const unsigned top = lowest_bit(rows);
        first =
            MIN(first, corner_make(corner.row + top, corner.column + lowest_bit(patch->rows[top])));
        last_row = MAX(last_row, corner.row + highest_bit(rows));
        left = MIN(left, corner.column + lowest_bit(columns));
        right = MAX(right, corner.column + highest_bit(columns) + 1);
    }
    sums->first = (jogak_position){corner_row(first), corner_column(first)};
    sums->last_row = last_row;
    sums->left = left;
    sums->right = right;
}

struct row_sums {
    short_vector cells, columns;
};

/* Neighbouring fields are added up, and the columns of the upper one count from the lower. */
ALWAYS_INLINE struct row_sums sum_rows(short_vector rows)
{
    struct row_sums sums = {rows, {0}};
    UNROLLED
    for (unsigned half = 1; half < PATCH_SIDE; half *= 2) {
        const uint16_t lower = (uint16_t)lower_halves(half);
        const short_vector upper = sums.cells >> half & lower;
        sums.cells = (sums.cells & lower) + upper;
        sums.columns =
            (sums.columns & lower) + (sums.columns >> half & lower) + upper * (uint16_t)half;
    }
    return sums;
}

void KERNEL(weigh_patches)(const struct figure *figure, struct sums *sums)
{
    static const uint16_t row_numbers[PATCH_SIDE] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    word_vector cells = {0}, rows = {0}, columns = {0};
    for (size_t i = 0; i < figure->patch_count; i++) {
        const jogak_position corner = figure->corners[i];
        UNROLLED
        for (size_t row = 0; row < PATCH_SIDE; row += PATCH_LANES) {
            const struct row_sums own =
                sum_rows((short_vector)load_vector(figure->patches[i].rows + row));
            const word_vector count = sum_bytes((byte_vector)own.cells);
            cells += count;
            rows +=
                multiply_words(count, (word_vector){0} + corner.row) +
                sum_bytes((byte_vector)(own.cells * (short_vector)load_vector(row_numbers + row)));
            columns += multiply_words(count, (word_vector){0} + corner.column) +
                       sum_bytes((byte_vector)own.columns);
        }
    }
    sums->cells += sum_words(cells);
    sums->rows += sum_words(rows);
    sums->double_columns += sum_words(2 * columns + cells);
}

/* A patch for each lane. Columns are reversed while they are rows. */
ALWAYS_INLINE void turn_patches(struct patch *turned, const struct patch *patches,
                                unsigned orientation)
{
    word_vector rows[PATCH_SIDE];
    load_tiles(rows, patches, PATCH_SIDE);
    if (reverses_rows(orientation))
        reverse_rows(rows, PATCH_SIDE);
    if (transposes(orientation) || reverses_columns(orientation))
        transpose_bits(rows, PATCH_SIDE);
    if (reverses_columns(orientation))
        reverse_rows(rows, PATCH_SIDE);
    if (!transposes(orientation) && reverses_columns(orientation))
        transpose_bits(rows, PATCH_SIDE);
    store_tiles(turned, rows, PATCH_SIDE);
}

/* Only the rows that have cells, since the others may lie outside the bitmap. */
ALWAYS_INLINE void toggle_patch(uint8_t *bytes, uint64_t corner, uint64_t pitch,
                                const struct patch *patch)
{
    for (uint64_t rows = patch_rows(patch); rows; rows &= rows - 1) {
        const size_t row = lowest_bit(rows);
        const uint64_t point = corner + row * pitch;
        const uint32_t cells = get_lane(bytes + point / 8, 0, 32) ^ (uint32_t)patch->rows[row]
                                                                        << point % 8;
        memcpy(bytes + point / 8, &cells, sizeof cells);
    }
}

/* The cells are drawn, and a shifted copy leaves the ends of their runs. */
void KERNEL(toggle_patch_ends)(const struct figure *figure, struct mapping map,
                               unsigned orientation, uint64_t *form, size_t words)
{
    const uint64_t pitch = step_length(transposes(orientation) ? map.right : map.down);
    /* A block may start to the left of the box, so points count from a block's width before it. */
    uint8_t *bytes = (uint8_t *)form - PATCH_SIDE / 8;
    const uint64_t start = map.start + PATCH_SIDE * (1 + reverses_rows(orientation) * map.down +
                                                     reverses_columns(orientation) * map.right);
    for (size_t first = 0; first < figure->patch_count; first += PATCH_LANES) {
        struct patch turned[PATCH_LANES];
        turn_patches(turned, figure->patches + first, orientation);
        for (size_t i = 0; i < MIN(figure->patch_count - first, PATCH_LANES); i++) {
            const jogak_position corner = figure->corners[first + i];
            toggle_patch(bytes, start + corner.row * map.down + corner.column * map.right, pitch,
                         &turned[i]);
        }
    }
    add_shifted_self(form, words, step_length(map.right));
}
