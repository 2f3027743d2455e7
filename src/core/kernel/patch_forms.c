/* Measuring and drawing the patches of a region. */
#define NARROW_VECTORS /* so that a slice is a vector */
#include "forms.h"
#include "handles.h"

/* A bit for each row that has cells. */
ALWAYS_INLINE uint64_t used_rows(const struct patch *patch)
{
    uint64_t rows = 0;
    UNROLLED
    for (size_t i = 0; i < PATCH_SIDE; i += SLICE_SHORTS)
        rows |= nonzero_lanes((word_vector)load_slice(patch->rows + i), PATCH_SIDE) << i;
    return rows;
}

ALWAYS_INLINE uint64_t used_columns(const struct patch *patch)
{
    uint64_t columns = 0;
    for (size_t row = 0; row < PATCH_SIDE; row += 4)
        columns |= load_word(patch->rows + row);
    columns |= columns >> 32;
    return (uint16_t)(columns | columns >> 16);
}

/* The last row or column of a patch, given its origin's with the used ones in the bits below. The
 * patch that reaches farthest has the highest such number. */
ALWAYS_INLINE uint32_t farthest(uint64_t place_and_bits)
{
    return (uint32_t)(place_and_bits >> PATCH_SIDE) + highest_bit((uint16_t)place_and_bits);
}

void KERNEL(bound_patches)(const struct worker *worker, const struct figure *figure,
                           struct sums *sums)
{
    uint64_t first = corner_make(sums->first.row, sums->first.column), bottom = 0, right = 0;
    uint32_t left = sums->left;
    for (size_t i = 0; i < figure->patch_count; i++) {
        const struct patch *patch = patch_of(worker, figure->patches[i]);
        const jogak_position origin = patch_origin(worker, figure->patches[i]);
        const uint64_t rows = used_rows(patch), columns = used_columns(patch);
        const unsigned top = lowest_bit(rows);
        first =
            MIN(first, corner_make(origin.row + top, origin.column + lowest_bit(patch->rows[top])));
        left = MIN(left, origin.column + lowest_bit(columns));
        bottom = MAX(bottom, (uint64_t)origin.row << PATCH_SIDE | rows);
        right = MAX(right, (uint64_t)origin.column << PATCH_SIDE | columns);
    }
    sums->first = (jogak_position){corner_row(first), corner_column(first)};
    sums->left = left;
    sums->last_row = MAX(sums->last_row, farthest(bottom));
    sums->right = MAX(sums->right, farthest(right) + 1);
}

/* For each row, how many cells it has and the sum of their columns. */
struct row_sums {
    slice cells, columns;
};

ALWAYS_INLINE struct row_sums sum_rows(slice rows)
{
    struct row_sums sums = {rows, {}};
    UNROLLED
    for (unsigned half = 1; half < PATCH_SIDE; half *= 2) {
        const uint16_t lower = (uint16_t)lower_halves(half);
#if defined(__AVX512BITALG__)
        sums.cells = (slice)_mm256_popcnt_epi16((__m256i)rows);
        sums.columns +=
            (slice)_mm256_popcnt_epi16((__m256i)(rows & (uint16_t)~lower)) * (uint16_t)half;
#else
        /* Neighbouring fields are added up, and the upper one's columns count from the lower. */
        const slice upper = sums.cells >> half & lower;
        sums.cells = (sums.cells & lower) + upper;
        sums.columns =
            (sums.columns & lower) + (sums.columns >> half & lower) + upper * (uint16_t)half;
#endif
    }
    return sums;
}

