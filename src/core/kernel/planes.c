/* Measuring and drawing a region that is given as a plane, 64 cells at a time. */
#include "forms.h"
#include "lanes.h"
#include "strands.h"

/* A pillar is toggled upward from its last run, until it meets its first, which is done already. */
static void toggle_long_run(const struct plane *plane, uint64_t run)
{
    const uint32_t first = run_first(run);
    const uint32_t last = run_end(run) - 1;
    for (uint64_t *row = plane_row(plane, run_row(run));; row -= plane->row_words) {
        uint64_t cells = UINT64_MAX << first % 64;
        for (uint32_t word = first / 64; word < last / 64; word++, cells = UINT64_MAX)
            row[word] ^= cells;
        row[last / 64] ^= cells & UINT64_MAX >> ~last % 64;
        if (!(run & RUN_GOES_UP &&
              (row[first / 64] ^ (row - plane->row_words)[first / 64]) >> first % 64 & 1))
            return;
    }
}

static void toggle_strand(const struct worker *worker, const struct plane *plane, uint64_t handle)
{
    uint64_t runs[MAX_STRAND_ROWS];
    unfold_strand(worker, handle, runs);
    for (size_t i = 0; i < run_rows(handle); i++)
        toggle_long_run(plane, runs[i]);
}

void KERNEL(toggle_runs)(const struct worker *worker, const struct plane *plane,
                         const uint64_t *runs, size_t count)
{
    const struct plane copy = *plane; /* which the stores below cannot change */
    for (const uint64_t *run = runs; run < runs + count; run++) {
        const uint32_t first = run_first(*run);
        const uint32_t end = run_end(*run);
        if ((first ^ end) < 64 && !(*run & (RUN_GOES_UP | RUN_IS_STRAND)))
            plane_row(&copy, run_row(*run))[first / 64] ^=
                (UINT64_C(1) << end % 64) - (UINT64_C(1) << first % 64);
        else if (*run & RUN_IS_STRAND)
            toggle_strand(worker, plane, *run);
        else
            toggle_long_run(plane, *run);
    }
}

ALWAYS_INLINE uint64_t sum_positions(uint64_t bits)
{
    uint64_t sum = 0;
    UNROLLED
    for (unsigned k = 0; k < 6; k++)
        sum += count_bits(bits & ~lower_halves(1U << k)) << k;
    return sum;
}

/* Of all the cells. Some rows are first added up, with a vector for each binary digit. */
static uint64_t sum_columns(const struct plane *plane)
{
    enum { DIGITS = 5, ROWS_ADDED = (1 << DIGITS) - 1 };
    uint64_t sum = 0;
    for (uint32_t top = plane->top; top < plane->bottom; top += ROWS_ADDED) {
        for (size_t word = 0; word < plane->row_words; word += VECTOR_WORDS) {
            word_vector digits[DIGITS] = {0};
            for (uint32_t row = top; row < MIN(top + ROWS_ADDED, plane->bottom); row++) {
                word_vector carry = (word_vector)load_vector(plane_row(plane, row) + word);
                UNROLLED
                for (unsigned digit = 0; digit < DIGITS; digit++) {
                    digits[digit] ^= carry;
                    carry &= ~digits[digit];
                }
            }
            for (size_t lane = 0; lane < MIN(VECTOR_WORDS, plane->row_words - word); lane++) {
                for (unsigned digit = 0; digit < DIGITS; digit++) {
                    const uint64_t bits = digits[digit][lane];
                    sum += (64 * (word + lane) * count_bits(bits) + sum_positions(bits)) << digit;
                }
            }
        }
    }
    return sum;
}

static uint32_t first_cell(const uint64_t *row)
{
    uint32_t word = 0;
    while (!row[word])
        word++;
    return 64 * word + lowest_bit(row[word]);
}

static uint32_t end_of_cells(const uint64_t *row, size_t words)
{
    while (!row[words - 1])
        words--;
    return (uint32_t)(64 * (words - 1)) + highest_bit(row[words - 1]) + 1;
}

