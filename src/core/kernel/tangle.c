/*
 * Judging by a few rows whether a slab is tangled: its runs are many, and their regions often start
 * or fork. Lines do neither. Strands and pillars take those for much less than patches would, but
 * pillars only where nearly all of a row stands still.
 */
#include "slab.h"

/* The step is a prime, so that few patterns have it as their period. */
enum { SAMPLE_STEP = TUNED(13, 2), NEAR_WORDS = 4 };
enum { LEAST_RUNS = TUNED(64, 8), MOVED_PER_FORK = 32, STILL_PER_FORK = 16 };

static_assert(SAMPLE_STEP >= 2, "a tangled slab has a first and a last row to list as runs");

struct sample {
    size_t words, runs;
    size_t moved; /* runs that do not start under another's start */
    size_t forks; /* and starts of regions */
};

/* The runs of a word that have cells of `cover` all along. A carry passes through each of those. */
ALWAYS_INLINE unsigned count_covered(uint64_t runs, uint64_t cover)
{
    const uint64_t covered = runs & cover;
    return count_bits((covered + (covered & ~runs << 1)) & ~runs);
}

/* A region starts at a run that touches nothing above, and forks at a gap that is bridged there. */
ALWAYS_INLINE void add_word(struct sample *sample, uint64_t cells, uint64_t above, bool diagonal)
{
    const uint64_t starts = cells & ~cells << 1;
    const uint64_t touched = diagonal ? above | above << 1 | above >> 1 : above;
    const uint64_t bridged = diagonal ? above : above & above << 1 & above >> 1;
    sample->words++;
    sample->runs += count_bits(starts);
    sample->moved += count_bits(starts & ~(above & ~above << 1));
    sample->forks += count_covered(cells, ~touched) + count_covered(~cells, bridged);
}

static struct sample sample_columns(const struct worker *worker, size_t first_word, size_t words)
{
    const struct slab *slab = &worker->slab;
    const uint64_t *cells = slab->rows.items, *taken = slab->taken.items;
    const size_t up = worker->row_words;
    struct sample sample = {};
    for (uint32_t row = slab->top + SAMPLE_STEP / 2; row < slab->bottom; row += SAMPLE_STEP) {
        const size_t first = slab_word(worker, row) + first_word;
        for (size_t i = first; i < first + words; i++)
            add_word(&sample, cells[i] & ~taken[i], cells[i - up] & ~taken[i - up],
                     worker->scan->diagonal);
    }
    return sample;
}

bool KERNEL(slab_is_tangled)(const struct worker *worker)
{
    size_t words = 0, runs = 0, still = 0, forks = 0, slanting_lines = 0;
    for (size_t first = 0; first < worker->row_words; first += NEAR_WORDS) {
        const struct sample near =
            sample_columns(worker, first, MIN(worker->row_words - first, NEAR_WORDS));
        words += near.words;
        runs += near.runs;
        still += near.runs - near.moved;
        forks += near.forks;
        slanting_lines += near.moved - MIN(near.moved, MOVED_PER_FORK * near.forks);
    }
    return runs > MAX(words, LEAST_RUNS) && still < STILL_PER_FORK * forks &&
           3 * slanting_lines < runs;
}
