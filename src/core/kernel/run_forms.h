/* Measuring and drawing a region that is given as runs. Most are small, so this is inlined. */
#ifndef JOGAK_RUN_FORMS_H
#define JOGAK_RUN_FORMS_H

#include "forms.h"
#include "lanes.h"

struct some_runs {
    word_vector all, rows, firsts, ends;
};

/* The next runs from `first` on. A vector is read, and filled up with runs that have no cells. */
ALWAYS_INLINE struct some_runs load_runs(const uint64_t *runs, size_t first, size_t count)
{
    word_vector all = (word_vector)load_vector(runs + first);
    if (count - first < VECTOR_WORDS) {
        static const int64_t masks[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
        const word_vector is_run = (word_vector)load_vector(masks + 8 - (count - first));
        const uint64_t empty = run_make(run_row(*runs), run_first(*runs), run_first(*runs));
        all = choose(is_run, all, (word_vector){} + empty);
    }
    return (struct some_runs){all, (all & ~(RUN_GOES_UP | RUN_GOES_DOWN)) >> 2 * COORDINATE_BITS,
                              all >> COORDINATE_BITS & COORDINATE_MASK, all & COORDINATE_MASK};
}

/* A pillar's inner rows are those above its last run, less those down to its first. */
static inline void add_pillars(struct sums *sums, const uint64_t *runs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (runs[i] == run_cells(runs[i]))
            continue;
        uint64_t sign = runs[i] & RUN_GOES_UP ? 1 : UINT64_MAX;
        uint64_t rows = run_row(runs[i]) + !(runs[i] & RUN_GOES_UP);
        uint64_t length = sign * run_length(runs[i]);
        sums->cells += length * rows;
        sums->rows += length * (rows * (rows - 1) / 2);
        sums->double_columns += length * rows * (run_first(runs[i]) + run_end(runs[i]));
    }
}

/* There must be a run. */
ALWAYS_INLINE void sum_runs(struct figure *figure, struct sums *sums)
{
    const uint64_t *runs = figure->runs;
    const size_t count = figure->run_count;
    word_vector all = {}, cells = {}, rows = {}, double_columns = {};
    word_vector reaches = {}; /* how far to the left, above how far to the right */
    for (size_t i = 0; i < count; i += VECTOR_WORDS) {
        const struct some_runs some = load_runs(runs, i, count);
        const word_vector lengths = some.ends - some.firsts;
        const word_vector own = (some.firsts ^ COORDINATE_MASK) << 32 | some.ends;
        all |= some.all;
        reaches = choose((word_vector)((signed_int_vector)own > (signed_int_vector)reaches), own,
                         reaches);
        cells += lengths;
        rows += multiply_words(lengths, some.rows);
        double_columns += multiply_words(lengths, some.firsts + some.ends);
    }
    *sums = (struct sums){.first = {run_row(runs[0]), run_first(runs[0])},
                          .last_row = run_row(runs[count - 1]),
                          .left = UINT32_MAX,
                          .cells = sum_words(cells),
                          .rows = sum_words(rows),
                          .double_columns = sum_words(double_columns)};
    UNROLLED
    for (size_t lane = 0; lane < VECTOR_WORDS; lane++) {
        sums->left = MIN(sums->left, (uint32_t)(reaches[lane] >> 32) ^ COORDINATE_MASK);
        sums->right = MAX(sums->right, (uint32_t)reaches[lane]);
    }
    static_assert(RUN_GOES_UP >> 63, "it is read as a sign");
    figure->has_pillars = word_signs(all);
    if (figure->has_pillars)
        add_pillars(sums, runs, count);
}

ALWAYS_INLINE void toggle_ends(struct canvas canvas, uint64_t run, uint32_t row)
{
    toggle_corner(canvas, map_point(canvas.map, row, run_first(run)));
    toggle_corner(canvas, map_point(canvas.map, row, run_end(run)));
}

/* Toggling the four corners of every run leaves just the corners of the region. Those that face the
 * inside of a pillar do not count, and with `inner` only they are toggled. */
ALWAYS_INLINE void toggle_corners(const struct figure *figure, struct canvas canvas, bool inner)
{
    for (const uint64_t *run = figure->runs, *end = run + figure->run_count; run < end; run++) {
        if ((bool)(*run & RUN_GOES_UP) == inner)
            toggle_ends(canvas, *run, run_row(*run));
        if ((bool)(*run & RUN_GOES_DOWN) == inner)
            toggle_ends(canvas, *run, run_row(*run) + 1);
    }
}

/* A step is a power of two, and may go back. */
ALWAYS_INLINE word_vector times_step(word_vector counts, uint64_t step)
{
    const uint64_t back = -(step >> 63);
    return (counts << lowest_bit(step) ^ back) - back;
}

/* Toggles the two corners of each run that come first in the form. */
ALWAYS_INLINE void toggle_run_ends(const struct figure *figure, struct canvas canvas)
{
    enum { BATCH = 128 };
    const struct mapping map = canvas.map;
    const uint64_t start = map_point(map, reverses_rows(canvas.orientation), 0);
    const size_t count = figure->run_count;
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t stretch = (MIN(count - done, BATCH) + VECTOR_WORDS - 1) / VECTOR_WORDS;
        uint64_t bits[SIDES][BATCH];
        for (size_t vector = 0; vector < stretch; vector++) {
            const size_t i = vector * VECTOR_WORDS;
            const struct some_runs some = load_runs(figure->runs, done + i, count);
            const word_vector rows = start + times_step(some.rows, map.down);
            const word_vector firsts = rows + times_step(some.firsts, map.right);
            const word_vector ends = rows + times_step(some.ends, map.right);
            store_vector(bits[LEFT] + i, (byte_vector)corner_bits(canvas, firsts));
            store_vector(bits[RIGHT] + i, (byte_vector)corner_bits(canvas, ends));
        }
        /* Neighbouring runs toggle the same word, so distant stretches take turns. */
        for (size_t i = 0; i < stretch; i++) {
            UNROLLED
            for (size_t turn = 0; turn < SIDES * VECTOR_WORDS; turn++)
                toggle_bit(canvas.bits,
                           bits[turn / VECTOR_WORDS][turn % VECTOR_WORDS * stretch + i]);
        }
    }
}

#endif