struct measures KERNEL(measure_plane)(const struct plane *plane)
{
    struct sums sums = {.left = UINT32_MAX};
    for (uint32_t row = plane->top; row < plane->bottom; row++) {
        const uint64_t *words = plane_row(plane, row);
        const uint64_t cells = count_cells(words, plane->row_words);
        if (cells == 0)
            continue;
        if (sums.cells == 0)
            sums.first = (jogak_position){row, first_cell(words)};
        sums.last_row = row;
        sums.left = MIN(sums.left, first_cell(words));
        sums.right = MAX(sums.right, end_of_cells(words, plane->row_words));
        sums.cells += cells;
        sums.rows += cells * row;
    }
    sums.double_columns = 2 * sum_columns(plane) + sums.cells;
    return measures_of(&sums);
}

bool KERNEL(transpose_plane)(const struct allocator *allocator, const struct plane *plane,
                             jogak_box box, struct plane *transposed)
{
    const uint32_t first_word = box.left / 64;
    const uint32_t end_word = (box.left + box.width + 63) / 64;
    plane_start(transposed, 64 * first_word, (box.height + 63) / 64);
    if (!plane_extend(allocator, transposed, 64 * end_word))
        return false;
    for (uint32_t top = 0; top < box.height; top += 64) {
        for (uint32_t word = first_word; word < end_word; word += VECTOR_WORDS) {
            word_vector blocks[64];
            for (uint32_t row = 0; row < 64; row++)
                blocks[row] =
                    top + row < box.height
                        ? (word_vector)load_vector(plane_row(plane, box.top + top + row) + word)
                        : (word_vector){0};
            transpose_bits(blocks, 64);
            for (uint32_t lane = 0; lane < MIN(VECTOR_WORDS, end_word - word); lane++) {
                uint64_t *out = plane_row(transposed, 64 * (word + lane)) + top / 64;
                for (uint32_t row = 0; row < 64; row++)
                    out[row * transposed->row_words] = blocks[row][lane];
            }
        }
    }
    return true;
}

/* The 64 cells from `column` on. */
ALWAYS_INLINE uint64_t cells_from(const uint64_t *row, uint32_t column)
{
    return row[column / 64] >> column % 64 | row[column / 64 + 1] << 1 << ~column % 64;
}

void KERNEL(draw_plane)(const struct plane *plane, jogak_box box, bool rows_back, bool columns_back,
                        uint64_t *form, size_t words)
{
    memset(form, 0, (words + 1) * sizeof *form);
    for (uint32_t line = 0; line < box.height; line++) {
        const uint64_t *row =
            plane_row(plane, box.top + (rows_back ? box.height - 1 - line : line));
        const uint64_t start = (uint64_t)line * (box.width + 1);
        uint64_t *out = form + start / 64;
        uint64_t carried = *out;
        for (uint32_t x = 0; x < box.width; x += 64) {
            const uint32_t spare = 64 - MIN(box.width - x, 64);
            uint64_t cells = columns_back ? __builtin_bswap64(reverse_each_byte(cells_from(
                                                row, box.left + box.width + spare - x - 64))) >>
                                                spare
                                          : cells_from(row, box.left + x) << spare >> spare;
            *out++ = carried | cells << start % 64;
            carried = cells >> 1 >> ~start % 64;
        }
        *out = carried;
    }
    add_shifted_self(form, words, 1);
    add_shifted_self(form, words, box.width + 1);
}

bool KERNEL(list_plane_runs)(struct worker *worker, const struct plane *plane, u64_array *runs)
{
    runs->count = 0;
    for (uint32_t row = plane->top; row < plane->bottom; row++) {
        uint32_t *edges = worker->scratch.positions.items;
        const size_t count =
            list_edges(edges, plane_row(plane, row), plane->row_words, worker->scratch.bits.items);
        if (!RESERVE(&worker->allocator, *runs, runs->count + count / 2 + VECTOR_WORDS))
            return false;
        for (size_t i = 0; i < count; i += 2)
            runs->items[runs->count++] = run_make(row, edges[i], edges[i + 1]);
    }
    return true;
}