void KERNEL(weigh_patches)(const struct worker *worker, const struct figure *figure,
                           struct sums *sums)
{
    static const uint16_t row_numbers[PATCH_SIDE] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    word_vector cells = {}, rows = {}, columns = {};
    for (size_t i = 0; i < figure->patch_count; i++) {
        const jogak_position origin = patch_origin(worker, figure->patches[i]);
        UNROLLED
        for (size_t row = 0; row < PATCH_SIDE; row += SLICE_SHORTS) {
            const struct row_sums own =
                sum_rows(load_slice(patch_of(worker, figure->patches[i])->rows + row));
            const word_vector count = sum_bytes((byte_vector)own.cells);
            cells += count;
            rows += multiply_words(count, (word_vector){} + origin.row) +
                    sum_bytes((byte_vector)(own.cells * load_slice(row_numbers + row)));
            columns += multiply_words(count, (word_vector){} + origin.column) +
                       sum_bytes((byte_vector)own.columns);
        }
    }
    sums->cells += sum_words(cells);
    sums->rows += sum_words(rows);
    sums->double_columns += sum_words(2 * columns + cells);
}

uint64_t KERNEL(count_ledges)(const struct worker *worker, const struct figure *figure)
{
    uint64_t count = 0;
    for (size_t i = 0; i < figure->patch_count; i++) {
        const uint16_t *rows = patch_of(worker, figure->patches[i])->rows;
        for (size_t row = 1; row < run_rows(figure->patches[i]); row++) {
            const uint64_t tops = rows[row] & ~rows[row - 1], bottoms = rows[row - 1] & ~rows[row];
            const uint64_t edges = tops | bottoms << PATCH_SIDE;
            count += count_bits(edges & ~(edges << 1) & 0xFFFEFFFE);
        }
    }
    return count;
}

/* A patch for each lane. Columns are reversed while they are rows. */
ALWAYS_INLINE void turn_patches(struct patch *patches, unsigned orientation)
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
    store_tiles(patches, rows, PATCH_SIDE);
}

/* A block lies across two ribbons. What sticks out of the box is empty, so it may land anywhere.
 * `corner` is where its bottom right lands, which is never before the box. */
ALWAYS_INLINE void toggle_patch(struct canvas canvas, uint64_t corner, const struct patch *patch)
{
    static_assert(RIBBON_WIDTH == PATCH_SIDE, "a patch is a piece of a ribbon");
    const size_t next_ribbon = corner_column(corner) / RIBBON_WIDTH * canvas.ribbon_words;
    const size_t ribbons[SIDES] = {next_ribbon > 0 ? next_ribbon - canvas.ribbon_words : 0,
                                   next_ribbon < canvas.words ? next_ribbon : 0};
    const unsigned shift = corner % RIBBON_WIDTH;
    UNROLLED
    for (size_t row = 0; row < PATCH_SIDE; row += SLICE_SHORTS) {
        const slice cells = load_slice(patch->rows + row);
        uint8_t *bytes = (uint8_t *)(canvas.bits - CANVAS_MARGIN) + 2 * (corner_row(corner) + row);
        toggle_slice(bytes + 8 * ribbons[LEFT], cells << shift);
        toggle_slice(bytes + 8 * ribbons[RIGHT], cells >> 1 >> (RIBBON_WIDTH - 1 - shift));
    }
}

void KERNEL(toggle_patches)(const struct worker *worker, const struct figure *figure,
                            const struct canvas *drawn)
{
    const struct canvas canvas = *drawn; /* which no store can change */
    const unsigned orientation = canvas.orientation;
    struct mapping map = canvas.map; /* from a block's origin to what becomes its bottom right */
    map.start = map_point(map, reverses_rows(orientation) ? 0 : PATCH_SIDE,
                          reverses_columns(orientation) ? 0 : PATCH_SIDE);
    for (size_t first = 0; first < figure->patch_count; first += PATCH_LANES) {
        const uint64_t *handles = figure->patches + first;
        const size_t count = MIN(figure->patch_count - first, PATCH_LANES);
        struct patch patches[PATCH_LANES];
        for (size_t i = 0; i < PATCH_LANES; i++)
            copy_square(patches + i, patch_of(worker, handles[MIN(i, count - 1)]), PATCH_SIDE);
        turn_patches(patches, orientation);
        for (size_t i = 0; i < count; i++) {
            const jogak_position origin = patch_origin(worker, handles[i]);
            toggle_patch(canvas, map_point(map, origin.row, origin.column), &patches[i]);
        }
    }
}
